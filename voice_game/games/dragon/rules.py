"""The rules of the dragon race. Each move takes a state and returns the next one, with what happened.

`State` and what it holds are a stored format: a change needs a migration.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from voice_game.api import shuffled, stream
from voice_game.games.dragon import board
from voice_game.games.dragon.board import CHEST, KEY_PLACES, START, SWEET_PLACE, Cell, Level, Shape

Face = Shape | Literal["dragon"]

TILES: dict[Face, int] = {"straight": 6, "bend": 9, "fork": 12, "dragon": 10}
KEYS_TO_WIN = 3
DRAGON_STEPS = 7  # the seventh reaches the chest


@dataclass(frozen=True)
class Placement:
    cell: Cell
    edges: str


@dataclass(frozen=True)
class Turn:
    player: str
    face: Face
    laid: Placement | None = None


@dataclass(frozen=True)
class Tunnel:
    """An opening that the mole dug in the side of a laid tile."""

    cell: Cell
    edge: str


@dataclass(frozen=True)
class State:
    seed: int
    level: Level
    gentle: bool
    players: tuple[str, ...]
    places: dict[str, Cell]
    pile: tuple[Face, ...]
    player: str | None = None  # whose turn it is, once the roar contest is over
    hand: Shape | None = None  # turned over, and not yet laid
    turns: tuple[Turn, ...] = ()
    tunnels: tuple[Tunnel, ...] = ()
    sweet_used: bool = False
    away: tuple[str, ...] = ()


@dataclass(frozen=True)
class DragonAdvanced:
    steps: int


@dataclass(frozen=True)
class Reached:
    place: str


Happening = DragonAdvanced | Reached | Tunnel


class IllegalMove(ValueError):
    pass


def set_up(players: Sequence[str], level: Level, gentle: bool, seed: int) -> State:
    rows, columns = board.FORESTS[level]
    dice = stream(seed, "dice")
    places = {CHEST: (rows - 1, columns - 1)}
    for place in (*KEY_PLACES, SWEET_PLACE):
        while place not in places:
            cell = (dice.randrange(rows), dice.randrange(columns))
            if cell != START and cell not in places.values():
                places[place] = cell
    return State(
        seed, level, gentle, tuple(players), places, shuffled(Counter(TILES).elements(), seed, "pile")
    )


def draw_starter(state: State, roarers: Sequence[str]) -> State:
    """By lot and not by loudness, or the oldest would always start."""
    here = [name for name in state.players if name not in state.away]
    return replace(
        state, player=stream(state.seed, "starter").choice([n for n in here if n in roarers] or here)
    )


def path(state: State) -> dict[Cell, str]:
    """The openings of each laid tile, the mole's included."""
    openings = {turn.laid.cell: turn.laid.edges for turn in state.turns if turn.laid}
    for tunnel in state.tunnels:
        openings[tunnel.cell] += tunnel.edge
    return openings


def reached(state: State) -> list[str]:
    laid = path(state)
    return [place for place, cell in state.places.items() if cell in laid]


def keys(state: State) -> int:
    return min(sum(place in KEY_PLACES for place in reached(state)), KEYS_TO_WIN)


def holds_sweet(state: State) -> bool:
    return SWEET_PLACE in reached(state) and not state.sweet_used


def dragon(state: State) -> int:
    return sum(turn.face == "dragon" for turn in state.turns) - state.sweet_used


def won(state: State) -> bool | None:
    """None while the race goes on."""
    if CHEST in reached(state):
        return True
    return False if dragon(state) >= DRAGON_STEPS else None


def needed(state: State) -> list[str]:
    """The places that would bring a win nearer."""
    found = reached(state)
    return [CHEST] if keys(state) == KEYS_TO_WIN else [place for place in KEY_PLACES if place not in found]


def free_cells(state: State) -> frozenset[Cell]:
    closed = () if keys(state) == KEYS_TO_WIN else (state.places[CHEST],)
    return board.cells(state.level).difference(path(state), closed)


def open_ends(state: State) -> list[tuple[Cell, str]]:
    """Each free cell that the path leads into, with the side that it comes in by."""
    free = free_cells(state)
    ends = ((board.beside(cell, edge), edge) for cell, edges in path(state).items() for edge in edges)
    return [(cell, board.OPPOSITE[edge]) for cell, edge in ends if cell in free]


