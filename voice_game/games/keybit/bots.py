"""Pretend children for Doctor Key-Bit."""

import random
from typing import Any

from voice_game.api import Bots, Event, Skill


class KeyBitBots(Bots):
    def __init__(self, chance: random.Random, skill: Skill) -> None:
        super().__init__(chance, skill)
        self._sizes: dict[str, str] = {}
        self._wants: dict[str, str] = {}
        self._hints: dict[str, str] = {}  # by player, or by flavour when cards are secret
        self._key = self._best_room = ""
        self._wins: dict[str, int] = {}
        self._games = self._won = 0

    def observe(self, event: Event) -> None:
        match event["event"]:
            case "start" | "resumed":
                self._sizes = {player["name"]: player["size"] for player in event["players"]}
                self._wins = dict.fromkeys(self._sizes, 0) | self._wins
            case "goal":
                self._wants[event["player"]] = event["flavour"]
            case "hint":
                self._hints[event.get("player") or event["flavour"]] = event["key"]
            case "offer":
                self._key = event["key"]
            case "choice":
                self._best_room = event["best"]
            case "end":
                self._games += 1
                self._won += any(winner in self._sizes for winner in event["winners"])
                for winner in event["winners"]:
                    self._wins[winner] = self._wins.get(winner, 0) + 1

    def answer(self, listen: Event) -> tuple[str | None, str] | None:
        player, answers = listen["player"], listen["answers"]
        if listen["topic"] == "room":
            return player, self._best_room if self._best_room in answers else "no"
        if listen["topic"] != "key":
            return player, answers[0]
        if player is None:
            eager = [
                name for name in answers if self._pulls(name, self._hints.get(self._wants.get(name, "")))
            ]
            return (name := self.chance.choice(eager), name) if eager else None
        if self._pulls(player, self._hints.get(player)):
            return player, player
        return (None, "next") if "next" in answers else None

    def figures(self) -> dict[str, Any]:
        return {"wins": self._wins, "win_rate": round(self._won / max(self._games, 1), 3)}

    def _pulls(self, player: str, hinted: str | None) -> bool:
        right, wrong = self.skill.rates[self._sizes[player]]
        return self.chance.random() < (right if self._key == hinted else wrong)
