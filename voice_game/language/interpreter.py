"""Sorts what a child says or types: an answer, a command, a question, a feeling, a farewell or chatter."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from voice_game.language.patterns import OTHER, THING, Found, Mention, Sentence
from voice_game.language.phrasebook import Parse, Phrasebook, Remark
from voice_game.language.templates import expand
from voice_game.language.topics import Topics

# A pattern's length in words is its score, and these are added.
_HEAD_START = {"feeling": 1.6, "farewell": 1.7, "own_question": 1.2, "command": 0.1, "question": 0.0}
_ANCHOR = 0.25
_URGENT = ("scared", "hurt")  # these come before any yes or no
_FIRST_SENTENCE = re.compile(r"[^.!?]+[.!]+(?=\s*\w)")


@dataclass(frozen=True, slots=True)
class Setting:
    """What one question makes of words."""

    answers: tuple[str, ...]
    commands: tuple[str, ...] = ()
    options: tuple[str, ...] = ()  # in the order named
    aliases: Mapping[str, str] = field(default_factory=dict)
    race: bool = False  # every answer that is named is another child's
    may_decline: bool = False


class Interpreter:
    """Pure. The phrasebook finds answers, and this decides whether a sentence was meant as one."""

    def __init__(self, topics: Topics, setting: Setting) -> None:
        self.topics, self._setting = topics, setting

    @cached_property
    def examples(self) -> tuple[str, ...]:
        """For a recogniser to learn from."""
        return (*self._book.examples, *self.topics.examples)

    def parse(self, text: str) -> Parse:
        text = self.topics.respelled(text)
        parse = self._book.parse(text)
        if parse.bare:
            return parse
        sentence = self.topics.spelling.sentence(text)
        mentions = self.topics.mentions(sentence.words)
        found = [one for one in self.topics.patterns.find(sentence, mentions) if self._holds(one, sentence)]
        shapes = {one.about for one in found if one.kind == "shape"}
        refusals = {one.about: one for one in found if one.kind == "refusal"}
        best = max((one for one in found if one.kind in _HEAD_START), key=_score, default=None)
        answer = self.meaning(parse.phrase) if parse.is_answer else None

        def remark(kind: str, about: str, by: Found | None = None) -> Parse:
            thing, player = self._subject(by, mentions)
            matched = by.end - by.first if by else 0
            said = Remark(kind, about, thing, player, matched, self._strays(sentence, [*found, *mentions]))
            return replace(parse, phrase=None, guess=None, is_answer=False, remark=said)

        if self._setting.may_decline and "turn" in refusals:
            return remark("refusal", "turn", refusals["turn"])
        if self._setting.race and (shouted := self._shouted(parse, text, found)):
            return shouted
        asks = "question" in shapes and "request" not in shapes
        if answer and not asks and not self._outweighs(best, answer):
            return parse
        if (opening := _FIRST_SENTENCE.match(text)) and not (best and best.about in _URGENT):
            first = self.parse(opening[0])  # "The log! Is it a path?"
            if first.is_answer and not first.negative and self.meaning(first.phrase) in self._setting.options:
                return first if asks and not parse.negative else parse
        if parse.phrase and not answer and not (best and self._beats_command(best)):
            return parse
        if answer and "guess" in shapes and not (best and best.about == "goal"):
            return replace(parse, phrase=None, guess=parse.phrase, is_answer=False)
        if best and best.about in _URGENT:
            return remark(best.kind, best.about, best)
        if not asks and (left := self._not_refused(found)) is not None:
            if len(left) == 1:
                return replace(parse, phrase=self._phrase(left[0]), guess=None, is_answer=True, negative=True)
            return remark("refusal", "option", refusals["option"])
        if best:
            return remark(best.kind.removeprefix("own_"), best.about, best)
        if asks or (text.rstrip().endswith("?") and not parse.guess):
            shape = next((one for one in found if one.kind == "shape"), None)
            return remark("question", "unknown", shape)
        if parse.guess:
            return parse
        about = next((about for about in ("all", "vague", "wish") if about in refusals), None)
        return remark("refusal", about, refusals[about]) if about else remark("chatter", "chatter")

    @cached_property
    def _book(self) -> Phrasebook:
        setting, topics = self._setting, self.topics
        options, pointers = setting.options, topics.language.talk.pointers
        pointed = dict(setting.aliases)
        if len(options) > 1 and not any(option.isdigit() for option in options):
            pointed |= zip(("first", "second", "third"), options, strict=False)
            pointed |= {"last": options[-1]} | ({"middle": options[1]} if len(options) == 3 else {})
        more: dict[str, list[str]] = {}
        for name, answer in pointed.items():
            texts = [text for template in pointers.get(name, ()) for text in expand(template)]
            more.setdefault(answer, []).extend(texts or topics.ways_to_say(name))
        return Phrasebook(topics.language, setting.answers, setting.commands, topics.game, more)

    def _phrase(self, meaning: str) -> str:
        return self.topics.language.phrases(meaning, self.topics.game)[0]

    def meaning(self, phrase: str | None) -> str | None:
        phrases, game = self.topics.language.phrases, self.topics.game
        return next((one for one in self._setting.answers if phrase in phrases(one, game)), None)

    def _strays(self, sentence: Sentence, known: Sequence[Found | Mention]) -> int:
        places = {at for one in known for at in range(one.first, one.end)}
        others = (word for at, word in enumerate(sentence.words) if at not in places)
        return sum(word not in self.topics.spelling.little for word in others)

    def _holds(self, found: Found, sentence: Sentence) -> bool:
        """Not so "scared" in "don't be scared"."""
        before = sentence.words[max(found.first - 2, 0) : found.first]
        denied = found.first not in sentence.starts and not self.topics.spelling.negations.isdisjoint(before)
        return not (denied and found.kind in ("feeling", "farewell", "command"))

    def _outweighs(self, best: Found | None, answer: str) -> bool:
        """Whether talk comes before an answer that stands beside it, as in "yes, but I'm scared"."""
        if best is None:
            return False
        if best.about in ("hurt", "toilet") or best.kind == "farewell":
            return True
        if best.about == "scared":
            return answer not in self._setting.options
        # "Okay" and "no" often only lead in to what the child has to say.
        leads_in = answer in ("yes", "no") and best.kind != "feeling" and best.first > 0
        return leads_in and best.about not in ("stop", "oops", "bored", "grown_up")

    @staticmethod
    def _beats_command(best: Found) -> bool:
        """So "how many keys have we got?" asks more than "score" does, and "wait, I'm scared" is fear."""
        return best.kind != "command" and (best.kind != "question" or best.end - best.first > 1)

    def _shouted(self, parse: Parse, text: str, found: Sequence[Found]) -> Parse | None:
        """In a race, "red, blue" and "red, no, blue" are two children."""
        if not parse.is_answer or any(
            one.kind in ("shape", "refusal") and one.about != "wish" for one in found
        ):
            return None
        words = self.topics.spelling.words(text)
        named = [one.meaning for one in self.topics.mentions(words) if one.is_player]
        players = [self._phrase(one) for one in dict.fromkeys(named) if one in self._setting.answers]
        if len(players) < 2 or not self.topics.spelling.negations.isdisjoint(words):
            return None
        return replace(parse, phrase=players[0], others=tuple(players[1:]))

    def _not_refused(self, found: Sequence[Found]) -> list[str] | None:
        """The options that are left, if any was turned down."""
        setting = self._setting
        named = (one.slots[0][1].meaning for one in found if (one.kind, one.about) == ("refusal", "option"))
        refused = {setting.aliases.get(thing, thing) for thing in named}
        if refused.isdisjoint(setting.options or setting.answers):
            return None
        return [option for option in setting.options if option not in refused]

    def _subject(self, found: Found | None, mentions: Sequence[Mention]) -> tuple[str | None, str | None]:
        """The thing that is asked about, and the colour that is named."""
        slots = found.slots if found else ()
        asked = [mention for slot, mention in slots if slot == THING]
        passed_over = [mention for slot, mention in slots if slot == OTHER]
        things = [one for one in (*asked, *mentions) if not one.is_player and one not in passed_over]
        things.sort(key=lambda one: one not in asked and not self.topics.description(one.meaning))
        player = next((one.meaning for one in mentions if one.is_player), None)
        return (things[0].meaning if things else None), player


def _score(found: Found) -> float:
    return found.end - found.first + _ANCHOR * found.anchors + _HEAD_START[found.kind]