def legal_placements(state: State) -> list[Placement]:
    if state.hand is None:
        return []
    turns = board.TURNS[state.hand]
    if not path(state):
        return [Placement(START, edges) for edges in turns if "E" in edges or "S" in edges]
    joined = (Placement(cell, edges) for cell, side in open_ends(state) for edges in turns if side in edges)
    return list(dict.fromkeys(joined))


def turn_over(state: State) -> tuple[State, list[Happening]]:
    if state.player is None or state.hand or won(state) is not None:
        raise IllegalMove("no tile can be turned over now")
    face, rest = state.pile[0], replace(state, pile=state.pile[1:])
    if face != "dragon":
        return replace(rest, hand=face), []
    state = _end_turn(rest, Turn(state.player, face))
    return state, [DragonAdvanced(dragon(state))]


def lay(state: State, placement: Placement) -> tuple[State, list[Happening]]:
    if state.player is None or state.hand is None or placement not in legal_placements(state):
        raise IllegalMove(f"the tile can't be laid at {placement}")
    state = _end_turn(state, Turn(state.player, state.hand, placement))
    happenings: list[Happening] = [
        Reached(place) for place, cell in state.places.items() if cell == placement.cell
    ]
    if won(state) is None and (tunnel := _mole(state)):
        state = replace(state, tunnels=(*state.tunnels, tunnel))
        happenings.append(tunnel)
    return state, happenings


def use_sweet(state: State) -> State:
    """Lure the dragon tile nearest to the chest away for good."""
    if not holds_sweet(state) or dragon(state) == 0 or won(state) is not None:
        raise IllegalMove("the sweet can't be used now")
    return replace(state, sweet_used=True)


def set_away(state: State, player: str, away: bool) -> State:
    gone = {*state.away, player} if away else set(state.away) - {player}
    state = replace(state, away=tuple(sorted(gone)))
    return replace(state, player=_next_player(state, player)) if state.player in gone else state


def check(state: State) -> None:
    """Raise ValueError if a tile is lost or doubled, or the path is broken."""
    forest = board.cells(state.level)
    faces = [*state.pile, *(turn.face for turn in state.turns), *([state.hand] if state.hand else [])]
    laid = [turn.laid.cell for turn in state.turns if turn.laid]
    here = set(state.players) - set(state.away)
    sound = (
        Counter(faces) == TILES
        and set(state.places) == {*KEY_PLACES, SWEET_PLACE, CHEST}
        and len(set(state.places.values()) & forest - {START}) == len(state.places)
        and all(turn.player in state.players and _lies_as_printed(turn) for turn in state.turns)
        and len(set(laid) & forest) == len(laid)
        and all(tunnel.cell in laid and tunnel.edge in board.OPPOSITE for tunnel in state.tunnels)
        and _joined(path(state))
        and set(state.away) < set(state.players)
        and (state.player in here or (state.player is None and not state.turns and not state.hand))
        and 0 <= dragon(state) <= DRAGON_STEPS
        and (keys(state) == KEYS_TO_WIN if won(state) else not laid or _mole(state) is None)
    )
    if not sound:
        raise ValueError("its tiles don't make a path")


def _lies_as_printed(turn: Turn) -> bool:
    if turn.face == "dragon":
        return turn.laid is None
    return turn.laid is not None and turn.laid.edges in board.TURNS[turn.face]


def _joined(openings: dict[Cell, str]) -> bool:
    walked = [START] if START in openings else []
    for cell in walked:
        for edge in openings[cell]:
            other = board.beside(cell, edge)
            if other not in walked and board.OPPOSITE[edge] in openings.get(other, ""):
                walked.append(other)
    return len(walked) == len(openings)


def _next_player(state: State, after: str) -> str:
    seat = state.players.index(after) + 1
    return next(name for name in state.players[seat:] + state.players[:seat] if name not in state.away)


def _end_turn(state: State, turn: Turn) -> State:
    return replace(state, turns=(*state.turns, turn), hand=None, player=_next_player(state, turn.player))


def _mole(state: State) -> Tunnel | None:
    """When no open end leads to a place that is needed, the opening nearest to one."""
    free = free_cells(state)
    ways = [board.steps_from(state.places[place], free) for place in needed(state)]
    if any(cell in steps for cell, _ in open_ends(state) for steps in ways):
        return None
    digs = [
        (steps[other], cell, edge)
        for cell in path(state)
        for edge, other in board.around(cell)
        for steps in ways
        if other in steps
    ]
    _, cell, edge = min(digs)
    return Tunnel(cell, edge)
