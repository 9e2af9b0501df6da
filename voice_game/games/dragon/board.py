"""The forest's grid, its tiles and who lives in it. A tile's edges are the sides that its path opens to."""

import random
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import combinations, permutations
from typing import Literal

Cell = tuple[int, int]  # row, column
Shape = Literal["straight", "bend", "fork"]

START: Cell = (0, 0)
KEY_PLACES = ("pond", "beehive", "windmill", "campfire")
SWEET_PLACE = "cottage"
CHEST = "chest"
KEYS_TO_WIN = 3
# What the children call each place: they visit someone.
KEEPERS = {
    "pond": "goose",
    "beehive": "bumblebee",
    "windmill": "parrot",
    "campfire": "bear",
    SWEET_PLACE: "badger",
    CHEST: "treasure",
}
HIDING_PLACES = ("leaf", "stone", "log")
# The dragon's way, by the steps that he has left. His cave covers the stop at which he starts.
TRAIL = ("chest", "gate", "hill", "puddle", "waterfall", "toadstools", "tall_tree", "mountain")

TURNS: dict[Shape, tuple[str, ...]] = {
    "straight": ("NS", "EW"),
    "bend": ("NE", "ES", "SW", "NW"),
    "fork": ("NES", "ESW", "NSW", "NEW"),
}
SHAPES = {edges: shape for shape, turns in TURNS.items() for edges in turns}
OPPOSITE = {"N": "S", "E": "W", "S": "N", "W": "E"}
_STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
TEMPTING_SHARE = 0.6  # of forests, in which the nearest keeper is at some time the wrong one to visit
LONGEST_SIDE = 9
_ROW_BITS = LONGEST_SIDE + 1  # so that a step never wraps round to the next row


def beside(cell: Cell, edge: str) -> Cell:
    return cell[0] + _STEPS[edge][0], cell[1] + _STEPS[edge][1]


def around(cell: Cell) -> Iterator[tuple[str, Cell]]:
    return ((edge, beside(cell, edge)) for edge in _STEPS)


@cache
def cells(size: Cell) -> frozenset[Cell]:
    return frozenset((row, column) for row in range(size[0]) for column in range(size[1]))


def bitboard(spaces: Iterable[Cell]) -> int:
    """One bit for each of these different cells."""
    return sum(1 << (row * _ROW_BITS + column) for row, column in spaces)


def steps_to(places: Mapping[str, Cell], ends: int, free: int) -> dict[str, int]:
    """For each place within reach, how many tiles a path from these ends must lay to cover it."""
    wanted = {1 << (row * _ROW_BITS + column): place for place, (row, column) in places.items()}
    steps: dict[str, int] = {}
    front, laid, unfound = ends & free, 1, sum(wanted)
    while front and unfound:
        if front & unfound:
            steps |= {place: laid for bit, place in wanted.items() if bit & front}
            unfound &= ~front
        free &= ~front
        front = (front << 1 | front >> 1 | front << _ROW_BITS | front >> _ROW_BITS) & free
        laid += 1
    return steps


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def shortest_walk(places: Mapping[str, Cell]) -> int:
    """The tiles from the start, past enough keys, to the chest."""
    orders = permutations([places[place] for place in KEY_PLACES], KEYS_TO_WIN)
    return 1 + min(sum(map(distance, (START, *keys), (*keys, places[CHEST]))) for keys in orders)


def _nearest_first(at: Cell, homes: frozenset[Cell], chest: Cell) -> int:
    """The shortest way on for a team that never visits a keeper while another is nearer."""
    if len(homes) == len(KEY_PLACES) - KEYS_TO_WIN:
        return distance(at, chest)
    steps = min(distance(at, home) for home in homes)
    nearest = (home for home in homes if distance(at, home) == steps)
    return steps + min(_nearest_first(home, homes - {home}, chest) for home in nearest)


def lay_out(size: Cell, walk: int, dice: random.Random) -> dict[str, Cell]:
    """Roll until the shortest walk has this length. Keepers live apart, so their challenges come apart."""
    chest = (size[0] - 1, size[1] - 1)
    spaces = sorted(cells(size) - {START, chest})
    tempting = dice.random() < TEMPTING_SHARE
    while True:
        places = dict(zip((*KEY_PLACES, SWEET_PLACE), dice.sample(spaces, 5), strict=True)) | {CHEST: chest}
        homes = frozenset(places[place] for place in KEY_PLACES)
        if (
            all(distance(*pair) > 1 for pair in combinations((*homes, chest), 2))
            and shortest_walk(places) == walk
            and (not tempting or 1 + _nearest_first(START, homes, chest) > walk)
        ):
            return places
