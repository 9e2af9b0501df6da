"""Pretend children, for `simulate` and `demo`."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

Event = Mapping[str, Any]


@dataclass(frozen=True)
class Skill:
    """How well bots play."""

    # The chances of taking a right thing, and a wrong one: by size, and by colour for a child who differs.
    rates: Mapping[str, tuple[float, float]]
    choices: str = "best"  # or "nearest", or "coin"


class Bots:
    """They know only what the event log tells. These answer at random."""

    def __init__(self, chance: random.Random, skill: Skill) -> None:
        self.chance = chance
        self.skill = skill

    def observe(self, event: Event) -> None:
        """Called with every event of the game."""

    def answer(self, listen: Event) -> tuple[str | None, str] | None:
        """Which colour answers, and with what meaning. None is silence."""
        return (listen["player"], self.chance.choice(listen["answers"])) if listen["answers"] else None

    def figures(self) -> dict[str, Any]:
        """What `simulate` reports about all the games observed."""
        return {}
