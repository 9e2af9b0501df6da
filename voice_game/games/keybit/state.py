"""A game of Doctor Key-Bit as it stands, and what can happen in one.

`State` and what it holds are a stored format: a change needs a migration.
"""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from voice_game.api import Size
from voice_game.games.keybit import board

GHOST = "ghost"  # who plays with a lone child
FLAVOURS = ("strawberry", "banana", "chocolate", "mint")
ELIXIR_CARDS = FLAVOURS * 5
SNIFFS = 2
SIZES: tuple[Size, ...] = get_args(Size)

Mode = Literal["race", "team", "box"]
Way = Literal["door", "staircase", "last_searcher", "balloon"]


@dataclass(frozen=True)
class Seat:
    name: str
    size: Size
    card: str | None  # in the team game the first seat holds the one card that all share, and the skates
    won: tuple[str, ...] = ()
    wrong_key: str | None = None  # on the table, so its owner is out of this round
    forgiven: bool = False
    away: bool = False
    presents: tuple[str, ...] = ()  # all that they have picked
    skates: int = 0  # pairs not yet used
    sniffs: int = SNIFFS
    rescued: bool = False  # the kitten has fetched a wrong key back for them


@dataclass(frozen=True)
class Choice:
    """By the box's rules: a player must say which room the Doctor goes to."""

    player: str
    way: Way


@dataclass(frozen=True)
class Walk:
    """The winner of a round leads the Doctor."""

    player: str
    rooms_left: int
    free: bool = False  # as the last searcher, with no key
    sniffed: bool = False
    waiting: Literal["present", "egg"] | None = None  # to be seen to before he walks on


@dataclass(frozen=True)
class DoctorMoved:
    player: str
    room: str
    way: Way
    helpful: bool  # it brought him nearer to the mover's elixir
    found: str | None = None


@dataclass(frozen=True)
class BottleMoved:
    flavour: str
    room: str
    why: Literal["met", "curious", "magnet", "egg"] = "met"


@dataclass(frozen=True)
class WrongKey:
    player: str
    key: str
    forgiven: bool
    by_kitten: bool = False


@dataclass(frozen=True)
class Helped:
    player: str
    by: Literal["skates", "puppy", "party"]


@dataclass(frozen=True)
class PresentPicked:
    player: str
    present: str


Happening = DoctorMoved | BottleMoved | WrongKey | Helped | PresentPicked


@dataclass(frozen=True)
class State:
    seed: int
    mode: Mode
    cards_to_win: int
    clock: int | None  # the rounds that a team has in all
    seats: tuple[Seat, ...]
    bottles: dict[str, str]  # the room of each flavour
    room_pile: tuple[str, ...]
    room_discards: tuple[str, ...]
    elixir_pile: tuple[str, ...]
    moves: tuple[DoctorMoved, ...] = ()
    choice: Choice | None = None
    walk: Walk | None = None
    leaders: tuple[str, ...] = ()  # who led the Doctor in each finished round
    dry_rounds: int = 0  # since the last drink
    presents: tuple[str, ...] = ()  # the rooms that have one, the oldest first
    lucky: str | None = None  # who has first look in the next round
    extras: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()  # each use of an extra that comes only so often in a game

    @property
    def doctor(self) -> str:
        return self.moves[-1].room if self.moves else "hall"

    @property
    def came_from(self) -> str | None:
        if not self.moves or self.moves[-1].way == "balloon":
            return None
        return self.moves[-2].room if len(self.moves) > 1 else "hall"

    @property
    def round(self) -> int:
        return len(self.leaders)

    def seat(self, name: str) -> Seat:
        return next(seat for seat in self.seats if seat.name == name)

    def holder(self, player: str) -> Seat:
        """Who holds this player's card and skates."""
        return self.seats[0] if self.mode == "team" else self.seat(player)

    def with_seat(self, changed: Seat) -> "State":
        return replace(self, seats=tuple(changed if one.name == changed.name else one for one in self.seats))


Outcome = tuple[State, list[Happening]]


class IllegalMove(ValueError):
    pass


def wants(state: State, player: str) -> str:
    card = state.holder(player).card
    assert card, "only a winner holds no card"
    return card


def goal(state: State, player: str) -> str:
    return state.bottles[wants(state, player)]


def searching(state: State) -> tuple[str, ...]:
    return tuple(seat.name for seat in state.seats if not seat.away and seat.wrong_key is None)


def team_score(state: State) -> int:
    return sum(len(seat.won) for seat in state.seats)


def empty_handed(state: State) -> list[str]:
    """The children with no drink and no present, whom the Doctor thanks with a golden key."""
    return [seat.name for seat in state.seats if not seat.won and not seat.presents and seat.name != GHOST]


def rounds_left(state: State) -> int | None:
    return None if state.clock is None else state.clock - state.round


def winners(state: State) -> list[str] | None:
    """None while the game goes on, and nobody when the clock beats a team."""
    if state.mode != "team":
        return [seat.name for seat in state.seats if len(seat.won) >= state.cards_to_win] or None
    if team_score(state) >= state.cards_to_win:
        return [seat.name for seat in state.seats]
    return [] if rounds_left(state) == 0 else None


def check(state: State) -> None:
    """Raise ValueError if a key, a bottle or a card is lost, doubled or out of place."""
    names = {seat.name for seat in state.seats}
    held = [card for seat in state.seats for card in (*seat.won, seat.card) if card]
    rooms = set(state.bottles.values())
    found = Counter((move.player, move.found) for move in state.moves if move.found)
    holders = 1 if state.mode == "team" else len(state.seats)
    choice, walk = state.choice, state.walk
    sound = (
        Counter((*held, *state.elixir_pile)) == Counter(ELIXIR_CARDS)
        and sorted(state.room_pile + state.room_discards) == sorted(board.ROOM_CARDS)
        and set(state.bottles) == set(FLAVOURS)
        and len(rooms) == len(FLAVOURS)
        and rooms <= set(board.ROOM_CARDS) - {state.doctor}
        and set(state.presents) <= set(board.ROOMS) - rooms
        and all(seat.wrong_key in (None, *board.KEYS) for seat in state.seats)
        and all(
            move.player in names and move.room in (*board.ROOMS, board.SECRET_ROOM) for move in state.moves
        )
        and {*state.leaders, state.lucky} <= {*names, None}
        and found == Counter((seat.name, card) for seat in state.seats for card in seat.won)
        and 1 <= state.cards_to_win * holders <= len(ELIXIR_CARDS)
        and (state.clock is None or state.clock >= state.round)
        and (winners(state) is not None or all(seat.card for seat in state.seats[:holders]))
        and (
            not walk
            or (state.mode != "box" and walk.player in names and (walk.rooms_left > 0 or walk.waiting))
        )
        and (not choice or (state.mode == "box" and choice.player in names))
        and (not choice or choice.way != "staircase" or state.doctor in board.TOWERS)
        and (choice or walk or searching(state))
    )
    if not sound:
        raise ValueError("its keys, bottles and cards don't add up")


def from_version_1(state: dict[str, Any]) -> dict[str, Any]:
    """There a round was one move. A child who was choosing a room now has a walk."""
    state = state | {"leaders": [move["player"] for move in state.get("moves", ())]}
    if state["mode"] == "box" or not (choice := state.get("choice")):
        return state
    walk = {"player": choice["player"], "rooms_left": 2, "free": choice["way"] == "last_searcher"}
    return state | {"choice": None, "walk": walk}
