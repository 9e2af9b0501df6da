"""Every name that each child has had, in `names.json`. Deleting the child searches for them all."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from voice_game.files.paths import settings_file
from voice_game.files.writing import write_whole
from voice_game.settings.document import Keys
from voice_game.settings.registry import child_keys
from voice_game.settings.values import Settings

Names = dict[Keys, set[str]]  # by child


class _Stored(msgspec.Struct):
    version: Literal[1]
    children: list[tuple[Keys, set[str]]]


def file() -> Path:
    return settings_file().with_name("names.json")


def present(settings: Settings) -> dict[Keys, str]:
    return {
        child_keys(group, colour): child.name
        for group, children in settings.by_group()
        for colour, child in children.items()
        if child.name
    }


def read() -> Names:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return dict(msgspec.json.decode(file().read_bytes(), type=_Stored).children)
    return {}


def has_all(settings: Settings) -> bool:
    known = read()
    return all(name in known.get(child, ()) for child, name in present(settings).items())


def add(*seen: Settings) -> None:
    """This and `keep` need the settings' transaction."""
    if not all(map(has_all, seen)):
        known = read()
        for child, name in (item for settings in seen for item in present(settings).items()):
            known.setdefault(child, set()).add(name)
        keep(known)


def keep(names: Names) -> None:
    if children := [(child, own) for child, own in names.items() if own]:
        write_whole(file(), msgspec.json.encode(_Stored(1, children), order="deterministic"))
    else:
        file().unlink(missing_ok=True)
