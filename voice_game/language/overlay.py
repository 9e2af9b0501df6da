"""A family's own language file: checked, then laid over the English one."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

import tomlkit

from voice_game.files.toml import TomlFile
from voice_game.language import templates
from voice_game.language.characters import NARRATOR, Character
from voice_game.language.consistency import as_phrase, heard_as_said
from voice_game.language.first_release_phrases import RELEASED_PHRASES
from voice_game.language.model import PLACEHOLDER, Language, Wording

VERSION = 1
LONGEST_WORDING = 300  # characters; a longer one keeps the table waiting
LONGEST_NAME = 100  # characters, in a name or in a phrase that is listened for
MOST_PHRASES = 100  # for one meaning
MOST_ADDED = 2_000  # phrases that a family's templates make; each one slows the recogniser

_PARTS = ("version", "words", "phrases", "templates", "names", "lines", "more")
_SPEAKER = re.compile(r"(\w+):\s*")
_PHRASE = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*")
Keys = Sequence[str | int]


def parse_wording(key: str, text: str, characters: Mapping[str, Character]) -> Wording:
    """A character's name and a colon at the start say who speaks."""
    text = PLACEHOLDER.sub(lambda found: found[0].lower(), " ".join(text.split()))
    if (speaker := _SPEAKER.match(text)) and (
        character := characters.get(speaker[1].lower(), NARRATOR)
    ) != NARRATOR:
        return Wording(key, text[speaker.end() :], character)
    return Wording(key, text)


def _as_written(keys: Iterable[str]) -> dict[str, str]:
    """Each key as a family writes it: `dog` for the first game with one, and `game.dog` for others."""
    written: dict[str, str] = {}
    for key in keys:
        bare = key.rpartition(".")[2]
        written[key if written.get(bare, key) != key else bare] = key
    return written


def _things(language: Language) -> dict[str, str]:
    games = list(dict.fromkeys(["", *(key.partition(".")[0] for key in language.lines)]))
    rank = {game: place for place, game in enumerate(games)}
    keys = sorted(
        {**language.words, **language.names}, key=lambda key: rank.get(key.rpartition(".")[0], len(rank))
    )
    return _as_written(keys)


def as_family_file(language: Language) -> str:
    """The whole language, in the form that `lay_over` reads."""
    lines: dict[str, dict[str, object]] = {}
    for key, wordings in language.lines.items():
        group, _, name = key.partition(".")
        lines.setdefault(group, {})[name] = _listed(
            one.text if one.character == NARRATOR else f"{one.character.name.title()}: {one.text}"
            for one in wordings
        )
    things = _things(language).items()
    words = {name: language.words[key] for name, key in things if key in language.words}
    names = {name: language.names[key] for name, key in things if key in language.names}
    phrases = {name: _listed(language.phrasings[key]) for name, key in things if key in language.phrasings}
    parts = {part: _listed(texts) for part, texts in language.templates.items()}
    said = {"words": words, "phrases": phrases, "templates": parts}
    return tomlkit.dumps({"version": VERSION, **said, "names": names, "lines": lines})


def _listed(texts: Iterable[str]) -> object:
    array = tomlkit.array().multiline(True)
    array.extend(texts)
    return array


def lay_over(english: Language, file: TomlFile) -> Language:
    for part, _ in _entries(file, [], file.data, _PARTS):
        if part == "version" and file.data[part] not in (VERSION, str(VERSION)):
            raise file.error(
                [part], f"this release reads version {VERSION}. Update voice-game, or set it to 1."
            )
    notices: list[str] = []
    file = _without_what_is_gone(english, file, notices)
    names, lines = _names(english, file), _lines(english, file, notices)
    words = _words(english, file, names, notices)
    language = replace(english, words=words, names=names, lines=lines, notices=tuple(notices))
    return _with_templates(heard_as_said(english, language), file)


def _without_what_is_gone(english: Language, file: TomlFile, notices: list[str]) -> TomlFile:
    things, data = _things(english), dict(file.data)
    for part in ("words", "phrases", "names"):
        if isinstance(table := data.get(part), Mapping):
            known = {name for name, key in things.items() if part == "names" or key in english.words}
            gone = [name for name in table if name in english.gone and name not in known]
            notices += (
                str(file.error([part, name], "the game no longer has this. Take it out.")) for name in gone
            )
            data[part] = {name: value for name, value in table.items() if name not in gone}
    return replace(file, data=data)


def _with_templates(language: Language, file: TomlFile) -> Language:
    """A family's templates are added to the English ones."""
    room = MOST_ADDED

    def extended(
        english: tuple[str, ...], place: Keys, value: object, part: templates.Part | None = None
    ) -> tuple[str, ...]:
        nonlocal room
        found = dict.fromkeys(english)
        for keys, text in _texts(file, place, value):
            template = " ".join(text.lower().replace("\u2019", "'").split())
            if template in found:
                continue
            try:
                room -= templates.checked_size(template, part)
            except ValueError as error:
                raise file.error(keys, str(error)) from error
            if room < 0:
                raise file.error(
                    keys, f"the templates make over the limit of {MOST_ADDED:,} phrases. Keep fewer."
                )
            found[template] = None
        return tuple(found)

    parts, phrasings = dict(language.templates), dict(language.phrasings)
    for name, value in _entries(file, ["templates"], file.data.get("templates", {}), templates.PARTS):
        part = cast(templates.Part, name)
        parts[part] = extended(parts.get(part, ()), ["templates", name], value, part)
    known = _meanings(language)
    for name, value in _entries(file, ["phrases"], file.data.get("phrases", {}), known):
        phrasings[known[name]] = extended(phrasings.get(known[name], ()), ["phrases", name], value)
    return replace(language, templates=parts, phrasings=phrasings)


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


