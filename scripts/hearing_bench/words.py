"""Plays recordings to the game's listener and to plain Vosk, and prints their errors as a Markdown table."""

import argparse
import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import asdict
from functools import cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.hearing_bench import scoring, sets
from scripts.hearing_bench.cache import Cache, CachedRecogniser, open_test_opinion
from scripts.hearing_bench.corpus import read_corpus
from scripts.hearing_bench.cutting_in import over_the_narrator
from scripts.hearing_bench.first_release import COMMIT, first_release
from scripts.hearing_bench.whole_game import cost_of_a_game
from voice_game.api.errors import VoiceGameError
from voice_game.listening.recognisers import load_recogniser
from voice_game.speaking.narrator import open_narrator

WHOLE_GAME, ALONE = "whole game", "without Moonshine"
Row = tuple[str, Mapping[str, scoring.Tally]]  # a set, and each listener's counts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folders", nargs="+", type=Path, metavar="FOLDER", help="recordings, with a manifest.tsv"
    )
    parser.add_argument(
        "--model", type=Path, default=Path(__file__).resolve().parents[2] / ".cache" / "test-model"
    )
    parser.add_argument("--part", choices=("report", "tune", "all"), default="report", help="which speakers")
    parser.add_argument("--sets", nargs="+", metavar="SET", help=f'only these rows, or "{WHOLE_GAME}"')
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only each Nth trial of a set")
    parser.add_argument("--sphinx", action="store_true", help="measure the PocketSphinx fall-back instead")
    parser.add_argument("--no-plain", action="store_true", help="leave plain Vosk out")
    parser.add_argument("--vosk-alone", action="store_true", help="measure the game without Moonshine too")
    parser.add_argument("--first-release", action="store_true", help=f"measure the listener of {COMMIT} too")
    parser.add_argument("--cache", type=Path, metavar="FILE", help="keeps decodes, for a quicker next run")
    parser.add_argument("--json", action="store_true", help="print each row's counts as a line of JSON")
    parser.add_argument("--seed", type=int, default=0)


def measure(args: argparse.Namespace, stack: ExitStack) -> Iterator[Row]:
    clips, decodes = read_corpus(args.folders, args.part), Cache(args.cache)
    recogniser = CachedRecogniser(load_recogniser(None if args.sphinx else args.model), decodes)
    opinion = None if args.sphinx else stack.enter_context(open_test_opinion(decodes))
    listeners = {"game": scoring.listener(recogniser, opinion)}
    if args.vosk_alone:
        listeners[ALONE] = scoring.listener(recogniser)
    if not args.no_plain:
        listeners["plain"] = scoring.cached(scoring.plain_vosk(args.model), "plain", decodes)
    if args.first_release:
        unpacked = Path(stack.enter_context(TemporaryDirectory()))
        listeners[COMMIT] = scoring.cached(first_release(args.model, unpacked), COMMIT, decodes)
    narrator = cache(lambda: stack.enter_context(closing(open_narrator("auto", fetch=False))))
    words = sets.answer_sets(clips, recogniser, args.seed) | sets.false_sets(clips, args.seed)
    early, claps = sets.early_sets(clips, args.seed), sets.clap_sets(clips, args.seed)
    every_set = words | early | claps
    if unknown := [name for name in args.sets or () if name not in (*every_set, WHOLE_GAME)]:
        raise VoiceGameError(f"There is no set {unknown[0]!r}. Choose from: {'; '.join(every_set)}.")
    for name in (name for name in args.sets or every_set if name in every_set):
        if not (trials := list(islice(every_set[name](), 0, None, args.every))):
            continue
        if name in words:
            yield name, {who: scoring.tally(hear, trials) for who, hear in listeners.items()}
        elif name in early:
            yield name, {"game": scoring.tally(over_the_narrator(recogniser, narrator()), trials)}
        else:
            yield name, {"game": scoring.tally_claps(recogniser, trials)}


def print_table(rows: Iterator[Row], others: list[str]) -> None:
    def print_row(*cells: object) -> None:
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)

    heading = ["set", "trials", "errors", "sure but wrong", "asked about", "delay ms", *others]
    print_row(*heading)
    print_row(*["---"] * len(heading))
    for name, tallies in rows:
        game = tallies["game"]
        delay = f"{1000 * game.delay:.0f}" if game.delays else ""
        errors = (tallies[who].errors if who in tallies else "" for who in others)
        print_row(name, game.trials, game.errors, game.sure_wrong, game.doubtful, delay, *errors)


def run(args: argparse.Namespace) -> None:
    with ExitStack() as stack:
        rows = measure(args, stack)
        if args.json:
            for name, tallies in rows:
                for who, counts in tallies.items():
                    row = {"set": name, "listener": who, "errors": counts.errors, **asdict(counts)}
                    print(json.dumps(row), flush=True)
            return
        print_table(
            rows, [ALONE] * args.vosk_alone + ["plain"] * (not args.no_plain) + [COMMIT] * args.first_release
        )
    if WHOLE_GAME in (args.sets or [WHOLE_GAME]):
        cost = cost_of_a_game(args.model)
        print(
            f"\nA whole game of {cost.played / 60:.1f} minutes took {cost.processor:.0f} s of processor time"
            f" ({cost.processor / cost.played:.0%} of a core), and at most {cost.memory / 1e6:.0f} MB."
        )
