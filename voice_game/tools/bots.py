"""Pretend children, who follow the event log and answer as a table of real ones might."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from voice_game.api import Event, Skill
from voice_game.api.chance import stream
from voice_game.api.errors import VoiceGameError
from voice_game.api.players import SIZES, Seat
from voice_game.runtime.installed_games import installed_games

# For little, middle and big: how often in 100 a child takes a right thing, and a wrong one.
SKILLS = {
    "typical": "75/10,88/5,96/2",
    "hasty": "75/30,88/12,96/3",
    "slow": "60/20,80/10,95/3",
    "perfect": "100/0,100/0,100/0",
}
QUICKEST_SECONDS, SLOWEST_SECONDS = 0.4, 1.2
CHALLENGES_PASSED = 0.8  # by bots that make mistakes at all


@dataclass(frozen=True)
class Answer:
    player: str | None
    word: str  # a phrase, or a typed signal such as /roar
    delay: float


def parse_skill(text: str, choices: str = "best") -> Skill:
    figures = SKILLS.get(text.lower(), text).replace(" ", "")
    if not re.fullmatch(r"(?:(?:100|[1-9]\d?)/(?:100|\d\d?)(?:,(?=.)|$)){3}", figures):
        raise VoiceGameError(
            f"{text!r} is not a skill. Choose from {', '.join(SKILLS)}, or write 75/10,88/5,96/2."
        )
    pairs = [pair.split("/") for pair in figures.split(",")]
    return Skill(
        {size: (int(a) / 100, int(b) / 100) for size, (a, b) in zip(SIZES, pairs, strict=False)}, choices
    )


class BotTeam:
    """In the lobby they join as `team`, play `games` in order, and then go."""

    def __init__(
        self,
        seed: int,
        skill: str | Skill = "typical",
        team: Sequence[Seat] = (),
        games: Sequence[str] = (),
        choices: str = "best",
    ) -> None:
        self._chance = stream(seed, "bots")
        skill = parse_skill(skill, choices) if isinstance(skill, str) else skill
        self._by_game = {name: game.bots(self._chance, skill) for name, game in installed_games().items()}
        self._game: str | None = None
        self._team = {seat.colour: seat.player for seat in team}
        self._answers_by = {seat.colour: seat.player.answers_by for seat in team}
        self._to_play = list(games)
        self._joined: set[str] = set()
        self._listen: Event = {}
        self._challenge: Event = {}
        self._flawless = all(rates == (1, 0) for rates in skill.rates.values())

    def observe(self, event: Event) -> None:
        match event["event"]:
            case "listen":
                self._listen = event
                return
            case "challenge_set":
                self._challenge = event
            case "joined":
                self._joined.add(event["player"])
            case "start" | "resumed":
                self._game = event["game"]
                self._answers_by = {player["name"]: player["answers_by"] for player in event["players"]}
                self._to_play = self._to_play[1:]
                self._joined.clear()
        if self._game:
            self._by_game[self._game].observe(event)
        if event["event"] == "end":
            self._game = None

    def answer(self) -> Answer | None:
        """What they do about the last `listen` event. None is silence."""
        listen = self._listen
        if listen["topic"].startswith("challenge_"):
            return self._take_challenge()
        said = self._intent(listen)
        if said is None:
            return None
        player, meaning = said
        delay = self._chance.uniform(QUICKEST_SECONDS, SLOWEST_SECONDS)
        how = self._answers_by.get(player or "", "voice")
        if how != "voice":
            signal = "/clap" if how == "clap" else f"/press {player}"
            return (
                None
                if meaning == "no" or (how == "clap" and not listen["claps"])
                else Answer(player, signal, delay)
            )
        if meaning not in listen["answers"]:
            return None
        return Answer(
            player, "/roar" if meaning == "roar" else listen["words"][listen["answers"].index(meaning)], delay
        )

    def figures(self, game: str) -> dict[str, Any]:
        return self._by_game[game].figures()

    def _take_challenge(self) -> Answer | None:
        """One try, and then they wait for the verdict."""
        challenge, self._challenge = self._challenge, {}
        if not challenge:
            return None
        well = self._flawless or self._chance.random() < CHALLENGES_PASSED
        delay = self._chance.uniform(QUICKEST_SECONDS, SLOWEST_SECONDS)
        spoken = dict(zip(self._listen["answers"], self._listen["words"], strict=True))
        words = [spoken[word] for word in challenge["words"]]
        match challenge["name"]:
            case "roar":
                did = "/roar" if well else ""
            case "still":
                did, delay = "" if well else "/roar", 2 * delay
            case "whisper":
                did = f"/whisper {words[0]}" if well else "/roar"
            case "claps":
                did = f"/clap {challenge['count'] + (0 if well else 2)}"
            case _:
                did = " ".join(words if well else words[:1])
        return Answer(None, did, delay) if did else None

    def _intent(self, listen: Event) -> tuple[str | None, str] | None:
        player, answers = listen["player"], listen["answers"]
        match listen["topic"]:
            case "game":
                wanted = self._to_play[0] if self._to_play else answers[0]
                return None, wanted if wanted in answers else "no"
            case "count":
                waiting = [name for name in self._team if name not in self._joined]
                return None, str(min(len(waiting), 5)) if waiting else "1"
            case "more":
                return None, "lets_go"
            case "team":
                waiting = [name for name in self._team if name not in self._joined]
                return (waiting[0], waiting[0]) if waiting else (None, "lets_go")
            case "size":
                age = {"little": "4", "middle": "6", "big": "8"}[
                    self._team[player].size if player in self._team else "middle"
                ]
                return player, age if age in answers else "no"
            case "another":
                return None, "yes" if self._to_play else "no"
            case "stop" | "oops" | "commands" | "tour":
                return None, "no"
            case (
                "before" | "colour" | "same_team" | "go_on" | "was_it" | "ready" | "pause" | "who" | "pieces"
            ):
                return player, answers[0]
        return self._by_game[self._game].answer(listen) if self._game else (player, answers[0])
