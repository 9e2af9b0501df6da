"""Asks one question, and deals with the commands that may come in place of its answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from voice_game.api import (
    NO_CLOCK_SECONDS,
    Description,
    Expect,
    Game,
    Hints,
    Lesson,
    Line,
    Player,
    Prompt,
    Question,
    Reply,
    Script,
    Seat,
    Told,
    line,
)
from voice_game.api.players import AnswersBy
from voice_game.host.grammar import Asked, Changed, Remarked, is_quick
from voice_game.host.memory import EVERYONE, Memory, Profile
from voice_game.host.messages import Save
from voice_game.host.outbox import Outbox
from voice_game.settings.values import Settings

ASK_AGAIN_SECONDS = 6.0
PAUSE_SECONDS = 600.0  # then the evening ends, saved
SIGNAL_SECONDS = 4.0  # for a clap or a press, where keeping still is an answer too
SILENT_TURNS = 3
IDLE_REMARKS = 2  # at one question, which then gets easier
MISSES_UNTIL_PAUSE = 12  # in a row: that is a television, not a child
LOUD_ROOM_STRETCH = 1.5
LAST_CALL_SECONDS = 240.0  # with less time left than this, no other game would fit
OVERTIME_SECONDS = 300.0
ROAR = "key_lion"  # the sound with which a switch roars


class Goodbye(Exception):
    """The evening ends here. A game in progress stays saved."""


class AnotherGame(Exception):
    """The children would rather play something else. This game stays saved."""


class OutOfTime(Exception):
    """The evening has run well past the parent's time limit."""


@dataclass(frozen=True)
class Commands:
    available: Callable[["Dialogue", Question], tuple[str, ...]]
    carry_out: Callable[["Dialogue", str, Question], Script[None]]
    respond: Callable[["Dialogue", Remarked, Question], Script[Reply | None]]


@dataclass(frozen=True)
class _Answered:
    topic: str
    undo: object  # what "oops" would have taken back before this answer


