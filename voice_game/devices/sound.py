"""What a session needs of a sound card, real or simulated."""

from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
import soxr

from voice_game.devices.samples import Samples

Device = Literal["microphone", "loudspeaker"]
DEVICES: tuple[Device, ...] = ("microphone", "loudspeaker")

CAPTURE_RATE = 16_000
BLOCK_SECONDS = 0.02
BLOCK = round(CAPTURE_RATE * BLOCK_SECONDS)


@dataclass(eq=False)
class Clip:
    """A sound to play. The card stamps when its first and its last sample left for the loudspeaker."""

    samples: Samples
    rate: int
    started: float | None = None
    ended: float | None = None


class AudioDevice(Protocol):
    """Its clock counts the seconds of sound that `read` has returned, and clips are stamped on that clock."""

    @property
    def now(self) -> float: ...

    @property
    def latency(self) -> float:
        """The delay from loudspeaker to microphone that the drivers own up to."""

    @property
    def lost(self) -> dict[Device, str]:
        """The devices that don't work, each with the cause and the cure."""

    @property
    def played(self) -> Samples:
        """What left for the loudspeaker during the block that was last read, sample for sample."""

    @property
    def slipped(self) -> bool:
        """Whether `played` had to be padded or cut for that block, which moves the echo."""

    def read(self) -> Samples:
        """The next short block at `CAPTURE_RATE`: empty if none came in time, silence with no microphone."""

    def play(self, clip: Clip) -> None:
        """Play this straight after the clips before it. With no loudspeaker it ends at once."""

    def hush(self) -> None:
        """End every clip now."""

    def doze(self, dozing: bool) -> None:
        """While it dozes, blocks are longer and cost less. Call it while nothing is sounding."""


def resampled(samples: Samples, rate: int, new_rate: int) -> Samples:
    samples = np.ascontiguousarray(samples, dtype=np.float32)
    return samples if rate == new_rate else np.asarray(soxr.resample(samples, rate, new_rate))


def decibels(samples: Samples) -> float:
    """The mean level, where 0 is full scale and digital silence is -120."""
    power = float(np.dot(samples, samples)) / max(len(samples), 1)
    return float(10 * np.log10(max(power, 1e-12)))
