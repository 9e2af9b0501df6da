"""One open loudspeaker, which plays clips back to back."""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np

from voice_game.api.errors import VoiceGameError
from voice_game.devices import portaudio
from voice_game.devices.output_copy import OutputCopy
from voice_game.devices.samples import Samples
from voice_game.devices.sound import BLOCK_SECONDS, Clip, resampled

_BEST_RATE = 48_000
_PATIENCE = 3.0
# An amplifier may sleep in digital silence, and swallow a word as it wakes. So silence is a hum that is too
# low and too faint to hear, and a newly opened loudspeaker plays only that at first.
_HUM_HERTZ, HUM_LEVEL = 20, 6 / 32768
_WAKING = 0.45  # seconds


def gain(volume: float) -> float:
    """Squared, so that equal steps of volume sound about equal."""
    return min(max(volume, 0.0), 1.0) ** 2


class Loudspeaker:
    def __init__(self, name: str, block: float, clock: Callable[[], float], *, awake: bool = False) -> None:
        self.blocks = 0
        self._clock = clock
        self._lock = threading.Lock()
        self._queue: deque[tuple[Clip, Samples]] = deque()
        self._position = 0
        self.stream = portaudio.open_stream("loudspeaker", name, _BEST_RATE, block, self._copy)
        self._rate = round(self.stream.samplerate)
        self._hum = HUM_LEVEL * np.sin(2 * np.pi * _HUM_HERTZ * np.arange(self._rate) / self._rate)
        self._frames = 0
        self.copy = OutputCopy(self._rate)
        self._awake_from = 0 if awake else _WAKING * self._rate
        portaudio.start_stream("loudspeaker", self.stream)

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def play(self, clip: Clip) -> None:
        self._queue.append((clip, resampled(clip.samples, clip.rate, self._rate).clip(-1, 1)))

    def hush(self) -> None:
        with self._lock:
            now = self._clock()
            for clip, _ in self._queue:
                clip.ended = now
            self._queue.clear()
            self._position = 0

    def _copy(self, frames: Samples, *_: Any) -> None:
        self.blocks += 1
        filled = 0
        with self._lock:
            now = self._clock()
            while self._queue and filled < len(frames) and self._frames >= self._awake_from:
                clip, samples = self._queue[0]
                if clip.started is None:
                    clip.started = now + filled / self._rate
                part = samples[self._position : self._position + len(frames) - filled]
                frames[filled : filled + len(part)] = part[:, None]
                filled += len(part)
                self._position += len(part)
                if self._position == len(samples):
                    clip.ended = now + filled / self._rate
                    self._queue.popleft()
                    self._position = 0
        frames[filled:] = self._hum[(self._frames + np.arange(filled, len(frames))) % self._rate, None]
        self._frames += len(frames)
        self.copy.add(frames[:, 0])


def play_once(samples: Samples, rate: int, device_name: str = "") -> None:
    """Play mono samples to their end, or raise `VoiceGameError`."""
    with portaudio.quiet():
        loudspeaker = Loudspeaker(device_name, 2 * BLOCK_SECONDS, time.monotonic)
        try:
            loudspeaker.play(Clip(samples, rate))
            deadline = time.monotonic() + len(samples) / rate + _PATIENCE
            while loudspeaker.busy:
                if not loudspeaker.stream.active or time.monotonic() > deadline:
                    raise VoiceGameError("The loudspeaker has stopped. Plug it in again.")
                time.sleep(0.02)
            time.sleep(loudspeaker.stream.latency + 0.1)  # closing drops what the driver still holds
        finally:
            loudspeaker.stream.close()
