"""Whose bag shows which key, and when. This is what keeps the race fair between ages."""

from collections.abc import Collection
from itertools import cycle, islice

from voice_game.api import shuffled, stream
from voice_game.games.keybit import board, rules
from voice_game.games.keybit.state import GHOST, SIZES, State

Lap = tuple[tuple[str, str], ...]  # each a player, and the key that their bag shows

WRONG_KEYS_FIRST = (0, 0, 1, 1, 1, 2, 2)  # how many come before the right one, at the start of a hunt
WRONG_KEY_BETWEEN = 0.4  # the chance of another before the right one comes again
# First look goes to the greatest claim: one point for each round without a walk, and these.
FOR_A_DRINK_BEHIND, BY_CHANCE = 2.0, 3.0
FOR_SIZE = {"little": 0.0, "middle": 0.2, "big": 0.15}  # they get fewer smells, and no second try
LONGEST_LAP = 5
SAME_KEY_AGAIN = 0.3  # or the right key would be the only one ever shown twice running
BOX_WRONG_KEYS = 2


def rounds_waited(state: State, player: str) -> int:
    return next((rounds for rounds, one in enumerate(reversed(state.leaders)) if one == player), state.round)


def children(state: State) -> tuple[str, ...]:
    return tuple(seat.name for seat in state.seats if not seat.away and seat.name != GHOST)


def longest_waiting(state: State) -> str:
    return max(children(state), key=lambda name: rounds_waited(state, name))


def first_look(state: State, beginners: Collection[str] = ()) -> str:
    """Whose bag shows the right key first."""
    here = children(state)
    if owed := [name for name in (*beginners, state.lucky) if name in here]:
        return owed[0]
    chance = stream(state.seed, "first look", state.round)
    claims = {
        seat.name: rounds_waited(state, seat.name)
        - FOR_A_DRINK_BEHIND * len(seat.won)
        + FOR_SIZE[seat.size]
        + BY_CHANCE * chance.random()
        for seat in state.seats
        if seat.name in here or (seat.name == GHOST and state.mode == "race")
    }
    return max(claims, key=claims.__getitem__)


def wrong_keys(state: State) -> tuple[str, ...]:
    """The few other animals in this round's bags."""
    others = (key for key in board.ANIMALS if key != rules.lock(state))
    return shuffled(others, state.seed, "wrong keys", state.round)[:3]


def lap(state: State, first: str, number: int, *, at_once: bool = False) -> Lap:
    """The bags take turns. The first lap shows the right key to one or two, and later laps to all."""
    chance, right = stream(state.seed, "lap", state.round, number), rules.lock(state)
    here, wrong = children(state), cycle(wrong_keys(state))
    before = 0 if at_once or number else chance.choice((0, 1) if state.dry_rounds else WRONG_KEYS_FIRST)
    if any(seat.name == GHOST for seat in state.seats):
        if at_once:  # the Ghost never takes a practice key
            return (here[0], right), (here[0], next(wrong))
        # The child always has a key before the Ghost does, or he might play on alone.
        turns = [(here[0], next(wrong)) for _ in range(max(before, first == GHOST))]
        if len(turns) > 1:
            turns.insert(1, (GHOST, next(wrong)))
        pair = (GHOST, here[0]) if first == GHOST else (here[0], GHOST)
        return (*turns, *((name, right) for name in pair))
    bags = tuple(
        islice(cycle(here), (start := (here.index(first) - before) % len(here)), start + LONGEST_LAP)
    )
    keys = [*islice(wrong, before), right]
    if before > 1 and len(here) > 1 and chance.random() < SAME_KEY_AGAIN:
        keys[1] = keys[0]
    if number:
        keys += [right] * (len(here) - 1)
    else:
        keys += [next(wrong)] * (chance.random() < WRONG_KEY_BETWEEN)
        # A bigger child would snatch a smaller one's riddle.
        sizes = [SIZES.index(state.seat(name).size) for name in (first, bags[len(keys)])]
        keys += [right] * (sizes[1] <= sizes[0])
    return tuple(zip(bags, keys, strict=False))


def calling_order(state: State) -> tuple[str, ...]:
    """The box's rules: the keys that fit and a few that don't, for all bags. The way back is last."""
    keys = shuffled(board.KEYS, state.seed, "calls", state.round)
    wrong = [key for key in keys if not rules.fits(state, key)][:BOX_WRONG_KEYS]
    called = shuffled([*wrong, *(key for key in keys if rules.fits(state, key))], state.seed, state.round)
    return tuple(sorted(called, key=lambda key: board.opened_by(state.doctor, key) == (state.came_from,)))
