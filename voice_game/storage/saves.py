"""Keeps the snapshot on disk. Every change is a transaction: lock, read what is there, change it, write."""

import os
import secrets
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock

from voice_game.api.errors import VoiceGameError
from voice_game.api.players import MOST_SEATS, NAMES, Seat
from voice_game.files.paths import data_folder
from voice_game.files.writing import cure_for, patiently, write_whole
from voice_game.host.memory import VERSION, Memory, SavedGame, Snapshot
from voice_game.host.plan import Games
from voice_game.host.profiles import seats_of
from voice_game.storage.migrations import migrate

MOST_BYTES = 10_000_000  # a save of ten games is about 50 KB
GROUPS = "groups"
_LOCK_SECONDS = 10.0


class _Versioned(msgspec.Struct):
    version: int


class Stored(msgspec.Struct):
    version: int = VERSION
    memory: Memory = msgspec.field(default_factory=Memory)
    games: list[Any] = []  # as plain data, since each is checked by itself


class _NewerVersion(Exception):
    pass


_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, msgspec.MsgspecError)
_UNREADABLE = (OSError, _NewerVersion, *_DAMAGE)


def save_folder(group: str | None) -> Path:
    return data_folder() / GROUPS / group if group else data_folder()


class Saves:
    """A game calls `load` once, and then `changed_elsewhere` and `store` within each `transaction`."""

    def __init__(self, folder: Path, games: Games) -> None:
        self.file = folder / "save.json"
        self.problem: str | None = None  # why `load` came back empty-handed, for a parent
        self.skipped: list[str] = []  # for a parent: the saved games that can't be played now
        self._games = games
        self._home = folder.parent.parent if folder.parent.name == GROUPS else folder
        self._lock = FileLock(self._home / ".save.lock", timeout=_LOCK_SECONDS, is_singleton=True)
        self._deletion = self._last_deletion()
        self._seen: bytes | None = None  # the file, as this copy last read or wrote it
        self._unplayable: list[Any] = []
        self._children = _of_children(Memory())  # as last read or written
        self._failure: Exception | None = None  # why this transaction must not write
        self._running: Any = None  # the game that this copy plays, as it last wrote it
        self._failing = self._complained = False  # while it fails, play waits for neither lock nor file

    def load(self) -> Snapshot:
        self.skipped, snapshot = [], Snapshot()
        with self.transaction():
            with suppress(OSError):
                for draft in self.file.parent.glob(".save*.tmp"):  # left by a power cut
                    draft.unlink()
            self._deletion = self._last_deletion()
            try:
                snapshot = self._opened(self._content())
            except OSError as error:
                cure = "Check its permissions. It is left as it is, and nothing is saved meanwhile."
                self.problem = f"The saved games in {self.file} can't be read ({error.strerror}). {cure}"
            except _NewerVersion:
                cure = "Update voice-game, then give it its old name."
                self._set_aside("newer", "comes from a newer voice-game", cure)
            except _DAMAGE as error:
                self._set_aside("damaged", f"is damaged ({error})", "Start a new game.")
        return snapshot

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Play goes on even where the lock can't be had, and `store` then fails."""
        with ExitStack() as stack:
            earlier = self._failure
            try:
                self._home.mkdir(parents=True, exist_ok=True)
                stack.enter_context(self._lock.acquire(0 if self._failing else None, poll_interval=0.005))
            except OSError as error:
                self._failure = error
            try:
                yield
            finally:
                self._failure = earlier

    def was_deleted(self) -> bool:
        """Whether a parent has deleted a child, or more, since `load`. Nothing older may then be stored."""
        with suppress(OSError):
            return self._last_deletion() != self._deletion or (
                self._seen is not None and not self.file.exists()
            )
        return False

    def changed_elsewhere(self) -> Snapshot | None:
        """What another copy, the page or a command has stored since, without this copy's own game."""
        try:
            if (content := self._content()) != self._seen:
                return self._opened(content, self._running)
        except _UNREADABLE as error:
            self._failure = error
        return None

    def is_behind(self, memory: Memory) -> bool:
        """Whether a change to the children would be lost if the save were next changed elsewhere."""
        return not self._failing and _of_children(memory) != self._children

    def store(self, snapshot: Snapshot) -> bool:
        """True unless this is the first failure, which the table should hear of."""
        with self.transaction():
            self.changed_elsewhere()  # so that nothing which can't be read is written over
            try:
                if self._failure:
                    raise self._failure
                self._write(Stored(VERSION, snapshot.memory, [*self._unplayable, *snapshot.games]))
                self._children, self._failing = _of_children(snapshot.memory), False
                self._running = _plain(snapshot.games[-1]) if snapshot.playing else None
            except _UNREADABLE as error:
                first, self._complained, self._failing = not self._complained, True, True
                if first:
                    print(
                        f"The game can't be saved in {self.file.parent}: {_why(error)} It plays on.",
                        file=sys.stderr,
                    )
                return not first
        return True

    def peek(self) -> Memory:
        """What is on disk, with nothing set aside. It is empty if that can't be read."""
        with suppress(*_UNREADABLE):
            return self._parsed(self._content()).memory
        return Memory()

    def can_be_read(self) -> bool:
        try:
            self._parsed(self._content())
        except _UNREADABLE:
            return False
        return True

    @contextmanager
    def changing(self) -> Iterator[Stored]:
        """For a parent's change. A game that is running takes it up before its next step."""
        with self.transaction():
            try:
                if self._failure:
                    raise self._failure
                stored = self._parsed(self._content())
                yield stored
                self._write(stored)
            except _UNREADABLE as error:
                raise VoiceGameError(f"{self.file} is as it was: {_why(error)}") from None

    @contextmanager
    def deleting(self) -> Iterator[None]:
        """Ends every evening in this home, since each has the children in its memory."""
        with self.transaction():
            if self._failure:
                raise VoiceGameError(f"Nothing is deleted from {self._home}: {_why(self._failure)}")
            mark = self._home / ".deleted"
            try:
                # A name alone needs no room, and a full disk must not stop a deletion.
                mark.mkdir(exist_ok=True)
                earlier = [*mark.iterdir()]
                (mark / secrets.token_hex(8)).touch()
                for path in earlier:
                    path.unlink()
            except OSError as error:
                raise VoiceGameError(f"Nothing is deleted from {self._home}: {_why(error)}") from None
            yield

    def _last_deletion(self) -> set[str]:
        with suppress(OSError):
            return {path.name for path in (self._home / ".deleted").iterdir()}
        return set()

    def _content(self) -> bytes | None:
        def read() -> bytes:
            with self.file.open("rb") as file:
                return file.read(min(MOST_BYTES, os.fstat(file.fileno()).st_size) + 1)

        try:
            return read() if self._failing else patiently(read)
        except (FileNotFoundError, NotADirectoryError):
            return None

    def _parsed(self, content: bytes | None) -> Stored:
        if content is None:
            return Stored()
        if len(content) > MOST_BYTES:
            raise ValueError(f"it is over the limit of {MOST_BYTES // 1_000_000} MB")
        version = msgspec.json.decode(content, type=_Versioned).version
        if version > VERSION:
            raise _NewerVersion
        if version < 1:
            raise ValueError("its version is wrong")
        migrated = migrate(msgspec.json.decode(content), of_group=self._home != self.file.parent)
        stored = msgspec.convert(migrated, Stored)
        for team in (stored.memory.team, *stored.memory.groups):
            _check_seats(seats_of(stored.memory, team))
        return stored

    def _opened(self, content: bytes | None, running: Any = None) -> Snapshot:
        stored, games = self._parsed(content), []
        self._seen, self._children = content, _of_children(stored.memory)
        self.skipped, self._unplayable = [], []
        for entry in stored.games:
            if running and entry in (running, running | {"replaced": True}):
                running = None
                continue
            try:
                games.append(self._typed(_plain(entry)))
            except Exception as error:  # a game's own checks may raise anything
                name = entry.get("game") if isinstance(entry, dict) else None
                what = f"The saved game of {name!s:.40}" if name else "One saved game"
                self.skipped.append(
                    f"{what} can't be played now ({error}). It is kept as it is in {self.file}."
                )
                self._unplayable.append(entry)
        return Snapshot(memory=stored.memory, games=tuple(games))

    def _write(self, stored: Stored) -> None:
        content = msgspec.json.encode(stored, order="deterministic")
        write_whole(self.file, content)
        self._seen = content

    def _typed(self, entry: Any) -> SavedGame:
        saved = msgspec.convert(entry, SavedGame)
        if not (kind := self._games.get(saved.game)):
            raise ValueError("that game is not installed")
        if saved.version > kind.version:
            raise ValueError("a newer version of that game saved it")
        if len(saved.seats) not in kind.seats:
            raise ValueError("its players are mixed up")
        _check_seats(saved.seats)
        data = saved.state if saved.version == kind.version else kind.migrate(saved.state, saved.version)
        state: object = msgspec.convert(data, kind.state_type)
        kind.check(state, saved.seats)
        return replace(saved, state=state, version=kind.version)

    def _set_aside(self, label: str, what: str, cure: str) -> None:
        names = (self.file.with_name(f"save-{label}-{number}.json") for number in count(1))
        try:
            kept = next(name for name in names if not name.exists())
            patiently(lambda: self.file.rename(kept))
        except OSError:
            kept = self.file
        self._seen = None
        self.problem = f"The saved game {what}. It is kept as {kept}. {cure}"


def _why(error: BaseException) -> str:
    if isinstance(error, TimeoutError):
        return "another voice-game holds it. Close that one."
    if isinstance(error, OSError):
        return f"{error.strerror}. {cure_for(error)}"
    return "the save that is there can't be read. The next start sets it aside."


def _of_children(memory: Memory) -> bytes:
    return msgspec.json.encode(replace(memory, heard={}, joke_places={}), order="deterministic")


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value, order="deterministic"))


def _check_seats(seats: Sequence[Seat]) -> None:
    colours = [seat.colour for seat in seats]
    needs_make_sense = all(
        seat.members and all(player.gap is None or player.gap > 0 for player in seat.members)
        for seat in seats
    )
    if len(set(colours) & set(NAMES)) != len(colours) or len(colours) > MOST_SEATS or not needs_make_sense:
        raise ValueError("its players are mixed up")
