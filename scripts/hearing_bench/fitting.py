"""Fits a network of `voice_game.listening.network`, and writes it as TOML."""

import warnings
from collections.abc import Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from scripts.hearing_bench.examples import Example

_MEMBERS, _UNITS = 4, 12


def fit(examples: Sequence[Example], seed: int, *, penalty: float, rounds: int) -> str:
    """A few small networks, averaged, do best on voices that they have not met. Side by side they are one."""
    names = list(examples[0].features)
    features = np.array([[one.features[name] for name in names] for one in examples])
    right, weights = [one.right for one in examples], np.array([one.weight for one in examples])
    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-6
    spread[spread < 2e-6] = np.inf  # a feature that never varies for this engine
    warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is meant
    members = [
        MLPClassifier(
            (_UNITS,),
            alpha=penalty,
            batch_size=min(1024, len(examples)),
            learning_rate_init=0.01,
            max_iter=rounds,
            random_state=seed * _MEMBERS + number,
        ).fit((features - mean) / spread, right, sample_weight=weights / weights.mean())
        for number in range(_MEMBERS)
    ]
    into = np.hstack([member.coefs_[0] for member in members]) / spread[:, None]
    offsets = np.hstack([member.intercepts_[0] for member in members]) - mean @ into
    out = np.hstack([member.coefs_[1][:, 0] for member in members]) / _MEMBERS
    used = np.abs(out) > 1e-3
    lines = [
        "# Written by scripts/fit_hearing.py.",
        f"bias = {np.mean([member.intercepts_[1][0] for member in members]):.4f}",
        f"offsets = {_listed(offsets[used])}",
        f"out = {_listed(out[used])}",
        "\n[features]",
        *(f"{name} = {_listed(row[used])}" for name, row in zip(names, into, strict=True)),
    ]
    return "\n".join(lines) + "\n"


def _listed(values: np.ndarray) -> str:
    return "[" + ", ".join(f"{value:.4f}" for value in values) + "]"
