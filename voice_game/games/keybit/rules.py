"""The rules of Doctor Key-Bit. Each move takes a state and returns the next one, with what happened.

`State` and what it holds are a stored format: a change needs a migration.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from voice_game.api import Size, shuffled
from voice_game.games.keybit import board

GHOST = "ghost"  # who races a lone child
FLAVOURS = ("strawberry", "banana", "chocolate", "mint")
ELIXIR_CARDS = FLAVOURS * 5

Mode = Literal["race", "team", "box"]
Way = Literal["door", "staircase", "last_searcher"]


@dataclass(frozen=True)
class Seat:
    name: str
    size: Size
    card: str | None  # in the team game the first seat holds the one card that all share
    won: tuple[str, ...] = ()
    wrong_key: str | None = None  # on the table, so its owner is out of this round
    forgiven: bool = False
    away: bool = False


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


@dataclass(frozen=True)
class WrongKey:
    player: str
    key: str
    forgiven: bool


Happening = DoctorMoved | BottleMoved | WrongKey


@dataclass(frozen=True)
class Choice:
    """A player must say which room the Doctor goes to."""

    player: str
    way: Way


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

    @property
    def doctor(self) -> str:
        return self.moves[-1].room if self.moves else "hall"

    def seat(self, name: str) -> Seat:
        return next(seat for seat in self.seats if seat.name == name)


class IllegalMove(ValueError):
    pass


def deal(
    players: Sequence[tuple[str, Size]], mode: Mode, cards_to_win: int, clock: int | None, seed: int
) -> State:
    rooms = shuffled(board.ROOM_CARDS, seed, "rooms")
    elixirs = shuffled(ELIXIR_CARDS, seed, "elixirs")
    dealt = 1 if mode == "team" else len(players)
    seats = tuple(
        Seat(name, size, elixirs[i] if i < dealt else None) for i, (name, size) in enumerate(players)
    )
    placed = rooms[: len(FLAVOURS)]
    bottles = dict(zip(FLAVOURS, placed, strict=True))
    return State(
        seed, mode, cards_to_win, clock, seats, bottles, rooms[len(placed) :], placed, elixirs[dealt:]
    )


def wants(state: State, player: str) -> str:
    card = _card_holder(state, player).card
    assert card, "only a winner holds no card"
    return card


def goal(state: State, player: str) -> str:
    return state.bottles[wants(state, player)]


def bag(state: State, player: str) -> tuple[str, ...]:
    return tuple(key for key in board.KEYS if key != state.seat(player).wrong_key)


def searching(state: State) -> tuple[str, ...]:
    return tuple(seat.name for seat in state.seats if not seat.away and seat.wrong_key is None)


def team_score(state: State) -> int:
    return sum(len(seat.won) for seat in state.seats)


def rounds_left(state: State) -> int | None:
    return None if state.clock is None else state.clock - len(state.moves)


def winners(state: State) -> list[str] | None:
    """None while the game goes on, and nobody when the clock beats a team."""
    if state.mode != "team":
        return [seat.name for seat in state.seats if len(seat.won) >= state.cards_to_win] or None
    if team_score(state) >= state.cards_to_win:
        return [seat.name for seat in state.seats]
    return [] if rounds_left(state) == 0 else None


def pull(state: State, player: str, key: str) -> tuple[State, list[Happening]]:
    """A player pulls a key from their bag."""
    if state.choice == Choice(player, "last_searcher"):
        return state, []  # in the heat of the moment: they still move the Doctor as they like
    if (
        winners(state) is not None
        or state.choice
        or player not in searching(state)
        or key not in bag(state, player)
    ):
        raise IllegalMove(f"{player} can't pull the {key} key now")
    rooms = board.opened_by(state.doctor, key)
    if len(rooms) > 1:
        return replace(state, choice=Choice(player, "staircase")), []
    if rooms:
        return _move_doctor(state, player, rooms[0], "door")
    seat = state.seat(player)
    if seat.size == "little" and not seat.forgiven and state.mode != "box":
        return _reseat(state, replace(seat, forgiven=True)), [WrongKey(player, key, forgiven=True)]
    state = _reseat(state, replace(seat, wrong_key=key))
    return _last_searcher(state, otherwise=player), [WrongKey(player, key, forgiven=False)]


def put_key_back(state: State, player: str) -> State:
    """It wasn't that player who pulled the wrong key after all."""
    if state.seat(player).wrong_key is None or (state.choice and state.choice.way == "staircase"):
        raise IllegalMove(f"{player} has no key to put back")
    return _reseat(replace(state, choice=None), replace(state.seat(player), wrong_key=None))


