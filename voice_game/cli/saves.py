"""`voice-game saves`"""

import argparse

from voice_game.cli.common import add_session_arguments, open_saves

HELP = "list the unfinished games, also those that a new game has replaced"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "To go on with one: voice-game resume NUMBER"
    add_session_arguments(parser, "group")


def run(args: argparse.Namespace) -> int:
    games = open_saves(args.group)[1].games
    for number, saved in enumerate(reversed(games), start=1):
        colours = ", ".join(seat.colour for seat in saved.seats)
        print(f"{number:<3}{saved.game:<10}{colours}{' (replaced)' if saved.replaced else ''}")
    print(
        "The latest is first. To go on with one: voice-game resume NUMBER" if games else "No game is saved."
    )
    return 0
