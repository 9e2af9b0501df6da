"""All that there is to know of a race, and what follows from it.

`State` and what it holds are a stored format: a change needs a migration.
"""

from dataclasses import dataclass
from typing import Literal

from voice_game.games.dragon import board
from voice_game.games.dragon.board import (
    CHEST,
    HIDING_PLACES,
    KEY_PLACES,
    KEYS_TO_WIN,
    START,
    SWEET_PLACE,
    TRAIL,
    Cell,
)

Luck = Literal["path", "footprint"]
BridgeOutcome = Literal["crossed", "slipped", "went_round"]
# What the race waits for.
Phase = Literal["roar", "keeper", "throw", "goal", "lay", "detour", "bridge", "crossing", "look", "over"]

PETS = ("squirrel", "frog")
EXTRAS = (*PETS, "rumbles", "bridges", "big_forest", "party")


@dataclass(frozen=True)
class Placement:
    cell: Cell
    edges: str


@dataclass(frozen=True)
class Turn:
    player: str
    laid: Placement | None = None  # none for a footprint


@dataclass(frozen=True)
class Tunnel:
    """An opening that the mole dug in the side of a laid tile."""

    cell: Cell
    edge: str


@dataclass(frozen=True)
class Rumble:
    """A hiding place that is known to hold a footprint."""

    place: str
    looks: int  # until it stops


@dataclass(frozen=True)
class State:
    seed: int
    size: Cell
    players: tuple[str, ...]
    places: dict[str, Cell]
    pile: tuple[Luck, ...]  # the next look finds the first, wherever it is made
    trail: int  # the dragon's steps from his cave to the treasure
    left: int  # of those
    gentle: bool = False
    pieces: bool = False
    extras: tuple[str, ...] = ()
    away: tuple[str, ...] = ()
    roars: tuple[tuple[str, bool], ...] = ()  # each child who was asked, and whether they roared
    player: str | None = None  # whose turn it is, once all have been asked to roar
    chooser: str | None = None  # who gives the team's next decision
    goal: str | None = None
    detour: bool = False  # the team fetches the sweet first
    detour_offered: bool = False
    offer: Literal["detour", "bridge", "crossing"] | None = None
    by_hand: bool = False  # this turn's tile is laid on the screen
    held: Placement | None = None  # a tile that is found and not yet laid, as it hovers over the forest
    turns: tuple[Turn, ...] = ()
    tunnels: tuple[Tunnel, ...] = ()
    keeper: str | None = None  # the place that is reached, and whose key is not yet won
    tried: bool = False  # that keeper's challenge has failed once
    sweet_used: bool = False
    rumble: Rumble | None = None
    bridges: tuple[BridgeOutcome, ...] = ()
    bridge_turn: int = 0  # how many turns there had been at the last bridge
    free_tiles: int = 0  # won, and not yet laid

    @property
    def here(self) -> list[str]:
        return [name for name in self.players if name not in self.away]

    @property
    def path(self) -> dict[Cell, str]:
        """The openings of each laid tile, the mole's included."""
        openings = {turn.laid.cell: turn.laid.edges for turn in self.turns if turn.laid}
        for tunnel in self.tunnels:
            openings[tunnel.cell] += tunnel.edge
        return openings

    @property
    def reached(self) -> list[str]:
        laid = {turn.laid.cell for turn in self.turns if turn.laid}
        return [place for place, cell in self.places.items() if cell in laid]

    @property
    def keys(self) -> int:
        return min(sum(place in KEY_PLACES and place != self.keeper for place in self.reached), KEYS_TO_WIN)

    @property
    def needed(self) -> list[str]:
        """The places that would bring a win nearer."""
        reached = self.reached
        others = [place for place in KEY_PLACES if place not in reached]
        return others if len(KEY_PLACES) - len(others) < KEYS_TO_WIN else [CHEST]

    @property
    def heading(self) -> str | None:
        return SWEET_PLACE if self.detour else self.goal

    @property
    def holds_sweet(self) -> bool:
        return not self.sweet_used and SWEET_PLACE in self.reached

    @property
    def stop(self) -> str:
        """Where the dragon is."""
        return "cave" if self.left == self.trail else TRAIL[self.left]

    @property
    def won(self) -> bool | None:
        """None while the race goes on."""
        return True if CHEST in self.reached else None if self.left else False

    @property
    def phase(self) -> Phase:
        if self.won is not None:
            return "over"
        if self.player is None:
            return "roar"
        if self.keeper:
            return "keeper"
        if self.left == 1 and self.holds_sweet:
            return "throw"
        if self.heading is None:
            return "goal"
        return "lay" if self.held else self.offer or "look"

    def place_at(self, cell: Cell) -> str | None:
        return next((place for place, at in self.places.items() if at == cell), None)


def check(state: State) -> None:
    """Raise ValueError unless play can go on from this saved state."""
    if not 0 < min(state.size) <= max(state.size) <= board.LONGEST_SIDE:
        raise ValueError("its forest has the wrong size")
    forest, places = board.cells(state.size), state.places
    laid = [turn.laid for turn in state.turns if turn.laid]
    tiles = [*laid, *([state.held] if state.held else [])]
    sound = (
        set(places) == set(board.KEEPERS)
        and len(set(places.values()) & forest - {START}) == len(places)
        and all(tile.edges in board.SHAPES for tile in tiles)
        and len({tile.cell for tile in tiles} & forest) == len(tiles)
        and all(
            one.edge in board.OPPOSITE and any(tile.cell == one.cell for tile in laid)
            for one in state.tunnels
        )
        and _joined(state.path)
        and state.pile.count("path") >= len(forest) - len(laid)
        and 0 <= state.left <= state.trail < len(TRAIL)
        and set(state.away) < set(state.players)
        and {turn.player for turn in state.turns} <= set(state.players)
        and ({state.player, state.chooser} <= set(state.here) or not (state.player or tiles))
        and set(state.extras) <= set(EXTRAS)
        and state.goal in (None, *state.needed)
        and not ((state.detour or state.offer == "detour") and SWEET_PLACE in state.reached)
        and state.keeper in (None, *set(KEY_PLACES).intersection(state.reached))
        and (state.rumble is None or state.rumble.place in HIDING_PLACES)
        and state.free_tiles >= 0
        and (not state.won or state.keys == KEYS_TO_WIN)
    )
    if not sound:
        raise ValueError("its tiles don't make a path")


def _joined(openings: dict[Cell, str]) -> bool:
    walked = [START] if START in openings else []
    for cell in walked:
        for edge in openings[cell]:
            other = board.beside(cell, edge)
            if other not in walked and board.OPPOSITE[edge] in openings.get(other, ""):
                walked.append(other)
    return len(walked) == len(openings)
