"""Finds patterns such as `where is {thing}` anywhere in a sentence."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from voice_game.language.model import Talk
from voice_game.language.templates import expand

Words = tuple[str, ...]

START, END, THING, OTHER, PLAYER = "^", "$", "{thing}", "{other}", "{player}"
_TOKEN = re.compile(r"\{\w+\}|[$^]|[^\W_]+(?:'[^\W_]+)?")
CLAUSE_BREAK = re.compile(r"[,.!?;:\u2026\u2013\u2014]+| - ")


@dataclass(frozen=True, slots=True)
class Sentence:
    """Words in their plain form, and the places between them at which a clause may start or end."""

    words: Words
    starts: frozenset[int]
    ends: frozenset[int]


@dataclass(frozen=True, slots=True)
class Mention:
    meaning: str
    first: int
    end: int
    is_player: bool = False


@dataclass(frozen=True, slots=True)
class Found:
    kind: str
    about: str
    first: int
    end: int
    anchors: int
    slots: tuple[tuple[str, Mention], ...]


@dataclass
class _Node:
    following: dict[str, "_Node"] = field(default_factory=dict)
    labels: list[tuple[str, str]] = field(default_factory=list)  # of patterns that end here: kind and about


class Spelling:
    """Writes "um, where's the dog" as "where is dog", so that one pattern serves for many wordings."""

    def __init__(self, talk: Talk) -> None:
        self._spellings = talk.spellings
        self._skipped, self._openers, self._closers, self.negations = (
            frozenset(" ".join(texts).split())
            for texts in (talk.skipped, talk.openers, talk.closers, talk.negations)
        )
        self.little = frozenset(" ".join(talk.little).split()) | self._openers | self._closers

    def words(self, text: str) -> Words:
        tokens = _TOKEN.findall(text.lower().replace("\u2019", "'"))
        return tuple(word for token in tokens for word in self._in_full(token) if word not in self._skipped)

    def sentence(self, text: str) -> Sentence:
        words: list[str] = []
        breaks = {0}
        for clause in CLAUSE_BREAK.split(re.sub("[$^{}]", " ", text)):
            words += self.words(clause)
            breaks.add(len(words))
        starts, ends = set(breaks), set(breaks)
        for at, word in enumerate(words):
            if at in starts and word in self._openers:
                starts.add(at + 1)
        for at, word in reversed([*enumerate(words)]):
            if at + 1 in ends and word in self._closers:
                ends.add(at)
        return Sentence(tuple(words), frozenset(starts), frozenset(ends))

    def _in_full(self, token: str) -> list[str]:
        if token in self._spellings:
            return self._spellings[token].split()
        ending = re.search(r"n't$|'\w+$", token)
        if ending and ending[0] in self._spellings:
            return [token[: ending.start()], self._spellings[ending[0]]]
        return [token]


class Patterns:
    """All the templates in one tree of words."""

    def __init__(self, spelling: Spelling, kinds: Mapping[str, Mapping[str, Sequence[str]]]) -> None:
        self.texts: list[str] = []
        self.vocabulary: set[str] = set()
        self._root = _Node()
        for kind, table in kinds.items():
            for about, templates in table.items():
                for text in (text for template in templates for text in expand(template)):
                    self.texts.append(text)
                    self._add(spelling.words(text), kind, about)

    def _add(self, words: Words, kind: str, about: str) -> None:
        node = self._root
        for word in words:
            node = node.following.get(word) or node.following.setdefault(word, _Node())
        self.vocabulary.update(words)
        if node is not self._root and (kind, about) not in node.labels:
            node.labels.append((kind, about))

    def find(self, sentence: Sentence, mentions: Sequence[Mention]) -> list[Found]:
        starting = {mention.first: mention for mention in mentions}

        def follow(node: _Node, so_far: Found) -> Iterator[Found]:
            first, at, anchors, slots = so_far.first, so_far.end, so_far.anchors, so_far.slots
            yield from (Found(kind, about, first, at, anchors, slots) for kind, about in node.labels)
            for anchor, places in ((START, sentence.starts), (END, sentence.ends)):
                if at in places and anchor in node.following:
                    yield from follow(node.following[anchor], Found("", "", first, at, anchors + 1, slots))
            if at < len(sentence.words) and (then := node.following.get(sentence.words[at])):
                yield from follow(then, Found("", "", first, at + 1, anchors, slots))
            if mention := starting.get(at):
                for slot in (THING, OTHER, PLAYER) if mention.is_player else (THING, OTHER):
                    if then := node.following.get(slot):
                        filled = (*slots, (slot, mention))
                        yield from follow(then, Found("", "", first, mention.end, anchors, filled))

        places = range(len(sentence.words))
        return [found for at in places for found in follow(self._root, Found("", "", at, at, 0, ()))]
