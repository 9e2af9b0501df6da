#!/usr/bin/env python3
"""Fits every network of the listener from nothing, on the tuning part of the recordings.

It needs scikit-learn, which scripts/test installs. The same recordings and seed give the same weights.
"""

import argparse
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np  # noqa: E402
from tqdm import trange  # noqa: E402

from scripts.hearing_bench.cache import Cache, CachedRecogniser, open_test_opinion  # noqa: E402
from scripts.hearing_bench.clapping import ClapTrainingData  # noqa: E402
from scripts.hearing_bench.conditions import Random  # noqa: E402
from scripts.hearing_bench.corpus import read_corpus  # noqa: E402
from scripts.hearing_bench.examples import Example, without_opinion, word_examples  # noqa: E402
from scripts.hearing_bench.fitting import fit  # noqa: E402
from scripts.hearing_bench.training_data import SHARES, TWO_VOICES, TrainingData  # noqa: E402
from voice_game.api.errors import VoiceGameError  # noqa: E402
from voice_game.listening.recognisers import Recogniser, load_recogniser  # noqa: E402
from voice_game.listening.second_opinion import SecondOpinion  # noqa: E402

NETWORKS = ("vosk", "vosk_and_moonshine", "pocketsphinx", "claps")
TRIALS = {"vosk": 3_600, "two voices": 900, "pocketsphinx": 2_000, "claps": 8_000}
FALSE_CLAP = 3  # times the weight of a missed one


class Fitter:
    def __init__(self, args: argparse.Namespace) -> None:
        self._args, self._cache = args, Cache(args.cache)
        self._clips = read_corpus(args.folders, "tune")

    def vosk(self) -> str:
        return self._fit_words(map(without_opinion, self._vosk_examples))

    def vosk_and_moonshine(self) -> str:
        return self._fit_words(one for one in self._vosk_examples if "opinion" in one.features)

    def pocketsphinx(self) -> str:
        recogniser = CachedRecogniser(load_recogniser(None), self._cache)
        return self._fit_words(self._examples(recogniser, None, "pocketsphinx", SHARES))

    def claps(self) -> str:
        data = ClapTrainingData(self._clips)
        examples = [
            Example(features, clap, 1 if clap else FALSE_CLAP)
            for rng in self._draws("claps")
            for features, clap in data.examples(rng)
        ]
        return fit(examples, self._args.seed, penalty=0.1, rounds=100)

    def _fit_words(self, examples: Iterable[Example]) -> str:
        return fit([*examples], self._args.seed, penalty=4, rounds=45)

    @cached_property
    def _vosk_examples(self) -> list[Example]:
        with open_test_opinion(self._cache) as opinion:
            usual = self._examples(self._vosk, opinion, "vosk", SHARES)
            return usual + self._examples(self._vosk, opinion, "two voices", TWO_VOICES)

    @cached_property
    def _vosk(self) -> Recogniser:
        return CachedRecogniser(load_recogniser(self._args.model), self._cache)

    @cached_property
    def _data(self) -> TrainingData:
        return TrainingData(self._clips, self._vosk)

    def _examples(
        self, recogniser: Recogniser, opinion: SecondOpinion | None, name: str, shares: Mapping[str, float]
    ) -> list[Example]:
        trials = (made for rng in self._draws(name) for made in self._data.make(rng, shares))
        return [example for made in trials for example in word_examples(made, recogniser, opinion)]

    def _draws(self, name: str) -> Iterator[Random]:
        """Each trial has random numbers of its own, so a longer run finds a shorter one's in the cache."""
        stream = list(TRIALS).index(name)
        for number in trange(round(TRIALS[name] * self._args.scale), desc=name, disable=None):
            yield np.random.default_rng([self._args.seed, number, stream])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folders", nargs="+", type=Path, metavar="FOLDER", help="recordings, with a manifest.tsv"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=NETWORKS, default=NETWORKS, help="which networks")
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of trials")
    parser.add_argument("--cache", type=Path, metavar="FILE", help="keeps decodes, for a quicker next run")
    parser.add_argument("--model", type=Path, default=PROJECT / ".cache" / "test-model")
    parser.add_argument("--out", type=Path, default=PROJECT / "voice_game" / "listening" / "weights")
    args = parser.parse_args()
    fitter = Fitter(args)
    for name in args.only:
        file = args.out / f"{name}.toml"
        file.write_text(getattr(fitter, name)(), encoding="utf-8")
        print(f"Wrote {file}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except VoiceGameError as error:
        sys.exit(str(error))
