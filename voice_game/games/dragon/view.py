"""What the scene draws. It never holds a snore: those are for the children to remember."""

from typing import Any

from voice_game.games.dragon import planner, rules
from voice_game.games.dragon.board import BOOTS_PLACE, CHEST, SWEET_PLACE
from voice_game.games.dragon.rules import Placement, State


def drawn(placement: Placement) -> dict[str, Any]:
    return {"row": placement.cell[0], "column": placement.cell[1], "edges": placement.edges}


def spots(state: State) -> dict[str, Placement]:
    """The ways to lay the tile by touch, the host's own first."""
    if not state.hand or not state.by_hand:
        return {}
    ways = (planner.placement(state), *rules.legal_placements(state))
    return {f"lay:{way.cell[0]},{way.cell[1]},{way.edges}": way for way in ways}


def view(state: State) -> dict[str, Any]:
    found = rules.reached(state)
    holds = {CHEST: None, SWEET_PLACE: "sweet", BOOTS_PLACE: "boots"}
    holds |= dict.fromkeys(place for place in found if place != state.guard)
    rows, columns = rules.size(state.level, state.extras)
    return {
        "rows": rows,
        "columns": columns,
        "tiles": [drawn(Placement(cell, edges)) for cell, edges in rules.path(state).items()],
        "places": {
            place: {"row": row, "column": column, "holds": holds.get(place, "key")}
            for place, (row, column) in state.places.items()
        },
        "keys": rules.keys(state),
        "sweet": "used" if state.sweet_used else "held" if SWEET_PLACE in found else "waiting",
        "dragon": rules.dragon(state),
        "gentle": state.gentle,
        "tile": state.hand,
        "placements": [{"id": spot, **drawn(way)} for spot, way in spots(state).items()],
        "goal": state.goal,
        "golden": state.golden,
        "twinkling": state.twinkling,
        "guard": state.guard,
        "by_hand": state.by_hand,
        "pets": {pet: pet not in state.helped for pet in ("squirrel", "frog") if pet in state.extras},
        "party": "party" in state.extras,
    }
