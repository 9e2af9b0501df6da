"""Pretend children for the dragon race."""

import random
from collections import Counter
from typing import Any

from voice_game.api import Bots, Event, Skill


class DragonBots(Bots):
    def __init__(self, chance: random.Random, skill: Skill) -> None:
        super().__init__(chance, skill)
        self._place = ""
        self._counts: Counter[str] = Counter()

    def observe(self, event: Event) -> None:
        self._counts[event["event"]] += 1
        if event["event"] == "end":
            self._counts["won"] += bool(event["winners"])
        elif event["event"] == "choice":
            steps = event["options"]
            coin = self.chance.choice(list(steps))
            self._place = {"best": event["best"], "nearest": min(steps, key=steps.get), "coin": coin}[
                self.skill.choices
            ]

    def answer(self, listen: Event) -> tuple[str | None, str] | None:
        if listen["topic"] == "place":
            return listen["player"], self._place if self._place in listen["answers"] else "no"
        return listen["player"], listen["answers"][0]

    def figures(self) -> dict[str, Any]:
        counts = self._counts
        return {
            "win_rate": round(counts["won"] / max(counts["end"], 1), 3),
            "choice_share": round(counts["choice"] / max(counts["tile"], 1), 3),
        }
