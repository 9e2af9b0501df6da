"""`voice-game language`"""

import argparse
import sys
from pathlib import Path

from voice_game.installed_games import load_language
from voice_game.language.overlay import as_family_file
from voice_game.language.spelling import spelled_out

HELP = "print every word, name and line as a language file; with FILE, check that file"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a family's own language file")


def run(args: argparse.Namespace) -> int:
    language = load_language(args.file)
    for notice in language.notices:
        print(notice, file=sys.stderr)
    for place, word in spelled_out(language):
        print(
            f'{args.file}, at {place}: a voice may spell "{word}" out letter by letter. Use a real word.',
            file=sys.stderr,
        )
    print(f"{args.file} has no mistakes." if args.file else as_family_file(language))
    return 0
