"""Asks one question, and deals with the commands that may come in place of its answer."""

from dataclasses import replace
from typing import Any

from voice_game.host import commands
from voice_game.host.hosted import HostedGame
from voice_game.host.memory import Memory
from voice_game.host.messages import Play, Save
from voice_game.host.questions import Goodbye, OutOfTime, Question, Reply, Script, line
from voice_game.host.stage import Stage
from voice_game.players import PICTURE_NAMES, Player
from voice_game.settings.values import Settings

ASK_AGAIN_SECONDS = 6.0
NO_CLOCK_SECONDS = 45.0  # then a reminder, never a choice made for the child
PAUSE_SECONDS = 600.0  # then the evening ends, saved
SILENT_TURNS = 3
LOUD_ROOM_STRETCH = 1.5
LAST_CALL_SECONDS = 240.0  # with less time left than this, no other game would fit
OVERTIME_SECONDS = 300.0


class Dialogue:
    """The host's side of the conversation, shared by the lobby and the games."""

    def __init__(self, stage: Stage, memory: Memory, settings: Settings) -> None:
        self.stage = stage
        self.memory = memory
        self.settings = settings
        self.volume = min(settings.volume, settings.top_volume)
        self.speed = settings.speed
        self.players: dict[str, Player] = {}
        self.game: HostedGame[Any] | None = None  # stays after its end, for its score and story
        self.playing = False
        self.deadline = float("inf")
        self.last_game = False
        self._silent_turns = 0
        self._running: set[str] = set()

    def ask(self, question: Question) -> Script[Reply]:
        self._watch_clock(question)
        question = replace(question, commands=commands.available(self, question))
        while True:
            reply = yield question
            if reply.kind not in ("silence", "miss", "unsure"):
                self._silent_turns = 0
            if reply.kind == "press" and reply.meaning in self.away():
                commands.welcome_back(self, reply.meaning)
            if reply.kind != "command":
                return reply
            yield from self.run(reply.meaning, question)
            question = replace(question, prompt=question.reminder or question.prompt)

    def run(self, command: str, question: Question) -> Script[None]:
        # A command given inside its own question only repeats that question, so they never pile up.
        if command in self._running:
            return
        self._running.add(command)
        try:
            yield from commands.carry_out(self, command, question)
        finally:
            self._running.discard(command)

    def pause(self) -> Script[None]:
        self.stage.request(Save())
        self.stage.log("paused")
        question = Question(
            "pause",
            (line("host.pause"),),
            ("lets_go",),
            PAUSE_SECONDS,
            unlisted=("lets_play",),
            misses=False,
            strict=True,
        )
        reply = yield from self.ask(question)
        if reply.kind == "silence":
            raise Goodbye
        self.stage.log("unpaused")

    def silent_turn(self) -> Script[bool]:
        """Count a turn with no answer. True if that led to a pause, so the question is due again."""
        self._silent_turns += 1
        if self._silent_turns < SILENT_TURNS:
            return False
        if not self.playing:
            raise Goodbye
        yield from self.pause()
        return True

    def stretched(self, seconds: float) -> float:
        """Waits grow with a slower voice and in a loud room."""
        return seconds / min(self.speed, 1.0) * (LOUD_ROOM_STRETCH if self.stage.loud else 1.0)

    def patience(self, player: Player | None) -> float:
        if player and player.no_clock:
            return NO_CLOCK_SECONDS
        return self.stretched(max(ASK_AGAIN_SECONDS, 2 * ((player and player.gap) or 0)))

    def away(self) -> tuple[str, ...]:
        return self.game.away() if self.game and self.playing else ()

    def first_time(self, lesson: str) -> bool:
        """True once for each lesson, which then counts as taught."""
        new = lesson not in self.memory.lessons
        self.memory.lessons.add(lesson)
        return new

    def teach(self, key: str, *, to_come: int = 1, **values: str | int) -> bool:
        """Say a rule the first time that there is room for it."""
        if key in self.memory.lessons or not self.stage.aside(key, to_come=to_come, **values):
            return False
        return self.first_time(key)

    def announce_last_game(self) -> None:
        self.last_game = True
        self.stage.log("last_game")
        self.stage.say("host.last_game")

    def _watch_clock(self, question: Question) -> None:
        if not self.playing or question.quick:
            return
        left = self.deadline - self.stage.now
        if left < LAST_CALL_SECONDS and not self.last_game:
            self.announce_last_game()
        elif left < -OVERTIME_SECONDS:
            raise OutOfTime


def call(player: str) -> Play:
    """The sound that tells a child that it is their turn."""
    return Play(f"name_{player}" if player in PICTURE_NAMES else "your_turn")
