"""All that children may talk of in one game: its things, and the patterns of questions and feelings."""

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, cycle, pairwise, product

from voice_game.api.players import NAMES
from voice_game.language.model import Language
from voice_game.language.patterns import END, OTHER, PLAYER, START, THING, Mention, Patterns, Spelling, Words
from voice_game.language.templates import expand

_WORD = re.compile(r"[^\W\d_]+(?:['\u2019][^\W\d_]+)?")
_SLOT = re.compile(f"{THING}|{OTHER}")
_SHORTEST_LISP, _SHORTEST_MISSPELLING = 3, 6  # letters
_ALIKE = 0.82  # "kitchin" is a kitchen, and "kitten" is not


class Topics:
    """Nothing is worked out until it is first asked for. With no `game`, these are the lobby's."""

    def __init__(self, language: Language, game: str = "") -> None:
        self.language, self.game = language, game
        self.spelling = Spelling(language.talk)

    @cached_property
    def patterns(self) -> Patterns:
        talk = self.language.talk
        kinds = {
            "own_question": self._own(self.language.questions),
            "feeling": talk.feeling,
            "farewell": talk.farewell,
            "command": talk.command,
            "question": talk.question,
            "refusal": talk.refusal,
            "shape": talk.shape,
        }
        return Patterns(self.spelling, kinds)

    @cached_property
    def outright_changes(self) -> set[Words]:
        return self._wordings(self.language.talk.outright_changes)

    @cached_property
    def changes(self) -> set[Words]:
        return self._wordings(self.language.talk.changes) | self.outright_changes

    def after_a_change(self, text: str) -> str | None:
        """What follows "no, wait" or the like, if the text starts with that."""
        words = self.spelling.words(text)
        opening = max((len(one) for one in self.changes if words[: len(one)] == one), default=0)
        return " ".join(words[opening:]) if opening else None

    def _wordings(self, templates: Sequence[str]) -> set[Words]:
        return {self.spelling.words(text) for template in templates for text in expand(template)}

    def ways_to_say(self, thing: str) -> list[str]:
        language, keys = self.language, (f"{self.game}.{thing}", thing)
        templates = [template for key in keys for template in language.phrasings.get(key, ())]
        own = (
            thing if thing == self.game or thing in self._glossary else keys[0]
        )  # "he" is the dragon only in his own game
        templates += language.subjects.get(own, ())
        plain = next((language.words[key] for key in keys if key in language.words), ())
        return [*plain, *(text for template in templates for text in expand(template))]

    def clues(self, answer: str) -> list[str]:
        keys = (f"{self.game}.{answer}", answer)
        return [
            text for key in keys for template in self.language.clues.get(key, ()) for text in expand(template)
        ]

    def description(self, thing: str | None, kind: str = "about") -> str | None:
        """The key of this game's line that says what a thing is, or why."""
        keys = (f"{group}.{kind}_{thing}" for group in (self.game, "talk"))
        return next((key for key in keys if key in self.language.lines), None)

    def knows(self, word: str) -> bool:
        return word in self._vocabulary

    @cached_property
    def own_words(self) -> set[str]:
        """Those of this game's lines that are in no pattern or template, and so are no everyday words."""
        lines = (one.text for one in self.language.wordings() if one.key.startswith(f"{self.game}."))
        common = " ".join(text for texts in self.language.templates.values() for text in texts)
        everyday = self.patterns.vocabulary | {*_WORD.findall(common)}
        return {*_WORD.findall(" ".join(lines).lower())} - everyday

    def mentions(self, words: Words) -> list[Mention]:
        """The things that these words name, each by its longest name."""
        found, first = [], 0
        while first < len(words):
            ends = range(min(first + self._longest, len(words)), first, -1)
            end = next((end for end in ends if words[first:end] in self._names), None)
            if end:
                thing = self._names[words[first:end]]
                found.append(Mention(thing, first, end, thing in NAMES))
            first = end or first + 1
        return found

    def punctuated(self, text: str) -> str:
        for place in self.language.talk.implied_commas:
            text = re.sub(place, ", ", text)
        return text

    def respelled(self, text: str) -> str:
        """With "wed" as "red", and "froggy" as "frog". A word that the language has is left alone."""
        return _WORD.sub(lambda word: self._meant(word[0].lower()), text)

    @cached_property
    def examples(self) -> tuple[str, ...]:
        """For a recogniser, which learns only which word follows which: each such pair comes about once."""
        names = [" ".join(name) for name in map(str.split, self._spoken_names)]
        things, players = cycle(names), cycle(NAMES)
        texts = [f"{article} {name}" for name in names for article in ("the", "my", "a")]
        filled = []
        for text in self.patterns.texts:
            text = _SLOT.sub(lambda _: next(things), text).replace(PLAYER, next(players))
            filled.append(" ".join(word for word in text.split() if word not in (START, END)))
        texts += chain(*zip(filled, self._contracted("\n".join(filled)).split("\n"), strict=True))
        known: set[tuple[str, str]] = set()
        examples = []
        for text in texts:
            if not known.issuperset(pairs := [*pairwise([START, *text.split()])]):
                known.update(pairs)
                examples.append(text)
        return tuple(examples)

    def _contracted(self, text: str) -> str:
        for pattern, short in self._contractions:
            text = pattern.sub(short, text)
        return text

    @cached_property
    def _contractions(self) -> list[tuple[re.Pattern[str], str]]:
        """Whole words such as "can't" come before endings such as "n't"."""
        spellings = {short: full for short, full in self.language.talk.spellings.items() if "'" in short}
        stems = "|".join(" ".join(self.language.talk.contracting).split())
        endings = {short for short in spellings if re.match("n?'", short)}
        return [
            *(
                (re.compile(rf"\b{full}\b"), short)
                for short, full in spellings.items()
                if short not in endings
            ),
            *((re.compile(rf"\b({stems}) {spellings[short]}\b"), rf"\1{short}") for short in sorted(endings)),
        ]

    def _own(self, table: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
        prefix = f"{self.game}."
        return {key.removeprefix(prefix): texts for key, texts in table.items() if key.startswith(prefix)}

    @cached_property
    def _things(self) -> list[str]:
        """An earlier one keeps a name that two share."""
        language = self.language
        games = dict.fromkeys(key.partition(".")[0] for key in language.words if "." in key)
        own = [*self._own(language.subjects), *self._own(language.words)]
        animals = language.placeholders.get("animal", ()) if self.game else ()
        named = (game for game in games if game in language.words and game != "adventure")
        return [*dict.fromkeys([*NAMES, *own, *animals, *filter(None, [self.game]), *named, *self._glossary])]

    @cached_property
    def _glossary(self) -> list[str]:
        """The hard words that any game may use."""
        return [thing for thing in self.language.subjects if f"talk.about_{thing}" in self.language.lines]

    @cached_property
    def _spoken_names(self) -> list[str]:
        return [self.ways_to_say(thing)[0] for thing in self._things]

    @cached_property
    def _names(self) -> dict[Words, str]:
        names: dict[Words, str] = {}
        ways = {thing: [*map(self.spelling.words, self.ways_to_say(thing))] for thing in self._things}
        # A thing's first name beats another's nickname, unless the game has nothing to say about it.
        for told, place in product((True, False), (slice(1), slice(1, None))):
            for thing, texts in ways.items():
                if told == (thing in NAMES or self.description(thing) is not None):
                    for words in (words for words in texts[place] if words and words[0] != "my"):
                        names.setdefault(words, thing)
        for words, thing in [*names.items()]:
            names.setdefault((*words[:-1], f"{words[-1]}s"), thing)
        return names

    @cached_property
    def _longest(self) -> int:
        return max(map(len, self._names))

    def _meant(self, word: str) -> str:
        if word in self._vocabulary or not word.isalpha():
            return word
        if noise := next(
            (name for name, form in self.language.talk.noises.items() if re.fullmatch(form, word)), None
        ):
            return noise
        if word in self._childish:
            return self._childish[word]
        names = [name for name in self._name_words if name[0] == word[0]]
        near = len(word) >= _SHORTEST_MISSPELLING and difflib.get_close_matches(word, names, 1, _ALIKE)
        return near[0] if near else word

    @cached_property
    def _name_words(self) -> list[str]:
        texts = [text for thing in (*self._things, "yes", "lets_go") for text in self.ways_to_say(thing)]
        return [*dict.fromkeys(word for text in texts for word in text.split() if word.isalpha())]

    @cached_property
    def _vocabulary(self) -> set[str]:
        """The host's own lines stand in for a dictionary of everyday words."""
        language = self.language
        tables = (language.templates, language.phrasings, language.words, language.subjects, language.clues)
        texts = [text for table in tables for texts in table.values() for text in texts]
        texts += (wording.text for wording in language.wordings())
        plurals = {words[-1] for words in self._names}
        return self.patterns.vocabulary | plurals | set(_WORD.findall(" ".join(texts).lower()))

    @cached_property
    def _childish(self) -> dict[str, str]:
        forms: dict[str, str] = {}
        for word in (*self._name_words, "three", "four", "five", "six", "seven", "scared", "where"):
            lisped = [*self._lisps(word)]
            stems = [stem for one in (word, *lisped) for stem in (one, one + one[-1:])]
            pets = [stem + ending for stem in stems for ending in ("y", "ie")]
            for form in (*lisped, *pets, *(twice for one in lisped for twice in self._lisps(one))):
                if len(form) >= _SHORTEST_LISP and len(form) >= len(word) - 1:
                    forms.setdefault(form, word)
        return forms

    def _lisps(self, word: str) -> Iterator[str]:
        for sound, others in self.language.talk.lisps.items():
            for place in re.finditer(sound, word):
                yield from (word[: place.start()] + other + word[place.end() :] for other in others)
