"""The entry point. Whatever goes wrong, a parent reads one line and no traceback."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext

from voice_game.api.errors import VoiceGameError
from voice_game.cli.interrupts import interruptible
from voice_game.storage.nonblocking_output import spooled_output

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        with interruptible():
            return _run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Whoever read the output has gone. Without this, Python complains of it once more at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except VoiceGameError as error:
        problem = str(error)
    except Exception as error:
        if os.environ.get("VOICE_GAME_DEBUG"):
            raise
        problem = f"something went wrong ({error!r}). Try again, or report what VOICE_GAME_DEBUG=1 prints."
    print("voice-game:", " ".join(problem.splitlines()), file=sys.stderr)
    return 1


def _run(arguments: Sequence[str] | None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Imported here so that Ctrl-C is caught from the first moment.
    from voice_game.cli.parser import parse_arguments

    args = parse_arguments(arguments)
    # Typed play goes at its reader's pace, but children at a microphone or a screen can't be kept waiting.
    live = args.command in (None, "play", "resume", "speaker") and (
        args.screen or args.share_screen or not args.text
    )
    with spooled_output() if live else nullcontext():
        status = int(args.run(args))
    sys.stdout.flush()
    return status
