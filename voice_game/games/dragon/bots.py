"""Pretend children for the dragon race. They forget a rumble as often as their size would."""

import random
from collections import Counter
from typing import Any

from voice_game.api import Bots, Event, Skill
from voice_game.games.dragon.board import HIDING_PLACES, KEEPERS


class DragonBots(Bots):
    def __init__(self, chance: random.Random, skill: Skill) -> None:
        super().__init__(chance, skill)
        self._counts: Counter[str] = Counter()
        self._sizes: dict[str, str] = {}
        self._rumbling: str | None = None
        self._wish: str | None = None  # kept while a clapper is asked about each option in turn

    def observe(self, event: Event) -> None:
        self._counts[event["event"]] += 1
        match event["event"]:
            case "start" | "resumed":
                self._sizes = {player["name"]: player["size"] for player in event["players"]}
                self._rumbling = self._wish = None
            case "snore":
                self._rumbling = event["place"]
            case "quiet":
                self._rumbling = None
            case "tile":
                self._rumbling = None if event["under"] == self._rumbling else self._rumbling
                self._wish = None
            case "choice":
                self._wish = KEEPERS[self._goal(event["options"], event["best"])]
            case "shortcut":
                dares = self.skill.choices != "coin" or self.chance.random() < 0.5
                self._wish = "bridge" if dares else "long_way"

    def answer(self, listen: Event) -> tuple[str | None, str] | None:
        player, answers = listen["player"], listen["answers"]
        if listen["topic"] == "knock" and self._wish not in HIDING_PLACES:
            self._wish = self._hiding_place(player, puzzle=listen["kind"] == "puzzle")
        if listen["topic"] in ("knock", "place", "shortcut"):
            return player, self._wish if self._wish and self._wish in answers else "no"
        return player, self.chance.choice(answers) if listen["topic"] == "space" else answers[0]

    def _hiding_place(self, player: str, *, puzzle: bool) -> str:
        recall, _ = self.skill.rates[self._sizes.get(player, "middle")]
        known = self._rumbling if not puzzle or self.chance.random() < recall else None
        return self.chance.choice([place for place in HIDING_PLACES if place != known])

    def _goal(self, steps: dict[str, int], best: str) -> str:
        if self.skill.choices == "coin":
            return self.chance.choice(list(steps))
        return best if self.skill.choices == "best" else min(steps, key=steps.__getitem__)

    def figures(self) -> dict[str, Any]:
        counts, games = self._counts, max(self._counts["end"], 1)
        each = {"goals": "choice", "shortcuts": "shortcut", "snores": "snore", "dragon_steps": "dragon"}
        return {
            "choice_share": round(counts["choice"] / max(counts["tile"], 1), 3),
            "per_game": {name: round(counts[event] / games, 1) for name, event in each.items()},
        }
