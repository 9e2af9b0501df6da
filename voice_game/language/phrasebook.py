"""Finds the answer in what a child says or types, by the language's templates."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, cached_property

from voice_game.language.model import Language
from voice_game.language.templates import Part, expand

Words = tuple[str, ...]

_ANYWHERE: frozenset[Part] = frozenset({"fillers", "corrections", "denials", "alternatives"})
_PUNCTUATION = re.compile(r"([,.!?;:\u2026\u2013\u2014]+| - )")
_DRAWN_OUT = re.compile(r"(\w)\1\1|(\w)\2$")
_REPEATS = re.compile(r"(\w)\1+")


class _Rank(IntEnum):
    """How firmly a piece gives its meaning."""

    WEAK = 0  # another way to say it, but also a filler or a lead-in: "okay"
    YIELDING = 1  # the meaning's own phrase, but also a filler: "yes" in "yes, the pond"
    FIRM = 2


@dataclass(frozen=True, slots=True)
class _Piece:
    """A run of words that the templates know. One with no parts and no phrase is unknown."""

    parts: frozenset[Part] = frozenset()
    phrase: str = ""  # the expected phrase that it stands for
    rank: _Rank = _Rank.FIRM
    is_answer: bool = False  # and not a command
    takes_lead_in: bool = True


_UNKNOWN = _Piece()


def _words(text: str) -> Words:
    return tuple(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", text.lower())))


@cache
def _common(templates: tuple[tuple[Part, tuple[str, ...]], ...]) -> dict[Words, _Piece]:
    parts: dict[Words, set[Part]] = {}
    for part, texts in templates:
        for template in texts:
            for text in expand(template):
                parts.setdefault(_words(text), set()).add(part)
    return {words: _Piece(frozenset(found)) for words, found in parts.items()}


class Phrasebook:
    """The ways to answer one question. Nothing is worked out until it is first asked for."""

    def __init__(
        self, language: Language, answers: Sequence[str], commands: Sequence[str] = (), game: str = ""
    ) -> None:
        self._language, self._answers, self._game = language, answers, game
        self._meanings = tuple(dict.fromkeys((*answers, *commands)))

    @cached_property
    def vocabulary(self) -> tuple[str, ...]:
        """Every piece that a sentence may be made of, for a recogniser."""
        templates = (template for texts in self._language.templates.values() for template in texts)
        common = (text for template in templates for text in expand(template))
        own = (text for meaning in self._meanings for text in self.ways_to_say(meaning))
        return tuple(dict.fromkeys((*own, *common)))

    def ways_to_say(self, meaning: str) -> Iterator[str]:
        yield from self._language.phrases(meaning, self._game)
        for key in (f"{self._game}.{meaning}", meaning):
            for template in self._language.phrasings.get(key, ()):
                yield from expand(template)

    def understand(self, text: str) -> str | None:
        """The expected phrase that the text means. Punctuation, or a speaker's pause, parts its clauses."""
        choice = _Choice()
        for clause in self._clauses(text):
            choice.take(clause)
        return choice.phrase()

    def _clauses(self, text: str) -> Iterator[list[_Piece]]:
        words: list[str] = []
        breaks = set()
        for part in _PUNCTUATION.split(text)[::2]:
            words += map(self._usual_spelling, _words(part))
            breaks.add(len(words))
        clause: list[_Piece] = []
        for end, piece in self._split(tuple(words), breaks):
            if "corrections" in piece.parts and clause:
                yield clause
                clause = []
            clause.append(piece)
            if end in breaks:
                yield clause
                clause = []

    def _split(self, words: Words, breaks: set[int]) -> list[tuple[int, _Piece]]:
        """The pieces and their ends: with the fewest unknown words, and then the fewest pieces."""
        best: dict[int, tuple[int, int, _Piece]] = {len(words): (0, 0, _UNKNOWN)}
        for first in reversed(range(len(words))):
            best[first] = best[first + 1][0] + len(words) + 1, first + 1, _UNKNOWN
            for end in range(first + 1, min(first + self._longest, len(words)) + 1):
                piece = self._pieces.get(words[first:end])
                # Only a meaning's own phrase may span a comma, as "knock, knock" does.
                spans = piece and words[first:end] not in self._own and breaks & {*range(first + 1, end)}
                if piece and not spans and best[end][0] + 1 <= best[first][0]:
                    best[first] = best[end][0] + 1, end, piece
        found, at = [], 0
        while at < len(words):
            _, at, piece = best[at]
            found.append((at, piece))
        return found

    def _usual_spelling(self, word: str) -> str:
        if word.isdigit():
            return self._language.names.get(word, word)
        if word in self._known_words or not _DRAWN_OUT.search(word):
            return word
        return self._by_letters.get(_REPEATS.sub(r"\1", word), word)  # "yesss"

    @cached_property
    def _own(self) -> Mapping[Words, tuple[str, str]]:
        phrases = self._language.phrases
        pairs = [(meaning, phrase) for meaning in self._meanings for phrase in phrases(meaning, self._game)]
        return {_words(phrase): (meaning, phrase) for meaning, phrase in reversed(pairs)}

    @cached_property
    def _pieces(self) -> Mapping[Words, _Piece]:
        """A later entry overrides an earlier one, so an answer beats a command that is said the same way."""
        common = _common(tuple(self._language.templates.items()))
        pieces = dict(common)

        def add(words: Words, meaning: str, phrase: str, shared: _Rank) -> None:
            parts = common.get(words, _UNKNOWN).parts
            pieces[words] = _Piece(parts, phrase, shared if parts else _Rank.FIRM, meaning in self._answers)

        firsts = {meaning: self._language.phrases(meaning, self._game)[0] for meaning in self._meanings}
        for meaning, phrase in firsts.items():
            # A meaning's name may be half of its phrase, and "let's knock" is not "knock knock".
            add(name := _words(meaning), meaning, phrase, _Rank.WEAK)
            pieces[name] = replace(pieces[name], takes_lead_in=False)
        for meaning, phrase in reversed(firsts.items()):
            for text in self.ways_to_say(meaning):
                add(_words(text), meaning, phrase, _Rank.WEAK)
        for words, (meaning, phrase) in self._own.items():
            add(words, meaning, phrase, _Rank.YIELDING)
        return pieces

    @cached_property
    def _longest(self) -> int:
        return max(map(len, self._pieces), default=0)

    @cached_property
    def _known_words(self) -> set[str]:
        return {word for words in self._pieces for word in words}

    @cached_property
    def _by_letters(self) -> Mapping[str, str]:
        return {_REPEATS.sub(r"\1", word): word for word in sorted(self._known_words, reverse=True)}


