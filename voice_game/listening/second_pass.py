"""Follows a child's sentence across its pauses, and has it read as a whole."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from voice_game.listening.bursts import Burst
from voice_game.listening.history import SILENCE, History, frames
from voice_game.listening.preprocessing import LEAD, TRAIL
from voice_game.samples import Samples

_STANDS_OUT = 10.0  # decibels above the talk before it, for the start of a sentence
_SAME_VOICE = 12.0  # decibels between the parts of a sentence, at most
_LONGEST_PAUSE = frames(0.7)
_LONGEST = frames(4.5)
_MOST_READINGS = 3  # of one sentence; each costs the CPU of all of it again
_SHORTEST = frames(0.2)
_ROOM_FOR_A_WORD = frames(0.16)  # beside a lone word, such as for a "not"
_SURELY_A_SENTENCE = frames(0.9)
_SETTLES = frames(0.44)  # after an answer, in case a correction follows


@dataclass(frozen=True)
class Match:
    phrase: str
    sure: bool
    unfinished: bool = False  # it may only be the start of a sentence, as "I want to" is


class NoAnswer(Enum):
    DENIAL = auto()  # no word in it is an answer
    TALK = auto()  # nor here, and it is not worth following


# Takes the sound with its `LEAD` and `TRAIL`. None leaves the matter to the lone words.
SecondPass = Callable[[Samples], Match | NoAnswer | None]


class Sentence:
    def __init__(self, history: History) -> None:
        self.second_pass: SecondPass | None = None
        self.span: Burst | None = None
        self._history = history
        self._reading: Match | NoAnswer | None = None
        self._readings = 0
        self._unread = False

    def restart(self) -> None:
        self.span, self._reading, self._readings, self._unread = None, None, 0, False

    def add(self, burst: Burst) -> None:
        """A burst has just ended."""
        if self.span and self._continues_with(burst):
            self.span = replace(self.span, end=burst.end, peak=max(self.span.peak, burst.peak))
        elif self.span and burst.first - self.span.end <= _LONGEST_PAUSE and burst.peak < self.span.peak:
            return  # a fainter sound beside it
        else:
            self.restart()
            start = burst.lead_in if burst.lead_in and burst.lead_in.peak > burst.peak - 20 else burst
            if not self.second_pass or burst.peak < self._level_before(start.first) + _STANDS_OUT:
                return
            self.span = replace(burst, first=start.first)
        self._unread = True

    def read(self) -> None:
        if not (self._unread and self.span and self.second_pass):
            return
        earlier, self._reading, self._unread = self._reading, None, False
        span = self.span
        if earlier is NoAnswer.TALK or span.end - span.first > _LONGEST:
            self._readings = _MOST_READINGS
        if self._readings < _MOST_READINGS and span.end - span.first >= _SHORTEST:
            self._readings += 1
            sound = self._history.audio(span.first - frames(LEAD), span.end + frames(TRAIL))
            self._reading = self.second_pass(sound)
        if self._reading is None and isinstance(earlier, Match) and earlier.sure and not earlier.unfinished:
            self._reading = replace(earlier, sure=False)  # what followed may have been someone else

    def overrules(self, phrase: str, first: int, end: int) -> bool:
        """Whether a lone word that was found between those frames must give way to the whole sentence."""
        span = self.span
        if span is None or first >= span.end or end <= span.first:
            return False
        beside = max(0, first - span.first) + max(0, span.end - end)
        if beside < _ROOM_FOR_A_WORD and span.end - span.first < _SURELY_A_SENTENCE:
            return False
        self.read()
        if isinstance(self._reading, Match):
            return self._reading.sure
        return self._reading is not None

    def is_open(self, current: Burst | None) -> bool:
        """Whether it may yet give an answer."""
        if self.span is None or self._reading is NoAnswer.TALK:
            return False
        if current and self._continues_with(current):
            return self._readings < _MOST_READINGS or isinstance(self._reading, Match)
        if not isinstance(match := self._reading, Match):
            return False
        wait = _SETTLES if match.sure and not match.unfinished else _LONGEST_PAUSE
        return self._history.now - self.span.end < wait

    @property
    def match(self) -> Match | None:
        return self._reading if isinstance(self._reading, Match) else None

    def _level_before(self, first: int) -> float:
        """A burst's own `talk` counts the start of a sentence whose stress comes late."""
        levels = self._history.levels(first - frames(1.4), first - frames(0.2))
        heard = levels[levels > SILENCE]
        return float(np.percentile(heard, 80)) if len(heard) else self._history.floor

    def _continues_with(self, burst: Burst) -> bool:
        span = self.span
        return bool(
            span and burst.first - span.end <= _LONGEST_PAUSE and abs(burst.peak - span.peak) < _SAME_VOICE
        )
