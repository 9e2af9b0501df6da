"""`voice-game adventure`: how far the children have come."""

import argparse

from voice_game.cli.common import add_session_arguments, chosen_language, open_saves
from voice_game.cli.game_settings import load_settings
from voice_game.host.overview import Overview
from voice_game.runtime.installed_games import chapters

HELP = "show the adventure and each child's record, open every chapter, or begin it again"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "change",
        nargs="?",
        type=str.lower,
        choices=("open", "restart"),
        help="for your children, and whoever played last",
    )
    add_session_arguments(parser, "group")


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args.group)
    saves, kept = open_saves(args.group)
    memory, language = kept.memory, chosen_language(args, settings)
    if args.change:
        with saves.changing() as stored:
            memory = stored.memory
            changed = Overview(memory, chapters(), language, settings)
            changed.open_all() if args.change == "open" else changed.restart()
    overview = Overview(memory, chapters(), language, settings)
    told = overview.story()
    print(f"{len(told)} of {len(chapters())} chapters are open. {overview.next_chapter()}".strip())
    for number, text in enumerate(told, start=1):
        print(f"{number:>2}. {text}")
    for name, record in overview.records().values():
        print(f"{name}: {record}")
    return 0
