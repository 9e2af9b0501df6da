#!/usr/bin/env python3
"""Fits the listener's networks on the tuning part of the folders, and writes them to listening/weights/.

.venv/bin/pip install "scikit-learn>=1.7"
.venv/bin/python scripts/fit_hearing.py {vosk,pocketsphinx,claps} FOLDER...

An engine's networks go on from the weights that are there. The clap network is fitted afresh.
"""

import argparse
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT))

from scripts.hearing_bench.clapping import ClapTrainingData  # noqa: E402
from scripts.hearing_bench.corpus import Clip, read_corpus  # noqa: E402
from scripts.hearing_bench.examples import Example, collect, store, stored  # noqa: E402
from scripts.hearing_bench.fitting import as_toml, fit, refit  # noqa: E402
from scripts.hearing_bench.training_data import TrainingData  # noqa: E402
from voice_game.errors import VoiceGameError  # noqa: E402
from voice_game.listening.network import Network, networks  # noqa: E402
from voice_game.listening.recognisers import load_recogniser  # noqa: E402

TRIALS = {"vosk": 1_800, "pocketsphinx": 1_000, "claps": 12_000}
# What each kind of mistake weighs, by the kind of trial.
MISSED = {"quiet": 24, "overlap": 14, "babble": 6, "shout": 6, "repeated": 5, "household": 5, "other": 3}
NEEDLESS_QUESTION = {
    "talk": 5,
    "sound": 5,
    "household": 2,
    "stray": 0.6,
    "stray in noise": 0.3,
    **dict.fromkeys(("quiet", "shout", "overlap"), 0.1),
    "other": 0.7,
}
NOT_SURE = {"quiet": 2, "repeated": 2, "talker": 1.2, "um first": 0.5, "giggle first": 0.5, "other": 1}
FALSE_MOVE = {"talk": 8, "sound": 8, "household": 3, "overlap": 3, "um first": 3, "stray": 2.5, "other": 1}
CLEAR_STRAY = 3  # times as much: the model hears an adult well enough to know that it was another word
PULL = 60  # towards the networks as they were; it is divided by the number of trials


def fit_claps(clips: Sequence[Clip], trials: int) -> dict[str, Network]:
    data = ClapTrainingData(clips)
    features, right = zip(*(one for seed in range(trials) for one in data.examples(seed)), strict=True)
    weights = [1 if clap else 2 for clap in right]
    return {"clap": fit(features, right, weights)}


def fit_confidence(start: Mapping[str, Network], examples: Sequence[Example]) -> dict[str, Network]:
    features = [one.features for example in examples for one in example.evidence]
    phrases = [(example, right) for example in examples for right in example.right]

    def cost(costs: Mapping[str, float], example: Example) -> float:
        clear_stray = example.kind == "stray" and not example.child
        return costs.get(example.kind, costs["other"]) * (CLEAR_STRAY if clear_stray else 1)

    weights = {
        "likely": [cost(MISSED if any(e.right) else NEEDLESS_QUESTION, e) for e, _ in phrases],
        "sure": [cost(NOT_SURE if right else FALSE_MOVE, e) for e, right in phrases],
    }
    pull = PULL / len({example.seed for example in examples})
    labels = [right for _, right in phrases]
    return {name: refit(start[name], features, labels, weights[name], pull) for name in weights}


def examples_for(args: argparse.Namespace, clips: Sequence[Clip], trials: int) -> list[Example]:
    found = list(stored(args.cache))[:trials] if args.cache else []
    if len(found) < trials:
        vosk = load_recogniser(args.model)
        data, recogniser = TrainingData(clips, vosk), vosk if args.what == "vosk" else load_recogniser(None)
        for seed in range(len(found), trials):
            found.append(collect(data, recogniser, seed))
            if args.cache:
                store(args.cache, found[-1])
    return [example for some in found for example in some]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=TRIALS)
    parser.add_argument(
        "folders", nargs="+", type=Path, metavar="FOLDER", help="recordings, with a manifest.tsv"
    )
    parser.add_argument("--model", type=Path, default=PROJECT / ".cache" / "test-model")
    parser.add_argument("--trials", type=int, help="how many to mix")
    parser.add_argument(
        "--cache", type=Path, help="a file that keeps an engine's features, for a quick refit"
    )
    args = parser.parse_args()
    clips, trials = read_corpus(args.folders, "tune"), args.trials or TRIALS[args.what]
    fitted = (
        fit_claps(clips, trials)
        if args.what == "claps"
        else fit_confidence(networks(args.what), examples_for(args, clips, trials))
    )
    parts = ["# Written by scripts/fit_hearing.py.", *(as_toml(*one) for one in fitted.items())]
    weights = PROJECT / "voice_game" / "listening" / "weights"
    (weights / f"{args.what}.toml").write_text("\n\n".join(parts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    try:
        main()
    except VoiceGameError as error:
        sys.exit(str(error))
