"""A loaded language, and how its wordings are filled in."""

import re
import string
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Character = Literal["narrator", "doctor", "dragon", "ghost"]
Values = Mapping[str, str | int]

PLACEHOLDER = re.compile(r"\{(\w+)\}")
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+")


def sentences(text: str) -> list[str]:
    return _SENTENCE_BREAK.split(text)


@dataclass(frozen=True)
class Wording:
    """One way to say a line."""

    key: str
    text: str
    character: Character = "narrator"

    @cached_property
    def placeholders(self) -> frozenset[str]:
        return frozenset(PLACEHOLDER.findall(self.text))

    @cached_property
    def sentences(self) -> list[str]:
        return sentences(self.text)


@dataclass(frozen=True)
class Language:
    words: Mapping[str, tuple[str, ...]]  # by meaning; the first phrase is the one that prompts use
    names: Mapping[str, str]
    lines: Mapping[str, tuple[Wording, ...]]
    placeholders: Mapping[str, tuple[str, ...]]  # all that each can stand for; `room2` is a second `room`

    def phrases(self, meaning: str) -> tuple[str, ...]:
        return self.words[meaning]

    def all_phrases(self) -> set[str]:
        return {phrase for phrases in self.words.values() for phrase in phrases}

    def name(self, thing: str | int) -> str:
        """How a thing is spoken. A number with no name is left to the voice."""
        thing = str(thing)
        if thing in self.names:
            return self.names[thing]
        return thing if thing.isdigit() else self.words[thing][0]

    def fill(self, wording: Wording, values: Values) -> str:
        if not wording.placeholders:
            return wording.text
        filled = (PLACEHOLDER.sub(lambda m: self.name(values[m[1]]), part) for part in wording.sentences)
        return " ".join(part[0].upper() + part[1:] for part in filled)

    def wordings(self) -> list[Wording]:
        return [wording for wordings in self.lines.values() for wording in wordings]

    def fixed_lines(self) -> list[Wording]:
        """The wordings that always sound the same, and so are worth keeping rendered."""
        return [wording for wording in self.wordings() if not wording.placeholders]

    def sample_lines(self) -> list[Wording]:
        """Every wording once, with its placeholders taking their values in rotation."""
        uses: Counter[str] = Counter()
        samples = []
        for wording in self.wordings():
            values = {}
            for name in sorted(wording.placeholders):
                kind = name.rstrip(string.digits)
                values[name] = self.placeholders[kind][uses[kind] % len(self.placeholders[kind])]
                uses[kind] += 1
            samples.append(Wording(wording.key, self.fill(wording, values), wording.character))
        return samples
