"""What any step of the Doctor's does: a drink is found, a bottle hops, a round ends."""

from dataclasses import replace

from voice_game.api import shuffled
from voice_game.games.keybit import board
from voice_game.games.keybit.state import (
    SNIFFS,
    BottleMoved,
    DoctorMoved,
    Outcome,
    State,
    Way,
    goal,
    wants,
    winners,
)


def move_doctor(state: State, player: str, room: str, way: Way) -> Outcome:
    wanted = goal(state, player)
    helpful = board.distance(room, wanted) < board.distance(state.doctor, wanted)
    moved = DoctorMoved(player, room, way, helpful, found=wants(state, player) if room == wanted else None)
    state = replace(state, moves=(*state.moves, moved))
    if moved.found:
        state = _score(state, player, moved.found)
    for flavour, place in state.bottles.items():
        if place == room:
            state = _hop(state, flavour)
            return state, [moved, BottleMoved(flavour, state.bottles[flavour])]
    return state, [moved]


def end_round(state: State, player: str, *, found: bool) -> State:
    return replace(
        keys_back_in_bags(state),
        choice=None,
        walk=None,
        leaders=(*state.leaders, player),
        dry_rounds=0 if found else state.dry_rounds + 1,
    )


def keys_back_in_bags(state: State) -> State:
    return replace(state, seats=tuple(replace(seat, wrong_key=None, forgiven=False) for seat in state.seats))


def put_bottle(state: State, flavour: str, room: str) -> State:
    presents = tuple(other for other in state.presents if other != room)
    return replace(state, bottles=state.bottles | {flavour: room}, presents=presents)


def _score(state: State, player: str, flavour: str) -> State:
    seat = state.seat(player)
    state = state.with_seat(replace(seat, won=(*seat.won, flavour), sniffs=min(seat.sniffs + 1, SNIFFS)))
    holder = state.holder(player)
    if winners(state) is not None:
        return state.with_seat(replace(holder, card=None))
    drawn = replace(holder, card=state.elixir_pile[0])
    return replace(state, elixir_pile=state.elixir_pile[1:]).with_seat(drawn)


def _hop(state: State, flavour: str) -> State:
    pile, discards = state.room_pile, state.room_discards
    while True:
        if not pile:
            pile, discards = shuffled(discards, state.seed, "rooms", len(state.moves)), ()
        room, pile = pile[0], pile[1:]
        discards += (room,)
        if room not in state.bottles.values():  # the Doctor's own room still holds this very bottle
            return replace(put_bottle(state, flavour, room), room_pile=pile, room_discards=discards)
