#!/usr/bin/env python3
"""Fits the confidence model's two networks on the tuning speakers, and writes them to hearing/weights/.

It takes 15 to 20 minutes on two cores, and needs scikit-learn 1.7 or later:

    .venv/bin/pip install scikit-learn
    .venv/bin/python scripts/fit_hearing.py RECORDINGS [--sphinx]
"""

import argparse
import os
import sys
import warnings
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT))

import numpy as np  # noqa: E402
from sklearn.exceptions import ConvergenceWarning  # noqa: E402
from sklearn.neural_network import MLPClassifier  # noqa: E402

from scripts.hearing_bench.corpus import read_corpus  # noqa: E402
from scripts.hearing_bench.training_data import TrainingData  # noqa: E402
from voice_game.errors import VoiceGameError  # noqa: E402
from voice_game.listening import RATE  # noqa: E402
from voice_game.listening.candidates import Evidence  # noqa: E402
from voice_game.listening.confidence import Verdict  # noqa: E402
from voice_game.listening.history import seconds  # noqa: E402
from voice_game.listening.listener import Listener  # noqa: E402
from voice_game.listening.recognisers import Recogniser, load_recogniser  # noqa: E402

TRIALS = {"vosk": 14_000, "pocketsphinx": 3_000}  # PocketSphinx is slower
# What each kind of mistake weighs, by the kind of trial.
MISSED = {"quiet": 24, "overlap": 14, "babble": 6, "shout": 6, "repeated": 5, "drawn out": 3, "other": 2}
NEEDLESS_QUESTION = {
    "talk": 5,
    "stray": 0.02,
    "stray in noise": 0.05,
    **dict.fromkeys(("quiet", "shout", "overlap"), 0.1),
    "other": 0.7,
}
NOT_SURE = {"quiet": 2, "repeated": 2, "talker": 1.2, "um first": 0.5, "giggle first": 0.5, "other": 1}
FALSE_MOVE = {"talk": 8, "overlap": 3, "um first": 3, "stray": 2.5, "other": 1}
# A few small networks, averaged and held back, do best on children whom they have not met.
MEMBERS, UNITS, DECAY, EPOCHS = 3, 16, 0.2, 30


@dataclass(frozen=True)
class Example:
    kind: str
    features: dict[str, float]
    right: bool
    answered: bool  # this phrase, or another that its burst may be, is right

    def weight(self, network: str) -> float:
        if network == "sure":
            costs = NOT_SURE if self.right else FALSE_MOVE
        else:
            costs = MISSED if self.answered else NEEDLESS_QUESTION
        return costs.get(self.kind, costs["other"])


@cache
def loaded(folder: Path, model: Path, engine: str) -> tuple[TrainingData, Recogniser]:
    vosk = load_recogniser(model)
    return TrainingData(read_corpus(folder, "tune"), vosk), vosk if engine == "vosk" else load_recogniser(
        None
    )


def examples_from(folder: Path, model: Path, engine: str, seed: int) -> list[Example]:
    data, recogniser = loaded(folder, model, engine)
    made, examples = data.make(seed), []
    trial = made.trial

    def note(evidence: Sequence[Evidence]) -> Verdict | None:
        """Accepts nothing, so that it meets each burst at every stage."""
        rights = [
            trial.is_right(one.phrase) and seconds(one.first) < trial.end and seconds(one.end) > made.start
            for one in evidence
        ]
        examples.extend(
            Example(made.kind, one.features, right, any(rights))
            for one, right in zip(evidence, rights, strict=True)
        )
        hopeful = any(one.features["first_over_unknown"] > -6 for one in evidence)
        return Verdict(evidence[0], likely=-1, sure=-9) if hopeful else None

    listener = Listener(recogniser, note)
    try:
        listener.expect(trial.phrases)
    except VoiceGameError:  # a word that only Vosk knows
        return []
    listener.feed(np.pad(trial.samples, (0, RATE // 2)))
    return examples


def fit(network: str, examples: Sequence[Example]) -> str:
    """The members side by side are one wider network, which takes the features unscaled."""
    features = np.array([[*example.features.values()] for example in examples])
    right = np.array([example.right for example in examples])
    weights = np.array([example.weight(network) for example in examples])
    mean, spread = features.mean(axis=0), features.std(axis=0)
    spread[spread == 0] = np.inf  # a feature that this engine never gives
    members = [
        MLPClassifier(
            (UNITS,), alpha=DECAY, batch_size=512, learning_rate_init=0.003, max_iter=EPOCHS, random_state=n
        ).fit((features - mean) / spread, right, sample_weight=weights / weights.mean())
        for n in range(MEMBERS)
    ]
    into = np.hstack([member.coefs_[0] for member in members]) / spread[:, None]
    offsets = np.hstack([member.intercepts_[0] for member in members]) - mean @ into
    out = np.hstack([member.coefs_[1][:, 0] for member in members]) / MEMBERS
    used = np.abs(out) > 1e-3
    lines = [
        f"[{network}]",
        f"bias = {np.mean([member.intercepts_[1][0] for member in members]):.4f}",
        f"offsets = {listed(offsets[used])}",
        f"out = {listed(out[used])}",
        f"\n[{network}.features]",
        *(f"{name} = {listed(row[used])}" for name, row in zip(examples[0].features, into, strict=True)),
    ]
    return "\n".join(lines)


def listed(values: np.ndarray) -> str:
    return "[" + ", ".join(f"{value:.4f}" for value in values) + "]"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="recordings, with a manifest.tsv")
    parser.add_argument("--model", type=Path, default=PROJECT / ".cache" / "test-model")
    parser.add_argument("--sphinx", action="store_true", help="fit the PocketSphinx fall-back's instead")
    args = parser.parse_args()
    engine = "pocketsphinx" if args.sphinx else "vosk"
    with ProcessPoolExecutor() as workers:
        collect = partial(examples_from, args.folder, args.model, engine)
        found = workers.map(collect, range(TRIALS[engine]), chunksize=50)
        examples = [example for some in found for example in some]
    warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is meant
    header = "# Written by scripts/fit_hearing.py. The features are defined in features.py and candidates.py."
    text = "\n\n".join([header, fit("likely", examples), fit("sure", examples)]) + "\n"
    (PROJECT / "voice_game" / "listening" / "weights" / f"{engine}.toml").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
