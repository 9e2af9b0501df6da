"""Reading the settings file."""

import os
from pathlib import Path
from typing import Any

from voice_game.paths import settings_file
from voice_game.players import NAMES
from voice_game.settings.names import FOR_ALL, Mistake, read_value
from voice_game.settings.values import Child, Settings
from voice_game.tomlfile import TomlFile, read_toml

FORMAT = 1


def load_settings() -> Settings:
    path = settings_file()
    return settings_in(read_toml(path)) if os.path.exists(path) else Settings()  # noqa: PTH110 (never raises)


def settings_in(file: TomlFile) -> Settings:
    check_format(file)
    try:
        return interpret(file)
    except Mistake as mistake:
        raise file.error(mistake.keys, str(mistake)) from None


def check_format(file: TomlFile) -> None:
    written = str(file.data.get("format", FORMAT))
    if written.isdecimal() and int(written) > FORMAT:
        raise file.error(
            ["format"],
            "a newer voice-game wrote this file. Update the game, or run `voice-game settings reset`.",
        )
    if written != str(FORMAT):
        raise file.error(["format"], f"format is the version of this file's layout. Write format = {FORMAT}.")


def interpret(file: TomlFile) -> Settings:
    values: dict[str, Any] = {}
    children = {}
    for name, value in file.data.items():
        if name in NAMES and isinstance(value, dict):
            own: dict[str, Any] = {key: read_value((name, key), item) for key, item in value.items()}
            children[name] = Child(**own)
        elif name != "format":
            is_heading = isinstance(value, dict) and name not in FOR_ALL
            values[name] = read_value((name, "") if is_heading else (name,), value)
    for button in ("key", "pin"):
        _check_unshared(children, button)
    if values.get("language"):
        values["language"] = str(_language_file(file.path.parent, values["language"]))
    return Settings(**values, children=children)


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
