"""What the scene draws. It never holds a rumble: that is for the children to remember."""

from typing import Any

from voice_game.games.dragon import rules
from voice_game.games.dragon.board import CHEST, KEEPERS, SHAPES, SWEET_PLACE, TRAIL
from voice_game.games.dragon.state import PETS, Placement, State


def spots(state: State) -> dict[str, Placement]:
    """The answers that a touch can give: to lay the tile in some way, or only to hold it so."""
    ways = rules.legal_placements(state) if state.by_hand else []
    return {_spot(verb, way): way for verb in ("lay", "hold") for way in ways}


def view(state: State) -> dict[str, Any]:
    holds = {CHEST: None, SWEET_PLACE: "sweet"}
    holds |= dict.fromkeys(place for place in state.reached if place != state.keeper)
    ways = rules.legal_placements(state) if state.by_hand else []
    return {
        "rows": state.size[0],
        "columns": state.size[1],
        "tiles": [_drawn(Placement(cell, edges)) for cell, edges in state.path.items()],
        "places": {
            place: {"row": row, "column": column, "keeper": KEEPERS[place], "holds": holds.get(place, "key")}
            for place, (row, column) in state.places.items()
        },
        "keys": state.keys,
        "sweet": "used" if state.sweet_used else "held" if state.holds_sweet else "waiting",
        "trail": list(reversed(TRAIL[1 : state.trail])),
        "dragon": state.trail - state.left,
        "gentle": state.gentle,
        "tile": state.held and SHAPES[state.held.edges],
        "placements": [
            {"id": _spot("lay", way), "hold": _spot("hold", way), "held": way == state.held, **_drawn(way)}
            for way in ways
        ],
        "goal": state.heading,
        "guard": state.keeper,
        "shortcut": rules.bridge_saves(state) if state.phase in ("bridge", "crossing") else None,
        "pets": [pet for pet in PETS if pet in state.extras],
        "party": "party" in state.extras,
    }


def _spot(verb: str, way: Placement) -> str:
    return f"{verb}:{way.cell[0]},{way.cell[1]},{way.edges}"


def _drawn(tile: Placement) -> dict[str, Any]:
    return {"row": tile.cell[0], "column": tile.cell[1], "edges": tile.edges}
