"""Reading the settings file."""

import os
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from voice_game.paths import settings_file
from voice_game.players import NAMES
from voice_game.settings.names import Games, Keys, Mistake, declared, find
from voice_game.settings.released import RELEASED_NAMES
from voice_game.settings.values import Child, Settings
from voice_game.tomlfile import TomlFile, read_toml

FORMAT = 1


def read_settings(games: Games) -> Settings:
    if not os.path.exists(settings_file()):  # noqa: PTH110 (never raises)
        return Settings()
    file = read_toml(settings_file())
    check_format(file)
    try:
        return interpret(file, games)
    except Mistake as mistake:
        raise file.error(mistake.keys, str(mistake)) from None


def check_format(file: TomlFile) -> None:
    written = str(file.data.get("format", FORMAT))
    if written.isdecimal() and float(written) > FORMAT:
        raise file.error(
            ["format"],
            "a newer voice-game wrote this file. Update the game, or run `voice-game settings reset`.",
        )
    if written != str(FORMAT):
        raise file.error(["format"], f"format is the version of this file's layout. Write format = {FORMAT}.")


def interpret(file: TomlFile, games: Games) -> Settings:
    values: dict[Keys, dict[str, Any]] = defaultdict(lambda: {"games": {}})
    absent = []
    taken, of_child = ({one.name[0] for one in declared(games, *child)} for child in ((), ("red",)))
    for keys, value in _entries(file.data, games):
        is_heading = isinstance(value, dict) and keys[-1] not in {*taken, *of_child}
        if is_heading and games.keys().isdisjoint(keys) and not _is_for_a_child(keys[-1], value, of_child):
            absent.append(keys[-1])
            continue
        owners = [game for (game, _), short in RELEASED_NAMES.items() if short == keys[-1]]
        if owners and games.keys().isdisjoint([*owners, *keys]):
            absent += owners
            continue
        setting = find(games, (*keys, "") if is_heading and len(keys) == 1 else keys)
        own, chosen = values[setting.child], setting.read(value)
        if not setting.option:
            own[keys[-1]] = chosen
        elif keys == setting.spellings[1] or setting.option not in own["games"]:  # the full name wins
            own["games"][setting.option] = chosen
    for_all = values.pop((), {})
    children = {name: Child(**values[name,]) for name in file.data if name in NAMES}
    for button in ("key", "pin"):
        _check_unshared(children, button)
    if for_all.get("language"):
        for_all["language"] = str(_language_file(file.path.parent, for_all["language"]))
    return Settings(**for_all, children=children, absent_games=tuple(dict.fromkeys(absent)))


def _entries(table: dict[str, Any], games: Games, keys: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    for name, value in table.items():
        if isinstance(value, dict) and (name in games or (name in NAMES and not keys)):
            yield from _entries(value, games, (*keys, name))
        elif keys or name != "format":
            yield (*keys, name), value


def _is_for_a_child(heading: str, table: dict[str, Any], of_child: set[str]) -> bool:
    """Tells a mistyped colour from a game that is not installed."""
    if get_close_matches(heading, NAMES):
        return not table or any(get_close_matches(key, of_child) for key in table)
    return bool(table) and of_child.issuperset(table)


def _check_unshared(children: dict[str, Child], button: str) -> None:
    owners: dict[object, str] = {}
    for name, child in children.items():
        chosen = getattr(child, button)
        if chosen is not None and owners.setdefault(chosen, name) != name:
            problem = f"{owners[chosen]} and {name} both have the {button} {chosen}. Give each their own."
            raise Mistake((name, button), problem)


def _language_file(folder: Path, written: str) -> Path:
    path = folder.absolute() / os.path.expanduser(written)  # noqa: PTH111 (never raises)
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        cure = "Mend the path, or run `voice-game settings reset language`."
        raise Mistake(("language",), f"there is no language file at {path}. {cure}")
    return path