class Dialogue:
    """The host's side of the conversation, shared by the lobby and the games."""

    def __init__(self, out: Outbox, memory: Memory, settings: Settings, commands: Commands) -> None:
        self.out = out
        self.memory = memory
        self.settings = settings
        self.volume = min(settings.volume, settings.top_volume)
        self.speed = settings.speed
        self.seats: dict[str, Seat] = {}
        self.game: Game[Any] | None = None  # stays after its end, for its score and story
        self.playing = False
        self.gathering = False  # the lobby is asking, so a newcomer may still get a colour of their own
        self.newcomer = False  # a child has asked to play, and has no place yet
        self.gone: tuple[tuple[str, Player], ...] = ()  # children who have left a team that plays on
        self.undos: list[Callable[[], None]] = []  # for "oops", the latest last
        self.move_undos: list[tuple[tuple[object, ...], Callable[[], None]]] = []  # see `with_last_move`
        self.replied_in: object = None  # the game's state at the last reply
        self.on_reply: Callable[[Reply], None] = lambda reply: None  # to any question but a command's own
        self.deadline = float("inf")
        self.last_game = False
        self.only_claps = False  # nothing surer has been heard since this was set
        self.talked = False  # something was said since this was cleared, understood or not
        self.challenges_passed = 0
        self.team_choices = 0  # so far, for taking turns at them
        self._commands = commands
        self._answered: _Answered | None = None  # the last question, if it was
        self._instead: tuple[str, str] | None = None  # the topic whose answer was changed, and the new one
        self._silent_turns = self._misses = 0
        self._running: set[str] = set()
        self._described: list[tuple[Game[Any] | None, Line]] = []

    def ask(self, question: Question, *, claps: bool = False) -> Script[Reply]:
        """`claps` says that the prompt asks for one. Otherwise a clap counts only from a child who claps."""
        expect = question.expect
        if not (claps or question.kind == "group" or self._may_clap(expect.player)):
            expect = replace(expect, sounds=tuple(sound for sound in expect.sounds if sound != "clap"))
            question = replace(question, expect=expect)
        reply: Reply
        instead, self._instead = self._instead, None
        if instead and instead[0] == question.topic and instead[1] in expect.answers + expect.unlisted:
            self._note(reply := Reply("answer", instead[1]), question)
            return reply
        prompt = question.prompt
        commands, stuck, idle = self._commands.available(self, question), False, 0
        while True:
            if self._misses >= MISSES_UNTIL_PAUSE and expect.mode == "turn":
                self._misses = 0
                yield from self.pause()
            self._watch_clock(expect)
            seconds = self.patience(expect.player) if expect.seconds is None else expect.seconds
            answered = self._answered
            changeable = answered is not None and not any(
                self._next_undo() is old for old in (None, answered.undo)
            )
            reply = yield Asked(question, seconds, commands, changeable)
            self._note(reply, question)
            if reply.kind == "press" and reply.meaning in self.away():
                yield from self.run(f"back:{reply.meaning}", question)
            if reply.kind == "press" and "roar" in expect.answers:
                self.out.play(ROAR)
            if reply.kind != "command":
                return reply
            if reply.meaning == "dont_know" and expect.mode == "turn":
                if stuck:  # the help didn't help, so the question must get easier
                    return Reply("miss", "dont_know")
                stuck = True
            untold, self.out.untold = self.out.untold, []
            if isinstance(reply, Changed):
                assert answered
                self._instead = answered.topic, reply.meaning
                yield from self.run("change", question)
            elif not isinstance(reply, Remarked):
                yield from self.run(reply.meaning, question)
            elif outcome := (yield from self._commands.respond(self, reply, question)):
                return outcome
            elif reply.is_idle and (idle := idle + 1) >= IDLE_REMARKS:
                return Reply("miss", "dont_know")
            for request in untold:
                self.out.request(request)
            cues = prompt.reminder or prompt.cues
            if reply.meaning in ("again", "what"):
                cues = max(cues, prompt.cues, key=len)
            question = replace(question, prompt=replace(prompt, cues=cues))

    def _next_undo(self) -> object | None:
        """Stands for whatever "oops" would take back."""
        move = self.game.before if self.game and self.playing else None
        return move if move is not None else self.undos[-1] if self.undos else None

    def offer_more(self, colour: str | None, question: Question, how: AnswersBy) -> Script[bool]:
        """One prompt stands for all the commands, so that a missed press costs little. True if taken up."""
        if wanted := (yield from self._signals_for("more", colour, how)):
            oops = ("oops",) * (self._next_undo() is not None)
            where = ("where",) * self.playing
            yield from self.offer_commands(colour, ("again", *where, *oops, "wait", "stop"), question, how)
        return wanted

    def offer_commands(
        self, colour: str | None, commands: Sequence[str], question: Question, how: AnswersBy
    ) -> Script[None]:
        """For a child who can't say them: each in turn, for a press or a clap. A clap never stops a game."""
        for command in commands:
            if command in self._running or (command == "stop" and how != "switch"):
                continue
            if (yield from self._signals_for(command, colour, how)):
                yield from self.run("retell" if command == "again" else command, question)
                return

    def _signals_for(self, command: str, colour: str | None, how: AnswersBy) -> Script[bool]:
        expect = Expect(("yes", "no"), colour, self.signal_seconds(colour), "signal")
        prompt = Prompt((line(f"ask.{command}_by_{how}"),))
        hints = Hints("help" if command == "more" else command)
        reply = yield from self.ask(Question("commands", prompt, expect, hints), claps=how == "clap")
        return reply.wordless or reply.answer == "yes"

    def _note(self, reply: Reply, question: Question) -> None:
        missed = reply.kind in ("miss", "unsure") or (isinstance(reply, Remarked) and reply.is_idle)
        self._misses = self._misses + 1 if missed else 0
        in_the_game = not self._running and question.topic != "commands"
        self._answered = (
            _Answered(question.topic, self._next_undo()) if reply.answer and in_the_game else None
        )
        self.talked |= reply.kind != "silence"
        if in_the_game and reply.kind != "command":
            self.replied_in = self.game and self.game.state
            self.on_reply(reply)
        self.only_claps &= reply.kind not in ("answer", "command", "press")
        if not missed and reply.kind != "silence":
            self._silent_turns = 0

    def _may_clap(self, colour: str | None) -> bool:
        if colour:
            return self.player(colour).answers_by == "clap"
        children = [child for seat in self.seats.values() for child in seat.members]
        expected = () if self.playing else self.settings.children.values()
        return "clap" in [child.answers_by for child in children] + [child.answers_by for child in expected]

    def run(self, command: str, question: Question) -> Script[None]:
        # A command given inside its own question only repeats that question, so they never pile up.
        if command in self._running:
            return
        self._running.add(command)
        try:
            yield from self._commands.carry_out(self, command, question)
        finally:
            self._running.discard(command)

    def pause(self, *, unasked: bool = True) -> Script[None]:
        self.save()
        self.out.log("paused")
        expect = Expect(("lets_go",), seconds=PAUSE_SECONDS, mode="standby", unlisted=("lets_play",))
        question = Question("pause", Prompt((line(f"host.pause{self._by_hand()}"),)), expect)
        if self._by_hand() == "_by_switch" and unasked:
            yield from self.offer_commands(None, ("stop",), question, "switch")
        reply = yield from self.ask(question)
        if reply.kind == "silence":
            raise Goodbye
        self.out.log("unpaused")

    def _by_hand(self) -> str:
        """The ending of a line for a table at which nobody speaks."""
        ways = {child.answers_by for seat in self.seats.values() for child in seat.members}
        return "" if "voice" in ways or not ways else "_by_switch" if "switch" in ways else "_by_clap"

    def silent_turn(self) -> Script[bool]:
        self._silent_turns += 1
        if self._silent_turns < SILENT_TURNS:
            return False
        if not (self.playing or self._misses):
            raise Goodbye
        yield from self.pause()
        return True

    def save(self) -> None:
        self.out.request(Save())

    def player(self, colour: str | None) -> Player:
        """The child who answers for this colour. For no colour, a child with no needs."""
        return self.seats[colour].player if colour in self.seats else Player()

    def stretched(self, seconds: float) -> float:
        return seconds / min(self.speed, 1.0) * (LOUD_ROOM_STRETCH if self.out.loud else 1.0)

    def patience(self, colour: str | None) -> float:
        player = self.player(colour)
        if player.no_clock:
            return NO_CLOCK_SECONDS
        return self.stretched(max(ASK_AGAIN_SECONDS, 2 * (player.gap or 0)))

    def signal_seconds(self, colour: str | None) -> float:
        player = self.player(colour)
        return self.patience(colour) if player.gap or player.no_clock else self.stretched(SIGNAL_SECONDS)

    def away(self) -> tuple[str, ...]:
        return self.game.away() if self.game and self.playing else ()

    def profiles(self, colour: str) -> list[Profile]:
        """Of a seat's children. Those of no seat, in a game that nobody joins, share one."""
        names = (
            [member.profile for member in self.seats[colour].members] if colour in self.seats else [EVERYONE]
        )
        return [self.memory.profiles.setdefault(name, Profile()) if name else Profile() for name in names]

    def everyone(self) -> list[Profile]:
        return [profile for colour in self.seats or [EVERYONE] for profile in self.profiles(colour)]

    def knows(self, lesson: str, colour: str) -> bool:
        return all(lesson in profile.lessons for profile in self.profiles(colour))

    def learn(self, lesson: str, colour: str) -> None:
        for profile in self.profiles(colour):
            profile.lessons.add(lesson)

    def teach(self, key: str, /, **values: str | int) -> bool:
        return self._teach(Lesson(Line(key, values)))

    def tell(self, *told: Told) -> None:
        for one in told:
            if isinstance(one, Lesson):
                self._teach(one)
            elif isinstance(one, Description):
                self._describe(one.line)
            else:
                self.out.tell(one)

    def _describe(self, description: Line) -> None:
        if self.someone_cant_see() and (self.game, description) not in self._described:
            self._described.append((self.game, description))
            self.out.tell(description)

    def someone_cant_see(self) -> bool:
        children = (child for seat in self.seats.values() for child in seat.members)
        return any(child.cant_see for child in children)

    def _teach(self, lesson: Lesson) -> bool:
        name = lesson.until or lesson.line.key
        colours = lesson.pupils or tuple(self.seats) or (EVERYONE,)
        pupils = [colour for colour in colours if colour not in self.away() and not self.knows(name, colour)]
        if pupils:
            self.out.tell(lesson.line)
        for colour in () if lesson.until else pupils:
            self.learn(name, colour)
        return bool(pupils)

    def announce_last_game(self) -> None:
        self.last_game = True
        self.out.log("last_game")
        self.out.say("host.last_game")

    def _watch_clock(self, expect: Expect) -> None:
        left = self.deadline - self.out.now
        if self.playing and left < LAST_CALL_SECONDS and not self.last_game and not is_quick(expect):
            self.announce_last_game()
        elif left < -OVERTIME_SECONDS:
            raise OutOfTime
