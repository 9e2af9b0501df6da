"""The state machine that takes turns with the children: it speaks, listens, and hands on each reply."""

from dataclasses import replace
from typing import Any

from voice_game.api import Cue, Expect, Line, Prompt, Question, Reply
from voice_game.host import early_answers
from voice_game.host import messages as m
from voice_game.host.challenge_judge import Judge, Task
from voice_game.host.dialogue import ROAR
from voice_game.host.evening import Evening
from voice_game.host.grammar import Asked, Changed, Grammar, Grammars, Remarked, counts_misses, is_quick
from voice_game.host.memory import Snapshot
from voice_game.host.notices import Notices
from voice_game.host.states import TRANSITIONS, State, Trigger
from voice_game.host.view import board_in_play, question_view
from voice_game.language.corrections import Corrections

HOLD_SECONDS = 2.5  # how long speech may keep a time-out waiting; a nonstop talker can't stall the game
RACE_SECONDS = 1.2  # how long a press waits for a shout that began before it
BOUNCE_SECONDS = 0.8  # a second press this soon is the same press, not an interruption


class Host:
    """Takes timed inputs and returns requests."""

    def __init__(self, evening: Evening) -> None:
        self.state = State.DECIDING
        self._evening = evening
        self._out = evening.out
        self._script = evening.script()
        self._grammars = Grammars(self._out.language)
        self._asked = Asked(Question("", Prompt(), Expect()), 0, ())
        self._reply: Reply | None = None
        self._answered: Grammar | None = None  # what `_reply` answered, if a child may rethink it
        self._judge: Judge | None = None
        self._number = 0
        self._notices = Notices(self._out)
        self._overdue = self._missed_in_race = False
        self._rival: tuple[float, Reply] | None = None
        self._pressed_at = self._asked_at = self._replied_at = float("-inf")
        self._telling: list[m.Request] = []
        self._retry: tuple[Cue, ...] = ()
        self._prompt_text: str | None = None  # of its last line

    def start(self, t: float) -> list[m.Request]:
        self._out.now = self._evening.began = t
        return self._decide()

    def handle(self, message: m.Input) -> list[m.Request]:
        self._out.now = message.t
        if (judged := self._judged(message)) is not None:
            return judged
        match message:
            case m.LineFinished():
                return self._fire(Trigger.SPOKEN)
            case m.SpeechBegan():
                return self._fire(Trigger.SPEECH)
            case m.CutIn():
                return self._cut_in(message)
            case m.Pressed():
                return self._pressed(message)
            case m.Touched():
                return self._touched(message)
            case m.RoomNoise():
                return self._room_noise(message)
            case m.Trouble():
                if message.topic == "save_failed":
                    self._evening.note_failed_save()
                self._notices.add(f"host.{message.topic}")
                return self._give_notice()
            case m.SettingsChanged():
                return self._evening.change_settings(message.settings, message.time_left)
            case m.VolumeChosen():
                return self._evening.choose_volume(message.volume)
            case m.Announce() if self.state is State.UNPLUGGED:
                return [message.line]
            case m.Announce():
                self._notices.announce(message.line)
                return self._give_notice()
            case m.DeviceLost():
                return self._device_lost(message)
            case m.DeviceBack() if self._allows(Trigger.DEVICE_BACK):
                self._notices.add("host.device_back")
                return self._fire(Trigger.DEVICE_BACK, m.Hush(), m.Log("device_back", {}))
            case m.Closing():
                return self._fire(Trigger.CLOSING, m.Hush())
        return self._while_listening(message) if self._allows(Trigger.REPLY) else []

    def snapshot(self) -> Snapshot:
        return self._evening.snapshot()

    def take_up(self, kept: Snapshot) -> None:
        self._evening.take_up(kept)

    def view(self) -> dict[str, Any]:
        """All that the screen may show."""
        view = self._evening.view()
        listening = self._allows(Trigger.REPLY)
        view |= {"listening": listening, "over": self.state is State.OVER, "turn": None, "question": None}
        commands = self._story_commands
        view["interrupts"] = {"id": self._number, "commands": commands} if commands else None
        if listening or self._allows(Trigger.EARLY_REPLY):
            done = self._judge.done() if self._judge and listening else []
            question = question_view(self._asked, self._out.name, done)
            view["turn"] = self._expect.player
            view["question"] = {"id": self._number, "text": self._prompt_text, **question}
            if view["board"] is not None:
                view["board"] |= self._asked.question.screen.board
        return view

    @property
    def number(self) -> int:
        """Of the question that is being led up to, or asked."""
        return self._number

    def word_for_touch(self, by_touch: bool) -> None:
        """Whether lines should ask for a touch, where they would ask for a word."""
        self._out.by_touch = by_touch

    def give_lines_their_views(self) -> None:
        """From now on, each line of a game carries the board as it stood when that line was told."""
        self._out.view = lambda: board_in_play(self._evening.view())

    @property
    def _story_commands(self) -> list[str]:
        """Those that can be touched before the question has begun."""
        if not self._allows(Trigger.EARLY_COMMAND) or self._expect.mode == "standby" or self._must_be_heard:
            return []
        return [command for command in early_answers.IN_A_STORY if command in self._asked.commands]

    @property
    def _expect(self) -> Expect:
        return self._asked.question.expect

    @property
    def _grammar(self) -> Grammar:
        return self._grammars.of(self._asked, self._out.game)

    @property
    def _corrections(self) -> Corrections | None:
        if not (self._answered and self._reply and self._asked.changeable):
            return None
        return Corrections(self._answered.interpreter, self._reply.meaning)

    @property
    def _must_be_heard(self) -> bool:
        """Nothing cuts short the opening that tells the children of a recording."""
        return self._number == 1 and self._evening.recording

    @property
    def _no_answer(self) -> Reply:
        return Reply("miss" if self._missed_in_race else "silence")

    def _allows(self, trigger: Trigger) -> bool:
        return (self.state, trigger) in TRANSITIONS

    def _fire(self, trigger: Trigger, *first: m.Request) -> list[m.Request]:
        """The one place where the state changes. Returns `first`, and then what the new state asks for."""
        if not self._allows(trigger):
            return []
        self.state = TRANSITIONS[self.state, trigger]
        match self.state:
            case State.DECIDING:
                return [*first, *self._decide()]
            case State.TELLING:
                return [*first, *self._tell()]
            case State.ASKING:
                return [*first, *self._ask(again=trigger is Trigger.EARLY_MISS)]
            case State.LISTENING if trigger is Trigger.SPOKEN:
                return [*first, *self._listen()]
            case State.LEAVING:
                return [*first, *self._out.take(), self._watch_story(("stop",))]
            case State.OVER:
                self._script.close()
                return [*first, m.Save(), m.Quit()]
        return [*first]

    def _decide(self) -> list[m.Request]:
        self._number += 1
        try:
            self._asked = next(self._script) if self._reply is None else self._script.send(self._reply)
        except StopIteration:
            return self._fire(Trigger.SCRIPT_END)
        return self._fire(Trigger.QUESTION)

    def _tell(self) -> list[m.Request]:
        told = self._out.take()
        # Before the first line, so that a notice never comes between a hint and its key.
        first = next((i for i, request in enumerate(told) if isinstance(request, m.Say)), len(told))
        told[first:first] = self._notices.take()
        if first == len(told):
            return self._fire(Trigger.SPOKEN, *told)
        cues = self._asked.question.prompt.cues
        self._telling = [request for request in told if isinstance(request, m.Say | m.Play)]
        if self._expect.mode != "standby" and not self._must_be_heard:
            told.append(self._watch_story(early_answers.IN_A_STORY))
        return [*told, m.Prepare(tuple(self._out.preview(cue) for cue in cues if isinstance(cue, Line)))]

    def _ask(self, *, again: bool) -> list[m.Request]:
        """`again` follows an early try that was missed."""
        prompt = self._asked.question.prompt
        asked = self._out.worded(self._retry if again else prompt.cues)
        if not again:
            self._asked_at = self._out.now
            self._prompt_text = next((one.text for one in reversed(asked) if isinstance(one, m.Say)), None)
        if early_answers.may_cut_in(self._asked.question):
            watch = early_answers.watch_question(self._grammar)
            asked.append(replace(watch, corrections=self._corrections))
        return [*asked, m.Prepare(tuple(map(self._out.preview, prompt.likely)))]

    def _watch_story(self, commands: tuple[str, ...]) -> m.Watch:
        phrases = self._out.language.phrases
        watched = tuple(phrase for command in commands for phrase in phrases(command))
        return m.Watch(watched, question=False, corrections=self._corrections)

    def _cut_in(self, cut: m.CutIn) -> list[m.Request]:
        question, last = self._asked.question, self._reply
        said: Reply | None
        if cut.corrects:
            said = self._changed_to(cut.word)
        else:
            said = self._grammar.reply(cut.word, sure=cut.sure) if cut.word else None
        meaning = said.meaning if said else None
        if last and last.meaning == meaning and cut.start < self._replied_at + early_answers.REPEAT_SECONDS:
            return []
        if self.state is State.LEAVING:
            return self._fire(Trigger.INTERRUPTION, m.Hush()) if meaning == "stop" else []
        understood = cut.word is not None and (cut.sure or (said is not None and said.kind == "unsure"))
        logged = m.Log("cut_in", {"player": self._expect.player, "understood": understood})
        if not understood or (early_answers.too_soon(meaning, cut, self._asked_at) and not cut.corrects):
            self._retry = early_answers.after_a_miss(question.prompt, cut)
            return (
                self._fire(Trigger.EARLY_MISS, m.Hush(), logged) if early_answers.may_cut_in(question) else []
            )
        reply = early_answers.early_reply(said, telling=self.state is State.TELLING and not cut.corrects)
        triggers = (Trigger.EARLY_COMMAND, Trigger.EARLY_REPLY, Trigger.REPLY)
        if reply is None or (trigger := next(filter(self._allows, triggers), None)) is None:
            return []
        if trigger is Trigger.EARLY_COMMAND and cut.unsaid:
            self._out.untold = self._telling[-cut.unsaid :]
        self._log_heard(reply, cut.start)
        return [logged, m.Hush(), *self._accept(reply, trigger)]

    def _listen(self) -> list[m.Request]:
        self._overdue, self._missed_in_race, self._rival = False, False, None
        grammar = self._grammar
        listen = grammar.listen
        if isinstance(self._expect, Task):
            self._judge = Judge(self._expect, loud=self._out.loud)
            listen = replace(listen, challenge=self._expect.name)
        return [listen, m.StartTimer(self._asked.seconds), _listen_event(self._asked.question, listen)]

    def _judged(self, message: m.Input) -> list[m.Request] | None:
        """In a challenge, all that the children do goes to its judge, but for commands."""
        if not isinstance(self._expect, Task) or not isinstance(message, m.FromChildren | m.TimeUp):
            return None
        if isinstance(message, m.Heard):
            reply, named = (
                self._grammar.reply(message.word, sure=message.sure),
                self._grammar.named_in(message.word),
            )
            # Talk that goes with a try, as "there, I did it" does, must not start the challenge again.
            tried = bool(named) or (self._judge is not None and self._judge.has_a_try)
            beside_a_try = (
                isinstance(reply, Remarked) and (reply.is_idle or reply.meaning == "done_it") and tried
            )
            if reply and reply.kind == "command" and not beside_a_try:
                return None
            message = replace(message, word=named) if named else m.SpeechMissed(message.t)
        if isinstance(message, m.Touched) and (
            message.question != self._number or message.answer in self._asked.commands
        ):
            return None
        if not self._judge or not self._allows(Trigger.REPLY):
            return []
        if isinstance(message, m.Pressed) and self._expect.name == "roar":
            self._out.play(ROAR)
        ruling = self._judge.take(message)
        if isinstance(ruling, bool):
            return self._hand_on(Reply("answer", "yes" if ruling else "no"))
        return [m.StartTimer(ruling)] if ruling else []

    def _while_listening(self, message: m.Input) -> list[m.Request]:
        match message:
            case m.TimeUp():
                return self._time_up()
            case m.Heard():
                return self._heard(message)
            case m.SpeechMissed() if message.attempt:
                return self._missed()
            case m.Clapped() if "clap" in self._expect.sounds:
                return self._speech_ended(Reply("clap"))
            case m.Roared() if "roar" in self._expect.sounds:
                return self._speech_ended(Reply("roar"))
            case m.SpeechMissed() | m.Clapped() | m.Roared():
                return self._speech_ended(None)
        return []

    def _time_up(self) -> list[m.Request]:
        if self._rival:
            return self._accept(self._rival[1])
        if self.state is State.HOLDING and not self._overdue:
            self._overdue = True
            return [m.StartTimer(HOLD_SECONDS)]
        return self._hand_on(self._no_answer)

    def _missed(self) -> list[m.Request]:
        self._missed_in_race |= self._expect.mode == "race"  # the child may yet shout again
        return self._speech_ended(Reply("miss") if counts_misses(self._expect) else None)

    def _heard(self, heard: m.Heard) -> list[m.Request]:
        reply = self._late_change(heard) or self._grammar.reply(heard.word, sure=heard.sure)
        if reply is None:
            return self._speech_ended(None)
        if reply.kind == "miss":
            return self._speech_ended(reply) if reply.meaning else self._missed()
        if self._rival and (heard.start > self._rival[0] or reply.kind != "answer"):
            return self._accept(self._rival[1])
        self._log_heard(reply, heard.start)
        return self._accept(reply)

    def _late_change(self, heard: m.Heard) -> Changed | None:
        """Words that take back the last answer, though the next question has been asked."""
        corrections = None if self._expect.mode == "race" else self._corrections  # "no" is about the key
        if not (corrections and heard.sure) or heard.word in self._grammar.meanings:
            return None
        changed = self._changed_to(corrections.parse(heard.word).phrase)
        answers_this = changed and changed.meaning in self._expect.answers + self._expect.unlisted
        return None if answers_this and not corrections.is_outright(heard.word) else changed

    def _changed_to(self, phrase: str | None) -> Changed | None:
        if not (phrase and self._answered and self._corrections and phrase in self._answered.meanings):
            return None
        return Changed("command", self._answered.meanings[phrase])

    def _log_heard(self, reply: Reply, start: float) -> None:
        if not isinstance(reply, Remarked):  # which is logged as `asked`
            word = self._out.language.phrases(reply.meaning, self._out.game)[0]
            self._out.log("unsure" if reply.kind == "unsure" else "heard", word=word, start=round(start, 2))

    def _speech_ended(self, reply: Reply | None) -> list[m.Request]:
        if self._rival:
            return self._accept(self._rival[1])
        if reply and reply.kind != "miss":
            self._out.log(reply.kind)
            return self._accept(reply)
        if reply or self._overdue:
            return self._hand_on(reply or self._no_answer)
        return self._fire(Trigger.NO_ANSWER)

    def _pressed(self, pressed: m.Pressed) -> list[m.Request]:
        early = not self._allows(Trigger.REPLY)
        if early and pressed.t - self._pressed_at < BOUNCE_SECONDS:
            return []
        self._pressed_at = pressed.t
        logged = m.Log("pressed", {"player": pressed.player})
        if self._allows(Trigger.INTERRUPTION):
            if self._must_be_heard:
                return [logged]
            return self._fire(Trigger.INTERRUPTION, m.Hush(), logged)
        return self._by_hand(pressed.t, Reply("press", pressed.player or "", early), logged)

    def _touched(self, touched: m.Touched) -> list[m.Request]:
        hints = self._asked.question.screen
        answers = self._expect.answers + self._expect.unlisted + hints.buttons + hints.spots
        if touched.question != self._number or touched.answer not in answers + self._asked.commands:
            return []
        reply = Reply("answer" if touched.answer in answers else "command", touched.answer)
        logged = m.Log("touched", {"answer": touched.answer})
        if touched.answer in self._story_commands:
            self._out.untold = self._telling[-touched.unsaid :] if touched.unsaid else []
            return [logged, m.Hush(), *self._accept(reply, Trigger.EARLY_COMMAND)]
        return self._by_hand(touched.t, reply, logged)

    def _by_hand(self, t: float, reply: Reply, logged: m.Log) -> list[m.Request]:
        if self._allows(Trigger.EARLY_REPLY):
            return [logged, m.Hush(), *self._accept(reply, Trigger.EARLY_REPLY)]
        if not self._allows(Trigger.REPLY):
            return []
        if self.state is State.HOLDING and self._expect.mode == "race":
            if self._rival:
                return [logged]
            self._rival = (t, reply)
            return [logged, m.StartTimer(RACE_SECONDS)]
        return [logged, *self._accept(reply)]

    def _accept(self, reply: Reply, trigger: Trigger = Trigger.REPLY) -> list[m.Request]:
        self._out.request(m.HEARD_YOU)
        return self._hand_on(reply, trigger)

    def _hand_on(self, reply: Reply, trigger: Trigger = Trigger.REPLY) -> list[m.Request]:
        self._reply, self._replied_at = reply, self._out.now
        # In a race, a second colour is a second child.
        self._answered = self._grammar if reply.answer and not is_quick(self._expect) else None
        return self._fire(trigger)

    def _device_lost(self, lost: m.DeviceLost) -> list[m.Request]:
        if not self._allows(Trigger.DEVICE_LOST):
            return []
        logged = m.Log("device_lost", {"device": lost.device})
        told = self._out.worded([Line(f"host.{lost.device}_lost", {})])
        return self._fire(Trigger.DEVICE_LOST, m.Hush(), m.Save(), logged, *told)

    def _room_noise(self, noise: m.RoomNoise) -> list[m.Request]:
        self._out.loud = noise.loud
        hushes = noise.loud and self._expect.mode != "standby" and self._notices.asks_for_quiet(noise.t)
        return [m.Log("noise", {"loud": noise.loud}), *(self._give_notice() if hushes else ())]

    def _give_notice(self) -> list[m.Request]:
        """At once if that cuts nobody off, and otherwise before the next prompt."""
        return [] if is_quick(self._expect) else self._fire(Trigger.NOTICE)


def _listen_event(question: Question, listen: m.Listen) -> m.Log:
    # Keeping still has no word. Its button stands in, for programs that type the first one.
    wordless = () if question.expect.answers else question.screen.buttons
    logged = {
        "words": list(listen.words or wordless),
        "topic": question.topic,
        "player": question.expect.player,
        "answers": list(question.expect.answers or wordless),
        "kind": question.kind,
        "claps": listen.claps,
    }
    return m.Log("listen", logged)
