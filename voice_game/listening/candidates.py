"""A burst that may be an answer, and the evidence for each phrase that it may be."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache, cached_property, partial
from math import log

from voice_game.listening.bursts import Burst
from voice_game.listening.declipping import declipped
from voice_game.listening.features import (
    decoy_features,
    fit_features,
    opinion_features,
    pitch_features,
    place_features,
    speech_features,
    voice_features,
    wording_features,
)
from voice_game.listening.history import FRAME, History, frames
from voice_game.listening.preprocessing import (
    FIRST_DECODE,
    LEAD,
    SECOND_DECODE,
    TRAIL,
    for_second_opinion,
    held_vowel,
)
from voice_game.listening.readings import Fit, Reading, fits, only_halves
from voice_game.listening.recognisers import Recogniser
from voice_game.listening.second_opinion import PhraseScore, SecondOpinion

_MOST_PHRASES = 3  # from each decode
# The least leads that one decode must give a phrase, for it to be weighed. Babble favours unknown speech.
_OVER_UNKNOWN, _OVER_RIVAL = -6.0, -4.0
_WORTH_DECOYS = -4.0  # the least lead over both
_LONGEST_FOR_DECOYS = frames(1.1)  # they cost three times what the phrases do
_OPINION_TAKES = frames(0.12)  # at the least, so that a recording is heard no sooner than in play
_GRID = frames(0.08)  # phrases that start and end this near to each other share the voice detector's work


@dataclass(frozen=True)
class Evidence:
    phrase: str
    first: int
    end: int
    features: dict[str, float]


class Candidate:
    """Making one decodes it once. `previous` is a burst just before this one."""

    def __init__(
        self,
        burst: Burst,
        history: History,
        recogniser: Recogniser,
        phrases: Sequence[str],
        previous: Evidence | None = None,
    ) -> None:
        self.burst = burst
        self._previous = previous
        self._history, self._recogniser, self._phrases = history, recogniser, phrases
        self._origin = burst.first - frames(LEAD)
        self._audio = declipped(history.audio(self._origin, burst.end + frames(TRAIL)))
        self._length = burst.end - burst.first - held_vowel(self._audio)[1] // FRAME
        self._voice = voice_features(history.audio(burst.first, burst.end + 2))
        self._speech = cache(partial(speech_features, history))
        readings = FIRST_DECODE.read(self._audio, recogniser, phrases)
        self.only_halves = only_halves(readings, phrases)
        self._decodes = [self._best_first([] if self.only_halves else readings)]
        self._asked: tuple[Future[dict[str, PhraseScore] | None], int] | None = None  # and when it is due
        self._opinion: dict[str, PhraseScore] = {}

    def ask(self, second_opinion: SecondOpinion) -> None:
        phrases = [*self._decodes[0]][:_MOST_PHRASES]
        scores = second_opinion.score(for_second_opinion(self._audio), phrases)
        self._asked = scores, self._history.now + _OPINION_TAKES

    def takes_opinion(self) -> bool:
        """True once, when the second opinion has come."""
        if not (self._asked and self._history.now >= self._asked[1] and self._asked[0].done()):
            return False
        self._opinion, self._asked = self._asked[0].result() or {}, None
        return True

    @cached_property
    def _decoys(self) -> list[Reading]:
        decoys = self._recogniser.decoys
        return FIRST_DECODE.read(self._audio, self._recogniser, decoys) if decoys else []

    def decode_again(self) -> None:
        self._decodes.append(
            self._best_first(SECOND_DECODE.read(self._audio, self._recogniser, self._phrases))
        )

    def _best_first(self, readings: Sequence[Reading]) -> dict[str, Fit]:
        return dict(sorted(fits(readings, self._phrases).items(), key=lambda item: -item[1].over_rival))

    def likeliest(self) -> Evidence | None:
        """The first decode's best phrase, unless it is a noise or far likelier unknown speech."""
        phrase, fit = next(iter(self._decodes[0].items()), ("", None))
        evidence = self._evidence(phrase, fit) if fit and fit.over_unknown > -3 else None
        return evidence if evidence and evidence.features["speech"] > 0 else None

    def evidence(self) -> list[Evidence]:
        """By the decodes so far, and the sound up to now."""
        phrases = dict.fromkeys(phrase for decode in self._decodes for phrase in [*decode][:_MOST_PHRASES])
        found = ((one, [decode[one] for decode in self._decodes if one in decode]) for one in phrases)
        return [
            self._evidence(phrase, its_fits[0])
            for phrase, its_fits in found
            if any(fit.over_unknown > _OVER_UNKNOWN and fit.over_rival > _OVER_RIVAL for fit in its_fits)
        ]

    def _evidence(self, phrase: str, fit: Fit) -> Evidence:
        first = self._origin + frames(fit.start)
        end = max(first + 1, self._origin + frames(fit.end))
        features = {"decoded_again": float(len(self._decodes) > 1), **self._voice}
        for name, decode in (("first", self._decodes[0]), ("last", self._decodes[-1])):
            features |= {
                f"{name}_{feature}": value for feature, value in fit_features(decode.get(phrase)).items()
            }
        features["choices"] = log(min(len(self._phrases), 40))
        features |= self._speech(first - first % _GRID, end + -end % _GRID)
        hopeful = min(fit.over_unknown, fit.over_rival) > _WORTH_DECOYS
        worth_decoys = hopeful and features["speech"] > 0 and self._length <= _LONGEST_FOR_DECOYS
        at_first = self._decodes[0].get(phrase)
        features |= decoy_features(at_first, self._decoys if worth_decoys and at_first else [])
        features |= opinion_features(self._opinion.get(phrase))
        features |= pitch_features(self._history, first, end)
        features |= wording_features(fit, self._length, self.burst.end - end)
        if self._previous and self._previous.phrase == phrase:  # "Red, red!" is one answer
            first, features["repeated"] = self._previous.first, 1.0
        return Evidence(phrase, first, end, features | place_features(self._history, self.burst, first, end))
