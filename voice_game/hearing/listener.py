"""Finds bursts of sound in a stream, and says what each one was."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from voice_game.hearing import RATE, Samples
from voice_game.hearing.events import Began, Clap, Event, Nothing, Roar, Word
from voice_game.hearing.recognisers import Recogniser

_BLOCK = 480


class Listener:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._phrases: tuple[str, ...] = ()
        self._open = self._claps = self._roar = False
        self._pending: Samples = np.zeros(0, np.float32)
        self._blocks: deque[Samples] = deque(maxlen=120)
        self._levels: deque[float] = deque([-70.0] * 3, maxlen=100)
        self._now = 0
        self._start: int | None = None
        self._last = 0
        self._peak = 0.0

    def expect(self, phrases: Sequence[str], *, claps: bool = False, roar: bool = False) -> None:
        self._recogniser.check_words(phrases)
        self._phrases, self._claps, self._roar, self._open = tuple(phrases), claps, roar, True

    def mute(self) -> None:
        self._open, self._start = False, None
        self._blocks.clear()

    def feed(self, samples: Samples) -> list[Event]:
        self._pending = np.concatenate([self._pending, samples])
        events: list[Event] = []
        while len(self._pending) >= _BLOCK:
            block, self._pending = self._pending[:_BLOCK], self._pending[_BLOCK:]
            self._now += 1
            if self._open:
                events += self._step(block)
        return events

    def _step(self, block: Samples) -> list[Event]:
        power = np.abs(np.fft.rfft(block * np.hanning(_BLOCK))[7:120]) ** 2
        level = 10 * float(np.log10(power.sum() * 5.3 / _BLOCK**2 + 1e-7))
        self._blocks.append(block)
        self._levels.append(level)
        floor = sorted(self._levels)[len(self._levels) // 5]
        if self._start is None:
            if level < floor + 12:
                return []
            self._start, self._last, self._peak = self._now - 1, self._now, level
            return [Began(self._start * _BLOCK / RATE)]
        self._peak = max(self._peak, level)
        if level > max(floor + 8, self._peak - 25):
            self._last = self._now
        if self._now - self._last < 8 and self._now - self._start < 80:
            return []
        start, self._start = self._start, None
        return [self._judge(start)]

    def _judge(self, first: int) -> Event:
        start, now, length = (n * _BLOCK / RATE for n in (first, self._now, self._last - first))
        audio = np.concatenate(list(self._blocks)[first - self._now - 30 :])
        if self._claps and length < 0.1:
            return Clap(start)
        if self._roar and length > 0.3:
            return Roar(start, audio[(first - self._now) * _BLOCK :])
        if length > 1.4 or not self._phrases:
            return Nothing(start, now, attempt=False)
        words = self._recogniser.decode(audio * min(30, 0.5 / np.abs(audio).max()), self._phrases)
        text = " ".join(word for word, _, _ in words) + " "
        for phrase in sorted(self._phrases, key=len, reverse=True):
            if text.startswith(phrase + " ") and "[unk]" not in text:
                return Word(phrase, start, now, sure=True)
        return Nothing(start, now, attempt=True)
