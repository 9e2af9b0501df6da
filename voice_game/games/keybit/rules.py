"""The deal, and the search for a key. A move takes a state and returns the next, with what happened."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from voice_game.api import Size, shuffled
from voice_game.games.keybit import board, presents, walks
from voice_game.games.keybit.moving import end_round, keys_back_in_bags, move_doctor
from voice_game.games.keybit.state import (
    ELIXIR_CARDS,
    FLAVOURS,
    GHOST,
    Choice,
    IllegalMove,
    Mode,
    Outcome,
    Seat,
    State,
    Way,
    WrongKey,
    goal,
    searching,
    winners,
)


def deal(
    players: Sequence[tuple[str, Size]],
    mode: Mode,
    cards_to_win: int,
    clock: int | None,
    seed: int,
    extras: Collection[str] = (),
) -> State:
    rooms = shuffled(board.ROOM_CARDS, seed, "rooms")
    elixirs = shuffled(ELIXIR_CARDS, seed, "elixirs")
    dealt = 1 if mode == "team" else len(players)
    seats = tuple(
        Seat(name, size, elixirs[i] if i < dealt else None) for i, (name, size) in enumerate(players)
    )
    placed = rooms[: len(FLAVOURS)]
    bottles = dict(zip(FLAVOURS, placed, strict=True))
    state = State(
        seed, mode, cards_to_win, clock, seats, bottles, rooms[len(placed) :], placed, elixirs[dealt:]
    )
    return state if mode == "box" else presents.lay_out(replace(state, extras=tuple(sorted(extras))))


def lock(state: State) -> str:
    """The key that this round's riddle asks for. All the animals come before any comes again."""
    pack, place = divmod(state.round, len(board.ANIMALS))
    return _locks(state.seed, pack)[place]


@lru_cache
def _locks(seed: int, pack: int) -> tuple[str, ...]:
    return shuffled(board.ANIMALS, seed, "locks", pack)


def fits(state: State, key: str) -> bool:
    return bool(board.opened_by(state.doctor, key)) if state.mode == "box" else key == lock(state)


def pull(state: State, player: str, key: str) -> Outcome:
    """A player pulls a key from their bag."""
    if state.choice == Choice(player, "last_searcher"):
        return state, []  # in the heat of the moment: they still move the Doctor as they like
    if winners(state) is not None or state.choice or state.walk or player not in searching(state):
        raise IllegalMove(f"{player} can't pull the {key} key now")
    if not fits(state, key):
        return _wrong_key(state, player, key)
    if state.mode != "box":
        return walks.begin(state, player, free=False)
    rooms = board.opened_by(state.doctor, key)
    if len(rooms) > 1:
        return replace(state, choice=Choice(player, "staircase")), []
    return _one_room(state, player, rooms[0], "door")


def put_key_back(state: State, player: str) -> State:
    """It wasn't that player who pulled the wrong key after all."""
    if (
        state.seat(player).wrong_key is None
        or state.walk
        or (state.choice and state.choice.way == "staircase")
    ):
        raise IllegalMove(f"{player} has no key to put back")
    return replace(state, choice=None).with_seat(replace(state.seat(player), wrong_key=None))


def rooms_to_choose(state: State) -> tuple[str, ...]:
    if state.choice is None:
        return ()
    return (board.by_staircase if state.choice.way == "staircase" else board.neighbours)(state.doctor)


def choose_room(state: State, room: str) -> Outcome:
    if state.choice is None or room not in rooms_to_choose(state):
        raise IllegalMove(f"the Doctor can't go to the {room} now")
    return _one_room(state, state.choice.player, room, state.choice.way)


def set_away(state: State, player: str, away: bool) -> State:
    """Someone leaves or comes back, and the search starts afresh. The host finishes a leaver's walk."""
    state = state.with_seat(replace(state.seat(player), away=away))
    keeps_choice = state.choice and not state.seat(state.choice.player).away
    return replace(keys_back_in_bags(state), choice=state.choice if keeps_choice else None)


def _wrong_key(state: State, player: str, key: str) -> Outcome:
    seat = state.seat(player)
    if seat.size == "little" and not seat.forgiven and state.mode != "box":
        return state.with_seat(replace(seat, forgiven=True)), [WrongKey(player, key, forgiven=True)]
    if "kitten" in state.extras and not seat.rescued and player != GHOST:
        return state.with_seat(replace(seat, rescued=True)), [WrongKey(player, key, True, by_kitten=True)]
    state, wrong = state.with_seat(replace(seat, wrong_key=key)), WrongKey(player, key, forgiven=False)
    last, *others = searching(state) or (player,)
    if others:
        return state, [wrong]
    if state.mode == "box":
        return replace(state, choice=Choice(last, "last_searcher")), [wrong]
    state, happened = walks.begin(state, last, free=True)
    return state, [wrong, *happened]


def _one_room(state: State, player: str, room: str, way: Way) -> Outcome:
    found = room == goal(state, player)
    state, happened = move_doctor(state, player, room, way)
    return end_round(state, player, found=found), happened
