#!/usr/bin/env python3
"""Streams children's recordings through the game's listener and through plain Vosk, and prints Markdown."""

import argparse
import gc
import os
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT))

import numpy as np  # noqa: E402
import psutil  # noqa: E402

from scripts.hearing_bench import conditions, grammars, scoring  # noqa: E402
from scripts.hearing_bench.corpus import GROUPS, Clip, read_corpus  # noqa: E402
from voice_game.errors import VoiceGameError  # noqa: E402
from voice_game.listening import RATE  # noqa: E402
from voice_game.listening.listener import Listener  # noqa: E402
from voice_game.listening.recognisers import Recogniser, load_recogniser  # noqa: E402

TABLES = ("words", "false", "cost")
Hearers = dict[str, scoring.Hearer]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def percent(count: int, total: int) -> str:
    return f"{100 * count / total:.1f}" if total else "-"


def words_table(clips: Sequence[Clip], hearers: Hearers, chosen: Iterable[str], seed: int) -> None:
    shares = (
        "right",
        "doubtful",
        "wrong",
        "sure but wrong",
        "missed",
        f"right, up to age {scoring.YOUNGEST}",
    )
    heading("condition", "listener", *(f"{share} %" for share in shares), "delay ms", "CPU %")
    for condition in chosen:
        if condition == "game's grammars":
            trials = list(conditions.game_word_trials(clips, grammars.game_grammars()))
        else:
            trials = list(conditions.word_trials(clips, condition, seed))
        for name, hear in hearers.items():
            t = scoring.tally(hear, trials)
            counts = (t.right, t.doubtful, t.wrong, t.sure_wrong, t.errors - t.wrong)
            cells = [*(percent(count, t.trials) for count in counts), percent(t.young_right, t.young)]
            row(condition, name, *cells, f"{1000 * t.delay:.0f}", f"{100 * t.cpu / t.audio:.1f}")


def false_table(clips: Sequence[Clip], hearers: Hearers, seed: int) -> None:
    heading("sound", "listener", "clips", "sure", "doubtful", "sure a minute", "doubtful a minute", "CPU %")
    game, asleep = grammars.game_grammars(), grammars.asleep_grammar()
    sets = {
        "talk, benchmark's words": [t for n in range(5) for t in conditions.talk_trials(clips, GROUPS, n)],
        "talk, game's words": [t for n in range(4) for t in conditions.talk_trials(clips, game, n)],
        "keyword in a sentence": list(conditions.mention_trials(clips)),
        "stray words": list(conditions.stray_trials(clips, "quiet", seed)),
        "stray words in babble": list(conditions.stray_trials(clips, "babble", seed)),
        "every clip, asleep": [
            conditions.Trial(clip.samples, asleep, clip.age, strict=True) for clip in clips
        ],
    }
    for sound, trials in sets.items():
        for name, hear in hearers.items():
            t = scoring.tally(hear, trials)
            rates = (f"{60 * count / t.audio:.2f}" for count in (t.sure_wrong, t.doubtful))
            row(sound, name, t.trials, t.sure_wrong, t.doubtful, *rates, f"{100 * t.cpu / t.audio:.1f}")


def cost_table(clips: Sequence[Clip], recogniser: Recogniser) -> None:
    """One listener, fed 20 ms at a time: a minute of a silent room, then an hour of clips."""
    heading("sound", "CPU %", "longest call ms", "memory MB")
    listener, rng, game = Listener(recogniser), np.random.default_rng(0), grammars.game_grammars()

    def measure(name: str, sounds: Iterable[np.ndarray]) -> None:
        calls = []
        for sound in sounds:
            listener.expect(game[rng.integers(len(game))], claps=True)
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
        drawn = rng.integers(len(clips), size=round(15 * 60 * RATE / np.mean(lengths)))
        measure(f"words and talk, to minute {15 * quarter}", (clips[number].samples for number in drawn))


def main() -> None:
    every_condition = [*conditions.CONDITIONS, "game's grammars"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="recordings, with a manifest.tsv")
    parser.add_argument("--model", type=Path, default=PROJECT / ".cache" / "test-model")
    parser.add_argument("--part", choices=("report", "tune", "all"), default="report", help="which speakers")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--conditions", nargs="+", choices=every_condition, default=every_condition)
    parser.add_argument("--sphinx", action="store_true", help="measure the PocketSphinx fall-back instead")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    clips = read_corpus(args.folder, args.part)
    recogniser = load_recogniser(None if args.sphinx else args.model)
    hearers = {"game": scoring.listener(recogniser)}
    if not args.sphinx:
        hearers["plain"] = scoring.plain_vosk(args.model)
    print(f"{len({clip.speaker for clip in clips})} speakers, {len(clips)} clips, {recogniser.engine}")
    if "words" in args.tables:
        words_table(clips, hearers, args.conditions, args.seed)
    if "false" in args.tables:
        false_table(clips, hearers, args.seed)
    if "cost" in args.tables:
        cost_table(clips, recogniser)


if __name__ == "__main__":
    try:
        main()
    except VoiceGameError as error:
        sys.exit(str(error))
