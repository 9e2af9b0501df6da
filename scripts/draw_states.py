"""Prints the host's table of transitions as the Mermaid diagram in docs/architecture.md."""

from collections import defaultdict

from voice_game.host.states import TRANSITIONS, State


def diagram() -> str:
    arrows: dict[tuple[State, State], list[str]] = defaultdict(list)
    for (state, kind), targets in TRANSITIONS.items():
        for target in targets:
            if target is not state:
                arrows[state, target].append(kind.__name__)
    lines = ["stateDiagram-v2", f"    [*] --> {State.TELLING.name}"]
    lines += [f"    {state.name}: {state.name} {state.value}" for state in State]
    lines += [f"    {a.name} --> {b.name}: {', '.join(kinds)}" for (a, b), kinds in arrows.items()]
    return "\n".join(lines)


if __name__ == "__main__":
    print(diagram())
