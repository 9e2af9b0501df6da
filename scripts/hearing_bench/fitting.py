"""Fits a network of `voice_game.listening.network`, and writes it as TOML."""

import warnings
from collections.abc import Mapping, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from voice_game.listening.network import Network

Examples = Sequence[Mapping[str, float]]
_MEMBERS = 3
_NEW = 0.25  # of the pull, for a new feature


def _standardised(examples: Examples) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    features = np.array([[*example.values()] for example in examples])
    mean, spread = features.mean(axis=0), features.std(axis=0)
    spread[spread < 1e-9] = np.inf  # a feature that this engine never gives
    return (features - mean) / spread, mean, spread


def fit(examples: Examples, right: Sequence[bool], weights: Sequence[float]) -> Network:
    """A few small networks, averaged, do best on sounds that they have not met. Side by side they are one."""
    features, mean, spread = _standardised(examples)
    warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is meant
    members = [
        MLPClassifier(
            (24,), alpha=0.1, batch_size=512, learning_rate_init=0.003, max_iter=60, random_state=n
        ).fit(features, right, sample_weight=np.array(weights) / np.mean(weights))
        for n in range(_MEMBERS)
    ]
    into = np.hstack([member.coefs_[0] for member in members]) / spread[:, None]
    offsets = np.hstack([member.intercepts_[0] for member in members]) - mean @ into
    out = np.hstack([member.coefs_[1][:, 0] for member in members]) / _MEMBERS
    used = np.abs(out) > 1e-3
    return Network(
        {
            "features": dict(zip(examples[0], into[:, used], strict=True)),
            "offsets": offsets[used],
            "out": out[used],
            "bias": np.mean([member.intercepts_[1][0] for member in members]),
        }
    )


def refit(
    start: Network, examples: Examples, right: Sequence[bool], weights: Sequence[float], pull: float
) -> Network:
    """Moves a network towards the examples, and pulls it back to what it had learnt from earlier ones.

    A feature that is new to it starts with no weight, and is held back less.
    """
    features, mean, spread = _standardised(examples)
    features = np.column_stack([features, np.ones(len(features))]).astype(np.float32)
    labels, shares = np.array(right, float), np.array(weights) / np.sum(weights)
    known = dict(zip(start.names, start.into, strict=True))
    into = np.array([known.get(name, np.zeros_like(start.out)) for name in examples[0]])
    first = np.vstack([into * np.nan_to_num(spread, posinf=0)[:, None], start.offsets + mean @ into])
    origin = np.concatenate([first.ravel(), start.out, [start.bias]])
    held = np.repeat([1 if name in known else _NEW for name in examples[0]] + [0.1], len(start.out))
    held = pull * np.concatenate([held, np.ones_like(start.out), [0]])

    def parts(flat: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
        return flat[: first.size].reshape(first.shape), flat[first.size : -1], flat[-1]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        layer, out, bias = parts(flat.astype(np.float32))
        hidden = np.maximum(0, features @ layer)
        odds = hidden @ out + bias
        slopes = (shares * (expit(odds) - labels)).astype(np.float32)
        into_slopes = features.T @ ((hidden > 0) * slopes[:, None]) * out
        gradient = np.concatenate([into_slopes.ravel(), slopes @ hidden, [slopes.sum()]])
        moved = flat - origin
        total = shares @ (np.logaddexp(0, odds) - labels * odds) + held @ moved**2 / 2
        return total, gradient + held * moved

    layer, out, bias = parts(minimize(loss, origin, jac=True, method="L-BFGS-B", options={"maxiter": 50}).x)
    into = layer[:-1] / spread[:, None]
    rows = dict(zip(examples[0], into, strict=True))
    return Network({"features": rows, "offsets": layer[-1] - mean @ into, "out": out, "bias": bias})


def as_toml(name: str, network: Network) -> str:
    rows = zip(network.names, network.into, strict=True)
    lines = [
        f"[{name}]",
        f"bias = {network.bias:.4f}",
        f"offsets = {_listed(network.offsets)}",
        f"out = {_listed(network.out)}",
        f"\n[{name}.features]",
        *(f"{feature} = {_listed(row)}" for feature, row in rows),
    ]
    return "\n".join(lines)


def _listed(values: np.ndarray) -> str:
    return "[" + ", ".join(f"{value:.4f}" for value in values) + "]"
