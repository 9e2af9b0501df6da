"""Finds the answer in what a child says or types, by the language's templates."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from voice_game.language.clauses import UNKNOWN, Choice, Piece, Rank, starts_a_clause
from voice_game.language.model import Language
from voice_game.language.templates import WORD, Part, expand

Words = tuple[str, ...]

# A part that is a kind of another.
_ALSO: Mapping[Part, Part] = {"wishes": "before", "numbers": "fillers"}
_PUNCTUATION = re.compile(r"([,.!?;:\u2026\u2013\u2014]+| - )")
_DRAWN_OUT = re.compile(r"(\w)\1\1|(\w)\2$")
_REPEATS = re.compile(r"(\w)\1+")


@dataclass(frozen=True, slots=True)
class Remark:
    """What a sentence is, if it is no answer."""

    kind: str  # question, feeling, farewell, command, refusal or chatter
    about: str
    thing: str | None = None
    player: str | None = None  # the colour that it names
    matched: int = field(default=0, compare=False)  # how many of its words show this
    strays: int = field(default=0, compare=False)  # how many are neither those, names nor little words
    share: float = field(default=0.0, compare=False)  # of its words that are in a pattern, or are names
    on_topic: bool = field(default=False, compare=False)  # it has a word that only this game uses


@dataclass(frozen=True, slots=True)
class Parse:
    phrase: str | None  # the expected phrase that the text means
    guess: str | None  # if it means none: the only answer that it names, which is worth asking about
    mentions: frozenset[str]  # all that it touches on, meant or not
    negative: bool  # it holds a word of denial
    unfinished: bool  # it ends as a longer sentence would start
    bare: bool  # it is an expected phrase and no more
    framed: bool  # the phrase has a lead-in, such as "I want"
    unknown_words: int
    stray_words: int  # those that belong neither to the answer nor to an aside, such as a reason
    is_answer: bool = False  # the phrase is, and not a command
    others: tuple[str, ...] = ()  # in a race, the phrases that other children shouted after it
    remark: Remark | None = None
    by_ear: bool = False  # the phrase or the guess rests on a word that only sounds like it


def _words(text: str) -> Words:
    return tuple(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", text.lower())))


def _is_wish(piece: Piece) -> bool:
    return "wishes" in piece.parts and not piece.phrase


@cache
def _common(templates: tuple[tuple[Part, tuple[str, ...]], ...]) -> dict[Words, Piece]:
    parts: dict[Words, set[Part]] = {}
    for part, texts in templates:
        for template in texts if part != "usual" else ():
            for text in expand(template):
                parts.setdefault(_words(text), set()).update((part, _ALSO.get(part, part)))
    return {words: Piece(frozenset(found)) for words, found in parts.items()}


class Phrasebook:
    """The ways to answer one question. Nothing is worked out until it is first asked for."""

    def __init__(
        self,
        language: Language,
        answers: Sequence[str],
        commands: Sequence[str] = (),
        game: str = "",
        more: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        """`more` has ways to say an answer that hold only for this question, such as "the first one"."""
        self._language, self._answers, self._game, self._more = language, answers, game, more or {}
        self._meanings = tuple(dict.fromkeys((*answers, *commands)))

    @classmethod
    def of_phrases(cls, language: Language, phrases: Sequence[str]) -> "Phrasebook":
        """For any words at all. One that a game listens for brings the other ways to say it."""
        words: dict[str, tuple[str, ...]] = {}
        phrasings: dict[str, tuple[str, ...]] = {}
        for phrase in phrases:
            key = next((key for key, same in language.words.items() if phrase in same), "")
            name = language.words[key][0] if key else phrase
            words[name] = (*words.get(name, ()), phrase)
            phrasings[name] = (*language.words.get(key, ()), *language.phrasings.get(key, ()))
        return cls(replace(language, words=words, phrasings=phrasings), tuple(words))

    @cached_property
    def examples(self) -> tuple[str, ...]:
        """For a recogniser to learn from: every piece of a sentence, and the usual sentences."""
        common = [text for _, texts in self._templates for template in texts for text in expand(template)]
        own = [text for meaning in self._meanings for text in self._ways_to_say(meaning)]
        answers = [self._language.phrases(answer, self._game)[0] for answer in self._answers]
        usual = [text.replace(WORD, answer) for text in common if WORD in text for answer in answers]
        return (*dict.fromkeys(text for text in (*own, *common) if WORD not in text), *usual)

    @cached_property
    def _templates(self) -> tuple[tuple[Part, tuple[str, ...]], ...]:
        counting = any(answer.isdigit() for answer in self._answers)
        return tuple(item for item in self._language.templates.items() if counting or item[0] != "numbers")

    def _ways_to_say(self, meaning: str) -> Iterator[str]:
        yield from self._language.phrases(meaning, self._game)
        for key in (f"{self._game}.{meaning}", meaning):
            for template in self._language.phrasings.get(key, ()):
                yield from expand(template)
        yield from self._more.get(meaning, ())

    def may_open_a_question(self, phrase: str) -> bool:
        """A phrasebook knows no questions."""
        return False

    def parse(self, text: str) -> Parse:
        """Punctuation, or a speaker's pause, parts the text's clauses."""
        choice, pieces, words = Choice(), [], _words(text)
        for clause, asks in self._clauses(text):
            choice.take(clause, asks=asks)
            pieces += clause
        phrase = choice.phrase()
        named = {piece.phrase for piece in pieces if piece.is_answer and piece.rank is Rank.FIRM}
        denial = any(piece.parts & {"denials", "alternatives"} for piece in pieces)
        return Parse(
            phrase,
            guess=min(named) if len(named) == 1 and not (phrase or denial) else None,
            mentions=frozenset(piece.phrase for piece in pieces if piece.phrase),
            negative=choice.taken_back
            or any(one.denies for one in pieces)
            or not self._negatives.isdisjoint(words),
            unfinished=bool(pieces) and (pieces[-1].may_lead_on or _is_wish(pieces[-1])),
            bare=words in self._own,
            framed=choice.framed,
            unknown_words=pieces.count(UNKNOWN),
            stray_words=choice.stray_words,
            is_answer=any(piece.is_answer and piece.phrase == phrase for piece in pieces),
        )

    def _clauses(self, text: str) -> Iterator[tuple[list[Piece], bool]]:
        """Each clause, and whether a question mark ends it."""
        words: list[str] = []
        marks: dict[int, str] = {}
        parts = _PUNCTUATION.split(text)
        for part, mark in zip(parts[::2], [*parts[1::2], ""], strict=True):
            words += map(self._usual_spelling, _words(part))
            marks[len(words)] = marks.get(len(words), "") + mark
        clause: list[Piece] = []
        for end, piece in self._split(tuple(words), set(marks)):
            if starts_a_clause(piece, clause):
                yield clause, False
                clause = []
            clause.append(piece)
            if end in marks:
                yield clause, "?" in marks[end]
                clause = []

    def _split(self, words: Words, breaks: set[int]) -> list[tuple[int, Piece]]:
        """The pieces and their ends: with the fewest unknown words, and then the fewest pieces."""
        best: dict[int, tuple[int, int, Piece]] = {len(words): (0, 0, UNKNOWN)}
        for first in reversed(range(len(words))):
            best[first] = best[first + 1][0] + len(words) + 1, first + 1, UNKNOWN
            for end in range(first + 1, min(first + self._longest, len(words)) + 1):
                piece = self._pieces.get(words[first:end])
                # Only a meaning's own phrase or a repeat may span a comma, as "again, again" does.
                whole = words[first:end] in self._own or (
                    len({*words[first:end]}) == 1 and piece and piece.is_answer
                )
                spans = piece and not whole and breaks & {*range(first + 1, end)}
                if piece and not spans and best[end][0] + 1 <= best[first][0]:
                    best[first] = best[end][0] + 1, end, piece
        found, at = [], 0
        while at < len(words):
            _, at, piece = best[at]
            found.append((at, piece))
        return found

    def _usual_spelling(self, word: str) -> str:
        if word.isdigit():
            return self._language.name(word)
        if word in self._known_words:
            return word
        if word.endswith("s") and word[:-1] in self._things:  # "dragons", "blue's"
            return word[:-1]
        if _DRAWN_OUT.search(word):  # "yesss"
            return self._by_letters.get(_REPEATS.sub(r"\1", word), word)
        return word

    @cached_property
    def _things(self) -> set[str]:
        """The last word of each answer."""
        pieces = self._pieces.items()
        return {words[-1] for words, piece in pieces if piece.is_answer and piece.rank is Rank.FIRM}

    @cached_property
    def _negatives(self) -> set[str]:
        return {words[0] for words, piece in self._pieces.items() if len(words) == 1 and piece.denies}

    @cached_property
    def _own(self) -> Mapping[Words, tuple[str, str]]:
        phrases = self._language.phrases
        pairs = [(meaning, phrase) for meaning in self._meanings for phrase in phrases(meaning, self._game)]
        return {_words(phrase): (meaning, phrase) for meaning, phrase in reversed(pairs)}

    @cached_property
    def _pieces(self) -> Mapping[Words, Piece]:
        """A later entry overrides an earlier one, so an answer beats a command that is said the same way."""
        common = _common(self._templates)
        pieces = dict(common)

        def add(words: Words, meaning: str, phrase: str, shared: Rank, alone: Rank) -> None:
            parts, number = common.get(words, UNKNOWN).parts, int(meaning) if meaning.isdecimal() else None
            rank = shared if parts else alone
            pieces[words] = Piece(parts, phrase, rank, meaning in self._answers, number=number)

        firsts = {meaning: self._language.phrases(meaning, self._game)[0] for meaning in self._meanings}
        for meaning, phrase in firsts.items():
            # A meaning's name may be half of its phrase, and "let's knock" is not "knock knock".
            add(name := _words(meaning), meaning, phrase, Rank.WEAK, Rank.IMPLIED)
            pieces[name] = replace(pieces[name], takes_lead_in=False)
        for meaning, phrase in reversed(firsts.items()):
            for text in self._ways_to_say(meaning):
                add(_words(text), meaning, phrase, Rank.WEAK, Rank.IMPLIED)
        for words, (meaning, phrase) in self._own.items():
            add(words, meaning, phrase, Rank.YIELDING, Rank.FIRM)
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
