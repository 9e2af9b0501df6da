"""The walk: the winner of a round leads the Doctor through the house."""

from dataclasses import replace
from typing import Literal

from voice_game.api import Size, shuffled, stream
from voice_game.games.keybit import board, presents
from voice_game.games.keybit.moving import end_round, move_doctor, put_bottle
from voice_game.games.keybit.state import (
    GHOST,
    BottleMoved,
    Happening,
    Helped,
    IllegalMove,
    Outcome,
    PresentPicked,
    State,
    Walk,
    Way,
    goal,
    wants,
)

ROOMS, ROOMS_AT_A_FULL_TABLE, FULL_TABLE = 2, 3, 4
MAGNET_ROOMS = 2
CURIOUS_ROOMS = 3  # how far a bottle creeps after a walk with no drink
PUPPY_TUGS = 2
BALLOON_LANDS = 0.5  # on the drink; otherwise next door to it
DRAGON_COMES = 3  # after this many rounds

# What a child is told of a door: it gets the drink on this walk, it leads towards it, or nothing at all.
Clue = Literal["drink", "smell", "plain", "present", "egg"]


def begin(state: State, player: str, *, free: bool) -> Outcome:
    rooms = ROOMS_AT_A_FULL_TABLE if len(state.seats) >= FULL_TABLE else ROOMS
    state = replace(state, walk=Walk(player, rooms, free), lucky=None)
    happened: list[Happening] = []
    if state.dry_rounds and (short := len(route(state)) - reach(state)) > 0:
        state, happened = _draw_nearer(state, min(short, CURIOUS_ROOMS), "curious")
    behind = len(state.seat(player).won) <= min(len(seat.won) for seat in state.seats if not seat.away)
    if _has(state, "party") and state.round >= DRAGON_COMES and behind:
        state = _spend(_walking(state, waiting="present"), "party")
        happened.append(Helped(player, "party"))
    return presents.lay_out(state, _side_rooms(state)), happened


def current(state: State) -> Walk:
    if state.walk is None:
        raise IllegalMove("nobody is leading the Doctor")
    return state.walk


def route(state: State) -> tuple[str, ...]:
    return board.route(state.doctor, state.came_from, goal(state, current(state).player))


def reach(state: State) -> int:
    """How many rooms this walk can still go, on skates if need be."""
    walk = current(state)
    return walk.rooms_left + state.holder(walk.player).skates


def in_reach(state: State) -> bool:
    return len(route(state)) <= reach(state)


def exits(state: State) -> tuple[str, ...]:
    ladder = _has(state, "secret_room") and state.doctor in board.UNDER_THE_ROOF
    return board.exits(state.doctor, state.came_from) + (board.SECRET_ROOM,) * ladder


def fork(state: State, size: Size) -> dict[str, Clue]:
    """The doors worth asking a child of this size about. With nothing to weigh, there are none."""
    walk, way = current(state), route(state)
    near = in_reach(state)
    smells = size == "little" or walk.sniffed or len(way) == 1 or (size == "middle" and near)
    clue: Clue = "plain" if not smells else "drink" if near else "smell"
    doors: dict[str, Clue] = {way[0]: clue}
    others = [room for room in exits(state) if room != way[0]]
    tempting = [room for room in others if room in state.presents]
    wrong = [room for room in others if len(board.route(room, state.doctor, way[-1])) >= len(way)]
    if board.SECRET_ROOM in others:
        doors[board.SECRET_ROOM] = "egg"
    elif tempting and way[0] not in state.presents:
        doors[tempting[0]] = "present"
    elif wrong and near and not smells:
        doors[wrong[0]] = "plain"
    else:
        return {}
    return dict(shuffled(doors.items(), state.seed, "doors", len(state.moves)))


def step(state: State, room: str) -> Outcome:
    walk = current(state)
    if walk.waiting or room not in exits(state):
        raise IllegalMove(f"the Doctor can't go to the {room} now")
    by_slide = room in board.by_staircase(state.doctor)
    way: Way = "last_searcher" if walk.free else "staircase" if by_slide else "door"
    return _arrive(_walking(state, rooms_left=walk.rooms_left - 1), room, way)


def sniff(state: State) -> State:
    seat = state.seat(current(state).player)
    if not seat.sniffs:
        raise IllegalMove(f"{seat.name} has no sniff left")
    return _walking(state, sniffed=True).with_seat(replace(seat, sniffs=seat.sniffs - 1))


