"""Finds where a voice rises above the room, be the room silent or full of talk."""

from dataclasses import dataclass

import numpy as np

from voice_game.listening.history import SILENCE, History, frames

LONGEST = frames(2.4)  # room for "red red red"
AUDIBLE = 8.0  # decibels above the floor

# A burst is the sound within some depth of its peak. Beside talk that depth is small, or it would never end.
_DEPTH_IN_QUIET, _DEPTH_IN_TALK = 16.0, 6.0
_DEPTH_PER_RISE = 0.6
# A shallow burst stops before its word does, so the pause that ends it is longer.
_PAUSE_IN_QUIET, _PAUSE_IN_TALK = frames(0.24), frames(0.3)
_DIP = frames(0.2)  # between two syllables, at most


@dataclass
class Burst:
    first: int
    end: int
    peak: float
    floor: float  # as it was before the burst
    talk: float  # the level of the talk before it, or the floor
    lead_in: "Burst | None" = None  # a softer sound that it cut short, as in "let's GO"

    @property
    def depth(self) -> float:
        return min(_DEPTH_IN_QUIET, max(_DEPTH_IN_TALK, (self.peak - self.talk) * _DEPTH_PER_RISE))


class BurstFinder:
    def __init__(self, history: History) -> None:
        self.current: Burst | None = None
        self._history = history
        self._earliest = 0

    def restart(self) -> None:
        self.current, self._earliest = None, self._history.now

    def step(self) -> Burst | None:
        """Looks at the latest frame, and returns the burst that it ends."""
        history, burst = self._history, self.current
        if history.level > (burst.peak if burst else history.floor + AUDIBLE):
            self.current = self._rising_to(history.level)
        elif burst:
            if history.level > burst.peak - burst.depth:
                burst.end = history.now
            pause = _PAUSE_IN_QUIET if burst.depth > 10 else _PAUSE_IN_TALK
            if history.now - burst.end >= pause or history.now - burst.first > LONGEST + pause:
                self.current, self._earliest = None, burst.end
                return burst
        return None

    def _rising_to(self, peak: float) -> Burst:
        history = self._history
        start = self._first_within(peak - 10, dip=frames(0.1))
        before = np.sort(history.levels(start - frames(1.6), start - frames(0.1)))
        before = before[before > SILENCE]
        floor = min(history.floor, self.current.floor) if self.current and not len(before) else history.floor
        talk = max(floor, before[len(before) * 4 // 5] if len(before) else SILENCE)
        burst = Burst(start, history.now, peak, floor, float(talk))
        audible = min(history.floor + AUDIBLE / 2, peak - AUDIBLE / 2)
        burst.first = self._first_within(max(peak - burst.depth, audible), _DIP)
        if softer := self.current:
            burst.lead_in = softer.lead_in or (softer if burst.first - softer.first > frames(0.1) else None)
        return burst

    def _first_within(self, level: float, dip: int) -> int:
        """The first frame of the run above that level that leads up to now."""
        history = self._history
        earliest = max(self._earliest, history.now - LONGEST - 1)
        loud = np.flatnonzero(history.levels(earliest, history.now) > level)
        breaks = np.flatnonzero(np.diff(loud) > dip)
        return earliest + int(loud[breaks[-1] + 1 if len(breaks) else 0])
