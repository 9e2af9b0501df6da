"""Works out where a tile goes to head for a place, and which places are worth offering."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations

from voice_game.api import shuffled
from voice_game.games.dragon import board, rules
from voice_game.games.dragon.board import CHEST, KEY_PLACES, SWEET_PLACE, Cell
from voice_game.games.dragon.rules import Placement, State

SWEET_IS_WORTH = 2  # path tiles; about what one dragon step more to spare buys
WALLED_IN = 20  # dearer than any open way, though the mole would dig one


@dataclass(frozen=True)
class Heading:
    place: str
    steps: int  # tiles to lay from where the path stands now
    steps_after: int  # no fewer, when the tile in hand can only lead round
    placement: Placement


@dataclass(frozen=True)
class _Outlook:
    """How things would stand after one placement."""

    placement: Placement
    steps: dict[str, int]  # left to each place
    to_win: int
    open_ends: int


def headings(state: State) -> list[Heading]:
    """The best place, then the best of those that would lay the tile differently, if there is one."""
    found = rules.reached(state)
    goals = rules.needed(state) + ([] if SWEET_PLACE in found else [SWEET_PLACE])
    outlooks = _outlooks(state, goals)
    ranked = []
    for place in goals:
        outlook = min(outlooks, key=lambda one: (one.steps[place], one.to_win, -one.open_ends))
        steps = outlook.steps[place]
        worth = SWEET_IS_WORTH if place == SWEET_PLACE else 0
        cost = steps + _onward(state, place, outlook.steps, found) - worth
        ranked.append(
            (
                cost,
                outlook.to_win,
                steps,
                place,
                Heading(place, _steps_to(state, place), steps, outlook.placement),
            )
        )
    best, *others = (heading for *_, heading in sorted(ranked))
    different = [
        other for other in others if other.placement != best.placement and other.steps_after < WALLED_IN
    ]
    if not different and best.place == SWEET_PLACE and others[0].placement == best.placement:
        return others[:1]  # nobody chose the sweet, so name the place that they need
    return [best, *different[:1]]


def in_offered_order(state: State, both: list[Heading]) -> tuple[Heading, ...]:
    """Either order, or a child would learn that the first is always best."""
    return shuffled(both, state.seed, "offer", len(state.turns))


def nearest(state: State) -> tuple[str, int]:
    """The closest place that is needed, and the tiles that it takes to get there."""
    return min(((place, _steps_to(state, place)) for place in rules.needed(state)), key=lambda way: way[1])


def _steps_to(state: State, place: str) -> int:
    ends = [cell for cell, _ in rules.open_ends(state)] or [board.START]
    return _fewest(board.steps_from(state.places[place], rules.free_cells(state)), ends)


def _fewest(steps: dict[Cell, int], ends: list[Cell]) -> int:
    return min((steps[end] for end in ends if end in steps), default=WALLED_IN)


def _outlooks(state: State, goals: list[str]) -> list[_Outlook]:
    free, found = rules.free_cells(state), rules.reached(state)
    ends = [cell for cell, _ in rules.open_ends(state)]

    @lru_cache
    def ways(laid: Cell) -> dict[str, dict[Cell, int]]:
        return {place: board.steps_from(state.places[place], free - {laid}) for place in goals}

    outlooks = []
    for placement in rules.legal_placements(state):
        cell = placement.cell
        new_ends = [
            end for end in {*ends, *(board.beside(cell, e) for e in placement.edges)} - {cell} if end in free
        ]
        steps = {p: 0 if state.places[p] == cell else _fewest(ways(cell)[p], new_ends) for p in goals}
        to_win = min(
            steps[place] + _onward(state, place, steps, found) for place in goals if place != SWEET_PLACE
        )
        outlooks.append(_Outlook(placement, steps, to_win, len(new_ends)))
    return outlooks


def _onward(state: State, first: str, steps: dict[str, int], found: list[str]) -> int:
    """The tiles from this place to a win. Each leg starts at the place before, or a nearer open end."""
    if first == CHEST:
        return 0
    left = [place for place in KEY_PLACES if place not in found and place != first]
    missing = max(rules.KEYS_TO_WIN - (len(KEY_PLACES) - len(left)), 0)
    cells, tours = state.places, []
    for order in permutations(left, missing):
        tour, (row, column) = 0, cells[first]
        for place in (*order, CHEST):
            leg = abs(cells[place][0] - row) + abs(cells[place][1] - column)
            tour += min(leg, steps.get(place, leg))
            row, column = cells[place]
        tours.append(tour)
    return min(tours)
