"""Reading the settings file."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from voice_game.api.errors import VoiceGameError
from voice_game.api.players import NAMES
from voice_game.files.paths import settings_file
from voice_game.settings.document import MOST_FAULTS, Document, Keys, Table, read_document
from voice_game.settings.registry import GROUPS, SHORT_NAMES, Games, Mistake, child_of, declared, find
from voice_game.settings.values import NIGHT, Child, Settings

FORMAT = 1

_BEDTIME = re.compile(r"\s*quiet.?hours?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    settings: Settings = field(default_factory=Settings)  # of the lines that are right
    mistakes: tuple[str, ...] = ()  # each with its line


def read_settings(games: Games) -> Settings:
    reading = read_despite_mistakes(games)
    if reading.mistakes:
        raise VoiceGameError(" Also: ".join(reading.mistakes))
    return reading.settings


def read_despite_mistakes(games: Games) -> Reading:
    if not os.path.exists(settings_file()):  # noqa: PTH110 (never raises)
        return Reading()
    try:
        document = read_document(settings_file())
        check_format(document)
    except VoiceGameError as error:
        return Reading(mistakes=(str(error),))
    settings, mistakes = interpret(document, games)
    found: list[tuple[int | None, str, Keys]] = [(line, fault, ()) for line, fault in document.faults.items()]
    lines = ((document.line_of(one.keys), one) for one in mistakes[:MOST_FAULTS])
    found += [(line, str(one), one.keys) for line, one in lines if line not in document.faults]
    found.sort(key=lambda mistake: mistake[0] or 0)
    worded = [document.worded(*mistake) for mistake in found]
    for place, (line, _, _) in enumerate(found):
        if not settings.quiet_hours and _BEDTIME.match(document.lines[line] if line is not None else ""):
            settings = replace(settings, quiet_hours=NIGHT)
            worded[place] += (
                f" Until then, the speaker keeps quiet from {NIGHT[0]:%H:%M} to {NIGHT[1]:%H:%M}."
            )
    return Reading(settings, tuple(worded))


def check_format(document: Document) -> None:
    written = str(document.data.get("format", FORMAT))
    if written == str(FORMAT):
        return
    problem = f"format is the version of this file's layout. Write format = {FORMAT}."
    if written.isdecimal() and float(written) > FORMAT:
        problem = "a newer voice-game wrote this file. Update the game, or run `voice-game settings reset`."
    raise VoiceGameError(document.worded(document.line_of(("format",)), problem, ("format",)))


def interpret(document: Document, games: Games) -> tuple[Settings, list[Mistake]]:
    values: dict[Keys, dict[str, Any]] = defaultdict(lambda: {"games": {}})
    absent, mistakes = [], []
    taken, of_child = ({one.name[0] for one in declared(games, *child)} for child in ((), ("red",)))
    for keys, value in _entries(document.data, games):
        is_heading = isinstance(value, dict) and keys[-1] not in {*taken, *of_child}
        may_be_game = is_heading and games.keys().isdisjoint(keys) and keys[:-1] == child_of(keys)
        if may_be_game and not _is_for_a_child(keys[-1], value, of_child):
            absent.append(keys[-1])
            continue
        owners = [game for (game, _), short in SHORT_NAMES.items() if short == keys[-1]]
        if owners and games.keys().isdisjoint([*owners, *keys]):
            absent += owners
            continue
        try:
            setting = find(games, (*keys, "") if is_heading and len(keys) == 1 else keys)
            chosen = setting.read(value)
            if keys == ("language",) and chosen:
                chosen = str(_language_file(document.path.parent, str(chosen)))
        except Mistake as mistake:
            mistakes.append(
                mistake if keys[: len(mistake.keys)] == mistake.keys else Mistake(keys, str(mistake))
            )
            continue
        own = values[setting.child]
        if not setting.option:
            own[keys[-1]] = chosen
        elif keys == setting.spellings[1] or setting.option not in own["games"]:  # the full name wins
            own["games"][setting.option] = chosen
    for_all = values.pop((), {})
    groups: dict[Keys, dict[str, Child]] = defaultdict(dict)
    for child, own in values.items():
        groups[child[:-1]][child[-1]] = Child(**own)
    for group, children in groups.items():
        mistakes += _take_back_shared(children, group)
    children = groups.pop((), {})
    named = {group[1]: members for group, members in groups.items()}
    return Settings(
        **for_all, children=children, groups=named, absent_games=tuple(dict.fromkeys(absent))
    ), mistakes


def _entries(table: Table, games: Games, keys: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    for name, value in table.items():
        path = (*keys, name)
        is_group = path[0] == GROUPS and len(path) < 3
        if isinstance(value, dict) and (name in games or is_group or child_of(path) == path):
            yield from _entries(value, games, path)
        elif path != ("format",):
            yield path, value


def _is_for_a_child(heading: str, table: Table, of_child: set[str]) -> bool:
    """Tells a mistyped colour from a game that is not installed."""
    if get_close_matches(heading, NAMES):
        return not table or any(get_close_matches(key, of_child) for key in table)
    return bool(table) and of_child.issuperset(table)


def _take_back_shared(children: dict[str, Child], group: Keys) -> list[Mistake]:
    """A button that two children have is neither's."""
    mistakes = []
    for button in ("key", "pin"):
        owners: dict[object, str] = {}
        for name, child in [*children.items()]:
            chosen = getattr(child, button)
            if chosen is not None and owners.setdefault(chosen, name) != name:
                problem = f"{owners[chosen]} and {name} both have the {button} {chosen}. Give each their own."
                mistakes.append(Mistake((*group, name, button), problem))
                unset: dict[str, Any] = {button: None}
                children |= {one: replace(children[one], **unset) for one in (owners[chosen], name)}
    return mistakes


def _language_file(folder: Path, written: str) -> Path:
    path = folder.absolute() / os.path.expanduser(written)  # noqa: PTH111 (never raises)
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        raise Mistake(
            ("language",), f"there is no language file at {path}. Mend the path, or leave it empty."
        )
    return path
