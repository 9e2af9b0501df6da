"""`voice-game speaker`: run for good, here or as a service."""

import argparse
import os
import sys
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path

from voice_game.api.errors import VoiceGameError
from voice_game.cli.common import (
    DEFAULT_PORT,
    add_session_arguments,
    chosen_answer_folder,
    chosen_language,
    open_log,
    open_screen,
    open_session,
    parents_page,
)
from voice_game.cli.game_settings import load_settings
from voice_game.runtime.session import Session
from voice_game.service import systemd
from voice_game.service.notify import Watchdog
from voice_game.service.unit import unit_text

HELP = 'sleep until a child says "Let\'s play", host the evening, and sleep again'

_FLAGS = ("events", "model", "voice", "language", "screen", "port", "share_screen", "record_answers")
# A service starts with none of the shell's variables, and must find the same settings and models.
_FOLDER_VARIABLES = (
    "VOICE_GAME_HOME",
    "VOICE_GAME_MODEL",
    "VOICE_GAME_MODELS",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_CACHE_HOME",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "service",
        nargs="?",
        type=str.lower,
        choices=("setup", "install", "uninstall"),
        help="install starts it at every boot, with these options; setup first chooses the speakerphone",
    )
    parser.add_argument("--dry-run", action="store_true", help="print the systemd unit, and change nothing")
    add_session_arguments(parser, *_FLAGS)


def run(args: argparse.Namespace) -> int:
    if args.service == "uninstall":
        _uninstall(args.dry_run)
    elif args.dry_run:
        print(_unit(args), end="")
    elif args.service == "setup":
        _set_up(args)
    elif args.service == "install":
        _install(args)
    else:
        _run_here(args)
    return 0


def _run_here(args: argparse.Namespace) -> None:
    from voice_game.runtime.standby import run_standby
    from voice_game.speaking.voice_choice import natural_voice

    watchdog = Watchdog()
    if args.voice:
        natural_voice(args.voice, fetch=False)  # no page can mend a wrong flag
    answers = chosen_answer_folder(args)
    page = parents_page(args, speaker=True)
    watched = sys.stdout.isatty()  # the system's journal is no place for every line of every game
    with (
        open_log(args) as log,
        open_screen(args, log, page) as screen,
        closing(page),
        suppress(KeyboardInterrupt),
    ):

        def open_evening(limit: float | None) -> AbstractContextManager[Session]:
            settings = page.remote.choices.settings
            return open_session(
                args,
                settings,
                time_limit=limit,
                log=log,
                screen=screen,
                transcript=watched,
                recording=bool(answers),
                page=page,
            )

        page.start()
        if watched and not log.takes_stdout:
            print(
                f'Say "{page.remote.language.phrases("lets_play")[0]}" to wake the speaker. Ctrl-C ends it.'
            )
        run_standby(
            open_evening, page.remote, model=args.model, log=log.log, alive=watchdog.alive, answers=answers
        )


def _set_up(args: argparse.Namespace) -> None:
    from voice_game.cli import speaker_setup

    unit = _unit(args)
    systemd.require_systemd()
    speaker_setup.choose_devices()
    shared = speaker_setup.ask_to_share()
    wake_phrase = _fetch_and_check(args)
    speaker_setup.store_sharing(shared)  # last: at night, only a fresh change has the address said aloud
    _start(unit, wake_phrase)
    speaker_setup.tell_what_next((args.port or DEFAULT_PORT) if args.screen or args.share_screen else None)


def _install(args: argparse.Namespace) -> None:
    unit = _unit(args)
    systemd.require_systemd()
    _start(unit, _fetch_and_check(args))


def _fetch_and_check(args: argparse.Namespace) -> str:
    """Returns the words that wake the speaker."""
    from voice_game.models.locate import moonshine_model, vosk_model
    from voice_game.runtime.audio_io import checked_recogniser
    from voice_game.speaking.voice_choice import natural_voice

    # The speaker itself never goes online.
    settings = load_settings()
    language = chosen_language(args, settings)
    chosen_answer_folder(args)
    natural_voice(args.voice or settings.voice, fetch=True)
    checked_recogniser(vosk_model(args.model, fetch=True), language.all_phrases())
    moonshine_model(fetch=True)
    return language.phrases("lets_play")[0]


def _start(unit: str, wake_phrase: str) -> None:
    systemd.install(unit)
    print(f'The speaker is running, and starts at every boot. Say "{wake_phrase}".')


def _uninstall(dry_run: bool) -> None:
    if not systemd.unit_file().exists():
        print("The speaker is not installed.")
    elif dry_run:
        print(f"This would stop the speaker, and remove {systemd.unit_file()}")
    else:
        systemd.uninstall()
        print("The speaker is stopped and removed. The settings and saved games are kept.")


def _unit(args: argparse.Namespace) -> str:
    if args.port is not None and not (args.screen or args.share_screen):
        raise VoiceGameError("--port is for the table screen. Add --screen, or leave it out.")
    # -P: a folder called voice_game in the home folder must not stand in for the installed one.
    command = [sys.executable, "-P", "-m", "voice_game", "speaker"]
    for name in _FLAGS:
        flag, value = "--" + name.replace("_", "-"), getattr(args, name)
        if value is True:
            command.append(flag)
        elif value is not False and value not in (None, ""):
            command.append(f"{flag}={_absolute(value) if _is_path(name, value) else value}")
    folders = {name: _absolute(os.environ[name]) for name in _FOLDER_VARIABLES if os.environ.get(name)}
    return unit_text(command, folders)


def _is_path(flag: str, value: str) -> bool:
    if flag == "voice":
        return value.lower().endswith(".onnx")
    return flag in ("model", "language", "record_answers") or (flag == "events" and value != "-")


def _absolute(path: str) -> str:
    return str(Path(os.path.expanduser(path)).absolute())  # noqa: PTH111 (never raises)
