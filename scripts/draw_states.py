"""Prints the host's two tables of transitions as the Mermaid diagrams in docs/architecture.md."""

from collections import defaultdict
from collections.abc import Mapping
from enum import Enum
from typing import Any

from voice_game.host import lobby_states, states


def diagram(first: Enum, transitions: Mapping[Any, Enum]) -> str:
    arrows: dict[tuple[Enum, Enum], list[str]] = defaultdict(list)
    for (state, trigger), target in transitions.items():
        arrows[state, target].append(trigger.value)
    lines = ["stateDiagram-v2", f"    [*] --> {first.name}"]
    lines += [f"    {state.name}: {state.name} {state.value}" for state in type(first)]
    lines += [f"    {a.name} --> {b.name}: {' / '.join(triggers)}" for (a, b), triggers in arrows.items()]
    return "\n".join(lines)


if __name__ == "__main__":
    print(diagram(states.State.DECIDING, states.TRANSITIONS), end="\n\n")
    print(diagram(lobby_states.Stage.START, lobby_states.TRANSITIONS))
