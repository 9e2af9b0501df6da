"""Works out which goals to offer, and how a tile is laid to head for the one that was chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from voice_game.api import stream
from voice_game.games.dragon import board, rules
from voice_game.games.dragon.board import BOOTS_PLACE, CHEST, KEY_PLACES, SWEET_PLACE
from voice_game.games.dragon.rules import Placement, State

WORTH = {SWEET_PLACE: 3, BOOTS_PLACE: rules.BOOTS_STEPS}  # in path tiles
GOLD_WORTH = 3
WALLED_IN = 20  # dearer than any open way, though the mole would dig one
TREAT_SHARE = 0.5  # of the offers that could hold a treat or a golden key
FARTHER = 2  # steps, from which one place is called far and the other near


@dataclass(frozen=True)
class Offer:
    steps: dict[str, int]  # to each goal; with only one, there is nothing to weigh
    best: str  # for the chance of winning
    golden: str | None = None


def offer(state: State, treats: Sequence[str], *, gold: bool) -> Offer:
    """The handiest place that is needed, against one of these treats or a farther key that is golden."""
    steps, needed = rules.steps(state), rules.needed(state)
    dice = stream(state.seed, "goals", len(state.turns))

    def cost(place: str) -> int:
        return steps[place] + _onward(state, place, steps, needed) - WORTH.get(place, 0)

    keys = sorted((place for place in needed if place in steps), key=lambda one: (steps[one], cost(one)))
    far = [place for place in keys if gold and steps[place] >= steps[keys[0]] + FARTHER]
    treats = [place for place in treats if place in steps]
    if treats and (not far or dice.random() < TREAT_SHARE):
        golden, offered = None, [min(keys, key=cost), dice.choice(treats)]
    elif far:
        golden = dice.choice(far)
        offered = [keys[0], golden]
    else:
        golden, offered = None, [min(keys, key=cost)]
    best = min(offered, key=lambda place: cost(place) - GOLD_WORTH * (place == golden))
    dice.shuffle(offered)  # or a child would learn that the first is always best
    return Offer({place: steps[place] for place in offered}, best, golden)


def heading(state: State) -> tuple[str, int]:
    """The goal, or without one the closest place that is needed, and the tiles that it takes."""
    steps = rules.steps(state)
    places = [state.goal] if state.goal else rules.needed(state)
    return min(((place, steps.get(place, WALLED_IN)) for place in places), key=lambda way: way[1])


def placement(state: State) -> Placement:
    """Nearest to the goal, then best for the rest of the race, then with the most ways on."""
    goal, needed = state.goal or heading(state)[0], rules.needed(state)
    cells = rules.free_cells(state)
    free, ends = board.bitboard(cells), board.bitboard({cell for cell, _ in rules.open_ends(state, cells)})
    places = {place: state.places[place] for place in (goal, *needed) if place != CHEST}
    chest, chest_bit = {CHEST: state.places[CHEST]}, board.bitboard([state.places[CHEST]])
    outlooks = []
    for one in rules.legal_placements(state):
        left = free & ~board.bitboard([one.cell])
        opened = board.bitboard(cells.intersection(board.beside(one.cell, edge) for edge in one.edges))
        new_ends = (ends | opened) & left
        steps = board.steps_to(places, new_ends, left) | board.steps_to(chest, new_ends, left | chest_bit)
        steps |= {place: 0 for place, cell in state.places.items() if cell == one.cell}
        outlooks.append((steps.get(goal, WALLED_IN), one, steps, new_ends.bit_count()))
    fewest = min(length for length, *_ in outlooks)

    def to_win(steps: dict[str, int]) -> int:
        """After the goal. With the last key, that is only the way that the path opens to the chest."""
        rest = [place for place in needed if place != goal]
        if len(rest) > len(KEY_PLACES) - rules.KEYS_TO_WIN or rest == [CHEST]:
            return min(steps.get(place, WALLED_IN) + _onward(state, place, steps, rest) for place in rest)
        return steps.get(CHEST, WALLED_IN)

    nearest = (outlook for outlook in outlooks if outlook[0] == fewest)
    return min(nearest, key=lambda outlook: (to_win(outlook[2]), -outlook[3]))[1]


def _onward(state: State, first: str, steps: dict[str, int], needed: Sequence[str]) -> int:
    """The tiles from this place to a win. Each leg starts at the place before, or a nearer open end."""
    if first == CHEST:
        return 0
    left = [place for place in needed if place not in (first, CHEST)]
    missing = max(rules.KEYS_TO_WIN - (len(KEY_PLACES) - len(left)), 0)
    tours = []
    for order in permutations(left, missing):
        tour, at = 0, state.places[first]
        for place in (*order, CHEST):
            leg = board.distance(at, state.places[place])
            tour += min(leg, steps.get(place, leg))
            at = state.places[place]
        tours.append(tour)
    return min(tours)
