"""Play by keyboard: each typed line is one utterance."""

import math
import queue
import select
import sys
import threading
import time
from functools import cache
from typing import Any

from voice_game.host.messages import Closing, Touched
from voice_game.runtime.session import Session
from voice_game.runtime.virtual_run import SECONDS_TO_SAY_AND_HEAR, VirtualRun

LONGEST_LINE = 1_000  # characters
TOUCH_POLL_SECONDS = 0.02
_CHUNK = 8 * LONGEST_LINE  # bytes


def run_typed(session: Session) -> None:
    run = VirtualRun(session)
    session.prints_secrets = True  # there is no other way to tell them
    listens: list[dict[str, Any]] = []
    session.watchers.append(lambda event: listens.append(event) if event["event"] == "listen" else None)
    keyboard = _keyboard()
    session.word_for_touch(True)
    asked: dict[str, Any] = {}
    began = run.t
    try:
        run.start()
        while not run.over:
            # A finger can't type a silence. So keeping still takes real time, as the captions before it do.
            seconds = run.deadline - began if run.listen.challenge == "still" else math.inf
            began = run.t
            asked = listens[-1] if listens else asked
            listens.clear()
            if session.transcript and sys.stdin and sys.stdin.isatty():
                print(f"  [{' / '.join(run.listen.words)}] ", end="", file=session.transcript, flush=True)
            touched = _take_one(run, keyboard, seconds)
            if not (listens or touched or run.over) and asked["kind"] == "group":
                run.wait_until(began + SECONDS_TO_SAY_AND_HEAR)  # or typing on could hold it for ever
            if not (listens or touched or run.over):  # ignored, and the host still waits
                session.log(
                    run.t, "listen", **{key: asked[key] for key in asked if key not in ("t", "event")}
                )
    finally:
        run.send(Closing(run.t))


class _Keyboard:
    """Reads one line at a time, and only when asked, without keeping the screen's touches waiting."""

    def __init__(self) -> None:
        self._lines: queue.Queue[str] = queue.Queue()
        self._reading = False

    def poll(self) -> str | None:
        if not self._reading:
            if not _is_typed(TOUCH_POLL_SECONDS):
                return None
            self._reading = True
            threading.Thread(target=lambda: self._lines.put(self.read()), daemon=True).start()
        try:
            line = self._lines.get(timeout=TOUCH_POLL_SECONDS)
        except queue.Empty:
            return None
        self._reading = False
        return line

    @staticmethod
    def read() -> str:
        """Unbuffered, since a thread that waits inside a buffer makes Python abort at exit."""
        try:
            with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as source:
                line = rest = source.readline(_CHUNK)
                while rest and not rest.endswith(b"\n"):  # the rest of a line that is too long is dropped
                    rest = source.readline(_CHUNK)
                return line.decode("utf-8", errors="replace")
        except (OSError, ValueError, AttributeError):  # standard input is closed
            return ""


def _is_typed(within: float) -> bool:
    """A thread that waited for a line would take the presses of a later evening with sound."""
    try:
        return bool(select.select([sys.stdin], [], [], within)[0])
    except (OSError, ValueError, TypeError):  # on Windows, or with standard input closed
        return True


@cache
def _keyboard() -> _Keyboard:
    """One for all evenings, since a line may still be awaited when the next begins."""
    return _Keyboard()


def _take_one(run: VirtualRun, keyboard: _Keyboard, seconds: float) -> bool:
    """True if it was a touch. At a screen, that many seconds with nothing are a silence."""
    typed = None if run.session.screen else keyboard.read()
    give_up = time.monotonic() + seconds
    while typed is None:
        if touches := run.session.touches(run.t):
            for touch in touches:
                if isinstance(touch, Touched):
                    run.session.word_for_touch(True)
                run.send(touch)
            return True
        if time.monotonic() > give_up:
            run.keep_silent()
            return False
        typed = keyboard.poll()
    run.session.word_for_touch(False)
    _take_typed(run, typed)
    return False


def _take_typed(run: VirtualRun, typed: str) -> None:
    text = typed.strip().strip("\ufeff").lower()
    if not typed:
        run.send(Closing(run.t))
    elif len(typed.rstrip("\r\n")) > LONGEST_LINE:
        print(
            f"That line is over the limit of {LONGEST_LINE:,} characters. Type a shorter one.",
            file=sys.stderr,
        )
    elif not text or text == run.listen.challenge == "still":
        run.keep_silent()
    elif run.signal("/clap" if (text, run.listen.challenge) == ("clap", "claps") else text):
        return
    else:
        run.say(text)
