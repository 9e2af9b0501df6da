"""Works out how far everything is, which ways to offer the team, and where a tile should lie."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import comb
from typing import Literal

from voice_game.api import shuffled
from voice_game.games.dragon import board
from voice_game.games.dragon.board import CHEST, KEY_PLACES, KEYS_TO_WIN, START, SWEET_PLACE, Cell, Shape
from voice_game.games.dragon.state import Placement, State, Tunnel

WALLED_IN = 20  # dearer than any open way, though the mole would dig one


@dataclass(frozen=True)
class Ways:
    """Two places to choose between."""

    steps: dict[str, int]  # to each, in the order in which they are named
    best: str  # for the chance of winning
    # The place from which the way on is shorter, and what it is nearer to than the other is.
    hint: tuple[str, Literal["key", "sweet", "chest"]] | None = None
    detour: int = 0  # the tiles that the first of them adds to the way to the second


def steps(state: State) -> dict[str, int]:
    """The fewest tiles to each place that the path can get to."""
    free = _free_cells(state)
    return board.steps_to(state.places, board.bitboard(_ends(state, free)), board.bitboard(free))


def steps_to_go(state: State) -> int:
    """To where the team is heading."""
    return steps(state).get(state.heading or "", WALLED_IN)


def keepers_to_visit(state: State) -> Ways:
    """The keeper who is best for the whole race, and the nearest of the others."""
    away = steps(state)
    near_first = sorted((place for place in state.needed if place in away), key=away.__getitem__)
    onward = {place: _onward(state, place, away, state.needed) for place in near_first}
    best = min(near_first, key=lambda place: away[place] + onward[place])
    pair = sorted([best, *[place for place in near_first if place != best][:1]], key=near_first.index)
    return Ways({place: away[place] for place in pair}, best, _hint(state, pair, onward))


def _hint(
    state: State, pair: Sequence[str], onward: Mapping[str, int]
) -> tuple[str, Literal["key", "sweet", "chest"]] | None:
    handy, other = sorted(pair, key=onward.__getitem__)[0], max(pair, key=onward.__getitem__)

    def gap(place: str, others: Iterable[str]) -> int:
        return min(board.distance(state.places[place], state.places[one]) for one in others if one != place)

    if handy != other and state.keys == KEYS_TO_WIN - 1:
        return handy, "chest"
    if handy != other and gap(handy, state.needed) < gap(other, state.needed):
        return handy, "key"
    beside_sweet = [place for place in pair if gap(place, [SWEET_PLACE]) == 1]
    return (beside_sweet[0], "sweet") if len(beside_sweet) == 1 and SWEET_PLACE not in state.reached else None


def sweet_or_goal(state: State) -> Ways:
    """The sweet is worth its detour if one more step for the dragon outweighs the tiles that it takes."""
    assert state.goal
    away = steps(state)
    walk = away[state.goal] + _onward(state, state.goal, away, state.needed)
    back = min(board.distance(state.places[SWEET_PLACE], state.places[state.goal]), away[state.goal])
    extra = away[SWEET_PLACE] + back - away[state.goal]
    odds = state.pile.count("path") / len(state.pile)
    worth_it = _chance(walk + extra, state.left + 1, odds) > _chance(walk, state.left, odds)
    offered = {place: away[place] for place in (SWEET_PLACE, state.goal)}
    return Ways(offered, SWEET_PLACE if worth_it else state.goal, detour=extra)


def _chance(paths: int, footprints: int, odds: float) -> float:
    """Of finding so many paths before so many footprints."""
    return sum(comb(paths - 1 + n, n) * odds**paths * (1 - odds) ** n for n in range(footprints))


def placements(state: State, shapes: Iterable[Shape]) -> list[Placement]:
    """Every way in which such a tile joins the path."""
    turns = [edges for shape in shapes for edges in board.TURNS[shape]]
    if not state.path:
        return [Placement(START, edges) for edges in turns if "E" in edges or "S" in edges]
    ends = _open_ends(state, _free_cells(state))
    return list(dict.fromkeys(Placement(cell, one) for cell, side in ends for one in turns if side in one))


def best_placements(state: State, shapes: Iterable[Shape]) -> list[Placement]:
    """One for each cell that is a step nearer, and that walls in no more than need be. The best is first."""
    heading, needed = state.heading, state.needed
    assert heading
    cells = _free_cells(state)
    free, ends = board.bitboard(cells), board.bitboard(_ends(state, cells))
    places = {place: cell for place, cell in state.places.items() if place != CHEST}
    chest, chest_bit = {CHEST: state.places[CHEST]}, board.bitboard([state.places[CHEST]])
    rest = [place for place in needed if place != heading]

    def costs(one: Placement) -> tuple[int, int, int, int]:
        left = free & ~board.bitboard([one.cell])
        opened = board.bitboard(cells.intersection(board.beside(one.cell, edge) for edge in one.edges))
        to_chest = chest_bit if any(board.beside(one.cell, e) == chest[CHEST] for e in one.edges) else 0
        new_ends = (ends | opened) & left
        away = board.steps_to(places, new_ends, left)
        away |= board.steps_to(chest, new_ends | to_chest, left | chest_bit)
        away |= {place: 0 for place, cell in state.places.items() if cell == one.cell}
        after = [CHEST] if heading in KEY_PLACES and state.keys == KEYS_TO_WIN - 1 else rest
        # On arriving, the tile must lead on. Before that, it need only leave the others within reach.
        onward = 0 if away.get(heading) else sum(away.get(place, WALLED_IN) for place in after)
        # An end that leads nowhere looks like a mistake, and a child would turn the printed tile.
        stubs = sum(board.beside(one.cell, edge) not in cells for edge in one.edges)
        return away.get(heading, WALLED_IN), sum(place not in away for place in after), onward, stubs

    # Shuffled, so that ties bring all three shapes.
    ways = shuffled(placements(state, shapes), state.seed, "tile", len(state.turns))
    ranked = sorted(((costs(one), one) for one in ways), key=lambda pair: pair[0])
    by_cell: dict[Cell, Placement] = {}
    for cost, one in ranked:
        if cost[:2] == ranked[0][0][:2]:
            by_cell.setdefault(one.cell, one)
    return list(by_cell.values())


def tunnel(state: State) -> Tunnel | None:
    """The mole's nearest opening, if no open end leads where the team is heading, or to two keepers."""
    within_reach = steps(state)
    wanted = [place for place in (state.heading, state.goal) if place] or state.needed
    cut_off = {place: state.places[place] for place in wanted if place not in within_reach}
    if not cut_off or len(wanted) - len(cut_off) >= 2:
        return None
    free = _free_cells(state)
    digs = [
        (length, cell, edge)
        for cell in state.path
        for edge, other in board.around(cell)
        if other in free
        for length in board.steps_to(cut_off, board.bitboard([other]), board.bitboard(free)).values()
    ]
    _, cell, edge = min(digs)
    return Tunnel(cell, edge)


