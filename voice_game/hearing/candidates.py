"""A burst that may be an answer, and the evidence for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from voice_game.hearing.bursts import Burst
from voice_game.hearing.looks import FIRST_LOOK, LEAD, ONSET_LOOK, SECOND_LOOK, TRAIL, Look, held_vowel
from voice_game.hearing.readings import WIDEST_MARGIN, Fit, fits
from voice_game.hearing.recognisers import Recogniser
from voice_game.hearing.track import FRAME, SILENCE, Track, frames, seconds

_ONSET_VOTE = 0.3  # beside 1 for the whole burst
_ABSENT = Fit(0, 0, -WIDEST_MARGIN, -WIDEST_MARGIN, -WIDEST_MARGIN, (), cluttered=False)


@dataclass(frozen=True)
class Evidence:
    phrase: str
    first: int
    end: int
    clues: dict[str, float]  # none of them depends on which phrase it is

    @property
    def plausible(self) -> bool:
        return self.clues["under_unknown"] > -3


class Candidate:
    """Making one has the recogniser take a first look. `previous` is for a burst just before this one."""

    def __init__(
        self,
        burst: Burst,
        track: Track,
        recogniser: Recogniser,
        phrases: Sequence[str],
        previous: Evidence | None = None,
    ) -> None:
        self.burst = burst
        self._previous = previous
        self._track, self._recogniser, self._phrases = track, recogniser, phrases
        self._origin = burst.first - frames(LEAD)
        self._audio = track.audio(self._origin, burst.end + frames(TRAIL))
        self._length = burst.end - burst.first - held_vowel(self._audio)[1] // FRAME
        self._looks = [self._look(FIRST_LOOK)]
        self._onset: dict[str, Fit] = {}

    def look_again(self) -> None:
        self._looks.append(self._look(SECOND_LOOK))
        self._onset = self._look(ONSET_LOOK)

    def _look(self, look: Look) -> dict[str, Fit]:
        return fits(look.read(self._audio, self._recogniser, self._phrases), self._phrases)

    def evidence(self) -> Evidence | None:
        """The likeliest phrase, by the looks taken and the sound up to now."""
        found = {phrase: fit for look in reversed(self._looks) for phrase, fit in look.items()}
        if not found:
            return None
        phrase = max(found, key=self._votes)
        fit, looks = found[phrase], [look.get(phrase, _ABSENT) for look in self._looks]
        first = self._origin + frames(fit.start)
        end = max(first + 1, self._origin + frames(fit.end))
        unknown = fmean(look.over_unknown for look in looks)
        rival = fmean(look.over_rival for look in looks)
        onset = self._onset.get(phrase, _ABSENT)
        clues = {
            "under_unknown": _within(unknown, -10, 0),
            "over_unknown": _within(unknown, 0, 8),
            "over_silence": _within(fmean(look.over_silence for look in looks), -8, 8),
            "near_rival": _within(rival, -3, 3),
            "far_rival": _within(rival, 3, 8),
            "onset_over_rival": _within(onset.over_rival, -4, 4),
            "onset_over_unknown": _within(onset.over_unknown, -6, 4),
            "cluttered": float(fit.cluttered),
            "repeated": float(fit.phrases.count(phrase) > 1),
            "mixed": float(len(set(fit.phrases)) > 1),
            "brevity": _within(frames(0.3) - (end - first), 0, 15),
            "too_long": _within(self._length - _usual_length(fit.phrases), 0, 15),
            "late_start": _within(first - self.burst.first, 0, 15),
            "early_end": _within(self.burst.end - end, 0, 15),
        }
        if self._previous and self._previous.phrase == phrase:  # "Red, red!" is one answer
            first, clues["repeated"] = self._previous.first, 1.0
        return Evidence(phrase, first, end, clues | self._standing(first, end))

    def _votes(self, phrase: str) -> float:
        whole = fmean(look.get(phrase, _ABSENT).over_rival for look in self._looks)
        return whole + _ONSET_VOTE * self._onset.get(phrase, _ABSENT).over_rival

    def _standing(self, first: int, end: int) -> dict[str, float]:
        """How far the phrase stands out from the sound before and after it."""
        track = self._track
        level = _loudest(track.levels(first, end))
        before = track.levels(first - frames(2), first - 2)
        after = track.levels(end + 1, track.now)
        rises = np.flatnonzero(np.diff(after) > 1)  # until it rises again, the sound is the phrase's own echo
        after = after[min(rises[0] if len(rises) else len(after), frames(0.16)) :]
        over_before, over_after = level - _loudest(before), level - _loudest(after)
        clear_before, clear_after = _within(over_before, 8, 24), _within(over_after, 8, 24)
        return {
            "over_before": _within(over_before, -4, 8),
            "over_after": _within(over_after, -4, 8),
            "alone": min(clear_before, clear_after),
            # Another child's talk goes on at both sides. A sentence's own words are at one side only.
            "starts_talk": max(0.0, clear_before - clear_after),
            "ends_talk": max(0.0, clear_after - clear_before),
            "talk_before": min(1.0, seconds(int((before > level - 8).sum()))) * 10,
            "talk_after": seconds(int((after > level - 8).sum())) * 10,
            "over_floor": _within(level - track.floor, 10, 30),
        }


def _usual_length(phrases: Sequence[str]) -> int:
    """The frames that a child's burst takes for these, going by their spelling."""
    return frames(sum(0.2 + 0.05 * len(phrase) for phrase in phrases))


def _within(value: float, low: float, high: float) -> float:
    return min(high, max(low, value))


def _loudest(levels: NDArray[np.float64]) -> float:
    """The mean of the three loudest frames, so that one click counts for little."""
    return float(np.sort(levels)[-3:].mean()) if len(levels) else SILENCE
