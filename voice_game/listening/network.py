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
        self._names = list(weights["features"])
        self._into = np.array(list(weights["features"].values()))
        self._offsets, self._out = np.array(weights["offsets"]), np.array(weights["out"])
        self._bias = float(weights["bias"])

    def scores(self, examples: Sequence[Mapping[str, float]]) -> NDArray[np.float64]:
        """As log-odds."""
        features = np.array([[one[name] for name in self._names] for one in examples])
        return np.asarray(np.maximum(0, features @ self._into + self._offsets) @ self._out + self._bias)


@cache
def network(name: str) -> Network:
    text = (files(__package__) / "weights" / f"{name}.toml").read_text(encoding="utf-8")
    return Network(tomllib.loads(text))
