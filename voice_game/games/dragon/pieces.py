"""What lies on the printed sheets, and the words that put it there. `screen/sheets.js` draws them."""

from collections.abc import Sequence
from dataclasses import dataclass

from voice_game.api import Line, line
from voice_game.games.dragon import events as e
from voice_game.games.dragon.board import KEEPERS, SHAPES, SWEET_PLACE, TRAIL, Cell
from voice_game.games.dragon.rules import MOST_SAVED
from voice_game.games.dragon.state import Placement, State

ROWS = ("red_row", "yellow_row", "green_row", "blue_row", "orange_row", "purple_row")
COLUMNS = ("circle", "square", "triangle", "heart", "flower", "fish", "diamond")
SIDES = {"N": "sun", "E": "castle", "S": "boat", "W": "rainbow"}  # pictured round the forest
# Where a printed tile's arrow points: along a straight, out of a bend's first end, and down a fork's stem.
ARROWS = {"NS": "S", "EW": "E", "NE": "N", "ES": "E", "SW": "S", "NW": "W"}
ARROWS |= {"NES": "E", "ESW": "S", "NSW": "W", "NEW": "N"}


@dataclass(frozen=True)
class Piece:
    put: Line
    take: Line | None = None  # for "oops"; none if it is only ever moved
    lesson: Line | None = None


def space(cell: Cell) -> dict[str, str | int]:
    return {"colour": ROWS[cell[0]], "shape": COLUMNS[cell[1]]}


def space_name(cell: Cell) -> str:
    return f"{ROWS[cell[0]].removesuffix('_row')}_{COLUMNS[cell[1]]}"


def around_the_hands(happened: Sequence[e.Event]) -> tuple[Sequence[e.Event], Sequence[e.Event]]:
    """What is told before the pieces are moved, and what is better heard just before the next question."""
    moving = (e.Laid, e.Dug, e.Stepped, e.Lured, e.WonKey)
    last = max((at for at, event in enumerate(happened) if isinstance(event, moving)), default=len(happened))
    return happened[: last + 1], happened[last + 1 :]


def layout(state: State) -> list[Piece]:
    """In the order in which to call them."""
    laid = [_tile(state, turn.laid) for turn in state.turns if turn.laid]
    return [*set_up(state), *laid, *_molehills(state), *_keys(state), *_sweet(state), _dragon(state)]


def set_up(state: State) -> list[Piece]:
    homes = [line("dragon.put_keeper", keeper=KEEPERS[one], **space(state.places[one])) for one in KEEPERS]
    return [*map(Piece, homes), Piece(line("dragon.put_cave", stop=TRAIL[state.trail]))]


def settled(state: State) -> list[Piece]:
    """What a board that was left out surely has. The game may have stopped before calling the last move."""
    laid = [_tile(state, turn.laid) for turn in state.turns if turn.laid]
    since_bridge = len(state.turns) - state.bridge_turn
    just_crossed = state.bridges[-1:] == ("crossed",) and 0 < since_bridge <= MOST_SAVED
    return [*set_up(state), *laid[: -since_bridge if just_crossed else -1], *_keys(state)[:-1]]


def _tile(state: State, tile: Placement) -> Piece:
    shape, where = SHAPES[tile.edges], space(tile.cell)
    values = {"tile": shape, "side": SIDES[ARROWS[tile.edges]], **where}
    put, take = line("dragon.put_tile", **values), line("dragon.take_tile", **where)
    if place := state.place_at(tile.cell):
        put = line("dragon.swap_tile", keeper=KEEPERS[place], **values)
        take = line("dragon.swap_back", keeper=KEEPERS[place], **where)
    return Piece(put, take, line(f"dragon.teach_{shape}"))


def _molehills(state: State) -> list[Piece]:
    return [
        Piece(
            line("dragon.put_molehill", side=SIDES[tunnel.edge], **space(tunnel.cell)),
            line("dragon.take_molehill", **space(tunnel.cell)),
        )
        for tunnel in state.tunnels
    ]


def _keys(state: State) -> list[Piece]:
    return [Piece(line("dragon.put_key", count=n + 1), line("dragon.take_key")) for n in range(state.keys)]


def _sweet(state: State) -> list[Piece]:
    kept = line("dragon.put_sweet")
    found = [Piece(kept, line("dragon.take_sweet"))] if SWEET_PLACE in state.reached else []
    return found + ([Piece(line("dragon.give_sweet"), kept)] if state.sweet_used else [])


def _dragon(state: State) -> Piece:
    if state.stop == "cave":
        return Piece(line("dragon.put_dragon_home"))
    return Piece(line("dragon.put_dragon", stop=state.stop) if state.left else line("dragon.put_dragon_end"))
