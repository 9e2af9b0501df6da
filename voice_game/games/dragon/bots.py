"""Pretend children for the dragon race. They go by what the host has said, and forget as their size would."""

import random
from collections import Counter
from typing import Any

from voice_game.api import Bots, Event, Skill
from voice_game.games.dragon.rules import DRAGON_STEPS, HIDING_PLACES


class DragonBots(Bots):
    def __init__(self, chance: random.Random, skill: Skill) -> None:
        super().__init__(chance, skill)
        self._counts: Counter[str] = Counter()
        self._sizes: dict[str, str] = {}
        self._snoring: set[str] = set()
        self._just_told: set[str] = set()
        self._twinkling: str | None = None
        self._left = DRAGON_STEPS
        self._wish: str | None = None  # kept while a clapper is asked about each option in turn

    def observe(self, event: Event) -> None:
        self._counts[event["event"]] += 1
        match event["event"]:
            case "start" | "resumed":
                self._sizes = {player["name"]: player["size"] for player in event["players"]}
                self._snoring, self._left, self._wish = set(), DRAGON_STEPS, None
            case "snore":
                self._snoring.add(event["place"])
                self._just_told.add(event["place"])
                self._wish = None
            case "twinkle":
                self._twinkling = event["place"]
            case "gust":
                places = set(event["places"])
                self._snoring = self._snoring ^ places if len(places) == 2 else set()
            case "tile":
                self._counts["woken"] += event["under"] in self._snoring
                self._snoring.discard(event["under"])
                self._just_told, self._twinkling, self._wish = set(), None, None
            case "dragon" | "lured" | "dazzled":
                self._left = DRAGON_STEPS - event["steps"]
            case "choice":
                self._wish = self._goal(event["options"], event["best"])
            case "shortcut":
                self._wish = event["way"] if self._dares(event["saves"]) else "long_way"
            case "goal_set" | "crossed":
                self._wish = None

    def answer(self, listen: Event) -> tuple[str | None, str] | None:
        player, answers = listen["player"], listen["answers"]
        if listen["topic"] == "knock" and self._wish not in HIDING_PLACES:
            self._wish = self._hiding_place(player)
        if listen["topic"] in ("knock", "place", "shortcut"):
            return player, self._wish if self._wish and self._wish in answers else "no"
        return player, answers[0]

    def _hiding_place(self, player: str) -> str:
        recall, _ = self.skill.rates[self._sizes.get(player, "middle")]
        known = self._just_told | {place for place in sorted(self._snoring) if self.chance.random() < recall}
        if self._twinkling and self._gambles(known):
            return self._twinkling
        known.add(self._twinkling or "")
        return self.chance.choice([place for place in HIDING_PLACES if place not in known] or HIDING_PLACES)

    def _goal(self, steps: dict[str, int], best: str) -> str:
        if self.skill.choices == "coin":
            return self.chance.choice(list(steps))
        return best if self.skill.choices == "best" else min(steps, key=lambda place: steps[place])

    def _gambles(self, snores: set[str]) -> bool:
        """A twinkle is a good bet while nothing snores, and a poor one with a dragon about."""
        if self.skill.choices == "coin":
            return self.chance.random() < 0.5
        return self.skill.choices == "nearest" or not snores

    def _dares(self, saves: int) -> bool:
        if self.skill.choices == "coin":
            return self.chance.random() < 0.5
        return self.skill.choices == "nearest" or saves > 1 or self._left > 1

    def figures(self) -> dict[str, Any]:
        counts, games = self._counts, max(self._counts["end"], 1)
        each = {
            "goals": "choice",
            "shortcuts": "shortcut",
            "snores": "snore",
            "gusts": "gust",
            "twinkles": "twinkle",
            "woken": "woken",
        }
        return {
            "choice_share": round(counts["choice"] / max(counts["tile"], 1), 3),
            "per_game": {name: round(counts[event] / games, 1) for name, event in each.items()},
        }
