"""The moves of Doctor Key-Bit. Each takes a state, and returns the next one with what happened."""

from dataclasses import replace

from voice_game.api import shuffled
from voice_game.games.keybit import bag, board, drinks
from voice_game.games.keybit import events as e
from voice_game.games.keybit.state import GHOST, Choice, Move, State, Way

MOST_FALSE_GRABS = 2
CHILDREN_FOR_A_LAST_SEARCHER = 3  # in secrets, two are enough
BEDTIME_WARNINGS = 3  # doors

Outcome = tuple[State, list[e.Event]]


class IllegalMove(ValueError):
    pass


def pull(state: State, player: str, key: str) -> Outcome:
    """A child takes a key. If it fits, it opens its own door, even when that is the wrong way."""
    if state.winners is not None or state.choices or player not in state.searching:
        raise IllegalMove(f"{player} can't pull the {key} key now")
    rooms = state.house.opened_by(state.doctor, key)
    if not rooms:
        return _wrong_key(state, player, key)
    needers = () if state.mode == "box" else bag.needed_by(state, key)
    credited = (player,) if state.mode == "box" else tuple(sorted(needers, key=lambda name: name != player))
    for name in credited:
        state = state.with_seat(replace(state.seat(name), passes=0))
    fitted, leader = e.KeyFitted(player, key, credited), (*credited, player)[0]
    if len(rooms) > 1 and (state.mode == "box" or state.seat(leader).size == "big"):
        return replace(state, choices=(Choice(leader, "staircase"),)), [fitted]
    room = next(room for room in bag.ways(state, leader) if room in rooms)
    state, events = _walk(state, leader, room, _way_of(key))
    return state, [fitted, *events]


def false_grab(state: State, key: str) -> Outcome:
    """A clap or a "me" has no owner, so it puts nobody to rest."""
    state = replace(state, false_grabs=state.false_grabs + 1, called=state.called + 1)
    return state, [e.FalseGrab(key, colours_only(state))]


def colours_only(state: State) -> bool:
    return state.false_grabs >= MOST_FALSE_GRABS


def let_pass(state: State, key: str, *, ghost_may_move: bool = True) -> Outcome:
    """Nobody takes the key, so it goes back into the bag. A lone child's miss is the Ghost's chance."""
    missed = () if state.mode == "box" else bag.needed_by(state, key)
    for seat in map(state.seat, missed):
        state = state.with_seat(replace(seat, passes=seat.passes + 1))
    if missed and state.has_ghost and ghost_may_move:
        return _ghost_moves(state)
    return replace(state, called=state.called + 1), []


def doctor_tries(state: State) -> Outcome:
    """Nobody answers, so the Doctor uses the first key that was needed."""
    player = next(name for name in bag.queue(state) if name in state.searching)
    key = bag.next_key(state, player)
    state, events = _walk(state, player, bag.ways(state, player)[0], _way_of(key), unaided=True)
    return state, [e.DoctorTried(key), *events]


def rooms_to_choose(state: State) -> list[str]:
    """For the child who must choose, the best first."""
    choice = state.choices[0]
    return [
        room for room in bag.ways(state, choice.player) if choice.way != "staircase" or room in board.TOWERS
    ]


def choose_room(state: State, room: str) -> Outcome:
    if not state.choices or room not in rooms_to_choose(state):
        raise IllegalMove(f"the Doctor can't go to the {room} now")
    choice = state.choices[0]
    return _walk(replace(state, choices=state.choices[1:]), choice.player, room, choice.way)


def head_for(state: State, player: str, room: str) -> State:
    """A child says which way they want to go. It decides their key if no other way is shorter."""
    return state.with_seat(replace(state.seat(player), heading=room))


def set_away(state: State, player: str, away: bool) -> State:
    """Someone leaves or comes back, and the search starts afresh."""
    state = _keys_back_in_the_bag(state.with_seat(replace(state.seat(player), away=away)))
    kept = tuple(one for one in state.choices if one.player != player and one.way != "last_searcher")
    state = replace(state, choices=kept)
    return drinks.draw(state, player) if not away and state.goal(player) == state.doctor else state


