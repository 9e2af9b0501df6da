"""What the host keeps between evenings. These fields are a stored format: a change needs a migration."""

from dataclasses import dataclass, field, fields
from typing import Any

from voice_game.api.players import Player, Seat

VERSION = 3
EVERYONE = "everyone"  # the profile of children who play a game that nobody has to join

Team = tuple[tuple[str, tuple[str, ...]], ...]  # each colour, with its profiles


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


@dataclass(frozen=True)
class Progress:
    chapter: int = 0  # of the adventure: how many are open
    games: int = 0  # finished since then
    pets: dict[str, str] = field(default_factory=dict)  # the name of each


@dataclass(frozen=True)
class Moment:
    """A line from the story of the last game."""

    key: str
    values: dict[str, str | int]


@dataclass
class Profile:
    """It holds no name. That is in the settings alone, so that there is one place to delete it from."""

    player: Player = field(default_factory=Player)
    lessons: set[str] = field(default_factory=set)  # rules that they have been taught
    record: dict[str, Record] = field(default_factory=dict)  # by game
    riddles: Form = field(default_factory=Form)
    adventure: Progress = field(default_factory=Progress)
    moment: Moment | None = None
    colour: str = ""  # under which the lobby knows them again


@dataclass
class Memory:
    profiles: dict[str, Profile] = field(default_factory=dict)  # by id
    owners: dict[str, str] = field(default_factory=dict)  # the profile that each colour's settings are for
    team: Team = ()  # the last one
    groups: tuple[Team, ...] = ()  # the latest parties
    team_mates: dict[str, list[str]] = field(default_factory=dict)  # by colour: the guests of `--players`
    played: dict[str, int] = field(default_factory=dict)  # finished games of each kind
    joke_places: dict[str, int] = field(default_factory=dict)
    heard: dict[str, list[int]] = field(default_factory=dict)  # each line's wordings, the latest last

    def take_up(self, other: "Memory") -> None:
        """Become `other`, except for the wordings and jokes that this evening has used."""
        for name in {one.name for one in fields(self)} - {"heard", "joke_places"}:
            setattr(self, name, getattr(other, name))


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
    playing: bool = field(default=False, compare=False)  # the last of them is being played; not stored
