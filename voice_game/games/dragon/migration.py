"""Brings a race that versions 1 and 2 saved up to date. Version 2 only added fields to version 1.

The forest, the path, the keys, the sweet, a tile in hand and the dragon's place all stay. What was promised
under rules that are gone is paid at once. The pile is new: the old one had spare footprints for snores.
"""

from dataclasses import replace
from typing import Any

import msgspec

from voice_game.games.dragon import board, routes, rules
from voice_game.games.dragon.board import CHEST, KEEPERS, KEY_PLACES, SWEET_PLACE
from voice_game.games.dragon.state import EXTRAS, State, check

_SIZES = {"easy": (5, 5), "normal": (6, 6), "hard": (6, 8)}
_TRAIL = 7
_BOOTS_TILES = 3
_PATHS = 18  # more than in `rules.FORESTS`, since those forests were bigger


def migrate(old: dict[str, Any]) -> Any:
    state = msgspec.convert(_fields(old), State)
    check(state)
    if state.player and state.won is None and not state.keeper:
        state, _ = rules.open_the_way(state)
        if state.goal is None and (state.detour or old.get("hand")):
            state = replace(state, goal=routes.keepers_to_visit(state).best)
    if old.get("hand"):
        state = replace(state, held=routes.best_placements(state, [old["hand"]])[0], by_hand=True)
        if not old.get("by_hand", True):  # the host was about to lay it
            state, _ = rules.lay(state, rules.useful_spaces(state)[0])
    return msgspec.to_builtins(state)


def _fields(old: dict[str, Any]) -> dict[str, Any]:
    extras = ["bridges" if extra == "stepping_stones" else extra for extra in old.get("extras", [])]
    rows, columns = (side + ("big_forest" in extras) for side in _SIZES[old["level"]])
    turns, goal, guard = old.get("turns", []), old.get("goal"), old.get("guard")
    if any(turn.get("laid") and board.SHAPES[turn["laid"]["edges"]] != turn["face"] for turn in turns):
        raise ValueError("its tiles don't make a path")
    slips = sum(crossing["outcome"] == "slipped" for crossing in old.get("crossings", []))
    taken = sum(turn["face"] == "dragon" for turn in turns) + slips
    taken -= old.get("sweet_used", False) + old.get("dazzled", 0)
    golden = old.get("golden") is not None and old["golden"] in (goal, guard)
    free_tiles = old.get("free_tiles", 0) + _BOOTS_TILES * (goal == "treehouse") + (golden and not taken)
    snoring = old.get("snoring", [])
    return {
        **{name: old[name] for name in ("seed", "gentle", "players")},
        **{name: old[name] for name in ("player", "tunnels", "sweet_used", "away", "by_hand") if name in old},
        "size": (rows, columns),
        "places": {place: old["places"][place] for place in KEEPERS},
        "pile": rules.shuffle_pile(old["seed"], (rows, columns), _PATHS),
        "trail": _TRAIL,
        "left": _TRAIL - taken + (golden and taken > 0),
        "extras": [extra for extra in EXTRAS if extra in extras],
        "chooser": old.get("player"),
        "goal": goal if goal in (*KEY_PLACES, CHEST) else None,
        "detour": goal == SWEET_PLACE,
        "turns": [{"player": turn["player"], "laid": turn.get("laid")} for turn in turns],
        "keeper": guard if guard in KEY_PLACES else None,
        "rumble": {"place": snoring[-1], "looks": rules.RUMBLE_LOOKS} if snoring else None,
        "free_tiles": free_tiles,
    }
