"""The state machine that takes turns with the table: it speaks, listens, and hands on each reply."""

from typing import Any

from voice_game.host import messages as m
from voice_game.host.evening import Evening
from voice_game.host.grammar import Grammars
from voice_game.host.memory import Snapshot
from voice_game.host.questions import Line, Question, Reply
from voice_game.host.states import TRANSITIONS, State

HOLD_SECONDS = 2.5  # how long speech may keep a time-out waiting; a nonstop talker can't stall the game
RACE_SECONDS = 1.2  # how long a press waits for a shout that began before it
BOUNCE_SECONDS = 0.8  # a second press this soon is the same press, not an interruption
HUSH_EVERY_SECONDS = 90.0


class Host:
    """Takes timed inputs and returns requests."""

    def __init__(self, evening: Evening) -> None:
        self.state = State.TELLING
        self._evening = evening
        self._stage = evening.stage
        self._script = evening.script()
        self._grammars = Grammars(self._stage.language)
        self._question = Question("", (), (), 0)
        self._number = 0
        self._notices: list[str] = []
        self._overdue = False
        self._rival: tuple[float, Reply] | None = None
        self._pressed_at = self._hushed_at = float("-inf")

    def start(self, t: float) -> list[m.Request]:
        self._stage.now = self._evening.began = t
        return self._advance(None)

    def handle(self, message: m.Input) -> list[m.Request]:
        targets = TRANSITIONS.get((self.state, type(message)))
        if targets is None:
            return []
        self._stage.now = message.t
        requests = self._leave(message) if self.state is State.LEAVING else self._react(message)
        assert self.state in targets, f"{message} led to {self.state}"
        return requests

    def snapshot(self) -> Snapshot:
        return self._evening.snapshot()

    def view(self) -> dict[str, Any]:
        """All that the screen may show."""
        view = self._evening.view()
        listening = self.state in (State.LISTENING, State.HOLDING)
        view |= {"listening": listening, "turn": None, "question": None}
        if listening or self.state is State.ASKING:
            question, name = self._question, self._stage.language.name
            view["turn"] = question.player
            view["question"] = {
                "id": self._number,
                "about": question.about,
                "answers": [{"id": one, "label": name(one)} for one in question.answers + question.buttons],
                "commands": [{"id": one, "label": name(one)} for one in question.commands],
            }
            if view["board"]:
                view["board"] |= question.shown
        return view

    def _react(self, message: m.Input) -> list[m.Request]:
        match message:
            case m.LineFinished():
                return self._ask() if self.state is State.TELLING else self._listen()
            case m.TimeUp():
                return self._time_up()
            case m.SpeechBegan():
                self.state = State.HOLDING
                return []
            case m.Heard():
                return self._heard(message)
            case m.SpeechMissed():
                return self._speech_ended(
                    Reply("miss") if message.attempt and self._question.misses else None
                )
            case m.Clapped():
                return self._speech_ended(Reply("clap") if self._question.claps else None)
            case m.Roared():
                return self._speech_ended(Reply("roar") if self._question.roar else None)
            case m.Pressed():
                return self._pressed(message)
            case m.Touched():
                return self._touched(message)
            case m.RoomNoise():
                return self._room_noise(message)
            case m.Trouble():
                return self._notice(f"host.{message.topic}")
            case m.DeviceLost():
                self.state = State.UNPLUGGED
                lost = self._stage.worded([Line(f"host.{message.device}_lost", {})])
                return [m.Hush(), m.Save(), m.Log("device_lost", {"device": message.device}), *lost]
            case m.DeviceBack():
                self._notices.append("host.device_back")
                return [m.Hush(), m.Log("device_back", {}), *self._tell()]
            case m.Closing():
                return self._leave(message)

    def _advance(self, reply: Reply | None) -> list[m.Request]:
        self._stage.child_may_act()
        self._number += 1
        try:
            self._question = next(self._script) if reply is None else self._script.send(reply)
        except StopIteration:
            self.state = State.LEAVING
            return self._stage.take()
        return self._tell()

    def _tell(self) -> list[m.Request]:
        told = self._stage.take()
        # Before the first line, so that a notice never comes between a hint and its key.
        first = next((i for i, request in enumerate(told) if isinstance(request, m.Say)), len(told))
        told[first:first] = self._stage.worded(Line(key, {}) for key in self._notices)
        self._notices.clear()
        if first == len(told):
            return told + self._ask()
        self.state = State.TELLING
        prompt = tuple(self._stage.preview(cue) for cue in self._question.prompt if isinstance(cue, Line))
        return [*told, m.Prepare(prompt)]

    def _ask(self) -> list[m.Request]:
        self.state = State.ASKING
        prompt = self._stage.worded(self._question.prompt)
        return [*prompt, m.Prepare(tuple(map(self._stage.preview, self._question.likely)))]

    def _listen(self) -> list[m.Request]:
        self.state = State.LISTENING
        self._overdue, self._rival = False, None
        question = self._question
        listen = self._grammars.of(question).listen
        about = {"topic": question.topic, "player": question.player, "answers": list(question.answers)}
        return [
            listen,
            m.StartTimer(question.seconds),
            m.Log("listen", {"words": list(listen.words), **about}),
        ]

    def _time_up(self) -> list[m.Request]:
        if self._rival:
            return self._accept(self._rival[1])
        if self.state is State.HOLDING and not self._overdue:
            self._overdue = True
            return [m.StartTimer(HOLD_SECONDS)]
        return self._advance(Reply("silence"))

    def _heard(self, heard: m.Heard) -> list[m.Request]:
        question = self._question
        meaning = self._grammars.of(question).meanings.get(heard.word)
        if meaning in question.answers or meaning in question.unlisted:
            reply = Reply("answer" if heard.sure else "unsure", meaning)
        elif meaning in question.commands and heard.sure:
            reply = Reply("command", meaning)
        else:
            return self._speech_ended(
                Reply("miss") if meaning in question.commands and question.misses else None
            )
        if self._rival and (heard.start > self._rival[0] or reply.kind != "answer"):
            return self._accept(self._rival[1])
        word = self._stage.language.phrases(reply.meaning)[0]
        self._stage.log("heard" if heard.sure else "unsure", word=word, start=round(heard.start, 2))
        return self._accept(reply)

    def _speech_ended(self, reply: Reply | None) -> list[m.Request]:
        if self._rival:
            return self._accept(self._rival[1])
        if reply and reply.kind != "miss":
            self._stage.log(reply.kind)
            return self._accept(reply)
        if reply or self._overdue:
            return self._advance(reply or Reply("silence"))
        self.state = State.LISTENING
        return []

    def _pressed(self, pressed: m.Pressed) -> list[m.Request]:
        speaking = self.state in (State.TELLING, State.ASKING)
        if speaking and pressed.t - self._pressed_at < BOUNCE_SECONDS:
            return []
        self._pressed_at = pressed.t
        logged = m.Log("pressed", {"player": pressed.player})
        if self.state is State.TELLING:
            return [m.Hush(), logged, *self._ask()]
        return [logged, *self._by_hand(pressed.t, Reply("press", pressed.player or "", early=speaking))]

    def _touched(self, touched: m.Touched) -> list[m.Request]:
        question = self._question
        answers = question.answers + question.unlisted + question.buttons + question.spots
        if touched.question != self._number or touched.answer not in answers + question.commands:
            return []
        reply = Reply("answer" if touched.answer in answers else "command", touched.answer)
        return [m.Log("touched", {"answer": touched.answer}), *self._by_hand(touched.t, reply)]

    def _by_hand(self, t: float, reply: Reply) -> list[m.Request]:
        if self.state is State.ASKING:
            return [m.Hush(), *self._accept(reply)]
        if self.state is State.HOLDING and self._question.race:
            if self._rival:
                return []
            self._rival = (t, reply)
            return [m.StartTimer(RACE_SECONDS)]
        return self._accept(reply)

    def _accept(self, reply: Reply) -> list[m.Request]:
        self._stage.request(m.HEARD_YOU)
        return self._advance(reply)

    def _room_noise(self, noise: m.RoomNoise) -> list[m.Request]:
        self._stage.loud = noise.loud
        logged = m.Log("noise", {"loud": noise.loud})
        if (
            not noise.loud
            or self._question.topic == "pause"
            or noise.t - self._hushed_at < HUSH_EVERY_SECONDS
        ):
            return [logged]
        self._hushed_at = noise.t
        return [logged, *self._notice("host.too_loud")]

    def _notice(self, key: str) -> list[m.Request]:
        """Said at once if that cuts nobody off, and otherwise before the next prompt."""
        if key not in self._notices:
            self._notices.append(key)
        return self._tell() if self.state is State.LISTENING and not self._question.quick else []

    def _leave(self, message: m.Input) -> list[m.Request]:
        self.state = State.OVER
        self._script.close()
        hush = [] if isinstance(message, m.LineFinished) else [m.Hush()]
        return [*hush, m.Save(), m.Quit()]
