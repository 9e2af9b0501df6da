"""Finds an answer that a child describes, lisps or counts out, where they don't name it."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from voice_game.language.patterns import Words
from voice_game.language.topics import Topics

_LONGEST_NAME = 3  # words
# How long a skeleton of sounds must be, and how alike the spellings then, for the two to be one word.
_ALIKE = ((4, 0.6), (6, 0.35))
_RESEMBLES = 0.5  # likewise, for a word that starts with the same sound to be worth asking about


class Descriptions:
    """Of the answers to one question. A child describes only those that were `offered`."""

    def __init__(
        self, topics: Topics, answers: Sequence[str], aliases: Mapping[str, str], offered: Sequence[str]
    ) -> None:
        self._topics, self._answers, self._talk = topics, answers, topics.language.talk
        self._aliases, self._offered = aliases, offered

    @cached_property
    def clues(self) -> dict[str, list[str]]:
        clues = {answer: self._topics.clues(answer) for answer in self._offered}
        for alias, answer in self._aliases.items():
            clues.get(answer, []).extend(self._topics.clues(alias))
        return clues

    def described(self, words: Words) -> str | None:
        """The answer that has the most clues among these words: "the slimy one with a shell"."""
        stems = tuple(map(self._stem, words))
        runs = {stems[first:end] for first, end in _runs(len(stems))}
        hits = Counter({answer: len(runs & clues) for answer, clues in self._stems.items()}).most_common(2)
        (best, most), (_, next_most) = (*hits, ("", 0), ("", 0))[:2]
        return best if most > next_most else None

    def is_clue(self, word: str, answer: str) -> bool:
        return any(self._stem(word) in clue for clue in self._stems[answer])

    def repaired(self, text: str) -> str:
        """With "wortafaw" as "waterfall". Only a word that the language lacks is changed."""
        words = [*re.finditer(r"[^\W\d_]+(?:'[^\W\d_]+)?", text)]
        for first, end in _runs(len(words)):
            if not all(self._topics.knows(word[0]) for word in words[first:end]):
                start, stop = words[first].start(), words[end - 1].end()
                if name := self._sounds_like(text[start:stop]):
                    return text[:start] + name + self.repaired(text[stop:])
        return text

    def resembled(self, text: str) -> str | None:
        """The answer that the one unknown word of a short sentence is most like: "fow" for four."""
        words = re.findall(r"[^\W\d_]+(?:'[^\W\d_]+)?", text.replace("-", ""))
        unknown = [word for word in words if not self._topics.knows(word)]
        if len({*unknown}) != 1 or len(words) - len(unknown) >= _LONGEST_NAME:
            return None
        word, sounds = unknown[0], self._skeleton(unknown[0])
        likeness = {
            answer: max(difflib.SequenceMatcher(None, word, name).ratio(), _RESEMBLES * (skeleton == sounds))
            for answer in self._answers
            for name in self._topics.language.phrases(answer, self._topics.game)[:1]
            if (skeleton := self._skeleton(name))[:1] == sounds[:1] or name[1:] == word[1:]
        }
        best = max(likeness, key=likeness.__getitem__, default=None)
        return best if best and likeness[best] >= _RESEMBLES else None

    def counted(self, text: str) -> str | None:
        """So "me and Ava and Noah" is three."""
        listed = re.fullmatch(self._talk.roll_call, text.strip(" .!"))
        names = re.split(self._talk.between_names, listed["names"]) if listed else []
        is_a_list = (
            "me" in names and len(names) > 1 and all(len(name.split()) <= _LONGEST_NAME for name in names)
        )
        is_a_list &= not any(name in self._counting_words for name in names)  # "one, two, and me, three"
        return str(len(names)) if is_a_list and str(len(names)) in self._answers else None

    def hinted(self, words: Words) -> set[str]:
        """Every answer that has a clue among these words."""
        stems = {(self._stem(word),) for word in words}
        return {answer for answer, clues in self._stems.items() if stems & clues}

    def shares_a_word(self, words: Sequence[str], text: str) -> bool:
        stems = {*map(self._stem, self._topics.spelling.words(text))}
        return any(self._stem(word) in stems for word in words)

    @cached_property
    def _counting_words(self) -> set[str]:
        numbers = (answer for answer in self._answers if answer.isdigit())
        return {phrase for one in numbers for phrase in (one, *self._topics.language.phrases(one, ""))}

    def _stem(self, word: str) -> str:
        if word in self._topics.spelling.little:  # "but" is no butter, and "be" no bee
            return word.upper()
        return re.sub(r"(.)\1$", r"\1", re.sub(self._talk.endings, "", word))

    @cached_property
    def _stems(self) -> dict[str, set[Words]]:
        words = self._topics.spelling.words
        return {
            answer: {tuple(map(self._stem, words(clue))) for clue in clues}
            for answer, clues in self.clues.items()
        }

    def _skeleton(self, text: str) -> str:
        for sounds, symbol in self._talk.skeleton:
            text = re.sub(sounds, symbol, text)
        return text

    @cached_property
    def _skeletons(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for answer in self._answers:
            for name in self._topics.language.phrases(answer, self._topics.game):
                found.setdefault(self._skeleton(name), []).append(name)
        return found

    def _sounds_like(self, text: str) -> str | None:
        skeleton = self._skeleton(text)
        for shortest, alike in _ALIKE:
            names = self._skeletons.get(skeleton, []) if len(skeleton) >= shortest else []
            if close := difflib.get_close_matches(text, names, 1, alike):
                return close[0]
        return None


def _runs(length: int) -> Iterator[tuple[int, int]]:
    """From each place, the longest first."""
    for first in range(length):
        yield from ((first, end) for end in range(min(first + _LONGEST_NAME, length), first, -1))