def rooms_to_choose(state: State) -> tuple[str, ...]:
    if state.choice is None:
        return ()
    return (board.by_staircase if state.choice.way == "staircase" else board.neighbours)(state.doctor)


def choose_room(state: State, room: str) -> tuple[State, list[Happening]]:
    if state.choice is None or room not in rooms_to_choose(state):
        raise IllegalMove(f"the Doctor can't go to the {room} now")
    return _move_doctor(state, state.choice.player, room, state.choice.way)


def set_away(state: State, player: str, away: bool) -> State:
    """Someone leaves or comes back, and the round starts afresh."""
    state = _reseat(state, replace(state.seat(player), away=away))
    keeps_choice = state.choice and not state.seat(state.choice.player).away
    return replace(state, seats=_keys_back_in_bags(state), choice=state.choice if keeps_choice else None)


def check(state: State) -> None:
    """Raise ValueError if a key, a bottle or a card is lost, doubled or out of place."""
    names = {seat.name for seat in state.seats}
    held = [card for seat in state.seats for card in (*seat.won, seat.card) if card]
    rooms = set(state.bottles.values())
    found = Counter((move.player, move.found) for move in state.moves if move.found)
    holders = 1 if state.mode == "team" else len(state.seats)
    sound = (
        Counter((*held, *state.elixir_pile)) == Counter(ELIXIR_CARDS)
        and sorted(state.room_pile + state.room_discards) == sorted(board.ROOM_CARDS)
        and set(state.bottles) == set(FLAVOURS)
        and len(rooms) == len(FLAVOURS)
        and rooms <= set(board.ROOM_CARDS) - {state.doctor}
        and all(seat.wrong_key in (None, *board.KEYS) for seat in state.seats)
        and all(move.player in names and move.room in board.ROOMS for move in state.moves)
        and found == Counter((seat.name, card) for seat in state.seats for card in seat.won)
        and 1 <= state.cards_to_win * holders <= len(ELIXIR_CARDS)
        and (state.clock is None or state.clock >= len(state.moves))
        and (winners(state) is not None or all(seat.card for seat in state.seats[:holders]))
        and (
            state.choice.player in names and bool(rooms_to_choose(state))
            if state.choice
            else bool(searching(state))
        )
    )
    if not sound:
        raise ValueError("its keys, bottles and cards don't add up")


def _card_holder(state: State, player: str) -> Seat:
    return state.seats[0] if state.mode == "team" else state.seat(player)


def _reseat(state: State, changed: Seat) -> State:
    return replace(state, seats=tuple(changed if seat.name == changed.name else seat for seat in state.seats))


def _keys_back_in_bags(state: State) -> tuple[Seat, ...]:
    return tuple(Seat(seat.name, seat.size, seat.card, seat.won, away=seat.away) for seat in state.seats)


def _last_searcher(state: State, otherwise: str) -> State:
    left = searching(state) or (otherwise,)
    return replace(state, choice=Choice(left[0], "last_searcher")) if len(left) == 1 else state


def _move_doctor(state: State, player: str, room: str, way: Way) -> tuple[State, list[Happening]]:
    wanted = goal(state, player)
    helpful = board.distance(room, wanted) < board.distance(state.doctor, wanted)
    moved = DoctorMoved(player, room, way, helpful, found=wants(state, player) if room == wanted else None)
    state = replace(state, moves=(*state.moves, moved), seats=_keys_back_in_bags(state), choice=None)
    if moved.found:
        state = _score(state, player, moved.found)
    for flavour, place in state.bottles.items():
        if place == room:
            state = _move_bottle(state, flavour)
            return state, [moved, BottleMoved(flavour, state.bottles[flavour])]
    return state, [moved]


def _score(state: State, player: str, flavour: str) -> State:
    seat = state.seat(player)
    state = _reseat(state, replace(seat, won=(*seat.won, flavour)))
    holder = _card_holder(state, player)
    if winners(state) is not None:
        return _reseat(state, replace(holder, card=None))
    return _reseat(
        replace(state, elixir_pile=state.elixir_pile[1:]), replace(holder, card=state.elixir_pile[0])
    )


def _move_bottle(state: State, flavour: str) -> State:
    pile, discards = state.room_pile, state.room_discards
    while True:
        if not pile:
            pile, discards = shuffled(discards, state.seed, "rooms", len(state.moves)), ()
        room, pile = pile[0], pile[1:]
        discards += (room,)
        if room not in state.bottles.values():  # the Doctor's own room still holds this very bottle
            return replace(
                state, bottles=state.bottles | {flavour: room}, room_pile=pile, room_discards=discards
            )
