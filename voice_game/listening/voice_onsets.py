"""Notices a lone voice in what the echo canceller leaves, and follows it to its pauses."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from voice_game.devices.samples import Samples
from voice_game.listening import RATE
from voice_game.listening.history import FRAME, History, frames

_OVER_FLOOR, _OVER_TALK = 15.0, 9.0  # decibels
_DEPTH = 18.0  # decibels under its peak, at which a voice has paused
_WINDOW, _VOICED = frames(0.16), frames(0.08)  # so much of the latest sound must be loud
_TALK_SPAN = frames(5)
_LATELY, _TALK = frames(40), frames(1.2)  # so much of a voice in so long is talk
_ALONE = frames(0.6)  # of quiet before it; a chant's repeats and a sentence's words have less
_PITCHED = 0.55  # correlation with itself one period later: a cup, a clap or a footstep has less
_PERIODS = slice(RATE // 550, RATE // 90)


@dataclass
class Voice:
    """In frames. `first` is where its latest run of sound began, and `end` is where that has got to."""

    began: int
    first: int
    end: int
    peak: float
    threshold: float


class VoiceOnsets:
    def __init__(self) -> None:
        self._history = History()
        self._history.open()
        self._voiced: deque[int] = deque(maxlen=_LATELY)  # the latest frames that held a voice

    @property
    def now(self) -> int:
        return self._history.now

    @property
    def talk_lately(self) -> bool:
        """People, a baby or a television have been heard, so a voice is no sign of an answer."""
        return len(self._voiced) >= _TALK and self._voiced[-_TALK] > self.now - _LATELY

    def feed(self, samples: Samples) -> None:
        history = self._history
        for _ in history.advance(samples):
            if history.level > history.floor + _OVER_FLOOR and _has_pitch(
                history.audio(self.now - 2, self.now)
            ):
                self._voiced.append(self.now - 1)

    def forget(self, length: int) -> None:
        """An answer, which filled so many of the latest frames, is no talk that the next must rise above."""
        self._history.forget(self.now - length, self.now)
        while self._voiced and self._voiced[-1] >= self.now - length:
            self._voiced.pop()

    def onset(self) -> Voice | None:
        """The voice that has just begun, if it stands out from the room's talk and follows a quiet."""
        history, now = self._history, self.now
        if history.level < history.floor + _OVER_FLOOR or now < _WINDOW + _ALONE:
            return None
        before = history.levels(max(0, now - _TALK_SPAN), now - _WINDOW)
        threshold = max(history.floor + _OVER_FLOOR, float(np.percentile(before, 80)) + _OVER_TALK)
        latest = history.levels(now - _WINDOW, now)
        loud, peak = np.flatnonzero(latest > threshold), float(latest.max())
        # The last 0.2 s before it may be its own soft start.
        if len(loud) < _VOICED or (before[-_ALONE : -frames(0.2)] > max(threshold, peak - 12)).sum() > 1:
            return None
        if not _has_pitch(history.audio(now - 2, now)):
            return None
        first = now - _WINDOW + int(loud[0])
        return Voice(first, first, now, peak, threshold)

    def follow(self, voice: Voice, pause: int) -> None:
        """Brings the voice up to now. Sound after so many frames of pause begins a new run."""
        since = max(voice.end, self.now - _WINDOW)
        for frame, level in enumerate(self._history.levels(since, self.now), since):
            if level > max(voice.threshold - 5, voice.peak - _DEPTH):
                if frame - voice.end >= pause:
                    voice.first = frame
                voice.end, voice.peak = frame + 1, max(voice.peak, float(level))


def _has_pitch(audio: Samples) -> bool:
    alike = np.fft.irfft(np.abs(np.fft.rfft(audio, 2 * len(audio))) ** 2)[: 2 * FRAME]
    alike /= np.linspace(1, 0, len(alike), endpoint=False)
    # A thud is like itself at every short lag, and a voice only after a dip.
    dipped = np.minimum.accumulate(alike)[_PERIODS] < 0
    return bool((alike[_PERIODS] * dipped).max() > _PITCHED * alike[0])
