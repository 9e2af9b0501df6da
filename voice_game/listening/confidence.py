"""Weighs the evidence for each phrase, with two small neural networks from `scripts/fit_hearing.py`."""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voice_game.listening.candidates import Evidence


@dataclass(frozen=True)
class Verdict:
    """Both scores are log-odds. A lone word that is no answer counts heavily against `sure` only."""

    evidence: Evidence
    likely: float  # enough to ask "was that you?"
    sure: float  # enough to make a move


ConfidenceModel = Callable[[Sequence[Evidence]], Verdict | None]  # gives the verdict on the likeliest phrase


class Network:
    """One hidden layer of rectified units."""

    def __init__(self, weights: dict[str, Any]) -> None:
        self._names = list(weights["features"])
        self._into = np.array(list(weights["features"].values()))
        self._offsets, self._out = np.array(weights["offsets"]), np.array(weights["out"])
        self._bias = float(weights["bias"])

    def scores(self, evidence: Sequence[Evidence]) -> NDArray[np.float64]:
        features = np.array([[one.features[name] for name in self._names] for one in evidence])
        return np.asarray(np.maximum(0, features @ self._into + self._offsets) @ self._out + self._bias)


@cache
def confidence_model(engine: str) -> ConfidenceModel:
    """Each engine has networks of its own, since their margins mean different things."""
    text = (files(__package__) / "weights" / f"{engine}.toml").read_text(encoding="utf-8")
    networks = {name: Network(weights) for name, weights in tomllib.loads(text).items()}

    def verdict_on(evidence: Sequence[Evidence]) -> Verdict | None:
        if not evidence:
            return None
        likely = networks["likely"].scores(evidence)
        best = evidence[int(likely.argmax())]
        any_of_them = min(float((1 / (1 + np.exp(-likely))).sum()), 0.999)
        pooled = float(np.log(any_of_them / (1 - any_of_them)))
        return Verdict(best, likely=pooled, sure=float(networks["sure"].scores([best])[0]))

    return verdict_on
