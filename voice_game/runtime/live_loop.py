"""One evening in real time: what is heard goes to the session, and what the session asks for is done."""

from collections.abc import Iterable

from voice_game.devices.sound import Device
from voice_game.host.messages import (
    Adjust,
    Closing,
    DeviceBack,
    DeviceLost,
    Hush,
    Input,
    LineFinished,
    Listen,
    Play,
    PlayRoar,
    Prepare,
    Pressed,
    Quit,
    RoomNoise,
    Say,
    SoundRequest,
    StartTimer,
    TimeUp,
    Trouble,
)
from voice_game.runtime.audio_io import AudioIO, tell_parent
from voice_game.runtime.session import Session
from voice_game.samples import Samples
from voice_game.speaking.effects import deepen_roar
from voice_game.speaking.sounds import sound

_ONSET = 0.1  # the listener needs this long to notice a shout that began just in time


class LiveLoop:
    def __init__(self, session: Session, audio: AudioIO) -> None:
        self.over = False
        self._session = session
        self._audio = audio
        self._unfinished = False  # the host is owed a LineFinished
        self._listen: Listen | None = None  # asked for, and waiting for quiet
        self._timer: float | None = None  # likewise
        self._deadline: float | None = None
        self._lost: set[Device] = set()
        session.play_at_once = lambda sound: self._carry_out([sound])

    def run(self) -> None:
        self.start()
        while not self.over:
            self.step()

    def start(self) -> None:
        self._audio.listener.mute()
        self._audio.presses()
        self._carry_out(self._session.start(self._audio.card.now))
        if self._audio.listener.loud:  # it grew loud while the speaker slept
            self._send(RoomNoise(self._audio.card.now, loud=True))

    def step(self) -> None:
        """Wait for one block of sound, and deal with all that has happened by its end."""
        audio = self._audio
        block = audio.capture()
        t = audio.card.now
        if audio.stopping():
            self.close()
            return
        self._watch_devices(block, t)
        for heard in audio.listener.feed(block, t):
            self._send(heard)
        for owner in audio.presses():
            self._send(Pressed(t, owner))
        for touch in self._session.touches(t):
            self._send(touch)
        self._advance_sound()
        if audio.playout.quiet and audio.listener.ready:
            self._in_quiet(t)

    def close(self) -> None:
        """Save and stop, without a word."""
        self._send(Closing(self._audio.card.now))
        self._audio.playout.hush()
        self._audio.listener.mute()
        self.over = True

    def _in_quiet(self, t: float) -> None:
        if self._unfinished:
            self._unfinished = False
            self._send(LineFinished(t))
        if self._listen:
            self._audio.listener.expect(self._listen)
            self._listen = None
        if self._timer is not None:
            self._deadline, self._timer = t + self._timer + _ONSET, None
        if self._deadline is not None and t >= self._deadline:
            self._deadline = None
            self._send(TimeUp(t))

    def _watch_devices(self, block: Samples, t: float) -> None:
        audio = self._audio
        for device in sorted(audio.card.lost.keys() - self._lost, reverse=True):
            self._lost.add(device)
            tell_parent(f"{audio.card.lost[device]} The game waits.")
            self._send(DeviceLost(t, device))
        if self._lost and not audio.card.lost:
            self._lost.clear()
            tell_parent("The sound is back.")
            self._send(DeviceBack(t))
        if not self._lost and audio.mute_watch.feed(
            block,
            listening=audio.listener.open,
            sounding=audio.playout.sounding,
            echoes=audio.playout.meter.echo is not None,
        ):
            self._send(Trouble(t, "microphone_muted"))

    def _send(self, happened: Input) -> None:
        if not self.over:
            self._carry_out(self._session.handle(happened))

    def _carry_out(self, requests: Iterable[SoundRequest]) -> None:
        playout = self._audio.playout
        for request in requests:
            if isinstance(request, Say | Play | PlayRoar):
                self._audio.listener.mute()
                self._listen = self._timer = self._deadline = None
                self._unfinished = True
            match request:
                case Say():
                    playout.say(request)
                case Play():
                    playout.play(sound(request.sound))
                    self._advance_sound()  # "heard you" waits for nothing that follows it
                case PlayRoar():
                    playout.play(deepen_roar(self._audio.listener.last_roar))
                case Hush():
                    playout.hush()
                    self._unfinished = False
                case Prepare():
                    for line in request.lines:
                        self._audio.narrator.prepare(line.text, line.character, playout.speed, line.secret)
                case Listen():
                    self._listen = request
                case StartTimer():
                    self._timer, self._deadline = request.seconds, None
                case Adjust():
                    playout.volume, playout.speed = request.volume, request.speed
                case Quit():
                    self._audio.listener.mute()
                    self.over = True
        self._advance_sound()
        self._audio.keep_rendered(self._session.language)

    def _advance_sound(self) -> None:
        for line in self._audio.playout.advance():
            self._session.speaking(self._audio.card.now, line)