class _Choice:
    """Follows a child's clauses. The first answer stands unless it is corrected or denied."""

    def __init__(self) -> None:
        self._chosen: _Piece | None = None
        self._framed = False  # it had a lead-in, such as "I want"
        self._correcting = self._denying = self._undecided = self._other_talk = False

    def phrase(self) -> str | None:
        chosen = self._chosen
        if self._denying and not (chosen and "denials" in chosen.parts):
            return None  # "The dragon? I don't want that."
        if chosen is None or (self._other_talk and not (self._framed and chosen.is_answer)):
            return None
        return chosen.phrase

    def take(self, clause: list[_Piece]) -> None:
        fitting = _fitting(clause)
        if fitting is None:
            self._pass_over(clause)
            return
        led_in, denied = False, ""
        for at, piece in enumerate(fitting):
            rest = fitting[at + 1 :]
            if _is_meant(piece, rest) and not (self._denying and "denials" in piece.parts):
                if self._denying or self._undecided or piece.phrase == denied:
                    denied = piece.phrase
                    self._withdraw(denied)
                elif piece.takes_lead_in or not led_in:
                    self._offer(piece, framed=led_in)
                led_in = False
            elif "corrections" in piece.parts:
                self._correct(piece, rest)
            elif "alternatives" in piece.parts:
                self._chosen, self._undecided = None, True
            elif "denials" in piece.parts:
                self._denying = True
            elif "fillers" not in piece.parts:
                led_in |= "before" in piece.parts

    def _pass_over(self, clause: list[_Piece]) -> None:
        """A clause that fits no template is no answer, but it may take one back."""
        denies = False
        for piece in clause:
            if denies and piece.phrase:
                self._withdraw(piece.phrase)
            denies |= "denials" in piece.parts and "corrections" not in piece.parts
        opening = next((piece for piece in clause if "fillers" not in piece.parts), _UNKNOWN)
        if {"corrections", "denials"} <= clause[0].parts:  # "The pond, no, the one with the bees."
            self._correct(clause[0], ())
        self._other_talk |= not (opening.parts & {"asides", "denials"} or self._follows_on(opening))
        self._denying = self._undecided = False

    def _follows_on(self, opening: _Piece) -> bool:
        return self._chosen is not None and self._chosen.is_answer and "before" in opening.parts

    def _withdraw(self, phrase: str) -> None:
        if self._chosen and self._chosen.phrase == phrase:
            self._chosen = None
        self._denying = self._undecided = False

    def _correct(self, piece: _Piece, rest: Sequence[_Piece]) -> None:
        self._correcting, self._denying = True, False
        if "denials" not in piece.parts:
            return
        if self._chosen is None:
            self._denying = bool(rest) and _is_meant(rest[0], rest[1:])  # "no dragon"
        elif self._chosen.is_answer and "denials" not in self._chosen.parts:
            self._chosen = None

    def _offer(self, piece: _Piece, *, framed: bool) -> None:
        chosen = self._chosen
        if chosen and chosen.phrase == piece.phrase:
            self._framed |= framed
        elif chosen is None or self._beats(piece, chosen):
            self._chosen, self._framed = piece, framed
        self._correcting = "corrections" in piece.parts and not piece.is_answer

    def _beats(self, piece: _Piece, chosen: _Piece) -> bool:
        if chosen.rank is _Rank.WEAK:
            return piece.rank > _Rank.WEAK or (self._correcting and piece.is_answer)
        if piece.rank is _Rank.WEAK:
            return False
        if self._correcting or not piece.is_answer:
            return self._correcting and (piece.is_answer or not chosen.is_answer)
        return "corrections" in piece.parts or (chosen.rank is _Rank.YIELDING and "fillers" in chosen.parts)


