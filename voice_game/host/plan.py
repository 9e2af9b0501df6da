"""What the command line has settled about an evening."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from voice_game.api import Game, Options, Seat
from voice_game.host.chapters import Chapter
from voice_game.host.memory import SavedGame

Games = Mapping[str, type[Game[Any]]]


@dataclass(frozen=True)
class Plan:
    """With no game and nothing to `resume`, the lobby asks."""

    seed: int
    game: str | None = None
    seats: tuple[Seat, ...] = ()
    options: Options = field(default_factory=dict)
    resume: SavedGame | None = None
    time_limit: float | None = None  # seconds
    save_set_aside: bool = False
    recording: bool = False  # a parent keeps the answers, which the children must be told
    family: bool = True  # not bots, for whom nothing adapts
    chapters: tuple[Chapter, ...] = ()
