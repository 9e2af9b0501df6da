"""A loaded language, and how its wordings are filled in."""

import re
import string
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from voice_game.language.characters import NARRATOR, Character
from voice_game.language.templates import Part

Values = Mapping[str, str | int]
Table = Mapping[str, tuple[str, ...]]

BY_TOUCH = "_by_touch"  # ends the key of a line's form for a screen with no sound, which is never spoken
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+")


def sentences(text: str) -> list[str]:
    return _SENTENCE_BREAK.split(text)


@dataclass(frozen=True)
class Wording:
    """One way to say a line."""

    key: str
    text: str
    character: Character = NARRATOR

    @cached_property
    def placeholders(self) -> frozenset[str]:
        return frozenset(PLACEHOLDER.findall(self.text))

    @cached_property
    def sentences(self) -> list[str]:
        return sentences(self.text)


@dataclass(frozen=True)
class Talk:
    """What children say that is no plain answer. talk.en.toml explains each part."""

    skipped: tuple[str, ...] = ()
    openers: tuple[str, ...] = ()
    closers: tuple[str, ...] = ()
    contracting: tuple[str, ...] = ()
    little: tuple[str, ...] = ()
    negations: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    outright_changes: tuple[str, ...] = ()
    endings: str = ""
    implied_commas: tuple[str, ...] = ()
    reason: str = "(?!)"
    roll_call: str = ""
    between_names: str = ""
    skeleton: tuple[tuple[str, str], ...] = ()
    noises: Mapping[str, str] = field(default_factory=dict)
    spellings: Mapping[str, str] = field(default_factory=dict)
    lisps: Table = field(default_factory=dict)
    question: Table = field(default_factory=dict)
    feeling: Table = field(default_factory=dict)
    farewell: Table = field(default_factory=dict)
    command: Table = field(default_factory=dict)
    refusal: Table = field(default_factory=dict)
    shape: Table = field(default_factory=dict)
    pointers: Table = field(default_factory=dict)


@dataclass(frozen=True)
class Language:
    """A game's own words, names and placeholders are kept behind its name, as in `keybit.dog`."""

    words: Mapping[str, tuple[str, ...]]  # by meaning; the first phrase is the one that prompts use
    names: Mapping[str, str]
    lines: Mapping[str, tuple[Wording, ...]]
    placeholders: Mapping[str, tuple[str, ...]]  # all that each can stand for; `room2` is a second `room`
    characters: Mapping[str, Character]
    successors: Mapping[str, str]  # of each line that a release had and this one lacks; "" if it has none
    notices: tuple[str, ...] = ()  # for a parent: what in the family's file has no effect
    unchecked: frozenset[str] = frozenset()  # games whose words must not keep the others from starting
    templates: Mapping[Part, tuple[str, ...]] = field(default_factory=dict)  # what stands round any word
    phrasings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # more templates, by meaning
    spare: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by line: placeholders for families
    gone: frozenset[str] = frozenset()  # words and names of earlier releases, as a family writes them
    subjects: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # templates for what is no answer
    questions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # templates, by what they ask
    clues: Table = field(default_factory=dict)  # templates for words that describe an answer
    talk: Talk = field(default_factory=Talk)

    def allowed(self, key: str) -> frozenset[str]:
        """The placeholders that a family's wording of this line may use."""
        return frozenset(self.spare.get(key, ())).union(*(one.placeholders for one in self.lines[key]))

    def phrases(self, meaning: str, game: str = "") -> tuple[str, ...]:
        return self.words.get(f"{game}.{meaning}") or self.words[meaning]

    def all_phrases(self) -> set[str]:
        wanted = (key for key in self.words if key.partition(".")[0] not in self.unchecked)
        return {phrase for key in wanted for phrase in self.words[key]}

    def name(self, thing: str | int, *games: str) -> str:
        """How a thing is spoken. One with no name, such as a number, is left to the voice."""
        for key in (*(f"{game}.{thing}" for game in games), str(thing)):
            if key in self.names or key in self.words:
                return self.names.get(key) or self.words[key][0]
        return str(thing)

    def fill(self, wording: Wording, values: Values, game: str = "") -> str:
        if not wording.placeholders:
            return wording.text
        games = (wording.key.partition(".")[0], game)
        filled = (
            PLACEHOLDER.sub(lambda m: self.name(values[m[1]], *games), part) for part in wording.sentences
        )
        return " ".join(part[0].upper() + part[1:] for part in filled)

    def wordings(self) -> list[Wording]:
        return [wording for wordings in self.lines.values() for wording in wordings]

    def fixed_lines(self) -> list[Wording]:
        """The wordings that always sound the same, and so are worth keeping rendered."""
        return [one for one in self.wordings() if not one.placeholders and BY_TOUCH not in one.key]

    def things(self, placeholder: str, key: str) -> list[str]:
        """All that a placeholder can stand for in this line. The host's lines serve every game."""
        kind, group = placeholder.rstrip(string.digits), key.partition(".")[0]
        found: list[str] = []
        for name, things in self.placeholders.items():
            game, _, own = name.rpartition(".")
            if own == kind and (game in ("", group) or group not in self.words):
                found += (self.name(thing, game) for thing in things)
        return found or [kind]

    def sample_lines(self) -> list[Wording]:
        """Every wording once, with its placeholders taking their values in rotation."""
        uses: Counter[str] = Counter()
        samples = []
        for wording in self.wordings():
            values = {}
            for name in sorted(wording.placeholders):
                kind, things = name.rstrip(string.digits), self.things(name, wording.key)
                values[name] = things[uses[kind] % len(things)]
                uses[kind] += 1
            samples.append(Wording(wording.key, self.fill(wording, values), wording.character))
        return samples
