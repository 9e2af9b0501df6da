"""Deleting a child, or everything, from all the places that the game keeps."""

import json
import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from voice_game.api.errors import VoiceGameError
from voice_game.api.players import NAMES
from voice_game.files.paths import cache_folder, data_folder, settings_file
from voice_game.files.writing import cure_for, patiently
from voice_game.host.memory import Team
from voice_game.runtime.installed_games import installed_games
from voice_game.settings import child_removal, editing, known_names
from voice_game.settings.document import Document, Keys, read_document, value_at
from voice_game.settings.file import check_format, read_despite_mistakes
from voice_game.settings.line_editor import without
from voice_game.settings.registry import Games, child_keys
from voice_game.storage.saves import GROUPS, MOST_BYTES, Saves, Stored, save_folder

# Without these a speaker could be neither heard nor reached, so deleting everything leaves them.
_SET_UP = ("microphone", "loudspeaker", "share_parents_page", "parents_port")
_NAMELESS = ("save.json", "phones.json", "play-time.json", "screen-token.json", "names.json")
_SOUNDS = (".flac", ".wav", ".onnx")
_UNREADABLE = "can't be read, so it may still hold what you deleted"
_NAMED = "is your own file, and still holds their name"


@dataclass(frozen=True)
class Leftover:
    """What only a parent can decide about."""

    path: Path
    why: str
    removable: bool = True


@dataclass
class Deletion:
    games: Games
    names: set[str] = field(default_factory=set)
    leftovers: list[Leftover] = field(default_factory=list)

    def remove(self, path: str) -> None:
        leftover = next((one for one in self.leftovers if one.removable and str(one.path) == path), None)
        if leftover is None:
            raise VoiceGameError("That file is already removed.")
        with editing.transaction():
            language = read_despite_mistakes(self.games).settings.language
            if leftover.path == settings_file():
                _start_settings_afresh(self.games)
            else:
                if language and Path(language).is_relative_to(leftover.path):
                    with suppress(VoiceGameError):
                        editing.reset(self.games, ("language",))
                _erase([leftover.path])
            _forget_names(self.names)
        self.leftovers.remove(leftover)


def delete_child(games: Games, group: str | None, child: str) -> Deletion:
    """`child` is a colour, or the profile of a visitor."""
    deletion, own = Deletion(games), Saves(save_folder(group), installed_games())
    with own.deleting(), editing.transaction():
        _erase([*_drafts(), *_speech()])  # first, which makes room on a full disk
        for file in _saves():
            saves = Saves(file.parent, installed_games())
            if not saves.can_be_read():
                deletion.leftovers.append(Leftover(file, _UNREADABLE))
                continue
            with saves.changing() as stored:  # an older version's save holds names, and a rewritten one none
                if file == own.file:
                    _forget(stored, child)
        if child in NAMES:
            _erase_from_settings(deletion, child_keys(group, child))
    deletion.leftovers += [Leftover(file, _UNREADABLE) for file in _saves_set_aside()]
    deletion.leftovers += _search(deletion)
    return deletion


def delete_everything(games: Games) -> Deletion:
    with Saves(data_folder(), installed_games()).deleting(), editing.transaction():
        editing.note_names(games)
        deletion = Deletion(games, {name for names in known_names.read().values() for name in names})
        language = read_despite_mistakes(games).settings.language
        copies = settings_file().parent.glob("settings-old-*.toml")
        _erase([*_drafts(), *_speech(), *_saves_set_aside(), *_saves(), data_folder() / GROUPS, *copies])
        _start_settings_afresh(games)
        _erase([known_names.file()])
    deletion.leftovers += _search(deletion, language)
    return deletion


def _forget(stored: Stored, child: str) -> None:
    """An unfinished game can't go on without them, so it goes too."""
    memory = stored.memory
    profile, colour = memory.owners.get(child, child), child.partition("-")[0]

    def without_them(team: Team) -> Team:
        seats = ((colour, tuple(one for one in members if one != profile)) for colour, members in team)
        return tuple(seat for seat in seats if seat[1])

    memory.profiles.pop(profile, None)
    memory.owners = {colour: one for colour, one in memory.owners.items() if one != profile}
    memory.team = without_them(memory.team)
    memory.groups = tuple(filter(None, map(without_them, memory.groups)))
    for mates in memory.team_mates.values():
        mates[:] = [one for one in mates if one != profile]
    for other in memory.profiles.values():
        if other.moment and child_removal.mentions(
            " ".join(map(str, other.moment.values.values())), [colour]
        ):
            other.moment = None
    stored.games[:] = [game for game in stored.games if profile not in _children_in(game)]


def _children_in(game: Any) -> list[object]:
    try:
        return [member.get("profile") for seat in game["seats"] for member in seat["members"]]
    except (LookupError, TypeError, AttributeError):  # a damaged game is kept as it is
        return []


