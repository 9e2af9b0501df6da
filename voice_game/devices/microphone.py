"""One open microphone, whatever its rate and channels, as mono blocks at the capture rate."""

import queue
import time
from typing import Any

import soxr

from voice_game.devices import portaudio
from voice_game.devices.samples import Downmix, Samples
from voice_game.devices.sound import BLOCK_SECONDS, CAPTURE_RATE

_MOST_WAITING = round(10 / BLOCK_SECONDS)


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
