"""Keeps the snapshot on disk, and never writes over what it could not read or another copy has saved."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock

from voice_game.errors import VoiceGameError
from voice_game.files import write_whole
from voice_game.host.evening import Games
from voice_game.host.memory import VERSION, Memory, SavedGame, Snapshot
from voice_game.host.profiles import seats_of
from voice_game.players import MOST_SEATS, NAMES, Seat
from voice_game.storage.merging import merge
from voice_game.storage.migrations import migrate

MOST_BYTES = 10_000_000  # a save of ten games is about 50 KB
_LOCK_SECONDS = 2.0


class _Versioned(msgspec.Struct):
    version: int


class _Stored(msgspec.Struct):
    memory: Memory = msgspec.field(default_factory=Memory)
    games: list[Any] = []  # each is checked by itself


class _NewerVersion(Exception):
    pass


_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, msgspec.MsgspecError)


class Saves:
    def __init__(self, folder: Path, games: Games) -> None:
        self.file = folder / "save.json"
        self.problem: str | None = None  # why `load` came back empty-handed, for a parent
        self.skipped: list[str] = []  # for a parent: the saved games that can't be played now
        self._games = games
        self._lock = FileLock(folder / ".save.lock", timeout=_LOCK_SECONDS)
        self._base: Any = _plain(Snapshot())  # this copy's last snapshot
        self._complained = False

    def load(self) -> Snapshot:
        with suppress(OSError), self._lock:
            for draft in self.file.parent.glob(".save*.tmp"):  # left by a power cut
                draft.unlink()
        self.skipped, snapshot = [], Snapshot()
        try:
            if stored := self._read():
                games = (game for entry in stored.games if (game := self._playable(entry)))
                snapshot = Snapshot(memory=stored.memory, games=tuple(games))
        except OSError as error:
            cure = "Check its permissions. It is left as it is, and nothing is saved meanwhile."
            self.problem = f"The saved games in {self.file} can't be read ({error.strerror}). {cure}"
        except _NewerVersion:
            cure = "Update voice-game, then give it its old name."
            self._set_aside("newer", "comes from a newer voice-game", cure)
        except _DAMAGE as error:
            self._set_aside("damaged", f"is damaged ({error})", "Start a new game.")
        self._base = _plain(snapshot)
        return snapshot

    def store(self, snapshot: Snapshot) -> bool:
        """True unless this is the first failure, which the table should hear of."""
        try:
            self._write(_plain(snapshot))
        except (OSError, _NewerVersion, *_DAMAGE) as error:
            if self._complained:
                return True
            self._complained = True
            why = (
                (error.strerror or "it is in use")
                if isinstance(error, OSError)
                else "the old save is in the way"
            )
            cure = "Free some space or check the folder's permissions. The game plays on."
            print(f"The game can't be saved in {self.file.parent} ({why}). {cure}", file=sys.stderr)
            return False
        return True

    def peek(self) -> Memory:
        """What is on disk, with nothing set aside. It is empty if that can't be read."""
        with suppress(OSError, _NewerVersion, *_DAMAGE):
            return (self._read() or _Stored()).memory
        return Memory()

    def rewrite(self, edit: Callable[[Memory, list[Any]], None]) -> None:
        """Let `edit` change the memory, and the saved games as plain data. No evening may be running."""
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with self._lock:
                stored = self._read() or _Stored()
                edit(stored.memory, stored.games)
                whole = {"version": VERSION, "memory": stored.memory, "games": stored.games}
                write_whole(self.file, msgspec.json.encode(whole))
        except (OSError, _NewerVersion, *_DAMAGE) as error:
            why = (error.strerror or "it is in use") if isinstance(error, OSError) else "it can't be read"
            cure = "Check the disk, or start a game, which sets a damaged save aside."
            raise VoiceGameError(f"{self.file} can't be changed ({why}). {cure}") from None

    def _write(self, mine: Any) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        with self._lock:
            theirs = self._base
            if stored := self._read():
                games = [self._up_to_date(entry) for entry in stored.games]
                theirs = _plain({"version": VERSION, "memory": stored.memory, "games": games})
            write_whole(self.file, msgspec.json.encode(merge(self._base, mine, theirs)))
        self._base = mine

    def _read(self) -> _Stored | None:
        try:
            with self.file.open("rb") as file:
                content = file.read(MOST_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            return None
        if len(content) > MOST_BYTES:
            raise ValueError(f"it is over the limit of {MOST_BYTES // 1_000_000} MB")
        version = msgspec.json.decode(content, type=_Versioned).version
        if version > VERSION:
            raise _NewerVersion
        if version < 1:
            raise ValueError("its version is wrong")
        stored = msgspec.convert(migrate(msgspec.json.decode(content)), _Stored)
        for team in (stored.memory.team, *stored.memory.groups):
            _check_seats(seats_of(stored.memory, team))
        return stored

    def _playable(self, entry: Any) -> SavedGame | None:
        try:
            return self._typed(entry)
        except Exception as error:  # a game's own checks may raise anything
            name = entry.get("game") if isinstance(entry, dict) else None
            what = f"The saved game of {name!s:.40}" if name else "One saved game"
            self.skipped.append(f"{what} can't be played now ({error}). It is kept as it is in {self.file}.")
            return None

    def _up_to_date(self, entry: Any) -> Any:
        """As this copy would write it, so that the two compare equal. What can't be played stays as it is."""
        if entry not in self._base["games"]:
            with suppress(Exception):
                return self._typed(entry)
        return entry

    def _typed(self, entry: Any) -> SavedGame:
        saved = msgspec.convert(entry, SavedGame)
        if not (kind := self._games.get(saved.game)):
            raise ValueError("that game is not installed")
        if saved.version > kind.version:
            raise ValueError("a newer version of that game saved it")
        if len(saved.seats) not in kind.seats:
            raise ValueError("its players are mixed up")
        _check_seats(saved.seats)
        data = (
            saved.state if saved.version == kind.version else kind.migrate(_plain(saved.state), saved.version)
        )
        state: object = msgspec.convert(data, kind.state_type)
        kind.check(state, saved.seats)
        return replace(saved, state=state, version=kind.version)

    def _set_aside(self, label: str, what: str, cure: str) -> None:
        names = (self.file.with_name(f"save-{label}-{number}.json") for number in count(1))
        try:
            kept = self.file.rename(next(name for name in names if not name.exists()))
        except OSError:
            kept = self.file
        self.problem = f"The saved game {what}. It is kept as {kept}. {cure}"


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
