"""Changing the settings file, with a parent's comments and layout kept."""

import os
import shutil
from collections.abc import Callable, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit

from voice_game.errors import VoiceGameError
from voice_game.paths import settings_file
from voice_game.players import NAMES
from voice_game.settings.file import check_format, interpret
from voice_game.settings.kinds import as_written
from voice_game.settings.names import Mistake, kind_of, read_value
from voice_game.settings.values import Settings
from voice_game.tomlfile import TomlFile, parse_toml, read_toml

Table = MutableMapping[str, Any]


def create_if_missing() -> None:
    if not os.path.lexists(settings_file()):
        _write(settings_file(), _template())


def change(keys: tuple[str, ...], typed: str) -> None:
    value = as_written(read_value(keys, typed))
    _edit(lambda document: _put(document, keys, value))


def reset(keys: tuple[str, ...]) -> None:
    """Put one setting, or all of one child's, back to the default. A mistyped name in the file is removed."""

    def forget(document: Table) -> None:
        if len(keys) == 1 and keys[0] in Settings.__dataclass_fields__ and keys[0] != "children":
            _put(document, keys, as_written(getattr(Settings(), keys[0])))
        elif not _remove(document, keys) and not (len(keys) == 1 and keys[0] in NAMES):
            kind_of(keys)

    _edit(forget)


def reset_all() -> Path | None:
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
    _write(path, _template())
    return kept


def _template() -> str:
    return Path(__file__).with_name("template.toml").read_text(encoding="utf-8")


def _edit(edit: Callable[[Table], None]) -> None:
    path = settings_file()
    old = read_toml(path) if os.path.lexists(path) else parse_toml(path, _template())
    check_format(old)
    document = tomlkit.parse(old.text)
    edit(document)
    new = parse_toml(path, document.as_string())
    # A file with several mistakes must be curable one at a time, so only a new mistake is refused.
    mistake = _first_mistake(new)
    if mistake and not _first_mistake(old):
        raise mistake
    _write(path, new.text)


def _first_mistake(file: TomlFile) -> Mistake | None:
    try:
        interpret(file)
    except Mistake as mistake:
        return mistake
    return None


def _spelling(table: Table, key: str) -> str:
    return next((written for written in table if written.lower() == key), key)


def _put(table: Table, keys: tuple[str, ...], value: object) -> None:
    key = _spelling(table, keys[0])
    if len(keys) == 1:
        table[key] = value
    elif isinstance(table.get(key), MutableMapping):
        _put(table[key], keys[1:], value)
    else:
        table.pop(key, None)
        table[key] = {keys[1]: value}


def _remove(table: Table, keys: tuple[str, ...]) -> bool:
    key = _spelling(table, keys[0])
    if len(keys) == 1:
        return table.pop(key, None) is not None
    return isinstance(table.get(key), MutableMapping) and _remove(table[key], keys[1:])


def _write(path: Path, text: str) -> None:
    """Whole or not at all. A link stays a link, and the file keeps its permissions and its line ends."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        crlf = target.exists() and b"\r\n" in target.read_bytes()
        with draft.open("w", encoding="utf-8", newline="\r\n" if crlf else "\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _unwritable(path: Path, error: OSError) -> VoiceGameError:
    return VoiceGameError(
        f"{path} can't be written ({error.strerror}). "
        "Make room on the disk, or set VOICE_GAME_HOME to a folder that you may write to."
    )
