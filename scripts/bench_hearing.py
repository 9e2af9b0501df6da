#!/usr/bin/env python3
"""Streams recordings through the game's listener and through plain Vosk, and prints Markdown."""

import argparse
import gc
import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT))

import numpy as np  # noqa: E402
import psutil  # noqa: E402

from scripts.hearing_bench import grammars, scoring, sets  # noqa: E402
from scripts.hearing_bench.conditions import Trial  # noqa: E402
from scripts.hearing_bench.corpus import Clip, read_corpus  # noqa: E402
from scripts.hearing_bench.first_release import COMMIT, first_release  # noqa: E402
from voice_game.errors import VoiceGameError  # noqa: E402
from voice_game.installed_games import load_language  # noqa: E402
from voice_game.language.phrasebook import Phrasebook  # noqa: E402
from voice_game.listening import RATE  # noqa: E402
from voice_game.listening.listener import Listener  # noqa: E402
from voice_game.listening.phrases import PhrasePass  # noqa: E402
from voice_game.listening.recognisers import Recogniser, load_recogniser  # noqa: E402

Results = Iterable[tuple[str, str, scoring.Tally]]  # a set, a listener and its counts
Counters = dict[str, Callable[[list[Trial]], Any]]  # by listener


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def percent(count: int, total: int) -> str:
    return f"{100 * count / total:.1f}" if total else "-"


def answers_table(results: Results) -> None:
    shares = (
        "right",
        "doubtful",
        "wrong",
        "sure but wrong",
        "missed",
        f"right, up to age {scoring.YOUNGEST}",
    )
    heading("set", "listener", "clips", *(f"{share} %" for share in shares), "delay ms", "CPU %")
    for name, listener, t in results:
        counts = (t.right, t.doubtful, t.wrong, t.sure_wrong, t.errors - t.wrong)
        cells = [*(percent(count, t.trials) for count in counts), percent(t.young_right, t.young)]
        row(name, listener, t.trials, *cells, f"{1000 * t.delay:.0f}", f"{100 * t.cpu / t.audio:.1f}")


def false_table(results: Results) -> None:
    heading("set", "listener", "clips", "sure", "doubtful", "sure a minute", "doubtful a minute", "CPU %")
    for name, listener, t in results:
        rates = (f"{60 * count / t.audio:.2f}" for count in (t.sure_wrong, t.doubtful))
        row(name, listener, t.trials, t.sure_wrong, t.doubtful, *rates, f"{100 * t.cpu / t.audio:.1f}")


def claps_table(results: Iterable[tuple[str, str, scoring.ClapTally]]) -> None:
    heading("set", "clips", "claps", "heard %", "false", "false a minute", "clips counted right %")
    for name, _, t in results:
        rate = f"{60 * t.false / t.audio:.1f}"
        row(name, t.trials, t.claps, percent(t.heard, t.claps), t.false, rate, percent(t.counted, t.trials))


def json_lines(results: Iterable[tuple[str, str, scoring.Tally | scoring.ClapTally]]) -> None:
    for name, listener, t in results:
        print(json.dumps({"set": name, "listener": listener, **asdict(t)}), flush=True)


def measured(chosen: sets.Sets, counters: Counters, every: int) -> Iterator[tuple[str, str, Any]]:
    for name, make in chosen.items():
        if trials := list(islice(make(), 0, None, every)):
            for listener, count in counters.items():
                yield name, listener, count(trials)


def cost_table(clips: Sequence[Clip], recogniser: Recogniser) -> None:
    """One listener, fed 20 ms at a time: a minute of a silent room, then 20 minutes of clips."""
    heading("sound", "CPU %", "longest call ms", "memory MB")
    listener, rng, game = Listener(recogniser), np.random.default_rng(0), grammars.game_grammars()
    language = load_language()
    passes = [PhrasePass(recogniser, Phrasebook.of_phrases(language, phrases)) for phrases in game]

    def measure(name: str, sounds: Iterable[np.ndarray]) -> None:
        calls = []
        for sound in sounds:
            drawn = rng.integers(len(game))
            listener.expect(game[drawn], claps=True, second_pass=passes[drawn])
            for at in range(0, len(sound), RATE // 50):
                started = time.process_time()
                listener.feed(sound[at : at + RATE // 50])
                calls.append(time.process_time() - started)
            listener.mute()
        gc.collect()
        memory = psutil.Process().memory_info().rss / 1e6
        row(name, f"{100 * 50 * np.mean(calls):.2f}", f"{1000 * max(calls):.0f}", f"{memory:.0f}")

    lengths = [len(clip.samples) for clip in clips]
    measure("silence", [rng.normal(0, 5e-4, 60 * RATE).astype(np.float32)])
    for quarter in range(1, 5):
        drawn = rng.integers(len(clips), size=round(5 * 60 * RATE / np.mean(lengths)))
        measure(f"clips, to minute {5 * quarter}", (clips[number].samples for number in drawn))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folders", nargs="+", type=Path, metavar="FOLDER", help="recordings, with a manifest.tsv"
    )
    parser.add_argument("--model", type=Path, default=PROJECT / ".cache" / "test-model")
    parser.add_argument("--part", choices=("report", "tune", "all"), default="report", help="which speakers")
    parser.add_argument("--sets", nargs="+", metavar="SET", help='only these rows of the tables, or "cost"')
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only each Nth trial of a set")
    parser.add_argument("--sphinx", action="store_true", help="measure the PocketSphinx fall-back instead")
    parser.add_argument("--no-plain", action="store_true", help="leave plain Vosk out")
    parser.add_argument("--first-release", action="store_true", help=f"measure the listener of {COMMIT} too")
    parser.add_argument("--no-phrases", action="store_true", help="hear only lone words, with no second pass")
    parser.add_argument("--json", action="store_true", help="print each row's counts as a line of JSON")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    clips = read_corpus(args.folders, args.part)
    recogniser = load_recogniser(None if args.sphinx else args.model)
    game = scoring.listener(recogniser, second_pass=not args.no_phrases)
    words: Counters = {"game": partial(scoring.tally, game)}
    if not (args.sphinx or args.no_plain):
        words["plain"] = partial(scoring.tally, scoring.plain_vosk(args.model))
    if args.first_release:
        unpacked = TemporaryDirectory()
        words[COMMIT] = partial(scoring.tally, first_release(args.model, Path(unpacked.name)))
    claps: Counters = {"game": partial(scoring.tally_claps, recogniser)}
    tables = {
        answers_table: sets.answer_sets(clips, recogniser, args.seed),
        false_table: sets.false_sets(clips, args.seed),
        claps_table: sets.clap_sets(clips, args.seed),
    }
    names = [name for table in tables.values() for name in table] + ["cost"]
    if unknown := [name for name in args.sets or () if name not in names]:
        raise VoiceGameError(f"There is no set {unknown[0]!r}. Choose from: {'; '.join(names)}.")
    wanted = args.sets or names
    print(f"{len({c.speaker for c in clips})} speakers, {len(clips)} clips", file=sys.stderr)
    for show, table in tables.items():
        if chosen := {name: make for name, make in table.items() if name in wanted}:
            results = measured(chosen, claps if show is claps_table else words, args.every)
            (json_lines if args.json else show)(results)
    if "cost" in wanted and clips and not args.json:
        cost_table(clips, recogniser)


if __name__ == "__main__":
    try:
        main()
    except VoiceGameError as error:
        sys.exit(str(error))
