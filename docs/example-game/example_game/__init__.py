"""The children take turns to feed a monster, until he is full."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from voice_game.api import Expect, Game, Line, Option, Options, Prompt, Question, Script, Seat, call, line

FOODS = ("apple", "sock")


@dataclass(frozen=True)
class State:
    bites: int
    eaten: tuple[str, ...] = ()


class HungryMonster(Game[State]):
    name = "example"
    summary = "Feed a hungry monster"
    seats = range(1, 5)
    minutes = 1.0
    options = (Option("bites", "how much the monster eats", range(1, 13), default=6, setting=True),)
    state_type = State

    @classmethod
    def deal(cls, seats: Sequence[Seat], options: Options, seed: int) -> State:
        return State(options["bites"])

    def introduce(self) -> None:
        self.out.say("example.start")

    def play(self) -> Script[list[str]]:
        colours = list(self.host.seats)
        while len(self.state.eaten) < self.state.bites:
            colour = colours[len(self.state.eaten) % len(colours)]
            prompt = Prompt((call(colour), line("example.feed", player=colour)))
            question = Question("food", prompt, Expect(player=colour))
            food = yield from self.host.choose(question, FOODS, default="apple")
            self.before = self.state
            self.commit(replace(self.state, eaten=(*self.state.eaten, food)))
            self.out.log("fed", player=colour, food=food)
            self.out.say(f"example.ate_{food}")
        self.out.play("tune_win")
        return colours

    def tell_score(self) -> None:
        self.out.say("example.left", count=self.state.bites - len(self.state.eaten))

    def story(self) -> list[Line]:
        return [line("example.socks", count=self.state.eaten.count("sock"))]

    def view(self) -> dict[str, Any]:
        return {"eaten": self.state.eaten, "bites": self.state.bites}
