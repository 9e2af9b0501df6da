"""What the host keeps between evenings. These fields are a stored format: a change needs a migration."""

from dataclasses import dataclass, field
from typing import Any

from voice_game.players import Player

VERSION = 1


@dataclass
class Memory:
    team: tuple[Player, ...] = ()
    lessons: set[str] = field(default_factory=set)  # rules that have been taught
    played: dict[str, int] = field(default_factory=dict)  # finished games of each kind
    joke_places: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class SavedGame:
    game: str
    players: tuple[Player, ...]
    state: Any  # the rules' own state
    jokes_told: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Snapshot:
    version: int = VERSION
    memory: Memory = field(default_factory=Memory)
    games: tuple[SavedGame, ...] = ()  # unfinished, at most one of each kind, the latest last
