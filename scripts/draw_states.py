"""Prints the host's table of transitions as the Mermaid diagram in docs/architecture.md."""

from collections import defaultdict

from voice_game.host.states import TRANSITIONS, State


def diagram() -> str:
    arrows: dict[tuple[State, State], list[str]] = defaultdict(list)
    for (state, trigger), target in TRANSITIONS.items():
        arrows[state, target].append(trigger.value)
    lines = ["stateDiagram-v2", f"    [*] --> {State.DECIDING.name}"]
    lines += [f"    {state.name}: {state.name} {state.value}" for state in State]
    lines += [f"    {a.name} --> {b.name}: {' / '.join(triggers)}" for (a, b), triggers in arrows.items()]
    return "\n".join(lines)


if __name__ == "__main__":
    print(diagram())
