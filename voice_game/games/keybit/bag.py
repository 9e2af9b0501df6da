"""Which key each child needs, and the order in which the keys come out of the bag."""

from voice_game.api import shuffled, stream
from voice_game.games.keybit import board
from voice_game.games.keybit.state import State

MOST_TIMES_LAST = 2
DECOYS = (0, 0, 1, 1, 2)  # how many keys that nobody needs are in the bag, drawn at each door
UNWANTED_DOOR_CHANCE = 0.3  # that a decoy opens a door here


def ways(state: State, player: str) -> list[str]:
    """The rooms next door, the best for this player first. Of two equal ways, he doesn't go straight back."""
    house, goal, heading = state.house, state.goal(player), state.seat(player).heading
    return sorted(
        house.neighbours[state.doctor],
        key=lambda room: (house.distance(room, goal), room != heading, room == state.came_from),
    )


def next_key(state: State, player: str) -> str:
    return board.key_between(state.doctor, ways(state, player)[0])


def helps(state: State, player: str, room: str) -> bool:
    return state.house.is_on_the_way(state.doctor, room, state.goal(player))


def needed_by(state: State, key: str) -> tuple[str, ...]:
    """The searchers whose drink this key would bring nearer."""
    rooms = state.house.opened_by(state.doctor, key)
    return tuple(name for name in state.searching if any(helps(state, name, room) for room in rooms))


def queue(state: State) -> list[str]:
    """The children, in the order in which their keys are called."""

    def place(name: str) -> tuple[int, ...]:
        seat = state.seat(name)
        far = state.house.distance(state.doctor, state.goal(name))
        need = (far, len(seat.won)) if state.mode == "team" else (len(seat.won), far)
        return seat.called_last < MOST_TIMES_LAST, ways(state, name)[0] == state.came_from, *need

    return sorted(
        shuffled((seat.name for seat in state.children), state.seed, "queue", state.round), key=place
    )


def wanted_keys(state: State) -> list[str]:
    return list(dict.fromkeys(next_key(state, name) for name in queue(state)))


def key_called(state: State) -> tuple[str, bool]:
    """The key that is out of the bag, and whether the bag then starts again, with no decoys."""
    first = _first_lap(state)
    if state.called < len(first):
        return first[state.called], state.called == len(first) - 1
    later = first if state.mode == "box" else wanted_keys(state)
    place = (state.called - len(first)) % len(later)
    return later[place], place == len(later) - 1


def _first_lap(state: State) -> list[str]:
    chance, fitting = stream(state.seed, "bag", state.round), state.house.keys(state.doctor)
    misfits = [key for key in board.KEYS if key not in fitting]
    back = state.came_from and board.key_between(state.doctor, state.came_from)
    if state.mode == "box":  # the order must not depend on a secret card
        keys = [*fitting, chance.choice(misfits)]
        return sorted(chance.sample(keys, len(keys)), key=lambda key: key == back)
    keys = wanted_keys(state)
    doors = [key for key in fitting if key not in keys and key != back]
    for _ in range(chance.choice(DECOYS) if state.round else 0):
        pool = doors if doors and chance.random() < UNWANTED_DOOR_CHANCE else misfits
        keys.insert(chance.randrange(min(len(keys), 2)), pool.pop(chance.randrange(len(pool))))
    return keys
