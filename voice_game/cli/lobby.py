"""`voice-game`, with no command."""

import argparse

from voice_game.cli.common import add_session_arguments
from voice_game.cli.evening import host_evening

HELP = "A voice party game for children. With no command it greets them, and asks what to play and who plays."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_session_arguments(parser)


def run(args: argparse.Namespace) -> int:
    return host_evening(args)
