"""One thing that a child said, with the names and the patterns that were found in it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from voice_game.language.patterns import OTHER, THING, Found, Mention
from voice_game.language.phrasebook import Parse, Remark
from voice_game.language.topics import Topics

CLAUSE = 5  # words
QUESTION_SHAPES = ("open_question", "closed_question", "rules", "future", "request")
URGENT = ("scared", "hurt")  # these come before any yes or no

# A pattern's length in words is its score, and these are added.
_HEAD_START = {"feeling": 1.6, "farewell": 4.0, "own_question": 1.2, "command": 0.1, "question": 0.0}
_ANCHOR, _URGENCY = 0.25, 3.5
_FINAL = ("oops", "stop", "bye", "farewell")  # these undo a move or end the game


class Utterance:
    """`parse` is what the phrasebook makes of the text."""

    def __init__(self, topics: Topics, text: str, parse: Parse) -> None:
        self.text, self.parse, self._topics = text, parse, topics
        self.sentence = topics.spelling.sentence(text)
        self.mentions = topics.mentions(self.sentence.words)
        found = topics.patterns.find(self.sentence, self.mentions)
        self.found = [
            one
            for one in found
            if not (self._is_denied(one) or self._is_wondered(one, found) or _only_describes(one, found))
        ]

    @cached_property
    def shapes(self) -> dict[str, Found]:
        return {one.about: one for one in self.found if one.kind == "shape"}

    @cached_property
    def refusals(self) -> dict[str, Found]:
        return {one.about: one for one in self.found if one.kind == "refusal"}

    @cached_property
    def best(self) -> Found | None:
        """Of its questions, feelings, farewells and commands."""
        return max((one for one in self.found if one.kind in _HEAD_START), key=_score, default=None)

    @property
    def asks(self) -> bool:
        shapes = {*self.shapes}
        if (
            (turned := self.shapes.get("verb_first"))
            and turned.first == 0
            and self.text.rstrip().endswith("?")
        ):
            shapes.add("closed_question")
        return bool({"open_question", "closed_question"} & shapes) and not {"request", "no_question"} & shapes

    @cached_property
    def names(self) -> list[Mention]:
        """The mentions that are more than a "he"."""
        return [
            one for one in self.mentions if self.sentence.words[one.first] not in self._topics.spelling.little
        ]

    @cached_property
    def strays(self) -> list[str]:
        """The words that are in no pattern, name nothing, and are no little words."""
        places = {at for one in self.found for at in range(one.first, one.end)}
        places |= {at for one in self.mentions for at in range(one.first, one.end)}
        others = (word for at, word in enumerate(self.sentence.words) if at not in places)
        return [word for word in others if word not in self._topics.spelling.little]

    def has_name_of(self, thing: str | None) -> bool:
        return any(one.meaning == thing for one in self.names)

    def denies(self, within: int | None = None) -> bool:
        """A "not" that comes late mostly belongs to a reason: "the one that we have not done"."""
        negations = self._topics.spelling.negations
        return "denial" in self.shapes or not negations.isdisjoint(self.sentence.words[:within])

    def as_remark(self, kind: str, about: str, by: Found | None = None) -> Parse:
        """`by` is the pattern that shows it."""
        (thing, player), words, names = self.subject(by), self.sentence.words, self.names
        patterns = (one for one in self.found if one.kind != "shape" or one.about in QUESTION_SHAPES)
        fitting = [*patterns, *(names if kind in ("question", "farewell") else ())]
        share = len({at for one in fitting for at in range(one.first, one.end)}) / max(len(words), 1)
        if about == "unknown" and not names and all(one.first >= CLAUSE - 1 for one in self.mentions):
            thing = None  # a late "he" is somebody who was named before it
        matched = by.end - by.first if by else 0
        if by and by.kind == "shape" and about != "disagree":  # Any talk may have the shape of a question.
            matched = matched + 1 if names and thing else matched * (about != "unknown" and matched >= 3)
        on_topic = bool(names) or not self._topics.own_words.isdisjoint(words)
        remark = Remark(kind, about, thing, player, matched, len(self.strays), share, on_topic)
        return replace(self.parse, phrase=None, guess=None, is_answer=False, remark=remark)

    def subject(self, found: Found | None) -> tuple[str | None, str | None]:
        """The thing that is asked about, and the colour that is named."""
        slots = found.slots if found else ()
        asked = [mention for slot, mention in slots if slot == THING]
        passed_over = [mention for slot, mention in slots if slot == OTHER]
        things = [one for one in (*asked, *self.mentions) if not one.is_player and one not in passed_over]
        things.sort(key=lambda one: one not in asked and not self._topics.description(one.meaning))
        player = next((one.meaning for one in self.mentions if one.is_player), None)
        return (things[0].meaning if things else None), player

    def _is_denied(self, found: Found) -> bool:
        """As "scared" is in "don't be scared"."""
        before = self.sentence.words[max(found.first - 2, 0) : found.first]
        denied = found.first not in self.sentence.starts and not self._topics.spelling.negations.isdisjoint(
            before
        )
        return denied and found.kind in ("feeling", "farewell", "command")

    def _is_wondered(self, found: Found, all_found: Sequence[Found]) -> bool:
        """As in "what if I pick the wrong one?". A question never undoes or ends anything."""
        opened = (one.first for one in all_found if one.about == "open_question" and one.first < found.first)
        if found.about not in _FINAL or (first := max(opened, default=None)) is None:
            return False
        return self.sentence.ends.isdisjoint(range(first + 1, found.end))


def _only_describes(found: Found, all_found: Sequence[Found]) -> bool:
    """As "where" does in "the dancing one, where you have to stop"."""
    lookalikes = (one for one in all_found if one.about == "no_question")
    return found.kind == "question" and any(one.first <= found.first < one.end for one in lookalikes)


def _score(found: Found) -> float:
    head_start = _HEAD_START[found.kind] + _URGENCY * (found.about in URGENT)
    return found.end - found.first + _ANCHOR * found.anchors + head_start
