"""Weighs the evidence for a phrase. `scripts/fit_hearing.py` makes the weights."""

import tomllib
from importlib.resources import files
from typing import Literal

from voice_game.hearing.candidates import Evidence

Question = Literal[
    "at_once",  # as its burst ends: is it sure already?
    "worth_a_look",  # once it is known what follows the burst: might more looks make something of it?
    "sure",  # after those looks
    "worth_asking",  # if not sure: is it likely enough to ask "was that you?"
]


class Judge:
    def __init__(self) -> None:
        self._weights: dict[str, dict[str, float]] = tomllib.loads(
            files(__package__).joinpath("weights.toml").read_text(encoding="utf-8")
        )

    def score(self, question: Question, evidence: Evidence) -> float:
        """Log-odds, above zero for yes."""
        weights = self._weights[question]
        return weights["bias"] + sum(weights[name] * value for name, value in evidence.clues.items())
