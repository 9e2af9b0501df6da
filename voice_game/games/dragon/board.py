"""The forest's grid, and its tiles. A tile's edges are the sides that its path opens to."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Literal

Cell = tuple[int, int]  # row, column
Shape = Literal["straight", "bend", "fork"]
Level = Literal["easy", "normal", "hard"]

FORESTS: dict[Level, Cell] = {"easy": (5, 5), "normal": (6, 6), "hard": (6, 8)}
START: Cell = (0, 0)
KEY_PLACES = ("pond", "beehive", "windmill", "campfire")
SWEET_PLACE = "cottage"
BOOTS_PLACE = "treehouse"  # only in the big forest
CHEST = "chest"

TURNS: dict[Shape, tuple[str, ...]] = {
    "straight": ("NS", "EW"),
    "bend": ("NE", "ES", "SW", "NW"),
    "fork": ("NES", "ESW", "NSW", "NEW"),
}
OPPOSITE = {"N": "S", "E": "W", "S": "N", "W": "E"}
_STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
_ROW_BITS = 10  # wider than any forest, so that a step never wraps round to the next row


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
