"""A family's own language file: checked, then laid over the English one."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

import tomlkit

from voice_game.language.model import PLACEHOLDER, Character, Language, Wording
from voice_game.tomlfile import TomlFile

VERSION = 1
LONGEST_WORDING = 300  # characters; a longer one keeps the table waiting
LONGEST_NAME = 100  # characters, in a name or in a phrase that is listened for
MOST_PHRASES = 100  # for one meaning

_SPEAKER = re.compile(r"(doctor|dragon|ghost):\s*", re.IGNORECASE)
_PHRASE = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*")
Keys = Sequence[str | int]


def parse_wording(key: str, text: str) -> Wording:
    """A leading `Doctor:`, `Dragon:` or `Ghost:` says who speaks."""
    text = PLACEHOLDER.sub(lambda found: found[0].lower(), " ".join(text.split()))
    if speaker := _SPEAKER.match(text):
        return Wording(key, text[speaker.end() :], cast(Character, speaker[1].lower()))
    return Wording(key, text)


def as_family_file(language: Language) -> str:
    """The whole language, in the form that `lay_over` reads."""
    lines: dict[str, dict[str, object]] = {}
    for key, wordings in language.lines.items():
        group, _, name = key.partition(".")
        texts = tomlkit.array().multiline(True)
        texts.extend(
            one.text if one.character == "narrator" else f"{one.character.title()}: {one.text}"
            for one in wordings
        )
        lines.setdefault(group, {})[name] = texts
    return tomlkit.dumps(
        {"version": VERSION, "words": language.words, "names": language.names, "lines": lines}
    )


def lay_over(english: Language, file: TomlFile) -> Language:
    for part, _ in _entries(file, [], file.data, ("version", "words", "names", "lines", "more")):
        if part == "version" and file.data[part] not in (VERSION, str(VERSION)):
            raise file.error(
                [part], f"this release reads version {VERSION}. Update voice-game, or set it to 1."
            )
    return replace(
        english, words=_words(english, file), names=_names(english, file), lines=_lines(english, file)
    )


def _entries(file: TomlFile, keys: Keys, table: object, known: Iterable[str]) -> Iterator[tuple[str, Any]]:
    if not isinstance(table, Mapping):
        raise file.error(keys, f"this must be a heading. Write it as [{'.'.join(map(str, keys))}].")
    choices = sorted(known)
    for name, value in table.items():
        if name not in choices:
            near = difflib.get_close_matches(name, choices, n=1)
            cure = f'Did you mean "{near[0]}"?' if near else "`voice-game language` lists all the names."
            raise file.error([*keys, name], f'there is no "{name:.60}" here. {cure}')
        yield name, value


def _texts(file: TomlFile, keys: Keys, value: object) -> list[tuple[Keys, str]]:
    """One text or a list of them, each with its place in the file."""
    if isinstance(value, str):
        return [(keys, value)]
    if not isinstance(value, list) or not value or not all(isinstance(text, str) for text in value):
        raise file.error(keys, 'this needs text in quotes. Write it like ["one way", "another way"].')
    return [([*keys, index], text) for index, text in enumerate(value)]


def _words(english: Language, file: TomlFile) -> dict[str, tuple[str, ...]]:
    changed = dict(_entries(file, ["words"], file.data.get("words", {}), english.words))
    words = {meaning: phrases for meaning, phrases in english.words.items() if meaning not in changed}
    owners = {phrase: meaning for meaning, phrases in reversed(words.items()) for phrase in phrases}
    for meaning, value in changed.items():
        phrases = []
        for keys, text in _texts(file, ["words", meaning], value):
            phrase = _short(file, keys, text.lower().replace("\u2019", "'"))
            if not _PHRASE.fullmatch(phrase):
                raise file.error(keys, f"{phrase!r} can't be listened for. Use letters and spaces only.")
            if owners.setdefault(phrase, meaning) != meaning:
                raise file.error(keys, f'"{phrase}" already means {owners[phrase]}. Choose another word.')
            phrases.append(phrase)
        if len(phrases) > MOST_PHRASES:
            raise file.error(
                ["words", meaning], f"this is over the limit of {MOST_PHRASES} phrases. Keep fewer."
            )
        words[meaning] = tuple(phrases)
    return words


def _short(file: TomlFile, keys: Keys, text: str) -> str:
    text = " ".join(text.split())
    if len(text) > LONGEST_NAME:
        raise file.error(keys, f"this is over the limit of {LONGEST_NAME} characters. Shorten it.")
    return text


def _names(english: Language, file: TomlFile) -> dict[str, str]:
    names = dict(english.names)
    for thing, name in _entries(file, ["names"], file.data.get("names", {}), {*names, *english.words}):
        if not isinstance(name, str) or not any(map(str.isalnum, name)):
            raise file.error(["names", thing], f'a name is text in quotes. Write it like {thing} = "Ruby".')
        names[thing] = _short(file, ["names", thing], name)
    return names


def _lines(english: Language, file: TomlFile) -> dict[str, tuple[Wording, ...]]:
    lines = dict(english.lines)
    reworded = _wordings(english, file, "lines")
    for key in reworded:
        # Or the family's wording would give way to the English one once the host grows brief.
        lines.pop(f"{key}_brief", None)
    lines |= reworded
    for key, added in _wordings(english, file, "more").items():
        lines[key] = tuple(dict.fromkeys(lines.get(key, ()) + added))
    return lines


def _wordings(english: Language, file: TomlFile, part: str) -> dict[str, tuple[Wording, ...]]:
    found = {}
    groups = {key.partition(".")[0] for key in english.lines}
    for group, table in _entries(file, [part], file.data.get(part, {}), groups):
        known = [key.partition(".")[2] for key in english.lines if key.startswith(f"{group}.")]
        for name, value in _entries(file, [part, group], table, known):
            key = f"{group}.{name}"
            allowed = frozenset().union(*(wording.placeholders for wording in english.lines[key]))
            wordings = []
            for keys, text in _texts(file, [part, group, name], value):
                wordings.append(parse_wording(key, text))
                if fault := _fault(wordings[-1], allowed):
                    raise file.error(keys, fault)
            found[key] = tuple(dict.fromkeys(wordings))
    return found


def _fault(wording: Wording, allowed: frozenset[str]) -> str | None:
    if unknown := wording.placeholders - allowed:
        choices = ", ".join(f"{{{name}}}" for name in sorted(allowed))
        return f"this line has no {{{min(unknown):.60}}}. " + (
            f"Use {choices}." if choices else "Take it out."
        )
    if re.search("[{}]", PLACEHOLDER.sub("", wording.text)):
        return "a curly bracket stands alone. Write a placeholder like {player}, or take the bracket out."
    if not any(map(str.isalnum, wording.text)):
        return "this wording has no words. Write some, or take it out."
    if len(wording.text) > LONGEST_WORDING:
        return f"this wording is over the limit of {LONGEST_WORDING} characters. Shorten it."
    return None
