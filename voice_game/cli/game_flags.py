"""The flags of `play`, `simulate` and `demo`: which game, who plays, and that game's own options."""

import argparse
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from voice_game.api.errors import VoiceGameError
from voice_game.host.game_runner import deal
from voice_game.host.plan import Plan
from voice_game.host.players_flag import parse_players
from voice_game.runtime.installed_games import installed_games
from voice_game.settings.values import Settings

_OPTION = "option:"  # before a flag's name among the arguments, so that none is taken for the command's own
_BOTS = ("red:little", "blue:middle", "green:big", "yellow", "pink")


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def add_game_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=installed_games())
    parser.add_argument(
        "--players",
        metavar="LIST",
        help="such as red:little,blue:clap; also :middle, :big, :switch, :slow, :noclock, and :3 for a team",
    )


def add_game_options(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    """Where two games have a flag of one name, it belongs to the game that these words name."""
    games = installed_games()
    named = [word.lower() for word in words if word.lower() in games]
    for name in dict.fromkeys([*named, *games]):
        for option in games[name].options:
            kind: dict[str, Any] = {"action": "store_true", "default": None}
            if isinstance(option.values, tuple):
                kind = {"type": str.lower, "choices": option.values}
            elif isinstance(option.values, range):
                kind = {"type": int, "metavar": "N"}
            text = f"{name}: {option.help}".replace("%", "%%")
            with suppress(argparse.ArgumentError):
                parser.add_argument(flag(option.name), dest=_OPTION + option.name, help=text, **kind)


def game_plan(args: argparse.Namespace, settings: Settings, seed: int) -> Plan:
    games = installed_games()
    kind = games[args.game]
    own = {option.name: option for option in kind.options}
    given = {key.removeprefix(_OPTION): value for key, value in vars(args).items() if key.startswith(_OPTION)}
    options = {name: value for name, value in given.items() if value is not None}
    for name, value in options.items():
        if name not in own:
            owner = next(game.name for game in games.values() if name in [one.name for one in game.options])
            raise VoiceGameError(f"{flag(name)} is for {owner}, not {kind.name}. Leave it out.")
        if isinstance(values := own[name].values, range) and value not in values:
            raise VoiceGameError(f"{flag(name)} can't be {value}. Choose from {values[0]} to {values[-1]}.")
    if args.players is None:
        return Plan(seed, kind.name, (), options)
    seats = parse_players(args.players, settings)
    if len(seats) not in kind.seats:
        takes = f"{kind.name} takes {kind.seats[0]} to {kind.seats[-1]} colours"
        raise VoiceGameError(f"{takes}, and --players names {len(seats)}. Name that many.")
    deal(kind, seats, options, settings, 0)  # so that a mistake shows before anything is loaded
    return Plan(seed, kind.name, seats, options)


def bots_unless_named(args: argparse.Namespace) -> None:
    """A child of each size plays, or as near to three as the game takes."""
    count = min(installed_games()[args.game].seats, key=lambda seats: abs(seats - 3))
    args.players = ",".join(_BOTS[:count]) if args.players is None else args.players
