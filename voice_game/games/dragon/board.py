"""The forest's grid, and its tiles. A tile's edges are the sides that its path opens to."""

from collections.abc import Iterator
from typing import Literal

Cell = tuple[int, int]  # row, column
Shape = Literal["straight", "bend", "fork"]
Level = Literal["easy", "normal", "hard"]

FORESTS: dict[Level, Cell] = {"easy": (5, 5), "normal": (6, 6), "hard": (6, 8)}
START: Cell = (0, 0)
KEY_PLACES = ("pond", "beehive", "windmill", "campfire")
SWEET_PLACE = "cottage"
CHEST = "chest"

TURNS: dict[Shape, tuple[str, ...]] = {
    "straight": ("NS", "EW"),
    "bend": ("NE", "ES", "SW", "NW"),
    "fork": ("NES", "ESW", "NSW", "NEW"),
}
OPPOSITE = {"N": "S", "E": "W", "S": "N", "W": "E"}
_STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def beside(cell: Cell, edge: str) -> Cell:
    return cell[0] + _STEPS[edge][0], cell[1] + _STEPS[edge][1]


def around(cell: Cell) -> Iterator[tuple[str, Cell]]:
    return ((edge, beside(cell, edge)) for edge in _STEPS)


def cells(level: Level) -> frozenset[Cell]:
    rows, columns = FORESTS[level]
    return frozenset((row, column) for row in range(rows) for column in range(columns))


def steps_from(goal: Cell, free: frozenset[Cell]) -> dict[Cell, int]:
    """For each free cell, how many tiles a path from there must lay to cover the goal."""
    steps = {goal: 1} if goal in free else {}
    queue = list(steps)
    for row, column in queue:
        further = steps[row, column] + 1
        for cell in ((row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)):
            if cell in free and cell not in steps:
                steps[cell] = further
                queue.append(cell)
    return steps
