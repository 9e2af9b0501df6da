"""Pretend children. An event tells them the right answer, and chance says whether they know it."""

import random
from collections import Counter
from typing import Any

from voice_game.api import Bots, Event, Skill

KNOWS_THE_HOUSE = {"little": 0.3, "middle": 0.5, "big": 0.75}  # the chance, at each door

Answer = tuple[str | None, str] | None


class KeyBitBots(Bots):
    def __init__(self, chance: random.Random, skill: Skill) -> None:
        super().__init__(chance, skill)
        self._sizes: dict[str, str] = {}
        self._cards: dict[str, str] = {}
        self._keys: dict[str, str] = {}  # the key that each child believes in, at this door
        self._last: dict[str, Event] = {}
        self._wish: str | None = None  # kept while the options come one by one
        self._rooms: list[str] = []
        self._wins: dict[str, int] = {}
        self._finders: set[str] = set()
        self._counts: Counter[str] = Counter()

    def observe(self, event: Event) -> None:
        self._last[event["event"]] = event
        self._count(event)
        match event["event"]:
            case "start" | "resumed":
                self._sizes = {player["name"]: player["size"] for player in event["players"]}
            case "goal":
                self._cards[event["player"]] = event["flavour"]
            case "hint" if "flavour" in event:
                for name in self._sizes:  # in secrets, one who doesn't know the way keeps quiet
                    if self._cards.get(name) == event["flavour"]:
                        self._keys[name] = event["key"] if self._knows(name) else ""
            case "hint" if event["told"]:
                self._keys[event["player"]] = event["key"]
            case "hint":
                self._work_out(event["player"], event["key"])
            case "choice":
                self._wish = None

    def answer(self, listen: Event) -> Answer:
        player, answers = listen["player"], listen["answers"]
        match listen["topic"]:
            case "key":
                eager = [name for name in answers if self._shouts(name, by_name=bool(player))]
                return (name := self.chance.choice(eager), name) if eager else None
            case "room":
                choice = self._last["choice"]
                self._wish = self._wish or (
                    choice["best"] if self._knows(player) else self.chance.choice(choice["options"])
                )
                return player, self._wish if self._wish in answers else "no"
        return player, answers[0]

    def _knows(self, name: str) -> bool:
        return self.skill.choices != "coin" and self.chance.random() < self._knowledge(name)

    def _rates(self, name: str) -> tuple[float, float]:
        return self.skill.rates.get(name) or self.skill.rates[self._sizes[name]]

    def _knowledge(self, name: str) -> float:
        """A bot that never errs knows the house too."""
        return 1.0 if self._rates(name) == (1, 0) else KNOWS_THE_HOUSE[self._sizes[name]]

    def _work_out(self, name: str, key: str) -> None:
        self._keys[name] = key if self._knows(name) else self.chance.choice(self._last["round"]["keys"])

    def _shouts(self, name: str, *, by_name: bool) -> bool:
        right, wrong = self._rates(name)
        return self.chance.random() < (
            right if by_name or self._last["offer"]["key"] == self._keys.get(name) else wrong
        )

    def _count(self, event: Event) -> None:
        match event["event"]:
            case "start" | "resumed":
                self._rooms, self._finders = ["hall"], set()
                self._wins = {player["name"]: 0 for player in event["players"]} | self._wins
            case "moved":
                self._counts.update(moves=1, back=self._rooms[-2:-1] == [event["room"]])
                self._rooms.append(event["room"])
            case "scored":
                self._finders.add(event["player"])
            case "end":
                self._counts.update(games=1, no_drink=not self._finders >= self._sizes.keys())
                for winner in event["winners"]:
                    self._wins[winner] = self._wins.get(winner, 0) + 1

    def figures(self) -> dict[str, Any]:
        counts = self._counts
        games = max(counts["games"], 1)
        return {
            "wins": self._wins,
            "doors_a_game": round(counts["moves"] / games, 1),
            "straight_back_share": round(counts["back"] / max(counts["moves"], 1), 3),
            "someone_finds_no_drink": round(counts["no_drink"] / games, 3),
        }
