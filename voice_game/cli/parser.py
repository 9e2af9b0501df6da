"""The command line as a whole."""

import argparse
import importlib
import sys
from collections.abc import Sequence
from typing import NoReturn

from voice_game.cli import lobby
from voice_game.cli.common import SESSION_DEFAULTS
from voice_game.cli.game_flags import add_game_options
from voice_game.runtime.installed_games import installed_games

COMMANDS = (
    "play",
    "resume",
    "games",
    "saves",
    "adventure",
    "check",
    "devices",
    "voices",
    "settings",
    "language",
    "speaker",
    "demo",
    "hear",
    "simulate",
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {' '.join(message.splitlines())}. See `{self.prog} --help`.\n")


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    """The shell cuts `--players red, blue` in two, so the words up to a flag or a game's name are joined."""
    words: list[str] = []
    for word in sys.argv[1:] if arguments is None else arguments:
        in_list = words[-2:-1] == ["--players"] or "".join(words[-1:]).startswith("--players=")
        if in_list and not word.startswith("-") and word.lower() not in installed_games():
            words[-1] += f" {word}"
        else:
            words.append(word)
    return build_parser(words).parse_args(words)


def build_parser(words: Sequence[str] = ()) -> argparse.ArgumentParser:
    parser = _Parser(prog="voice-game", description=lobby.HELP, allow_abbrev=False)
    parser.set_defaults(run=lobby.run, **SESSION_DEFAULTS)
    lobby.add_arguments(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    for name in COMMANDS:
        module = importlib.import_module(f"voice_game.cli.{name}")
        command = commands.add_parser(name, help=module.HELP, description=module.HELP, allow_abbrev=False)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
        if name in ("play", "simulate", "demo"):
            add_game_options(command, words)
    return parser
