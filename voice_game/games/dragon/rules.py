"""The rules of the dragon race. Each move takes a state and returns the next one, with what happened.

`State` and what it holds are a stored format: a change needs a migration.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from voice_game.api import stream
from voice_game.games.dragon import board
from voice_game.games.dragon.board import (
    BOOTS_PLACE,
    CHEST,
    KEY_PLACES,
    START,
    SWEET_PLACE,
    Cell,
    Level,
    Shape,
)

Face = Shape | Literal["dragon"]

PATHS: dict[Face, int] = {"straight": 6, "bend": 9, "fork": 12}
KEYS_TO_WIN = 3
DRAGON_STEPS = 7  # the seventh reaches the chest
HIDING_PLACES = ("leaf", "stone", "log")
EXTRAS = ("squirrel", "frog", "stepping_stones", "big_forest", "party")
BOOTS_STEPS = 3
BABY_HELPS_AT = 3  # of the dragon's steps


@dataclass(frozen=True)
class Placement:
    cell: Cell
    edges: str


@dataclass(frozen=True)
class Turn:
    player: str
    face: Face
    laid: Placement | None = None
    dodged: bool = False  # they remembered a snore, and kept clear of it


@dataclass(frozen=True)
class Crossing:
    """A short cut that the team tried."""

    way: Literal["bridge", "stepping_stones"]
    outcome: Literal["crossed", "slipped", "caught"]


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
    pile: tuple[Face, ...]  # the first three lie under the hiding places
    player: str | None = None  # whose turn it is, once the roar contest is over
    hand: Shape | None = None  # turned over, and not yet laid
    turns: tuple[Turn, ...] = ()
    tunnels: tuple[Tunnel, ...] = ()
    sweet_used: bool = False
    away: tuple[str, ...] = ()
    # Since version 2. The defaults are how a game of version 1 stands.
    goal: str | None = None
    golden: str | None = None  # the far key that the team chose, which sends the dragon back
    dazzled: int = 0  # the steps that golden keys have sent him back
    guard: str | None = None  # the key or the chest that is reached, and not yet won
    snoring: tuple[str, ...] = ()  # the hiding places that the children have heard snore
    twinkling: str | None = None  # for this pick: a path there is worth two, but it may be the dragon
    stirred: bool = False  # this pick has had its gust and its snore
    taken_back: str | None = None  # the pick that "oops" undid
    dodged: bool = False  # of the pick that gave the tile in hand
    by_hand: bool = False  # this turn's tile is laid on the screen
    solo_picks: int = 0  # since the team last did something together
    free_tiles: int = 0  # won, and not yet laid
    crossings: tuple[Crossing, ...] = ()
    extras: tuple[str, ...] = ()
    helped: tuple[str, ...] = ()  # the extras whose one good turn is used up


class IllegalMove(ValueError):
    pass


def size(level: Level, extras: Iterable[str]) -> Cell:
    rows, columns = board.FORESTS[level]
    return (rows + 1, columns + 1) if "big_forest" in extras else (rows, columns)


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
    laid = {turn.laid.cell for turn in state.turns if turn.laid}
    return [place for place, cell in state.places.items() if cell in laid]


def keys(state: State) -> int:
    """Those that are won: a guard still has theirs."""
    return _keys_among(reached(state)) - (state.guard in KEY_PLACES)


def holds_sweet(state: State) -> bool:
    return not state.sweet_used and SWEET_PLACE in reached(state)


def dragon(state: State) -> int:
    slips = sum(crossing.outcome == "slipped" for crossing in state.crossings)
    return [turn.face for turn in state.turns].count("dragon") + slips - state.sweet_used - state.dazzled


def steps_left(state: State) -> int:
    """For the dragon."""
    return DRAGON_STEPS - dragon(state)


def won(state: State) -> bool | None:
    """None while the race goes on."""
    if CHEST in reached(state):
        return None if state.guard else True
    return False if dragon(state) >= DRAGON_STEPS else None


def can_help(state: State, extra: str) -> bool:
    return extra in state.extras and extra not in state.helped


def needed(state: State) -> list[str]:
    """The places that would bring a win nearer."""
    found = reached(state)
    if _keys_among(found) == KEYS_TO_WIN:
        return [CHEST]
    return [place for place in KEY_PLACES if place not in found]


def treats(state: State) -> list[str]:
    """The places that would help, though a win doesn't need them."""
    found = reached(state)
    return [place for place in (SWEET_PLACE, BOOTS_PLACE) if place in state.places and place not in found]