def _erase_from_settings(deletion: Deletion, child: Keys) -> None:
    """From the file and from every copy beside it, under each name that the child has had."""
    present = known_names.present(read_despite_mistakes(deletion.games).settings)
    others = {child_removal.folded(name) for owner, name in present.items() if owner != child}
    names, documents = known_names.read().get(child, set()), []
    for path in sorted(filter(Path.is_file, settings_file().parent.glob("settings*.toml*"))):
        try:
            document = read_document(path)
            names |= child_removal.names_of(document, child)
            check_format(document)
        except VoiceGameError:
            document = None
        if document and not document.faults:
            documents.append(document)
        else:
            deletion.leftovers.append(Leftover(path, _UNREADABLE))
    deletion.names = {name for name in names if child_removal.folded(name) not in others}
    for document in documents:
        if (text := _scrubbed(document, child, deletion, others).text) != document.text:
            editing.write(document.path, text)
    known_names.keep({owner: own for owner, own in known_names.read().items() if owner != child})
    _forget_names(deletion.names)


def _scrubbed(document: Document, child: Keys, deletion: Deletion, others: set[str]) -> Document:
    """In an old copy the child may have had another colour, and a sibling theirs."""
    theirs = set(map(child_removal.folded, deletion.names))
    is_copy = document.path != settings_file()
    for one in child_removal.children_in(document):
        name = child_removal.folded(str(value_at(document.data, (*one, "name"))).strip())
        if name in theirs or (one == child and not (is_copy and name in others)):
            document = child_removal.without_child(document, one)
    document = child_removal.without_mentions(document, deletion.names)
    for keys in [path for statement in document.statements for path in statement.paths()]:
        value = value_at(document.data, keys)
        if keys[-1] in ("microphone", "loudspeaker", "language", "voice") and child_removal.mentions(
            str(value), theirs
        ):
            if is_copy:
                document = without(document, keys)
            else:
                why = f"still has their name in the setting {keys[-1]}. Change that setting"
                deletion.leftovers.append(Leftover(document.path, why, removable=False))
    return document


def _forget_names(names: Collection[str]) -> None:
    gone = set(map(child_removal.folded, names))
    known = known_names.read().items()
    known_names.keep(
        {child: {one for one in own if child_removal.folded(one) not in gone} for child, own in known}
    )


def _start_settings_afresh(games: Games) -> None:
    settings = read_despite_mistakes(games).settings
    editing.write(
        settings_file(), editing.template(games, {name: getattr(settings, name) for name in _SET_UP})
    )


def _search(deletion: Deletion, language: str = "") -> list[Leftover]:
    """The files that a parent has put beside the game's, such as a language file or an event log."""
    language = language or read_despite_mistakes(deletion.games).settings.language
    folders = {settings_file().parent, data_folder()}
    paths = {path for folder in folders for path in _contents(folder)} | {
        *map(Path, filter(None, [language]))
    }
    spellings = {*deletion.names, *(json.dumps(name)[1:-1] for name in deletion.names)}
    done = {settings_file(), *(one.path for one in deletion.leftovers)}
    return [Leftover(path, _NAMED) for path in sorted(paths - done) if spellings and _holds(path, spellings)]


def _contents(folder: Path) -> Iterator[Path]:
    for parent, inner, files in os.walk(folder):
        yield from (Path(parent, name) for name in files)
        skipped = (cache_folder(), data_folder() / "models")
        is_deep = len(Path(parent).relative_to(folder).parts) >= 2
        inner[:] = [
            name for name in inner if not (is_deep or name[0] == "." or Path(parent, name) in skipped)
        ]


def _holds(path: Path, names: Collection[str]) -> bool:
    if path.name in _NAMELESS or path.suffix in _SOUNDS or path.match("settings-old-*.toml"):
        return False
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                is_searched = path.stat().st_size <= MOST_BYTES or file.peek(1).startswith(b'{"t"')
                while is_searched and (lines := file.readlines(MOST_BYTES)):  # an event log may be long
                    content = b"".join(lines).replace(b"\0", b"")
                    texts = (path.name, content.decode(errors="replace"), content.decode("latin-1"))
                    if any(child_removal.mentions(text, names) for text in texts):
                        return True
    return False


def _in_each_group(pattern: str) -> list[Path]:
    return sorted([*data_folder().glob(pattern), *data_folder().glob(f"{GROUPS}/*/{pattern}")])


def _saves() -> list[Path]:
    return _in_each_group("save.json")


def _saves_set_aside() -> list[Path]:
    return _in_each_group("save-damaged-*.json") + _in_each_group("save-newer-*.json")


def _drafts() -> list[Path]:
    """What a power cut has left of a write."""
    beside = settings_file().parent
    return [*_in_each_group(".save*.tmp"), *beside.glob(".settings*.tmp"), *beside.glob(".names*.tmp")]


def _speech() -> list[Path]:
    """It may hold a name from a family's own lines, or from an earlier release."""
    return [*(cache_folder() / "speech").glob("*")]


def _erase(paths: Iterable[Path]) -> None:
    for path in paths:
        try:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                patiently(lambda: path.unlink(missing_ok=True))  # noqa: B023 (called at once)
        except OSError as error:
            raise VoiceGameError(f"{path} can't be deleted ({error.strerror}). {cure_for(error)}") from None
