"""Puts lines and sounds on the card in order, and knows when the last of them has passed the microphone."""

from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from voice_game.devices.echo import EchoMeter
from voice_game.devices.loudspeaker import gain
from voice_game.devices.samples import Samples
from voice_game.devices.sound import AudioDevice, Clip
from voice_game.host.messages import Say
from voice_game.settings.values import Settings
from voice_game.speaking import RATE
from voice_game.speaking.narrator import SENTENCE_PAUSE, Narrator
from voice_game.speaking.text import sentences

_SOUND_PAUSE = 0.08  # seconds on either side of a sound
_CLOSE_ENOUGH = 0.04
_T = TypeVar("_T")


def done(result: _T) -> Future[_T]:
    future: Future[_T] = Future()
    future.set_result(result)
    return future


@dataclass
class _Item:
    rendered: Future[Samples]
    gain: float
    line: Say | None = None
    clip: Clip | None = None
    request: int = 0  # counts the lines and sounds; 0 is a pause between them


class Playout:
    """`blocking` waits for each line to be rendered, which costs nothing where the clock is simulated."""

    def __init__(
        self, card: AudioDevice, narrator: Narrator, settings: Settings, *, blocking: bool = False
    ) -> None:
        self.meter = EchoMeter()
        self.speed = settings.speed
        self.volume = settings.volume / 100
        self.top_volume = settings.top_volume / 100
        self._card = card
        self.narrator = narrator
        self.blocking = blocking
        self.paused = False
        self._requests = 0
        self._items: deque[_Item] = deque()
        self._last: Clip | None = None  # played to its end, and not yet seen to pass the microphone
        self._passes = -np.inf
        self._spoke_last = False

    @property
    def loudness(self) -> float:
        """What samples are multiplied by. No "louder" takes it past the parent's top volume."""
        return gain(min(self.volume, self.top_volume))

    @property
    def sounding(self) -> bool:
        return bool(self._items) and self._items[0].clip is not None and self._items[0].gain > 0

    @property
    def quiet(self) -> bool:
        """Nothing is queued, and nothing of the game's own is still on its way to the microphone."""
        return not self._items and self._last is None and self._card.now >= self._passes

    @property
    def unsaid(self) -> int:
        """How many of the lines and sounds that were asked for have not been played to their end."""
        return len({item.request for item in self._items} - {0})

    @property
    def seconds_left(self) -> float:
        """Until all has left for the loudspeaker. Endless while something is still being rendered."""
        clips = [item.clip for item in self._items if item.clip]
        if len(clips) < len(self._items):
            return np.inf
        started = clips[0].started if clips else None
        played = 0.0 if started is None else self._card.now - started
        return sum(len(clip.samples) for clip in clips) / RATE - played

    def say(self, line: Say) -> None:
        """A sentence at a time, so that the first can sound while the others are rendered."""
        self._requests += 1
        for number, sentence in enumerate(sentences(line.text) or [""]):
            self._pause(SENTENCE_PAUSE / self.speed if self._spoke_last else _SOUND_PAUSE)
            rendered = self.narrator.request(sentence, line.character, self.speed, whisper=line.secret)
            self._items.append(
                _Item(rendered, self.loudness, None if number else line, request=self._requests)
            )
            self._spoke_last = True

    def play(self, samples: Samples) -> None:
        self._pause(_SOUND_PAUSE)
        self._requests += 1
        self._items.append(_Item(done(samples), self.loudness, request=self._requests))
        self._spoke_last = False

    def hush(self) -> None:
        self.pause()
        for item in self._items:
            item.rendered.cancel()
        self._items.clear()
        self.resume()

    def pause(self) -> None:
        """Fall silent, and keep all that is queued. The sentence that is cut will start again."""
        self.paused = True
        self._card.hush()
        for item in self._items:
            if item.clip and item.clip.started is not None and item.clip.ended is not None:
                self._last, self._passes = None, item.clip.ended + self._delay()
            item.clip = None

    def resume(self) -> None:
        self.paused = False

    def advance(self) -> list[Say]:
        """Hand on what has been rendered. Returns the lines that have begun to sound since the last call."""
        began = []
        for item in self._items:
            if item.clip is None:
                if self.paused or not (self.blocking or item.rendered.done()):
                    break
                item.clip = Clip(item.rendered.result() * np.float32(item.gain), RATE)
                self._card.play(item.clip)
                self.meter.expect(item.clip)
            if item.line and (item.clip.started is not None or item.clip.ended is not None):
                began.append(item.line)
                item.line = None
        while self._items and (first := self._items[0]).clip and first.clip.ended is not None:
            if first.line:  # it began and ended since the look above
                began.append(first.line)
            self._last, self._passes = first.clip, first.clip.ended + self._delay()
            self._items.popleft()
        now = self._card.now
        if self._last and not self._items and now >= self._passes:
            self._passes = self.meter.passes_at(self._last, now) or now
            if self._passes <= now + _CLOSE_ENOUGH:
                self._last = None
        return began

    def _delay(self) -> float:
        return self.meter.delay(self._card.latency)

    def _pause(self, seconds: float) -> None:
        if self._items:
            self._items.append(_Item(done(np.zeros(round(seconds * RATE), np.float32)), 0.0))
