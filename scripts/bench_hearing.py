#!/usr/bin/env python3
"""Measures how well the game hears: lone words, whole sentences, or the sounds of a challenge."""

import argparse
import os
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("VOICE_GAME_MODELS", str(PROJECT / ".cache" / "hub-models"))

from scripts.hearing_bench import challenges, talk, words  # noqa: E402
from voice_game.api.errors import VoiceGameError  # noqa: E402


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    measures = parser.add_subparsers(required=True)
    for name, measure in (("words", words), ("talk", talk), ("challenges", challenges)):
        own = measures.add_parser(
            name,
            help=measure.__doc__.partition("\n")[0],
            description=measure.__doc__,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        measure.add_arguments(own)
        own.set_defaults(run=measure.run)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    try:
        main()
    except (VoiceGameError, OSError) as error:
        sys.exit(str(error))
