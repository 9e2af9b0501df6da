"""Changing the settings file, with a parent's comments and layout kept."""

import json
import os
import re
from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import Any

import tomlkit

from voice_game.errors import VoiceGameError
from voice_game.files import write_whole
from voice_game.paths import settings_file
from voice_game.players import NAMES
from voice_game.settings.file import FORMAT, check_format, interpret
from voice_game.settings.kinds import as_written
from voice_game.settings.names import Games, Keys, Mistake, declared, find
from voice_game.settings.salvaging import salvaged_text
from voice_game.tomlfile import TomlFile, parse_toml, read_toml

Table = MutableMapping[str, Any]

_TEMPLATE = """\
# Settings for voice-game. Change them here, or with `voice-game settings NAME VALUE`.
# Whatever follows a # is a note.

# The version of this file's layout. Leave it as it is.
format = {format}

{for_all}
# Each child can have settings of their own, below the name that they play under:
# {names}. Take away the # from the lines that you want.
#
# [red]
{for_child}"""


def as_line(keys: Keys, value: object) -> str:
    return f"{'.'.join(keys)} = {json.dumps(as_written(value), ensure_ascii=False)}"


def template(games: Games) -> str:
    plain = (one for one in declared(games) if len(one.keys) == 1)
    return _TEMPLATE.format(
        format=FORMAT,
        for_all="\n".join(f"# {one.note}\n{as_line(one.keys, one.default)}\n" for one in plain),
        names=", ".join(NAMES),
        for_child="".join(
            f"# {as_line(one.name, one.example):22} # {one.note}\n" for one in declared(games, "red")
        ),
    )


def create_if_missing(games: Games) -> None:
    if not os.path.lexists(settings_file()):
        _write(settings_file(), template(games))


def change(games: Games, keys: Keys, typed: str) -> None:
    setting = find(games, keys)
    value = as_written(setting.read(typed))

    def put(document: Table) -> None:
        for spelling in [one for one in setting.spellings if _holder(document, one)] or [setting.keys]:
            _put(document, spelling, value)

    _edit(games, put)


def reset(games: Games, keys: Keys) -> None:
    """Put one setting, or all of a child's or a game's, back. A mistyped name in the file is removed."""
    every = [one for child in ((), *((name,) for name in NAMES)) for one in declared(games, *child)]
    named = [one for one in every if any(spelling[: len(keys)] == keys for spelling in one.spellings)]

    def forget(document: Table) -> None:
        kept = [one for one in named if len(one.keys) == 1]  # their lines stay, below their notes
        for setting in kept:
            _put(document, setting.keys, as_written(setting.default))
        others = {keys, *(name for one in named for name in one.spellings)} - {one.keys for one in kept}
        if not [name for name in sorted(others) if _remove(document, name)] and not named:
            find(games, keys)

    _edit(games, forget)


def clear_child(games: Games, colour: str) -> None:
    """Unlike `reset`, it leaves the heading, since the notes that follow may be about the next child."""

    def forget(document: Table) -> None:
        for setting in declared(games, colour):
            for keys in setting.spellings:
                _remove(document, keys)

    _edit(games, forget)


def switch_off_mistakes(games: Games) -> None:
    """Turn each bad line into a note, so that nothing is lost."""
    path, text = settings_file(), salvaged_text(games)
    if text is None or re.search(r"(?im)^# format\s*=\s*(?!1\b)\d", text):
        raise VoiceGameError(f"{path} can't be mended from here. Run `voice-game settings reset`.")
    _write(path, text)


def reset_all(games: Games) -> Path | None:
    """Start the file afresh, whatever is in it. Returns where the old one is kept."""
    path = settings_file()
    kept = None
    if os.path.lexists(path):
        names = (path.with_name(f"settings-old-{number}.toml") for number in range(1, 2**31))
        kept = next(name for name in names if not os.path.lexists(name))
        try:
            path.rename(kept)
        except OSError as error:
            raise _unwritable(path, error) from None
    _write(path, template(games))
    return kept


def _edit(games: Games, edit: Callable[[Table], None]) -> None:
    path = settings_file()
    old = read_toml(path) if os.path.lexists(path) else parse_toml(path, template(games))
    check_format(old)
    document = tomlkit.parse(old.text)
    edit(document)
    new = parse_toml(path, document.as_string())
    # A file with several mistakes must be curable one at a time, so only a new mistake is refused.
    mistake = _first_mistake(new, games)
    if mistake and not _first_mistake(old, games):
        raise mistake
    _write(path, new.text)


def _first_mistake(file: TomlFile, games: Games) -> Mistake | None:
    try:
        interpret(file, games)
    except Mistake as mistake:
        return mistake
    return None


def _spelling(table: Table, key: str) -> str:
    return next((written for written in table if written.lower() == key), key)


def _put(table: Table, keys: Keys, value: object) -> None:
    key = _spelling(table, keys[0])
    if len(keys) == 1:
        table[key] = value
    elif isinstance(table.get(key), MutableMapping):
        _put(table[key], keys[1:], value)
    else:
        table.pop(key, None)
        table[key] = {keys[1]: value if len(keys) == 2 else {keys[2]: value}}


def _holder(table: Table, keys: Keys) -> Table | None:
    """The table that holds the last of `keys`, if the file has it."""
    found = table.get(_spelling(table, keys[0]))
    if len(keys) == 1:
        return None if found is None else table
    return _holder(found, keys[1:]) if isinstance(found, MutableMapping) else None


def _remove(document: Table, keys: Keys) -> bool:
    table = _holder(document, keys)
    return table is not None and table.pop(_spelling(table, keys[-1])) is not None


def _write(path: Path, text: str) -> None:
    try:
        crlf = path.exists() and b"\r\n" in path.read_bytes()
        write_whole(path, (text.replace("\n", "\r\n") if crlf else text).encode())
    except OSError as error:
        raise _unwritable(path, error) from None


def _unwritable(path: Path, error: OSError) -> VoiceGameError:
    return VoiceGameError(
        f"{path} can't be written ({error.strerror}). "
        "Make room on the disk, or set VOICE_GAME_HOME to a folder that you may write to."
    )
