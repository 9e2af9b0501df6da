"""The one real-time loop. Play, the shelf speaker and the sound check each take inputs from it, and ask."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from voice_game.devices.samples import Samples
from voice_game.devices.sound import Device
from voice_game.host.messages import (
    LAST_ROAR,
    Adjust,
    Clapped,
    CutIn,
    DeviceBack,
    DeviceLost,
    Heard,
    Hush,
    Input,
    LineFinished,
    Listen,
    Play,
    Prepare,
    Pressed,
    RoomNoise,
    Say,
    SoundRequest,
    StartTimer,
    TimeUp,
    Watch,
)
from voice_game.runtime.audio_io import AudioIO, tell_parent
from voice_game.runtime.barge_in import BargeIn
from voice_game.speaking.effects import deepen_roar
from voice_game.speaking.sounds import sound

_ONSET = 0.1  # the listener needs this long to notice a shout that began just in time


class LiveLoop:
    """Starts deaf. `speaking` is told of each line as it begins to sound, and `warn` of the devices."""

    def __init__(
        self,
        audio: AudioIO,
        speaking: Callable[[float, Say], None] = lambda t, line: None,
        warn: Callable[[str], None] = tell_parent,
        barge_in: BargeIn | None = None,
    ) -> None:
        self.block: Samples = np.zeros(0, np.float32)  # what the last step captured
        self.lost: set[Device] = set()  # those that the user has been told of
        self._audio = audio
        self._speaking = speaking
        self._warn = warn
        self._barge_in = barge_in
        self._held: list[Input] = []  # from the listener, while a voice over the question is being judged
        self._unfinished = False  # a LineFinished is owed
        self._listen: Listen | None = None  # asked for, and waiting for quiet
        self._timer: float | None = None  # likewise
        self._deadline: float | None = None
        audio.listener.mute()
        audio.presses()

    def step(self) -> Iterator[Input]:
        """Waits for one block of sound, and yields all that has happened by its end.

        What is carried out in answer to one input holds for the next: a line drops the timer, for example.
        """
        audio = self._audio
        self.block = audio.card.read()
        t = audio.card.now
        if audio.card.lost:
            audio.playout.meter.forget()
        else:
            audio.playout.meter.feed(self.block, t)
        yield from self._watch_devices(t)
        yield from self._hear(self._barge_in, t) if self._barge_in else audio.listener.feed(self.block, t)
        yield from (Pressed(t, owner) for owner in audio.presses())
        self._advance_sound()
        if audio.playout.quiet and audio.listener.ready:
            yield from self._in_quiet(t)

    def carry_out(self, requests: Iterable[SoundRequest]) -> None:
        playout = self._audio.playout
        for request in requests:
            if isinstance(request, Say | Play):
                self._audio.listener.mute()
                self._listen = self._timer = self._deadline = None
                self._unfinished = True
                self._watch(None)
            match request:
                case Say():
                    playout.say(request)
                case Play() if request == LAST_ROAR:
                    playout.play(deepen_roar(self._audio.listener.last_roar))
                case Play():
                    playout.play(sound(request.sound, request.module))
                    self._advance_sound()  # "heard you" waits for nothing that follows it
                case Hush():
                    playout.hush()
                    self._unfinished = False
                    self._watch(None)
                case Watch():
                    self._watch(request)
                case Prepare():
                    for line in request.lines:
                        self._audio.narrator.prepare(line.text, line.character, playout.speed, line.secret)
                case Listen():
                    self._listen = request
                case StartTimer():
                    self._timer, self._deadline = request.seconds, None
                case Adjust():
                    playout.volume, playout.speed = request.volume, request.speed
        self._advance_sound()

    def _watch(self, watch: Watch | None) -> None:
        self._held.clear()
        if self._barge_in:
            self._barge_in.watch(watch)

    def _hear(self, barge_in: BargeIn, t: float) -> Iterator[Input]:
        """The listener gets only the end of a word that overlaps the question, so it has the second say."""
        if self._audio.card.slipped:
            barge_in.echo_moved(t)
        cut_in = barge_in.feed(self.block, self._audio.card.played, t)
        for happened in self._audio.listener.feed(self.block, t):
            if isinstance(happened, RoomNoise):
                yield happened
            else:
                self._held.append(happened)
        heard = any(isinstance(held, Heard | Clapped) for held in self._held)
        sure = any(isinstance(held, Heard) and held.sure for held in self._held)
        if cut_in and ((cut_in.word and (cut_in.sure or not sure)) or barge_in.denied or not heard):
            self._held.insert(0, cut_in)
        while self._held and not barge_in.judging:
            happened = self._held.pop(0)
            if isinstance(happened, Heard) or (isinstance(happened, CutIn) and happened.word):
                barge_in.answered(happened.start, t)
            yield replace(happened, t=t)
        if cut_in:
            barge_in.drop()  # unless the host has hushed it, the narrator goes on

    def _in_quiet(self, t: float) -> Iterator[Input]:
        if self._unfinished:
            self._unfinished = False
            yield LineFinished(t)
        if self._listen:
            self._audio.listener.expect(self._listen)
            self._listen = None
            if self._barge_in:
                self._barge_in.listening_opened(t)
        if self._timer is not None:
            self._deadline, self._timer = t + self._timer + _ONSET, None
        if (
            self._deadline is not None
            and t >= self._deadline
            and not (self._barge_in and self._barge_in.judging)
        ):
            self._deadline = None
            yield TimeUp(t)

    def _watch_devices(self, t: float) -> Iterator[Input]:
        lost = self._audio.card.lost
        for device in sorted(lost.keys() - self.lost, reverse=True):
            self.lost.add(device)
            self._warn(f"{lost[device]} The game waits.")
            yield DeviceLost(t, device)
        if self.lost and not lost:
            self.lost.clear()
            self._warn("The sound is back.")
            yield DeviceBack(t)

    def _advance_sound(self) -> None:
        for line in self._audio.playout.advance():
            self._speaking(self._audio.card.now, line)