def _is_meant(piece: _Piece, rest: Sequence[_Piece]) -> bool:
    """Whether it stands for its meaning here: "I want to" is a yes, but not in "I want to stop"."""
    if piece.rank is _Rank.WEAK and piece.parts & {"before", "denials"}:
        return all(
            one.phrase == piece.phrase or one.parts & {"fillers", "after"} for one in rest
        ) and not any(one.phrase not in ("", piece.phrase) and one.rank is not _Rank.WEAK for one in rest)
    return bool(piece.phrase)


def _fitting(clause: list[_Piece]) -> list[_Piece] | None:
    """The clause if the templates cover it, or its start if an aside follows an answer."""
    if _is_covered(clause):
        return clause
    for at, piece in enumerate(clause):
        if "asides" in piece.parts and any(one.phrase for one in clause[:at]) and _is_covered(clause[:at]):
            return clause[:at]
    return None


def _is_covered(clause: Sequence[_Piece]) -> bool:
    """Whether every lead-in leads to an answer, and every tail follows an answer or a denial."""
    answered = denied = unfinished = False
    for piece in clause:
        denied |= "denials" in piece.parts
        if piece.phrase:
            answered, unfinished = True, False
        elif not (piece.parts & _ANYWHERE or ("after" in piece.parts and (answered or denied))):
            if "before" not in piece.parts:
                return False
            unfinished = answered
    return not unfinished
