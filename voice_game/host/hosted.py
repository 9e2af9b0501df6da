"""What a game gives the host. A game is one subclass of `HostedGame`, listed in `voice_game.games`."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

from voice_game.host.messages import Save
from voice_game.host.questions import Line, Script
from voice_game.options import Option
from voice_game.players import Player
from voice_game.settings.values import Settings

if TYPE_CHECKING:
    from voice_game.host.dialogue import Dialogue

S = TypeVar("S")
Event = Mapping[str, Any]
Options = Mapping[str, Any]


@dataclass(frozen=True)
class Skill:
    """How well bots play."""

    pulls: Mapping[
        str, tuple[float, float]
    ]  # by size: the chances of taking the right thing, and a wrong one
    choices: str = "best"  # or "nearest", or "coin"


class GameBots(Protocol):
    """Pretend children, who know only what the event log tells."""

    def observe(self, event: Event) -> None: ...

    def answer(self, listen: Event) -> tuple[str | None, str] | None:
        """Who answers, and with what meaning. None is silence."""

    def figures(self) -> dict[str, Any]:
        """What `simulate` reports about all the games observed."""


class HostedGame(ABC, Generic[S]):
    name: ClassVar[str]
    state_type: ClassVar[type]
    options: ClassVar[tuple[Option, ...]]
    minutes: ClassVar[float]  # a usual game, for announcing the last one
    commands: ClassVar[tuple[str, ...]] = ()

    def __init__(self, talk: Dialogue, state: S) -> None:
        self.talk = talk
        self.stage = talk.stage
        self.state = state
        self.before: S | None = None  # what "oops" goes back to

    def commit(self, state: S) -> None:
        self.state = state
        self.stage.request(Save())

    def seated(self) -> tuple[str, ...]:
        """All who play, a bot too."""
        return tuple(self.talk.players)

    @classmethod
    def ask_options(cls, talk: Dialogue, players: Sequence[Player]) -> Script[Options]:
        """What the lobby asks before this game."""
        yield from ()
        return {}

    def command(self, name: str) -> None:
        """Carry out one of `commands`."""
        raise KeyError(name)

    @classmethod
    @abstractmethod
    def deal(cls, players: Sequence[Player], options: Options, settings: Settings, seed: int) -> S: ...

    @classmethod
    @abstractmethod
    def check(cls, state: S, players: Sequence[Player]) -> None:
        """Raise ValueError unless these players could have reached this state."""

    @classmethod
    @abstractmethod
    def bots(cls, chance: random.Random, skill: Skill) -> GameBots: ...

    @abstractmethod
    def introduce(self) -> None: ...

    @abstractmethod
    def play(self) -> Script[list[str]]:
        """Host the game from `state`, wherever that stands, and return the winners."""

    @abstractmethod
    def away(self) -> tuple[str, ...]: ...

    @abstractmethod
    def set_away(self, player: str, away: bool) -> None: ...

    @abstractmethod
    def recap(self) -> None:
        """One sentence for a table that comes back to a saved game."""

    @abstractmethod
    def tell_where(self) -> None: ...

    @abstractmethod
    def tell_score(self) -> None: ...

    @abstractmethod
    def story(self) -> list[Line]:
        """What really happened so far, with a moment for each child."""

    @abstractmethod
    def board(self) -> dict[str, Any]:
        """What the screen draws. It holds no secret."""
