"""Pretend children. An event tells them the right answer, and chance says whether they know it."""

import random
from typing import Any

from voice_game.api import Bots, Event, Skill
from voice_game.games.keybit import board
from voice_game.games.keybit.figures import Figures

Answer = tuple[str | None, str] | None

LEVELS = {"little": 0, "sound": 0, "middle": 1, "trick": 1, "big": 2}
KNOWS_THE_HOUSE = {"little": 0.3, "middle": 0.5, "big": 0.75}  # the chance, at each door
# The presents from best to worst, when the drink is out of this walk's reach, and when it is within it.
FOR_NOW = ("lucky_key", "magnet", "balloon", "skates")
FOR_LATER = ("lucky_key", "skates", "magnet", "balloon")


class KeyBitBots(Bots):
    def __init__(self, chance: random.Random, skill: Skill) -> None:
        super().__init__(chance, skill)
        self._figures = Figures()
        self._sizes: dict[str, str] = {}
        self._wants: dict[str, str] = {}
        self._keys: dict[str, str] = {}  # towards each flavour, by the box's rules
        self._last: dict[str, Event] = {}
        self._solvers: set[str] = set()
        self._wish: set[str] | None = None  # kept while the options come one by one

    def observe(self, event: Event) -> None:
        self._figures.observe(event)
        self._last[event["event"]] = event
        match event["event"]:
            case "start" | "resumed":
                self._sizes = {player["name"]: player["size"] for player in event["players"]}
            case "goal":
                self._wants[event["player"]] = event["flavour"]
            case "hint" if "flavour" in event:
                self._keys[event["flavour"]] = event["key"]
            case "riddle":
                self._solvers = {name for name in self._sizes if self._solves(name, event["kind"])}
            case "answered":
                self._solvers = set(self._sizes)
            case "choice" | "unwrapped":
                self._wish = None

    def answer(self, listen: Event) -> Answer:
        player, answers = listen["player"], listen["answers"]
        match listen["topic"]:
            case "key":
                return self._key(player, answers) if player else self._box_key(answers)
            case "animal":
                return None, self._last["riddle"]["key"] if self._solvers else self.chance.choice(answers)
            case "room" | "present" as topic:
                self._wish = self._wish or (
                    self._door(player, answers) if topic == "room" else self._present()
                )
                return player, next((one for one in answers if one in self._wish), "no")
        return player, answers[0]

    def figures(self) -> dict[str, Any]:
        return self._figures.report()

    def _solves(self, player: str, kind: str) -> bool:
        """A riddle for a bigger child is as hard as several of one's own."""
        size = self._sizes[player]
        return self.chance.random() < self.skill.rates[size][0] ** (1 + max(LEVELS[kind] - LEVELS[size], 0))

    def _key(self, player: str, answers: list[str]) -> Answer:
        """A child who doesn't know the answer keeps quiet, unless they are hasty."""
        knows = player in self._solvers
        _, hasty = self.skill.rates[self._sizes[player]]
        if (knows and self._last["offer"]["fits"]) or self.chance.random() < hasty:
            return player, player
        if "next" in answers:
            return None, "next"
        return (player, "no") if knows else None

    def _box_key(self, answers: list[str]) -> Answer:
        eager = []
        for name in answers:
            helps = self._last["offer"]["key"] == self._keys[self._wants[name]]
            right, wrong = self.skill.rates[self._sizes[name]]
            if self.chance.random() < (right * KNOWS_THE_HOUSE[self._sizes[name]] if helps else wrong):
                eager.append(name)
        return (name := self.chance.choice(eager), name) if eager else None

    def _door(self, player: str, answers: list[str]) -> set[str]:
        """The room, and what lies that way."""
        choice = self._last["choice"]
        clues = dict(
            zip(choice["options"], choice.get("clues") or ["plain"] * len(choice["options"]), strict=True)
        )
        best, room = choice["best"], self.chance.choice(choice["options"])
        knows = self.chance.random() < KNOWS_THE_HOUSE[self._sizes[player]]
        if self.skill.choices == "coin":
            pass
        elif self.skill.choices == "nearest" or clues[best] == "drink":
            room = best
        elif set(clues.values()) != {"plain"}:
            near = knows and board.distance(best, self._last["goal"]["room"]) <= 1
            room = best if near else next(other for other in clues if other != best)
        elif knows:
            room = best
        elif "sniff" in answers:
            return {"sniff"}
        return {room, "drink" if room == best else clues[room]}

    def _present(self) -> set[str]:
        unwrapped = self._last["unwrapped"]
        if self.skill.choices == "coin":
            return {self.chance.choice(unwrapped["options"])}
        return {min(unwrapped["options"], key=(FOR_LATER if unwrapped["near"] else FOR_NOW).index)}
