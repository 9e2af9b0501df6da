"""`voice-game play`"""

import argparse

from voice_game.cli.common import add_session_arguments
from voice_game.cli.evening import host_evening
from voice_game.cli.game_flags import add_game_arguments

HELP = "start one game at once"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    add_session_arguments(parser)


def run(args: argparse.Namespace) -> int:
    return host_evening(args, game=True)
