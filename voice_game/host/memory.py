"""What the host keeps between evenings. These fields are a stored format: a change needs a migration."""

from dataclasses import dataclass, field
from typing import Any

from voice_game.players import Player, Seat

VERSION = 2


@dataclass
class Form:
    """How a child has been doing."""

    run: int = 0  # successes in a row; below zero, failures
    shift: int = 0  # from -1 for easier to 1 for harder


@dataclass
class Record:
    played: int = 0
    won: int = 0
    form: Form = field(default_factory=Form)


@dataclass
class Profile:
    player: Player = field(default_factory=Player)
    name: str | None = None
    lessons: set[str] = field(default_factory=set)  # rules that they have been taught
    record: dict[str, Record] = field(default_factory=dict)  # by game
    riddles: Form = field(default_factory=Form)


@dataclass
class Memory:
    profiles: dict[str, Profile] = field(default_factory=dict)  # by id
    owners: dict[str, str] = field(default_factory=dict)  # the profile that last had each colour
    team: tuple[tuple[str, tuple[str, ...]], ...] = ()  # last time: each colour, with its profiles
    played: dict[str, int] = field(default_factory=dict)  # finished games of each kind
    joke_places: dict[str, int] = field(default_factory=dict)
    pet_names: dict[str, str] = field(default_factory=dict)  # by extra


@dataclass(frozen=True)
class SavedGame:
    game: str
    version: int  # of the game's state
    seats: tuple[Seat, ...]
    state: Any
    jokes_told: dict[str, int] = field(default_factory=dict)
    replaced: bool = False  # by a new game of its kind, so the lobby no longer offers it


@dataclass(frozen=True)
class Snapshot:
    version: int = VERSION
    memory: Memory = field(default_factory=Memory)
    games: tuple[SavedGame, ...] = ()  # unfinished, the latest last
