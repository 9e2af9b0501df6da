"""`voice-game games`"""

import argparse

from voice_game.runtime.installed_games import installed_games

HELP = "list the installed games"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "To start one: voice-game play NAME"


def run(args: argparse.Namespace) -> int:
    for name, game in installed_games().items():
        print(f"{name:<9} {game.summary}".strip())
    return 0
