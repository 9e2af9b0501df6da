"""Sleeping Dragon as its scene draws it."""

from typing import Any

from voice_game.games.statues import rules
from voice_game.games.statues.rules import State


def view(state: State) -> dict[str, Any]:
    return {
        "steps": state.steps,
        "goal": rules.STEPS,
        "snores": state.snores,
        "most_snores": state.most_snores,
        "dancing": state.stage == "dance",
        "shown": list(_shown(state)),
        "earmuffs": state.earmuffs,
        "teddy": "teddy" in state.deeds,
        "extras": list(state.extras),
        "prize": state.prize,
    }


def _shown(state: State) -> tuple[str, ...]:
    """The dance, or whatever the children have met, or what they may choose from."""
    if thing := rules.thing_met(state):
        return (thing,)
    return (rules.next_move(state),) if state.stage == "dance" else rules.options(state)
