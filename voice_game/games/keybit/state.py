"""A game of Doctor Key-Bit as it stands. This is a stored format: a change needs a migration."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal

from voice_game.api import Size
from voice_game.games.keybit import board

GHOST = "ghost"  # who races a lone child
PETS = ("puppy", "kitten")
BOX_FLAVOURS = ("strawberry", "banana", "chocolate", "mint")
FLAVOURS = (*BOX_FLAVOURS, "cherry")  # one for each of five colours
DRINK_CARDS = BOX_FLAVOURS * 5

Mode = Literal["race", "team", "box"]  # to the children: the race, together and secrets
Way = Literal["door", "staircase", "last_searcher", "present"]


@dataclass(frozen=True)
class Seat:
    name: str
    size: Size
    card: str | None = None  # the flavour that they want
    won: tuple[str, ...] = ()
    heading: str | None = None  # the next room, where they have picked one of two equal ways
    resting: bool = False  # after a wrong key, until the next door
    forgiven: bool = False  # for a wrong key, which happens once in a game
    passes: int = 0  # how often running they have let their key go by
    called_last: int = 0  # for how many doors running their key was last in the bag
    away: bool = False


@dataclass(frozen=True)
class Choice:
    """A child must say which room the Doctor goes to."""

    player: str
    way: Way


@dataclass(frozen=True)
class Move:
    player: str | None  # who opened the door; None if the Doctor did
    room: str
    way: Way
    found: dict[str, str] = field(default_factory=dict)  # each finder's flavour


@dataclass(frozen=True)
class State:
    seed: int
    mode: Mode
    rooms: int  # how many are open
    cards_to_win: int
    clock: int | None  # how many doors a team may open before bedtime
    seats: tuple[Seat, ...]
    bottles: dict[str, str] = field(default_factory=dict)  # the room of each flavour
    moves: tuple[Move, ...] = ()
    choices: tuple[Choice, ...] = ()
    called: int = 0  # how many keys have come out of the bag at this door
    false_grabs: int = 0  # claps, and shouts with no colour, for keys that nobody needed at this door
    room_pile: tuple[str, ...] = ()  # the cards of secrets
    room_discards: tuple[str, ...] = ()
    drink_pile: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()
    pieces: bool = False  # the children have the printed board

    @property
    def house(self) -> board.House:
        return board.house(self.rooms)

    @property
    def visited(self) -> tuple[str, ...]:
        return (board.START, *(move.room for move in self.moves))

    @property
    def doctor(self) -> str:
        return self.moves[-1].room if self.moves else board.START

    @property
    def came_from(self) -> str | None:
        return self.visited[-2] if self.moves else None

    @property
    def round(self) -> int:
        return len(self.moves)

    @property
    def children(self) -> tuple[Seat, ...]:
        """Those who are at the table."""
        return tuple(seat for seat in self.seats if seat.name != GHOST and not seat.away)

    @property
    def searching(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.children if not seat.resting)

    @property
    def has_ghost(self) -> bool:
        return self.mode == "race" and self.seats[-1].name == GHOST

    @property
    def pets(self) -> tuple[str, ...]:
        return tuple(pet for pet in PETS if pet in self.extras)

    @property
    def team_score(self) -> int:
        return sum(len(seat.won) for seat in self.seats)

    @property
    def doors_left(self) -> int | None:
        return None if self.clock is None else self.clock - self.round

    @property
    def winners(self) -> list[str] | None:
        """None while the game goes on, and nobody when bedtime beats a team."""
        if self.mode != "team":
            return [seat.name for seat in self.seats if len(seat.won) >= self.cards_to_win] or None
        if self.team_score >= self.cards_to_win:
            return [seat.name for seat in self.seats]
        return [] if self.doors_left == 0 else None

    def seat(self, name: str) -> Seat:
        return next(seat for seat in self.seats if seat.name == name)

    def goal(self, name: str) -> str:
        """The room of this player's drink."""
        return self.bottles[self.seat(name).card or ""]

    def with_seat(self, changed: Seat) -> "State":
        return replace(self, seats=tuple(changed if one.name == changed.name else one for one in self.seats))


def check(state: State) -> None:
    """Raise ValueError if a bottle or a card is lost, doubled or out of place."""
    if state.rooms not in board.SIZES or not {*state.bottles.values(), *state.visited} <= {
        *state.house.rooms
    }:
        raise ValueError("it has a room that is not in the house")
    names = {seat.name for seat in state.seats}
    found = Counter(find for move in state.moves for find in move.found.items())
    seekers = [seat for seat in state.seats if seat.name != GHOST or state.has_ghost]
    sound = (
        state.bottles.keys() <= {*FLAVOURS}
        and found == Counter((seat.name, card) for seat in state.seats for card in seat.won)
        and all(move.player in (None, *names) for move in state.moves)
        and all(seat.heading in (None, *state.house.neighbours[state.doctor]) for seat in state.seats)
        and all(choice.player in {seat.name for seat in state.children} for choice in state.choices)
        and all(choice.way != "staircase" or state.doctor in board.TOWERS for choice in state.choices)
        and state.cards_to_win >= 1
        and state.called >= 0
        and (state.clock is not None and state.clock >= state.round) == (state.mode == "team")
        and all(seat.card in state.bottles for seat in seekers)
        and all(seat.away or state.goal(seat.name) != state.doctor for seat in seekers)
        and (state.choices or state.searching)
        and (state.mode != "box" or _has_the_whole_box(state))
    )
    if not sound and state.winners is None:
        raise ValueError("its keys, bottles and cards don't add up")


def _has_the_whole_box(state: State) -> bool:
    held = [card for seat in state.seats for card in (*seat.won, seat.card) if card]
    return (
        Counter((*held, *state.drink_pile)) == Counter(DRINK_CARDS)
        and sorted(state.room_pile + state.room_discards) == sorted(board.ROOM_CARDS)
        and state.rooms == board.BOX_ROOMS
        and state.bottles.keys() == {*BOX_FLAVOURS}
        and len({*state.bottles.values()} - {state.doctor}) == len(BOX_FLAVOURS)
        and len(held) + len(state.drink_pile) >= state.cards_to_win * len(state.seats)
    )