def free_cells(state: State) -> frozenset[Cell]:
    closed = () if needed(state) == [CHEST] else (state.places[CHEST],)
    return board.cells(size(state.level, state.extras)).difference(path(state), closed)


def open_ends(state: State, free: frozenset[Cell]) -> list[tuple[Cell, str]]:
    """Each free cell that the path leads into, with the side that it comes in by."""
    ends = ((board.beside(cell, edge), edge) for cell, edges in path(state).items() for edge in edges)
    return [(cell, board.OPPOSITE[edge]) for cell, edge in ends if cell in free]


def steps(state: State) -> dict[str, int]:
    """The fewest tiles to each place that the path can get to."""
    free = free_cells(state)
    ends = {START} if START in free else {cell for cell, _ in open_ends(state, free)}
    return board.steps_to(state.places, board.bitboard(ends), board.bitboard(free))


def legal_placements(state: State) -> list[Placement]:
    if state.hand is None:
        return []
    turns = board.TURNS[state.hand]
    if not path(state):
        return [Placement(START, edges) for edges in turns if "E" in edges or "S" in edges]
    ends = open_ends(state, free_cells(state))
    joined = (Placement(cell, edges) for cell, side in ends for edges in turns if side in edges)
    return list(dict.fromkeys(joined))


def set_goal(state: State, place: str, *, golden: bool = False) -> State:
    if place not in (*needed(state), *treats(state)) or place not in steps(state):
        raise IllegalMove(f"the team can't head for the {place}")
    return replace(state, goal=place, golden=place if golden else None)


def pick(state: State, hiding_place: str) -> State:
    """A path goes to the child's hand, and a dragon ends their turn. The pile fills the gap."""
    if state.player is None or state.hand or state.guard or won(state) is not None:
        raise IllegalMove("no tile can be picked now")
    pile, index = list(state.pile), HIDING_PLACES.index(hiding_place)
    if state.taken_back and not {state.taken_back, hiding_place} & set(state.snoring):
        # "Oops" mends a misheard word. It must not be a way to peek.
        other = HIDING_PLACES.index(state.taken_back)
        pile[index], pile[other] = pile[other], pile[index]
    face = pile[index]
    pile[index : index + 1] = [pile.pop(len(HIDING_PLACES))] if len(pile) > len(HIDING_PLACES) else []
    snoring = tuple(one for one in state.snoring if one != hiding_place)
    after = replace(
        state,
        pile=tuple(pile),
        snoring=snoring,
        twinkling=None,
        stirred=False,
        free_tiles=state.free_tiles + (hiding_place == state.twinkling and face != "dragon"),
        taken_back=None,
        solo_picks=state.solo_picks + 1,
    )
    return _end_turn(after, Turn(state.player, face)) if face == "dragon" else replace(after, hand=face)


def lay(state: State, placement: Placement) -> State:
    """Lay the tile in hand, which ends the turn."""
    if state.player is None or state.hand is None or placement not in legal_placements(state):
        raise IllegalMove(f"the tile can't be laid at {placement}")
    place = place_at(state, placement.cell)
    guard = place if place in needed(state) else None
    state = _end_turn(replace(state, guard=guard), Turn(state.player, state.hand, placement, state.dodged))
    if place == BOOTS_PLACE:
        state = replace(state, free_tiles=state.free_tiles + BOOTS_STEPS)
    if place and (state.goal == place or state.goal not in (*needed(state), *treats(state))):
        state = replace(state, goal=None)
    if place != CHEST and (tunnel := mole(state)):
        state = replace(state, tunnels=(*state.tunnels, tunnel))
    return state


