"""Runs a table with no sound and no waiting, on a clock that adds up how long things would have taken."""

import wave
from contextlib import suppress
from dataclasses import replace
from functools import cache

from voice_game.files.paths import sound_file
from voice_game.host import messages as m
from voice_game.runtime.session import Session

# Fitted to `voice-game demo` with the default voice.
SECONDS_A_LETTER = 0.062
SECONDS_A_LINE = 0.68
SECONDS_A_SOUND = 0.35
SECONDS_TO_SAY_AND_HEAR = 0.75
LONGEST_SOUND = 1.4  # seconds
SECONDS_A_CLAP = 0.45

# What a microphone would have sensed in a challenge, along with each of these.
_SIGNS: dict[tuple[str, type], m.Sensed] = {
    **{("still", kind): m.Sensed(0, "voice") for kind in (m.Heard, m.SpeechMissed, m.Roared, m.Clapped)},
    ("roar", m.Roared): m.Sensed(0, "roar"),
    ("whisper", m.Roared): m.Sensed(0, "shout"),
}


@cache
def _seconds(sound: str, module: str) -> float:
    """Music takes its own time."""
    with suppress(OSError, EOFError, wave.Error), wave.open(str(sound_file(sound, module))) as file:
        seconds: float = file.getnframes() / file.getframerate()
        if seconds > LONGEST_SOUND:
            return seconds
    return SECONDS_A_SOUND


class VirtualRun:
    """After `start` and after each input, the host is listening or the evening is over."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.t = 0.0
        self.over = False
        self.listen = m.Listen((), ())
        self.deadline = 0.0
        self._listens = 0
        self._speed = 1.0

    def start(self) -> None:
        self._carry_out(self.session.start(self.t))

    def send(self, message: m.Input) -> None:
        sign, listens = _SIGNS.get((self.listen.challenge, type(message))), self._listens
        self.send_alone(message)
        if sign and listens == self._listens and not self.over:
            self.send_alone(replace(sign, t=self.t))
        elif isinstance(message, m.Touched) and message.answer == self.listen.challenge == "still":
            self.keep_silent()  # this clock would wait for ever

    def send_alone(self, message: m.Input) -> None:
        """For what comes from real sound, in which a challenge's signs are sensed and not made up."""
        self._carry_out(self.session.handle(message))

    def keep_silent(self) -> None:
        self.t = max(self.t, self.deadline)
        self.send(m.TimeUp(self.t))

    def wait_until(self, t: float) -> None:
        self.t = max(self.t, t)
        if self.t >= self.deadline:
            self.keep_silent()

    def say(self, phrase: str, *, sure: bool = True) -> None:
        start = self.t
        self.t += SECONDS_TO_SAY_AND_HEAR
        self.send(m.Heard(self.t, phrase, start, sure))

    def signal(self, text: str) -> bool:
        """`/clap`, `/clap 3`, `/roar`, `/whisper WORD`, `/press` or `/press red`. False for all else."""
        match text.split():
            case ["/clap"]:
                self.send(m.Clapped(self.t))
            case ["/clap", "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "1" as count]:
                self._clap(int(count))
            case ["/roar"]:
                self.t += SECONDS_TO_SAY_AND_HEAR
                self.send(m.Roared(self.t))
            case ["/whisper", *words] if words:
                self.say(" ".join(words))
            case ["/press"]:
                self.send(m.Pressed(self.t))
            case ["/press", player]:
                self.send(m.Pressed(self.t, player))
            case _:
                return False
        return True

    def _clap(self, count: int) -> None:
        """So many claps and no more, all for the one question."""
        listens = self._listens
        for _ in range(count):
            if listens == self._listens and not self.over:
                self.t += SECONDS_A_CLAP
                self.send(m.Clapped(self.t))
        if listens == self._listens and not self.over:
            self.keep_silent()

    def _carry_out(self, requests: list[m.SoundRequest]) -> None:
        while requests:
            began = self.t
            for request in requests:
                self._do(request)
            requests = self.session.handle(m.LineFinished(self.t)) if self.t > began else []

    def _do(self, request: m.SoundRequest) -> None:
        match request:
            case m.Say():
                self.session.speaking(self.t, request)
                self.t += (SECONDS_A_LINE + SECONDS_A_LETTER * len(request.text)) / self._speed
            case m.Play():
                self.t += _seconds(request.sound, request.module)
            case m.Listen():
                self.listen = request
                self._listens += 1
            case m.StartTimer():
                self.deadline = self.t + request.seconds
            case m.Adjust():
                self._speed = request.speed
            case m.Quit():
                self.over = True
