"""A burst that may be an answer, and the evidence for each phrase that it may be."""

from collections.abc import Sequence
from dataclasses import dataclass

from voice_game.listening.bursts import Burst
from voice_game.listening.clues import fit_clues, place_clues, voice_clues, wording_clues
from voice_game.listening.declipping import declipped
from voice_game.listening.looks import FIRST_LOOK, LEAD, SECOND_LOOK, TRAIL, held_vowel
from voice_game.listening.readings import Fit, Reading, fits, only_halves
from voice_game.listening.recognisers import Recogniser
from voice_game.listening.track import FRAME, Track, frames

_MOST_PHRASES = 3  # from each look


@dataclass(frozen=True)
class Evidence:
    phrase: str
    first: int
    end: int
    clues: dict[str, float]


class Candidate:
    """Making one has the recogniser take a first look. `previous` is a burst just before this one."""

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
        self._audio = declipped(track.audio(self._origin, burst.end + frames(TRAIL)))
        self._length = burst.end - burst.first - held_vowel(self._audio)[1] // FRAME
        self._voice = voice_clues(track.audio(burst.first, burst.end + 2))
        readings = FIRST_LOOK.read(self._audio, recogniser, phrases)
        self.only_halves = only_halves(readings, phrases)
        self._looks = [self._best_first([] if self.only_halves else readings)]

    def look_again(self) -> None:
        self._looks.append(self._best_first(SECOND_LOOK.read(self._audio, self._recogniser, self._phrases)))

    def _best_first(self, readings: Sequence[Reading]) -> dict[str, Fit]:
        return dict(sorted(fits(readings, self._phrases).items(), key=lambda item: -item[1].over_rival))

    def likeliest(self) -> Evidence | None:
        """The phrase that the first look favours, unless unknown speech fits far better."""
        phrase, fit = next(iter(self._looks[0].items()), ("", None))
        return self._evidence(phrase) if fit and fit.over_unknown > -3 else None

    def evidence(self) -> list[Evidence]:
        """By the looks taken, and the sound up to now."""
        phrases = (phrase for look in self._looks for phrase in [*look][:_MOST_PHRASES])
        return [self._evidence(phrase) for phrase in dict.fromkeys(phrases)]

    def _evidence(self, phrase: str) -> Evidence:
        fit = next(look[phrase] for look in self._looks if phrase in look)
        first = self._origin + frames(fit.start)
        end = max(first + 1, self._origin + frames(fit.end))
        clues = {"looked_again": float(len(self._looks) > 1), **self._voice}
        for name, look in (("first", self._looks[0]), ("last", self._looks[-1])):
            clues |= {f"{name}_{clue}": value for clue, value in fit_clues(look.get(phrase)).items()}
        clues |= wording_clues(fit, self._length, self.burst.end - end)
        if self._previous and self._previous.phrase == phrase:  # "Red, red!" is one answer
            first, clues["repeated"] = self._previous.first, 1.0
        return Evidence(phrase, first, end, clues | place_clues(self._track, self.burst, first, end))
