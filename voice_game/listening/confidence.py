"""Weighs the evidence for each phrase, with two small neural networks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from voice_game.listening.candidates import Evidence
from voice_game.listening.network import networks


@dataclass(frozen=True)
class Verdict:
    """Both scores are log-odds. A lone word that is no answer counts heavily against `sure` only."""

    evidence: Evidence
    likely: float  # enough to ask "was that you?"
    sure: float  # enough to make a move


ConfidenceModel = Callable[[Sequence[Evidence]], Verdict | None]  # gives the verdict on the likeliest phrase


@cache
def confidence_model(engine: str) -> ConfidenceModel:
    """Each engine has networks of its own, since their margins mean different things."""
    fitted = networks(engine)

    def verdict_on(evidence: Sequence[Evidence]) -> Verdict | None:
        if not evidence:
            return None
        likely = fitted["likely"].scores([one.features for one in evidence])
        best = evidence[int(likely.argmax())]
        any_of_them = min(float((1 / (1 + np.exp(-likely))).sum()), 0.999)
        pooled = float(np.log(any_of_them / (1 - any_of_them)))
        return Verdict(best, likely=pooled, sure=float(fitted["sure"].scores([best.features])[0]))

    return verdict_on
