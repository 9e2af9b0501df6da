"""Deleting a child, or everything."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from voice_game.errors import VoiceGameError
from voice_game.host.memory import Memory, Team
from voice_game.paths import cache_folder, data_folder, settings_file


def forget_child(profile: str, memory: Memory, games: list[Any]) -> None:
    """An unfinished game can't go on without them, so it goes too."""

    def without(team: Team) -> Team:
        seats = ((colour, tuple(one for one in members if one != profile)) for colour, members in team)
        return tuple(seat for seat in seats if seat[1])

    memory.profiles.pop(profile, None)
    memory.owners = {colour: one for colour, one in memory.owners.items() if one != profile}
    memory.team = without(memory.team)
    memory.groups = tuple(filter(None, map(without, memory.groups)))
    games[:] = [game for game in games if profile not in _children_in(game)]


def _children_in(game: Any) -> list[object]:
    try:
        return [member.get("profile") for seat in game["seats"] for member in seat["members"]]
    except (LookupError, TypeError, AttributeError):  # a damaged game is kept as it is
        return []


def erase_speech() -> None:
    """The cache holds the children's names, as the narrator said them."""
    _erase((cache_folder() / "speech").glob("*.flac"))


def erase_stored() -> None:
    """Every group's saves, and all old copies of the saves and the settings."""
    names = ("save.json", "save-damaged-*.json", "save-newer-*.json", ".save*.tmp", "groups")
    _erase(path for name in names for path in data_folder().glob(name))
    _erase(settings_file().parent.glob("settings-old-*.toml"))
    erase_speech()


def _erase(paths: Iterable[Path]) -> None:
    for path in list(paths):
        try:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
        except OSError as error:
            raise VoiceGameError(f"{path} can't be deleted ({error.strerror}). Check who owns it.") from None
