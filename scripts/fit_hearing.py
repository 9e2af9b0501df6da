#!/usr/bin/env python3
"""Fits the listener's weights by logistic regression on the tuning speakers, and writes weights.toml."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import numpy as np

PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT))

from scripts.hearing_bench import conditions, grammars  # noqa: E402
from scripts.hearing_bench.conditions import Trial  # noqa: E402
from scripts.hearing_bench.corpus import GROUPS, Clip, read_corpus  # noqa: E402
from voice_game.hearing import RATE  # noqa: E402
from voice_game.hearing.candidates import Evidence  # noqa: E402
from voice_game.hearing.judge import Judge, Question  # noqa: E402
from voice_game.hearing.listener import Listener  # noqa: E402
from voice_game.hearing.recognisers import Recogniser, load_recogniser  # noqa: E402
from voice_game.hearing.track import seconds  # noqa: E402

QUESTIONS: tuple[Question, ...] = get_args(Question)
# The log-odds at which each question is answered yes. They trade misses against false moves.
THRESHOLDS = {"at_once": 1.5, "worth_a_look": -3.0, "sure": 0.3, "worth_asking": 0.0}
# What a mistake weighs, beside 1 for one in any other trial.
FALSE_MOVE = {"stray": 4.0, "stray in noise": 1.5, "talk": 10.0, "mention": 0.5}
NEEDLESS_QUESTION = {"stray": 0.05, "stray in noise": 0.05, "talk": 4.0, "mention": 0.3}
MISS_WHEN_SURE = {
    "quiet": 3.0,
    "room": 2.0,
    "talker": 1.5,
    "repeated": 2.0,
    "um first": 0.3,
    "giggle first": 0.3,
}
MISS = {
    "quiet": 16.0,
    "room": 6.0,
    "repeated": 3.0,
    "talker": 1.2,
    "overlap": 3.0,
    "um first": 0.5,
    "giggle first": 0.5,
}
RIDGE = 3.0


@dataclass(frozen=True)
class Example:
    kind: str
    question: Question
    clues: dict[str, float]
    right: bool

    @property
    def weight(self) -> float:
        if self.question in ("at_once", "sure"):
            return (MISS_WHEN_SURE if self.right else FALSE_MOVE).get(self.kind, 1.0)
        return (MISS if self.right else NEEDLESS_QUESTION).get(self.kind, 0.5)


class Recorder(Judge):
    """Accepts nothing, so that it meets every candidate at every stage."""

    def __init__(self) -> None:
        self.asked: list[tuple[Question, Evidence]] = []

    def score(self, question: Question, evidence: Evidence) -> float:
        self.asked.append((question, evidence))
        return 1.0 if question == "worth_a_look" else -1.0


def trials(clips: Sequence[Clip]) -> Iterator[tuple[str, Sequence[Trial]]]:
    game = grammars.game_grammars()
    for condition in conditions.CONDITIONS:
        step = 1 if condition in ("quiet", "room", "babble", "talker", "overlap") else 4
        yield condition, list(conditions.word_trials(clips, condition))[::step]
    yield "game's grammars", list(conditions.game_word_trials(clips, game))
    yield "stray", list(conditions.stray_trials(clips))
    for first, condition in enumerate(("babble", "talker")):
        yield "stray in noise", list(conditions.stray_trials(clips, condition))[first::4]
    for turn in range(5):
        yield "talk", list(conditions.talk_trials(clips, GROUPS, turn))
    for turn in range(2):
        yield "talk", list(conditions.talk_trials(clips, game, turn))
    yield "mention", list(conditions.mention_trials(clips))


def gather(clips: Sequence[Clip], recogniser: Recogniser) -> Iterator[Example]:
    for kind, some in trials(clips):
        for trial in some:
            recorder = Recorder()
            listener = Listener(recogniser, recorder)
            listener.expect(trial.phrases)
            listener.feed(np.pad(trial.samples, (0, RATE)))
            for question, evidence in recorder.asked:
                right = trial.is_right(evidence.phrase) and seconds(evidence.first) < trial.end
                yield Example(kind, question, evidence.clues, right)


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """Newton's method on the weighted log-loss."""
    clues = np.array([[*example.clues.values(), 1] for example in examples])
    right = np.array([example.right for example in examples])
    weight = np.array([example.weight for example in examples])
    ridge = np.diag([RIDGE] * (clues.shape[1] - 1) + [0])
    found = np.zeros(clues.shape[1])
    for _ in range(40):
        chance = 1 / (1 + np.exp(-clues @ found))
        curvature = (clues.T * weight * chance * (1 - chance)) @ clues + ridge
        found -= 0.7 * np.linalg.solve(curvature, clues.T @ (weight * (chance - right)) + ridge @ found)
    return dict(zip([*examples[0].clues, "bias"], found, strict=True))


def weights_file(examples: Sequence[Example]) -> str:
    lines = ["# Written by scripts/fit_hearing.py. The clues are defined in candidates.py."]
    for question in QUESTIONS:
        weights = fit([example for example in examples if example.question == question])
        weights["bias"] -= THRESHOLDS[question]
        lines += ["", f"[{question}]", *(f"{name} = {value:.3f}" for name, value in weights.items())]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="recordings, with a manifest.tsv")
    parser.add_argument("--model", type=Path, default=PROJECT / ".cache" / "test-model")
    args = parser.parse_args()
    examples = list(gather(read_corpus(args.folder, "tune"), load_recogniser(args.model)))
    (PROJECT / "voice_game" / "hearing" / "weights.toml").write_text(weights_file(examples), encoding="utf-8")


if __name__ == "__main__":
    main()
