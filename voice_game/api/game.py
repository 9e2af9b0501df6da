"""What a game gives the host."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from voice_game.api.bots import Bots
from voice_game.api.context import Context
from voice_game.api.cues import Line, Told
from voice_game.api.options import Option
from voice_game.api.players import MOST_SEATS, Seat
from voice_game.api.queries import Feeling, Query
from voice_game.api.questions import Script

S = TypeVar("S")
Options = Mapping[str, Any]


class Restart(Exception):
    """Raise it when a command has changed the state under `play`, which is then called afresh."""


class Game(ABC, Generic[S]):
    """Named in the entry-point group `voice_game.games`. Its lines, sounds and scene lie beside its file."""

    name: ClassVar[str]
    summary: ClassVar[str] = ""  # for `voice-game games`
    seats: ClassVar[range] = range(1, MOST_SEATS + 1)  # how many colours it takes
    minutes: ClassVar[float] = 5.0  # a usual game, for announcing the last one
    options: ClassVar[tuple[Option, ...]] = ()
    extras: ClassVar[tuple[str, ...]] = ()  # changes to play that chapters of the adventure can open
    commands: ClassVar[tuple[str, ...]] = ()  # words of its own that work at any turn
    bots: ClassVar[type[Bots]] = Bots
    state_type: ClassVar[type]  # a frozen dataclass, which is what is saved
    version: ClassVar[int] = 1  # of that state

    def __init__(self, host: Context, state: S) -> None:
        self.host = host
        self.out = host.out
        self.state = state
        self.before: S | None = None  # what "oops" goes back to
        self.__away: frozenset[str] = frozenset()

    def commit(self, state: S) -> None:
        """Make a move, and save it."""
        self.state = state
        self.host.save()

    @classmethod
    @abstractmethod
    def deal(cls, seats: Sequence[Seat], options: Options, seed: int) -> S:
        """A new game. Raise `VoiceGameError` if the options don't suit these seats.

        `options` has every option, the set of open `extras`, and a `difficulty` of -1, 0 or 1.
        """

    @abstractmethod
    def play(self) -> Script[list[str]]:
        """Host the game from `state`, wherever that stands, and return the colours that won."""

    @classmethod
    def ask_options(cls, host: Context) -> Script[Options]:
        """What the lobby asks before this game."""
        yield from ()
        return {}

    @classmethod
    def check(cls, state: S, seats: Sequence[Seat]) -> None:
        """Raise ValueError unless these seats could have reached this saved state."""

    @classmethod
    def migrate(cls, state: Any, version: int) -> Any:
        """A state that an earlier version saved, as plain JSON data, in today's shape."""
        return state

    def introduce(self) -> None:
        """Open a new game."""

    def recap(self) -> None:
        """One sentence for children who come back to a saved game."""

    def answer(self, query: Query, asker: str | None) -> Sequence[Told]:
        """Reply to a child's question from the state, which this must not change. Tell no secret.

        `asker` is the colour that the question names, or else the one being asked, if any. With nothing
        returned, the host says the game's line `about_THING`, `why_THING` or `answer_ABOUT` if there is one,
        and otherwise falls back on `tell_where`, `tell_score` and the help.
        """
        return ()

    def comfort(self, feeling: Feeling, child: str | None) -> Sequence[Told]:
        """What follows the host's own kind word. It may `commit` a gentler state, but makes no move.

        With nothing returned, the host says the game's line `comfort_ABOUT` if there is one.
        """
        return ()

    def tell_score(self) -> None:
        """Answer "score"."""

    def tell_where(self) -> None:
        """Answer "where am I"."""
        self.tell_score()

    def story(self) -> list[Line]:
        """What really happened so far, with a moment for each child."""
        return []

    def command(self, name: str) -> None:
        """Carry out one of `commands`."""

    def can_use(self, command: str) -> bool:
        """Whether one of `commands` would do anything just now. Only then does it have a button."""
        return True

    def view(self) -> dict[str, Any]:
        """What the scene draws, as JSON data. It holds no secret."""
        return {}

    def seated(self) -> tuple[str, ...]:
        """All who play, the game's own characters too."""
        return tuple(self.host.seats)

    def away(self) -> tuple[str, ...]:
        """The colours that have left for a while. The host answers for them."""
        return tuple(sorted(self.__away))

    def set_away(self, colour: str, away: bool) -> None:
        self.__away = self.__away | {colour} if away else self.__away - {colour}
