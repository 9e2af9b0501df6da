"""The last few seconds of sound, with their level and pitch. Frames are numbered from the first one fed."""

from collections import deque
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from voice_game.devices.samples import Samples
from voice_game.listening import RATE

FRAME = RATE // 50
SILENCE = -100.0  # decibels; also the level of every frame that must not be heard

_KEPT = 300  # frames
_WINDOW = np.hanning(512).astype(np.float32)
_SPEECH_BAND = slice(8, 128)  # 250 to 4000 Hz leaves out hum, thumps and hiss
_TO_POWER = 2 / (len(_WINDOW) * float(np.square(_WINDOW).sum()))
_SHORTEST_PERIOD, _LONGEST_PERIOD = RATE // 800, RATE // 120  # of a voice, in samples
_VOICED = 0.4  # correlation with itself one period later
_LOWEST_FLOOR = -75.0
_FIRST_FLOOR = -60.0  # assumed until the room has been heard
_SLOWEST_ECHO = 0.9  # decibels a frame: a room that rings for 1.3 s
_ECHO_RIPPLE = 6.0
_LATE_LINE = 3  # frames: on a busy computer, listening can open this much before the line ends


def frames(seconds: float) -> int:
    return round(seconds * RATE / FRAME)


def seconds(frames: int) -> float:
    return frames * FRAME / RATE


class History:
    """Keeps only what was heard: the game's own sound, and the room's ringing after it, count as silence."""

    def __init__(self) -> None:
        self.now = 0  # the number of the next frame
        self.level = SILENCE  # of the latest frame
        self.floor = _FIRST_FLOOR
        self._open = False
        self._opened = 0
        self._unread: Samples = np.zeros(len(_WINDOW) - FRAME, np.float32)
        self._audio = np.zeros((_KEPT, FRAME), np.float32)
        self._levels = np.full(_KEPT, SILENCE)
        self._pitches = np.zeros(_KEPT)
        self._latest = deque([SILENCE] * 5, maxlen=5)  # muted or not
        self._heard = deque([_FIRST_FLOOR] * 2, maxlen=frames(3))
        self._echo = SILENCE  # the most that the game's last sound can still amount to

    def open(self) -> None:
        if not self._open:
            self._open, self._opened = True, self.now
            self._echo = max(self._latest) + _ECHO_RIPPLE / 2

    def mute(self) -> None:
        self._open = False

    def ignore_ringing(self) -> None:
        """What follows counts as silence for as long as it only dies away."""
        self._echo = max(list(self._latest)[-2:]) + _ECHO_RIPPLE

    @property
    def rise(self) -> float:
        """Of the latest frame, over the sound 40 to 60 ms before it."""
        return self._latest[-1] - max(self._latest[-3], self._latest[-4])

    def advance(self, samples: Samples) -> Iterator[None]:
        """Takes the samples in, pausing after each whole frame."""
        self._unread = np.concatenate([self._unread, samples], dtype=np.float32)
        while len(self._unread) >= len(_WINDOW):
            window, self._unread = self._unread[: len(_WINDOW)], self._unread[FRAME:]
            spectrum = np.fft.rfft(window * _WINDOW)
            band = spectrum[_SPEECH_BAND]
            level = 10 * float(np.log10(np.vdot(band, band).real * _TO_POWER + 1e-9))
            self._latest.append(level)
            heard = self._open and not self._is_ringing(level)
            self.level = self._levels[self.now % _KEPT] = level if heard else SILENCE
            self._pitches[self.now % _KEPT] = _pitch(spectrum) if self.level > self.floor + 6 else 0
            self._audio[self.now % _KEPT] = window[-FRAME:] if self._open else 0
            self.now += 1
            if heard:
                self._heard.append(level)
                if self.now % 4 == 0:
                    self.floor = max(_LOWEST_FLOOR, sorted(self._heard)[len(self._heard) // 5])
            yield

    def _is_ringing(self, level: float) -> bool:
        """An echo only dies away, so the first sound that doesn't is somebody's."""
        if self._opened and self.now < self._opened + _LATE_LINE:
            self._echo = max(self._echo, level + _ECHO_RIPPLE / 2)
            return True
        if level > self._echo or self._echo < self.floor + _ECHO_RIPPLE:
            self._echo = SILENCE
            return False
        self._echo = min(self._echo, max(list(self._latest)[-3:]) + _ECHO_RIPPLE) - _SLOWEST_ECHO
        return True

    def levels(self, first: int, end: int) -> NDArray[np.float64]:
        return self._levels[self._slots(first, end)]

    def pitches(self, first: int, end: int) -> NDArray[np.float64]:
        """In hertz, or 0 where there is none."""
        return self._pitches[self._slots(first, end)]

    def audio(self, first: int, end: int) -> Samples:
        """Silent before listening last opened."""
        missing = max(0, self._opened - first)
        return np.pad(self._audio[self._slots(first + missing, end)].ravel(), (missing * FRAME, 0))

    def forget(self, first: int, end: int) -> None:
        """An answer that has been taken is not talk that the next one must rise above."""
        self._levels[self._slots(first, end)] = SILENCE

    def _slots(self, first: int, end: int) -> NDArray[np.int_]:
        return np.arange(max(first, self.now - _KEPT), min(end, self.now)) % _KEPT


def _pitch(spectrum: NDArray[np.complexfloating]) -> float:
    sizes = np.abs(spectrum[: _SPEECH_BAND.stop])
    alike = np.fft.irfft(sizes * np.sqrt(sizes), len(_WINDOW))
    period = _SHORTEST_PERIOD + int(alike[_SHORTEST_PERIOD:_LONGEST_PERIOD].argmax())
    return RATE / period if period > _SHORTEST_PERIOD and alike[period] > _VOICED * alike[0] else 0.0
