"""Changing the settings file. Each change is one transaction, and a file that can't be read is left alone."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock

from voice_game.api.errors import VoiceGameError
from voice_game.api.players import NAMES
from voice_game.files.paths import settings_file
from voice_game.files.writing import cure_for, write_whole
from voice_game.settings import known_names
from voice_game.settings.document import Document, Keys, parse_document, read_document
from voice_game.settings.file import FORMAT, check_format, interpret
from voice_game.settings.line_editor import as_line, with_value, without
from voice_game.settings.registry import GROUPS, Games, child_of, declared, find
from voice_game.settings.values import Settings

_LOCK_SECONDS = 20.0
_TEMPLATE = """\
# Settings for voice-game. Change them here, or with `voice-game settings NAME VALUE`.
# Whatever follows a # is a note.

# The version of this file's layout. Leave it as it is.
format = {format}

{for_all}
# Each child can have settings of their own, below the name that they play under:
# {names}. Take away the # from the lines that you want.
# For a child of `--group owls`, the heading is [groups.owls.red].
#
# [red]
{for_child}"""


def template(games: Games, values: Mapping[str, object] | None = None) -> str:
    """`values` stand in for the defaults of those names."""
    plain = [
        (one, (values or {}).get(one.keys[0], one.default)) for one in declared(games) if not one.keys[1:]
    ]
    return _TEMPLATE.format(
        format=FORMAT,
        for_all="\n".join(f"# {one.explained}\n{as_line(one.keys, value)}\n" for one, value in plain),
        names=", ".join(NAMES),
        for_child="".join(
            f"# {as_line(one.name, one.about.example):22} # {one.explained}\n"
            for one in declared(games, "red")
        ),
    )


@contextmanager
def transaction() -> Iterator[None]:
    """Keeps every other command, page and game from changing the settings or their copies meanwhile."""
    path = settings_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(path.with_name(".settings.lock"), timeout=_LOCK_SECONDS, is_singleton=True)
        with lock.acquire(poll_interval=0.01):
            yield
    except TimeoutError:
        raise VoiceGameError(f"{path} is in use by another voice-game. Close that, and try again.") from None
    except OSError as error:
        raise VoiceGameError(
            f"{path} can't be written ({error.strerror}), so it is as it was. {cure_for(error)}"
        ) from None


def create_if_missing(games: Games) -> None:
    with transaction():
        if not os.path.lexists(settings_file()):
            write(settings_file(), template(games))


def change(games: Games, keys: Keys, typed: str) -> None:
    setting = find(games, keys)
    value = setting.read(typed)

    def put(document: Document) -> Document:
        written = [one for one in dict.fromkeys(setting.spellings) if document.line_of(one) is not None]
        for spelling in written or [setting.keys]:
            document = with_value(document, spelling, value)
        return document

    _edit(games, put)


def reset(games: Games, keys: Keys) -> None:
    """Put one setting, or all of a child's or a game's, back. A mistyped name in the file is removed."""
    every = declared(games, *child_of(keys))
    named = [one for one in every if any(spelling[: len(keys)] == keys for spelling in one.spellings)]

    def forget(document: Document) -> Document:
        if not named and document.line_of(keys) is None and (keys[0], len(keys)) != (GROUPS, 2):
            find(games, keys)
        kept = [one for one in named if len(one.keys) == 1]  # their lines stay, below their notes
        for setting in kept:
            document = with_value(document, setting.keys, setting.default)
        for name in {keys, *(name for one in named for name in one.spellings)} - {one.keys for one in kept}:
            document = without(document, name, headings=not named)  # the notes below it stay that child's
        return document

    _edit(games, forget)


def reset_all(games: Games) -> Path | None:
    """Start the file afresh, whatever is in it. Returns where the old one is kept."""
    path, kept = settings_file(), None
    with transaction():
        note_names(games)
        if path.is_file():
            names = (path.with_name(f"settings-old-{number}.toml") for number in count(1))
            kept = next(name for name in names if not os.path.lexists(name))
            write_whole(kept, path.read_bytes())
        try:
            if kept:
                kept.chmod(path.stat().st_mode)
            write_whole(path, template(games).encode())
        except OSError:
            if kept:
                kept.unlink()
            raise
    return kept


def note_names(games: Games, seen: Settings | None = None) -> None:
    """Note the children's names, so that deleting a child finds one that was changed or cleared since."""
    if seen is None or not known_names.has_all(seen):
        with suppress(VoiceGameError), transaction():
            known_names.add(interpret(read_document(settings_file()), games)[0])


def write(path: Path, text: str) -> None:
    """With the line ends that the file has."""
    crlf = path.exists() and b"\r\n" in path.read_bytes()
    write_whole(path, (text.replace("\n", "\r\n") if crlf else text).encode())


def _edit(games: Games, edit: Callable[[Document], Document]) -> None:
    path = settings_file()
    with transaction():
        old = read_document(path) if os.path.lexists(path) else parse_document(path, template(games))
        check_format(old)
        if old.faults:
            fault = old.worded(*min(old.faults.items()))
            raise VoiceGameError(f"Nothing can be changed until this is mended in the file. {fault}")
        new = edit(old)
        if new.faults:
            raise VoiceGameError(f"The layout of {path} has no place for that. Change it in the file.")
        (before, known), (after, mistakes) = interpret(old, games), interpret(new, games)
        # A file with several mistakes must be curable one at a time, so only a new mistake is refused.
        for mistake in mistakes:
            if str(mistake) not in map(str, known):
                raise mistake
        known_names.add(before, after)
        write(path, new.text)
