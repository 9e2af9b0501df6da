"""`voice-game language`"""

import argparse
from pathlib import Path

from voice_game.language import load_language
from voice_game.language.overlay import as_family_file

HELP = "print every word, name and line as a language file; with FILE, check that file"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a family's own language file")


def run(args: argparse.Namespace) -> int:
    language = load_language(args.file)
    print(f"{args.file} has no mistakes." if args.file else as_family_file(language))
    return 0
