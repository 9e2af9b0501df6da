"""The small neural networks in `weights/`, which `scripts/fit_hearing.py` writes."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Network:
    """One hidden layer of rectified units."""

    def __init__(self, weights: dict[str, Any]) -> None:
        self.names = list(weights["features"])
        self.into = np.array(list(weights["features"].values()))
        self.offsets, self.out = np.array(weights["offsets"]), np.array(weights["out"])
        self.bias = float(weights["bias"])

    def scores(self, examples: Sequence[Mapping[str, float]]) -> NDArray[np.float64]:
        """As log-odds."""
        features = np.array([[one[name] for name in self.names] for one in examples])
        return np.asarray(np.maximum(0, features @ self.into + self.offsets) @ self.out + self.bias)


@cache
def networks(name: str) -> dict[str, Network]:
    text = (files(__package__) / "weights" / f"{name}.toml").read_text(encoding="utf-8")
    return {part: Network(weights) for part, weights in tomllib.loads(text).items()}