def _listened_for(
    english: Language, file: TomlFile, names: Mapping[str, str], notices: list[str]
) -> dict[str, list[tuple[Keys, str]]]:
    """By meaning. A new name joins its words, unless the family has spelled it for the model."""
    known = _meanings(english)
    entries = _entries(file, ["words"], file.data.get("words", {}), known)
    changed = {meaning: _texts(file, ["words", meaning], value) for meaning, value in entries}
    for meaning in filter(known.__contains__, file.data.get("names", {})):
        key, place = known[meaning], ["names", meaning]
        texts = changed.get(meaning) or [(place, phrase) for phrase in english.words[key]]
        name, phrases = as_phrase(names[key]), {as_phrase(text) for _, text in texts}
        if name in phrases or names[key] == english.names.get(key):
            continue
        if phrases <= set(map(as_phrase, english.words[key])):
            changed[meaning] = [*texts, (place, name)]
        else:
            cure = f'Unless one of those sounds like it, add "{name}" to them.'
            notices.append(str(file.error(place, f"only your [words] are listened for. {cure}")))
    return changed


def _meanings(language: Language) -> dict[str, str]:
    return {name: key for name, key in _things(language).items() if key in language.words}


def _words(
    english: Language, file: TomlFile, names: Mapping[str, str], notices: list[str]
) -> dict[str, tuple[str, ...]]:
    known, changed = _meanings(english), _listened_for(english, file, names, notices)
    words = dict(english.words)
    owners: dict[str, list[str]] = {}
    for meaning in known.keys() - changed.keys():
        for phrase in words[known[meaning]]:
            owners.setdefault(phrase, []).append(meaning)
    for meaning, texts in changed.items():
        phrases = []
        for keys, text in texts:
            phrase = _short(file, keys, text.lower().replace("\u2019", "'"))
            if not _PHRASE.fullmatch(phrase):
                raise file.error(keys, f"{phrase!r} can't be listened for. Use letters and spaces only.")
            for other in owners.setdefault(phrase, []):
                as_shipped = all(phrase in english.words[known[one]] for one in (meaning, other))
                if other == meaning or as_shipped or not _heard_together(known[meaning], known[other]):
                    continue
                if other in changed or phrase in RELEASED_PHRASES:
                    raise file.error(keys, f'"{phrase}" already means {other}. Choose another word.')
                words[known[other]] = tuple(one for one in words[known[other]] if one != phrase) or (phrase,)
            owners[phrase].append(meaning)
            phrases.append(phrase)
        if len(phrases) > MOST_PHRASES:
            raise file.error(
                ["words", meaning], f"this is over the limit of {MOST_PHRASES} phrases. Keep fewer."
            )
        words[known[meaning]] = tuple(phrases)
    return words


def _heard_together(one: str, other: str) -> bool:
    return len({key.rpartition(".")[0] for key in (one, other)} - {""}) < 2


def _short(file: TomlFile, keys: Keys, text: str) -> str:
    text = " ".join(text.split())
    if len(text) > LONGEST_NAME:
        raise file.error(keys, f"this is over the limit of {LONGEST_NAME} characters. Shorten it.")
    return text


def _names(english: Language, file: TomlFile) -> dict[str, str]:
    names, known = dict(english.names), _things(english)
    for thing, name in _entries(file, ["names"], file.data.get("names", {}), known):
        if not isinstance(name, str) or not any(map(str.isalnum, name)):
            raise file.error(["names", thing], f'a name is text in quotes. Write it like {thing} = "Ruby".')
        names[known[thing]] = _short(file, ["names", thing], name)
    return names


def _lines(english: Language, file: TomlFile, notices: list[str]) -> dict[str, tuple[Wording, ...]]:
    lines = dict(english.lines)
    reworded = _wordings(english, file, "lines", notices)
    for key in reworded:
        # Or the family's wording would give way to the English one once the host grows brief.
        lines.pop(f"{key}_brief", None)
        lines.pop(f"{key}_by_touch", None)
    lines |= reworded
    for key, added in _wordings(english, file, "more", notices).items():
        lines[key] = tuple(dict.fromkeys(lines.get(key, ()) + added))
    return lines


def _wordings(
    english: Language, file: TomlFile, part: str, notices: list[str]
) -> dict[str, tuple[Wording, ...]]:
    found: dict[str, tuple[Wording, ...]] = {}
    every = [*english.lines, *english.successors]
    groups = {key.partition(".")[0] for key in english.lines}
    for group, table in _entries(file, [part], file.data.get(part, {}), groups):
        # Any game's character may speak, and the line's own game comes first.
        speakers = sorted(english.characters.items(), key=lambda item: not item[0].startswith(f"{group}."))
        characters = {character.name: character for _, character in reversed(speakers)}
        known = [key.partition(".")[2] for key in every if key.startswith(f"{group}.")]
        for name, value in _entries(file, [part, group], table, known):
            place, released = [part, group, name], f"{group}.{name}" in english.successors
            key = english.successors.get(f"{group}.{name}", f"{group}.{name}")
            if not key:
                notices.append(str(file.error(place, "the game no longer says this line. Take it out.")))
                continue
            allowed = english.allowed(key)
            wordings = []
            for keys, text in _texts(file, place, value):
                wording = parse_wording(key, text, characters)
                if not (fault := _fault(wording, allowed)):
                    wordings.append(wording)
                elif released:
                    notices.append(str(file.error(keys, f"this is left out, since it is now {key}: {fault}")))
                else:
                    raise file.error(keys, fault)
            if wordings:
                found[key] = tuple(dict.fromkeys((*found.get(key, ()), *wordings)))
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