def pick(state: State, present: str) -> Outcome:
    walk = current(state)
    if walk.waiting != "present" or present not in presents.inside(state):
        raise IllegalMove(f"there is no {present} to pick")
    seat = state.seat(walk.player)
    state = _walking(state, waiting=None).with_seat(replace(seat, presents=(*seat.presents, present)))
    happened: list[Happening] = []
    match present:
        case "skates":
            holder = state.holder(walk.player)
            state = state.with_seat(replace(holder, skates=holder.skates + 1))
        case "magnet" if len(route(state)) == 1:  # the drink can't come nearer, so it pulls the Doctor
            state = _walking(state, rooms_left=max(walk.rooms_left, 1))
        case "magnet":
            state, happened = _draw_nearer(state, MAGNET_ROOMS, "magnet")
        case "lucky_key":
            state = replace(state, lucky=walk.player, clock=state.clock and state.clock + 1)
        case "balloon":
            state, happened = _arrive(_walking(state, rooms_left=0), _landing(state), "balloon")
            return state, [PresentPicked(walk.player, present), *happened]
    return _go_on(state, [PresentPicked(walk.player, present), *happened])


def leave_egg(state: State, *, pleased: bool) -> Outcome:
    """If the children were gentle, the egg's magic brings the drink close, and the walk starts afresh."""
    if current(state).waiting != "egg":
        raise IllegalMove("the Doctor isn't with the egg")
    state = _walking(state, waiting=None)
    if not pleased:
        return _go_on(_walking(state, rooms_left=max(current(state).rooms_left, 1)), [])
    return _draw_nearer(_walking(state, rooms_left=ROOMS), len(route(state)) - ROOMS, "egg")


def _arrive(state: State, room: str, way: Way) -> Outcome:
    player = current(state).player
    state, happened = move_doctor(state, player, room, way)
    if state.moves[-1].found:
        return end_round(state, player, found=True), happened
    if room == board.SECRET_ROOM:
        state = _spend(_walking(state, waiting="egg"), "secret_room")
    elif room in state.presents:
        state = replace(state, presents=tuple(other for other in state.presents if other != room))
        state = _walking(state, waiting=None if player == GHOST else "present")
    return _go_on(state, happened)


def _go_on(state: State, happened: list[Happening]) -> Outcome:
    """A walk that has run out goes one room more, if that leads to the drink."""
    walk = current(state)
    if walk.rooms_left or walk.waiting:
        return state, happened
    holder, short = state.holder(walk.player), len(route(state))
    if short <= holder.skates:
        state = state.with_seat(replace(holder, skates=holder.skates - 1))
        return _walking(state, rooms_left=1), [*happened, Helped(walk.player, "skates")]
    if short == 1 and _has(state, "puppy", PUPPY_TUGS):
        return _spend(_walking(state, rooms_left=1), "puppy"), [*happened, Helped(walk.player, "puppy")]
    return end_round(state, walk.player, found=False), happened


def _draw_nearer(state: State, rooms: int, why: Literal["curious", "magnet", "egg"]) -> Outcome:
    flavour, far = wants(state, current(state).player), len(route(state))
    empty = [room for room in board.ROOM_CARDS if room not in (state.doctor, *state.bottles.values())]
    lengths = {
        room: len(board.route(state.doctor, state.came_from, room))
        for room in shuffled(empty, state.seed, "nearer", len(state.moves))
    }
    nearer = [room for room, length in lengths.items() if length < far]
    if rooms < 1 or not nearer:
        return state, []
    room = min(nearer, key=lambda room: abs(lengths[room] - (far - rooms)))
    return put_bottle(state, flavour, room), [BottleMoved(flavour, room, why)]


def _landing(state: State) -> str:
    wanted, chance = goal(state, current(state).player), stream(state.seed, "balloon", len(state.moves))
    beside = [room for room in board.neighbours(wanted) if room != state.doctor]
    return wanted if chance.random() < BALLOON_LANDS else chance.choice(beside)


def _side_rooms(state: State) -> list[str]:
    """The rooms that this walk would pass by, the soonest first."""
    way = route(state)
    rooms = (state.came_from, state.doctor, *way)
    return [
        side
        for came_from, room in zip(
            rooms, (state.doctor, *way[:-1])[: current(state).rooms_left], strict=False
        )
        for side in board.exits(room, came_from)
        if side not in way
    ]


def _has(state: State, extra: str, uses: int = 1) -> bool:
    return extra in state.extras and state.spent.count(extra) < uses and current(state).player != GHOST


def _spend(state: State, extra: str) -> State:
    return replace(state, spent=(*state.spent, extra))


def _walking(state: State, **changes: object) -> State:
    return replace(state, walk=replace(current(state), **changes))  # type: ignore[arg-type]
