"""Sound, as every part of the program holds it: mono, from -1 to 1."""

import statistics
from collections import deque
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.float32]

_OFFSET_BLOCKS = 50
_PEAK_FALL = 3.0  # decibels a second
_NEARLY_AS_LOUD = 10 ** (-15 / 20)


class Downmix:
    """The first channel that has lately been about as loud as any, centred on zero. It takes 20 ms at a time.

    A mean would weaken a voice that is on one channel only, and would take in the copy of the loudspeaker
    that microphone arrays put on their last channel.
    """

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._peaks = np.zeros(1)
        self._means: deque[Samples] = deque(maxlen=_OFFSET_BLOCKS)

    def __call__(self, frames: Samples) -> Samples:
        fall = 10 ** (-_PEAK_FALL / 20 * len(frames) / self._rate)
        self._peaks = np.maximum(self._peaks * fall, frames.std(axis=0))
        channel = int(np.argmax(self._peaks >= self._peaks.max() * _NEARLY_AS_LOUD))
        self._means.append(frames.mean(axis=0))
        # A median, as a filter would ring on after a word, and tilt the flat tops that show clipping.
        offset: np.float32 = statistics.median(means[channel] for means in self._means)
        return frames[:, channel] - offset
