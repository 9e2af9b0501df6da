"""Keeps the host's snapshot on disk: whole or not at all, and never over a file that it couldn't read."""

import os
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import msgspec

from voice_game.host.evening import Games
from voice_game.host.memory import VERSION, SavedGame, Snapshot
from voice_game.players import MOST_PLAYERS, NAMES, Player


class _Versioned(msgspec.Struct):
    version: int


class _NewerVersion(Exception):
    pass


class Saves:
    def __init__(self, folder: Path, games: Games) -> None:
        self.file = folder / "save.json"
        self.problem: str | None = None  # why `load` came back empty-handed, for a parent
        self._games = games
        self._locked = False
        self._complained = False

    def load(self) -> Snapshot:
        with suppress(OSError):
            for draft in self.file.parent.glob(".save-*.tmp"):  # left by a power cut
                draft.unlink()
        try:
            return self._decode(self.file.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            pass
        except _NewerVersion:
            self._set_aside(
                "newer", "comes from a newer voice-game", "Update voice-game, then give it its old name."
            )
        except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
            self._set_aside("damaged", f"is damaged ({error})", "Start a new game.")
        return Snapshot()

    def store(self, snapshot: Snapshot) -> bool:
        """True unless this is the first failure, which the table should hear of."""
        try:
            if self._locked:
                raise PermissionError(0, "the old save is in the way")
            self._write(msgspec.json.encode(snapshot, order="deterministic"))
        except OSError as error:
            if self._complained:
                return True
            self._complained = True
            cure = "Free some space or check the folder's permissions. The game plays on."
            print(
                f"The game can't be saved in {self.file.parent} ({error.strerror}). {cure}", file=sys.stderr
            )
            return False
        return True

    def _write(self, content: bytes) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        # A name of its own, in case two games share the folder.
        draft = self.file.with_name(f".save-{os.getpid()}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.file)
        finally:
            with suppress(OSError):
                draft.unlink(missing_ok=True)

    def _decode(self, content: bytes) -> Snapshot:
        version = msgspec.json.decode(content, type=_Versioned).version
        if version > VERSION:
            raise _NewerVersion
        if version < 1:
            raise ValueError("its version is wrong")
        snapshot = msgspec.json.decode(content, type=Snapshot)
        _check_team(snapshot.memory.team)
        return replace(snapshot, games=tuple(map(self._typed, snapshot.games)))

    def _typed(self, saved: SavedGame) -> SavedGame:
        if saved.game not in self._games or not saved.players:
            raise ValueError("it names no game that can be played")
        kind = self._games[saved.game]
        state: object = msgspec.convert(saved.state, kind.state_type)
        _check_team(saved.players)
        kind.check(state, saved.players)
        return replace(saved, state=state)

    def _set_aside(self, label: str, what: str, cure: str) -> None:
        names = (self.file.with_name(f"save-{label}-{number}.json") for number in count(1))
        try:
            kept = self.file.rename(next(name for name in names if not name.exists()))
        except OSError:
            kept, self._locked = self.file, True
        self.problem = f"The saved game {what}. It is kept as {kept}. {cure}"


def _check_team(players: tuple[Player, ...]) -> None:
    names = {player.name for player in players}
    gaps_make_sense = all(player.gap is None or player.gap > 0 for player in players)
    if len(names & set(NAMES)) != len(players) or len(players) > MOST_PLAYERS or not gaps_make_sense:
        raise ValueError("its players are mixed up")
