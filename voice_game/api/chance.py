"""Seeded chance. Each use has a stream of its own, so a seed in a saved game is the whole generator."""

import random
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def stream(seed: int, *purpose: object) -> random.Random:
    return random.Random("/".join(map(str, (seed, *purpose))))


def shuffled(items: Iterable[T], seed: int, *purpose: object) -> tuple[T, ...]:
    pile = list(items)
    stream(seed, *purpose).shuffle(pile)
    return tuple(pile)
