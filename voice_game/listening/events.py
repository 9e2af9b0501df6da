"""What the listener reports. Times are seconds of audio fed so far.

Every `Began` is followed by exactly one `Word`, `Nothing`, `Clap` or `Roar`, unless muted first.
"""

from dataclasses import dataclass, field

from voice_game.devices.samples import Samples


@dataclass(frozen=True, slots=True)
class Began:
    start: float


@dataclass(frozen=True, slots=True)
class Word:
    """One of the expected phrases. One that is not `sure` should be confirmed before it counts."""

    word: str
    start: float
    decided: float
    sure: bool


@dataclass(frozen=True, slots=True)
class Nothing:
    """The sound held no phrase. `attempt` is true if it stood alone like an answer, unlike table talk."""

    start: float
    decided: float
    attempt: bool


@dataclass(frozen=True, slots=True)
class Clap:
    """Each clap of a run is an event of its own."""

    start: float


@dataclass(frozen=True, slots=True)
class Roar:
    start: float
    samples: Samples = field(repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Noise:
    """The room has become too loud to hear well in, or calm again."""

    loud: bool


Event = Began | Word | Nothing | Clap | Roar | Noise