def spare_paths(state: State) -> list[int]:
    """Where in the pile there are paths to give away."""
    return [at for at, face in enumerate(state.pile) if at >= len(HIDING_PLACES) and face != "dragon"]


def take_free_tile(state: State) -> State:
    """Into the hand of the child whose turn it is."""
    if state.hand or not state.free_tiles or not spare_paths(state):
        raise IllegalMove("there is no free tile to take")
    pile = list(state.pile)
    face = pile.pop(spare_paths(state)[-1])  # from the top, it would only bring the next dragon sooner
    assert face != "dragon"
    return replace(state, pile=tuple(pile), hand=face, free_tiles=state.free_tiles - 1)


def lay_free_tile(state: State, placement: Placement) -> State:
    """The child still has their turn."""
    return replace(lay(state, placement), player=state.player, by_hand=state.by_hand)


def place_at(state: State, cell: Cell) -> str | None:
    return next((place for place, at in state.places.items() if at == cell), None)


def pass_guard(state: State) -> State:
    """A golden key sends the dragon one step back. If he has yet to take one, it brings a free tile."""
    golden = state.golden is not None and state.guard == state.golden
    if golden and dragon(state):
        state = replace(state, dazzled=state.dazzled + 1)
    elif golden:
        state = replace(state, free_tiles=state.free_tiles + 1)
    return replace(state, guard=None, solo_picks=0)


def baby_is_due(state: State) -> bool:
    behind = can_help(state, "party") and dragon(state) >= BABY_HELPS_AT
    return behind and bool(state.goal and spare_paths(state) and steps(state)[state.goal] > 1)


def can_use_sweet(state: State) -> bool:
    return holds_sweet(state) and dragon(state) > 0 and won(state) is None


def last_moment(state: State) -> bool:
    """For the sweet: the dragon's next step would win."""
    return steps_left(state) == 1 and holds_sweet(state)


def use_sweet(state: State) -> State:
    """Lure the dragon tile nearest to the chest away for good."""
    if not can_use_sweet(state):
        raise IllegalMove("the sweet can't be used now")
    return replace(state, sweet_used=True)


def set_away(state: State, player: str, away: bool) -> State:
    gone = {*state.away, player} if away else set(state.away) - {player}
    state = replace(state, away=tuple(sorted(gone)))
    return replace(state, player=_next_player(state, player)) if state.player in gone else state


def _keys_among(places: Iterable[str]) -> int:
    return min(sum(place in KEY_PLACES for place in places), KEYS_TO_WIN)


def _next_player(state: State, after: str) -> str:
    seat = state.players.index(after) + 1
    return next(name for name in state.players[seat:] + state.players[:seat] if name not in state.away)


def _end_turn(state: State, turn: Turn) -> State:
    turns, player = (*state.turns, turn), _next_player(state, turn.player)
    return replace(state, turns=turns, player=player, hand=None, dodged=False, by_hand=False)


def mole(state: State) -> Tunnel | None:
    """When no open end leads to the goal, or with no goal to a place that is needed, the nearest opening."""
    wanted = {place: state.places[place] for place in ([state.goal] if state.goal else needed(state))}
    if wanted.keys() & steps(state).keys():
        return None
    free = free_cells(state)
    digs = [
        (length, cell, edge)
        for cell in path(state)
        for edge, other in board.around(cell)
        if other in free
        for length in board.steps_to(wanted, board.bitboard([other]), board.bitboard(free)).values()
    ]
    _, cell, edge = min(digs)
    return Tunnel(cell, edge)
