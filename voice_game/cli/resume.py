"""`voice-game resume`"""

import argparse

from voice_game.cli.common import add_session_arguments
from voice_game.cli.evening import host_evening

HELP = "go on with the saved game"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "number", nargs="?", type=int, help="one of `voice-game saves`, in place of the latest"
    )
    add_session_arguments(parser)


def run(args: argparse.Namespace) -> int:
    return host_evening(args, resume=True)
