"""All that can happen in Sleeping Dragon."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Froze:
    still: bool


@dataclass(frozen=True)
class RoaredWithBaby:
    loud: bool


@dataclass(frozen=True)
class Tried:
    """The challenge of a short cut, a helper, the balloons or the teddy."""

    thing: str
    passed: bool


@dataclass(frozen=True)
class Crept:
    steps_left: int


@dataclass(frozen=True)
class Stirred:
    snores_left: int


@dataclass(frozen=True)
class SleptDeeper:
    snores_left: int


@dataclass(frozen=True)
class Wiggled:
    """Something silly between two dances, which counts for nothing."""


@dataclass(frozen=True)
class Arrived:
    pass


@dataclass(frozen=True)
class Woke:
    pass


@dataclass(frozen=True)
class PrizeChosen:
    prize: str


Event = (
    Froze | RoaredWithBaby | Tried | Crept | Stirred | SleptDeeper | Wiggled | Arrived | Woke | PrizeChosen
)
