"""What a recogniser makes of a sound, and how well each expected phrase fits it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from voice_game.devices.samples import Samples

UNKNOWN = "[unk]"
WIDEST_MARGIN = 10.0  # readings that score this far below the best are not listed
# "Go" always fits part of "let's go", so it counts against the phrase only when it fits clearly better.
_CLEARLY_BETTER = 3.0
_COMMA = 0.18  # seconds between two words


@dataclass(frozen=True, slots=True)
class Token:
    word: str
    start: float
    end: float


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to read a sound. The score is a log-likelihood, less that of the best reading."""

    tokens: tuple[Token, ...]
    score: float
    total: float = 0.0  # with nothing taken off, to compare readings of one sound in two grammars

    @property
    def text(self) -> str:
        """With a comma at each pause."""
        words = [token.word for token in self.tokens[:1]]
        for before, token in pairwise(self.tokens):
            words += [",", token.word] if token.start - before.end >= _COMMA else [token.word]
        return " ".join(words)


@dataclass(frozen=True, slots=True)
class Fit:
    """A phrase as the first one said. Its margins are the lead of its best reading over the best other."""

    start: float
    end: float
    over_unknown: float
    over_silence: float
    over_rival: float
    phrases: tuple[str, ...]  # all that its best reading holds
    cluttered: bool  # that reading also holds something else
    total: float = 0.0  # of that reading


def to_pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def fits(readings: Sequence[Reading], phrases: Sequence[str]) -> dict[str, Fit]:
    """The phrases that come first in some reading. `readings` is best first."""
    parsed = [(reading, _whole_phrases(reading.tokens, phrases)) for reading in readings]
    best = {found[0].word: (reading, found) for reading, found in reversed(parsed) if found}
    unlisted = readings[-1].score - 2 if readings else 0.0
    silence = max((reading.score for reading in readings if not reading.tokens), default=-WIDEST_MARGIN)
    result = {}
    for phrase, (reading, found) in best.items():
        own = set(phrase.split())
        unknown = (
            other.score - _CLEARLY_BETTER * all(token.word in own for token in other.tokens)
            for other, whole in parsed
            if other.tokens and not whole
        )
        rivals = (other.score for rival, (other, _) in best.items() if rival != phrase)
        result[phrase] = Fit(
            start=found[0].start,
            end=found[-1].end,
            over_unknown=reading.score - max(unknown, default=unlisted),
            over_silence=reading.score - silence,
            over_rival=reading.score - max(rivals, default=unlisted),
            phrases=tuple(token.word for token in found),
            cluttered=sum(len(token.word.split()) for token in found) < len(reading.tokens),
            total=reading.total,
        )
    return result


def only_halves(readings: Sequence[Reading], phrases: Sequence[str]) -> bool:
    """Whether halves of different phrases, as in "let's knock", fit clearly better than any whole one."""
    best = readings[0].tokens if readings else ()
    words = {token.word for token in best}
    if UNKNOWN in words or any(words <= set(phrase.split()) for phrase in phrases):
        return False
    return not any(_whole_phrases(one.tokens, phrases) for one in readings if one.score > -_CLEARLY_BETTER)


def _whole_phrases(tokens: Sequence[Token], phrases: Sequence[str]) -> list[Token]:
    """Vosk also joins halves of different phrases, and those count for nothing."""
    longest = max(phrase.count(" ") for phrase in phrases) + 1
    found, at = [], 0
    while at < len(tokens):
        for end in range(min(at + longest, len(tokens)), at, -1):
            text = " ".join(token.word for token in tokens[at:end])
            if text in phrases:
                found.append(Token(text, tokens[at].start, tokens[end - 1].end))
                break
        at = end
    return found
