"""Pretend children for Sleeping Dragon. The host's own bots take the challenges."""

import random
from collections import Counter
from typing import Any

from voice_game.api import Bots, Event, Skill
from voice_game.games.statues.rules import SHORT_CUT


class StatueBots(Bots):
    def __init__(self, chance: random.Random, skill: Skill) -> None:
        super().__init__(chance, skill)
        self._steps_left = 0
        self._counts: Counter[str] = Counter()
        self._wanted: str | None = None

    def observe(self, event: Event) -> None:
        self._counts[event["event"]] += 1
        if event["event"] == "crept":
            self._steps_left = event["steps_left"]
        elif event["event"] == "offered":
            self._wanted = self._choose(event["options"])

    def _choose(self, options: list[str]) -> str:
        if "teddy" not in options or self.skill.choices == "coin":
            return self.chance.choice(options)
        hurry = self.skill.choices == "nearest" or self._steps_left <= SHORT_CUT
        return options[0] if hurry else "teddy"

    def answer(self, listen: Event) -> tuple[str | None, str] | None:
        if not listen["answers"]:
            return None
        return None, self._wanted if self._wanted and self._wanted in listen["answers"] else "no"

    def figures(self) -> dict[str, Any]:
        return {"dances_per_game": round(self._counts["dance"] / max(self._counts["end"], 1), 1)}