def _free_cells(state: State) -> frozenset[Cell]:
    """The chest's cell is closed until the keys are found."""
    closed = () if state.needed == [CHEST] else (state.places[CHEST],)
    return board.cells(state.size).difference(state.path, closed)


def _open_ends(state: State, free: frozenset[Cell]) -> list[tuple[Cell, str]]:
    """Each free cell that the path leads into, with the side that it comes in by."""
    ends = ((board.beside(cell, edge), edge) for cell, edges in state.path.items() for edge in edges)
    return [(cell, board.OPPOSITE[edge]) for cell, edge in ends if cell in free]


def _ends(state: State, free: frozenset[Cell]) -> set[Cell]:
    return {START} if START in free else {cell for cell, _ in _open_ends(state, free)}


def _onward(state: State, first: str, away: Mapping[str, int], needed: Sequence[str]) -> int:
    """The tiles from this place to a win. Each leg starts at the place before, or at a nearer open end."""
    if first == CHEST:
        return 0
    others = [place for place in needed if place != first]
    tours = []
    for order in permutations(others, len(others) - (len(KEY_PLACES) - KEYS_TO_WIN)):
        tour, at = 0, state.places[first]
        for place in (*order, CHEST):
            leg = board.distance(at, state.places[place])
            tour += min(leg, away.get(place, leg))
            at = state.places[place]
        tours.append(tour)
    return min(tours)