def end(state: State) -> Outcome:
    if state.winners is None:
        raise IllegalMove("the game is not over")
    return state, [e.Ended(tuple(state.winners))]


def _way_of(key: str) -> Way:
    return "staircase" if key == board.SLIDE else "door"


def _wrong_key(state: State, player: str, key: str) -> Outcome:
    seat, state = state.seat(player), replace(state, called=state.called + 1)
    if seat.size == "little" and not seat.forgiven and state.mode != "box":
        return state.with_seat(replace(seat, forgiven=True)), [e.WrongKey(player, key, forgiven=True)]
    state, wrong = state.with_seat(replace(seat, resting=True)), e.WrongKey(player, key, forgiven=False)
    if state.has_ghost:
        state, events = _ghost_moves(state)
        return state, [wrong, *events]
    if not state.searching:
        state = replace(state, seats=tuple(replace(seat, resting=False) for seat in state.seats))
        return state, [wrong, e.AllBackIn(state.searching)]
    enough = state.mode == "box" or len(state.children) >= CHILDREN_FOR_A_LAST_SEARCHER
    if len(state.searching) == 1 and enough:
        state = replace(state, choices=(Choice(state.searching[0], "last_searcher"),))
    return state, [wrong]


def _ghost_moves(state: State) -> Outcome:
    key = bag.next_key(state, GHOST)
    state, events = _walk(state, GHOST, bag.ways(state, GHOST)[0], _way_of(key))
    return state, [e.GhostPulled(key), *events]


def _walk(state: State, player: str, room: str, way: Way, *, unaided: bool = False) -> Outcome:
    """The Doctor goes one room. Whoever's drink is there scores; in secrets, only the child who moved him."""
    by_slide = board.key_between(state.doctor, room) == board.SLIDE
    events: list[e.Event] = [
        e.Walked(player, room, way, by_slide, bag.helps(state, player, room), room not in state.visited)
    ]
    seekers = [state.seat(player)] if state.mode == "box" else [seat for seat in state.seats if not seat.away]
    found = {seat.name: seat.card for seat in seekers if seat.card and state.goal(seat.name) == room}
    drunk = sum(bool(move.found) for move in state.moves)
    state = _keys_back_in_the_bag(_count_who_came_last(state))
    state = replace(state, moves=(*state.moves, Move(None if unaided else player, room, way, found)))
    for name, flavour in found.items():
        seat = state.seat(name)
        state = state.with_seat(replace(seat, won=(*seat.won, flavour), card=None))
        events.append(e.Found(name, flavour, room))
    if found:
        events.append(e.Drank(drunk))
    events += (e.Scored(name, flavour, len(state.seat(name).won)) for name, flavour in found.items())
    if state.winners is not None:
        return replace(state, choices=()), events
    for name in shuffled(found, state.seed, "draw", state.round):
        state = drinks.draw(state, name)
    for flavour in [
        flavour for flavour, place in state.bottles.items() if place == room and state.mode == "box"
    ]:
        state = drinks.hop(state, flavour)
        events.append(e.BottleHopped(flavour, state.bottles[flavour]))
    if (left := state.doors_left) and left <= BEDTIME_WARNINGS:
        events.append(e.BedtimeNears(left))
    return state, events


def _count_who_came_last(state: State) -> State:
    keys = bag.wanted_keys(state)
    last = [
        seat.name for seat in state.children if len(keys) > 1 and bag.next_key(state, seat.name) == keys[-1]
    ]
    seats = (
        replace(seat, called_last=seat.called_last + 1 if seat.name in last else 0) for seat in state.seats
    )
    return replace(state, seats=tuple(seats))


def _keys_back_in_the_bag(state: State) -> State:
    seats = tuple(replace(seat, resting=False, heading=None) for seat in state.seats)
    return replace(state, seats=seats, called=0, false_grabs=0)
