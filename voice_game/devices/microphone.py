"""One open microphone, whatever its rate and channels, as mono blocks at the capture rate."""

import queue
import statistics
import time
from collections import deque
from typing import Any

import numpy as np
import soxr

from voice_game.devices import portaudio
from voice_game.devices.sound import BLOCK_SECONDS, CAPTURE_RATE
from voice_game.samples import Samples

_MOST_WAITING = round(10 / BLOCK_SECONDS)
_OFFSET_BLOCKS = 50
_PEAK_FALL = 3.0  # decibels a second
_NEARLY_AS_LOUD = 10 ** (-15 / 20)


class Downmix:
    """The first channel that has lately been about as loud as any, centred on zero.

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


class Microphone:
    def __init__(self, name: str, block: float) -> None:
        self.blocks = 0
        self._waiting: queue.SimpleQueue[tuple[Samples, float]] = queue.SimpleQueue()
        self.stream = portaudio.open_stream("microphone", name, CAPTURE_RATE, block, self._copy)
        rate = round(self.stream.samplerate)
        self._downmix = Downmix(rate)
        # The better qualities hold back tens of milliseconds, which a child would wait for.
        self._resampler = (
            None if rate == CAPTURE_RATE else soxr.ResampleStream(rate, CAPTURE_RATE, 1, quality="LQ")
        )
        portaudio.start_stream("microphone", self.stream)

    def _copy(self, frames: Samples, *_: Any) -> None:
        self.blocks += 1
        if self._waiting.qsize() < _MOST_WAITING:
            self._waiting.put((frames.copy(), time.monotonic()))

    def read(self, timeout: float) -> tuple[Samples, float] | None:
        """The next block, and the monotonic time at which it came."""
        try:
            frames, arrived = self._waiting.get(timeout=timeout)
        except queue.Empty:
            return None
        mono = self._downmix(frames)
        return (self._resampler.resample_chunk(mono) if self._resampler else mono), arrived

    def skip_waiting(self) -> None:
        """Only what waits now, or a computer that has fallen behind would never be done."""
        for _ in range(self._waiting.qsize()):
            self._waiting.get_nowait()
