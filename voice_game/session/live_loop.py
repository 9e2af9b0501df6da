"""One evening in real time: what the rig notices goes to the table, and what the table asks for is done."""

from collections.abc import Iterable

from voice_game.devices.sound import Device, Samples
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
from voice_game.session.rig import Rig, tell_parent
from voice_game.session.table import Table
from voice_game.voice.effects import deepen_roar
from voice_game.voice.sounds import sound

_ONSET = 0.1  # the listener needs this long to notice a shout that began just in time


class LiveLoop:
    def __init__(self, table: Table, rig: Rig) -> None:
        self.over = False
        self._table = table
        self._rig = rig
        self._unfinished = False  # the host is owed a LineFinished
        self._listen: Listen | None = None  # asked for, and waiting for quiet
        self._timer: float | None = None  # likewise
        self._deadline: float | None = None
        self._lost: set[Device] = set()
        table.play_at_once = lambda sound: self._carry_out([sound])

    def run(self) -> None:
        self.start()
        while not self.over:
            self.step()

    def start(self) -> None:
        self._rig.ears.mute()
        self._rig.presses()
        self._carry_out(self._table.start(self._rig.card.now))
        if self._rig.ears.loud:  # it grew loud while the speaker slept
            self._send(RoomNoise(self._rig.card.now, loud=True))

    def step(self) -> None:
        """Wait for one block of sound, and deal with all that has happened by its end."""
        rig = self._rig
        block = rig.capture()
        t = rig.card.now
        if rig.stopping():
            self.close()
            return
        self._watch_devices(block, t)
        for heard in rig.ears.feed(block, t):
            self._send(heard)
        for owner in rig.presses():
            self._send(Pressed(t, owner))
        for touch in self._table.touches(t):
            self._send(touch)
        self._advance_sound()
        if rig.playout.quiet and rig.ears.ready:
            self._in_quiet(t)

    def close(self) -> None:
        """Save and stop, without a word."""
        self._send(Closing(self._rig.card.now))
        self._rig.playout.hush()
        self._rig.ears.mute()
        self.over = True

    def _in_quiet(self, t: float) -> None:
        if self._unfinished:
            self._unfinished = False
            self._send(LineFinished(t))
        if self._listen:
            self._rig.ears.expect(self._listen)
            self._listen = None
        if self._timer is not None:
            self._deadline, self._timer = t + self._timer + _ONSET, None
        if self._deadline is not None and t >= self._deadline:
            self._deadline = None
            self._send(TimeUp(t))

    def _watch_devices(self, block: Samples, t: float) -> None:
        rig = self._rig
        for device in sorted(rig.card.lost.keys() - self._lost, reverse=True):
            self._lost.add(device)
            tell_parent(f"{rig.card.lost[device]} The game waits.")
            self._send(DeviceLost(t, device))
        if self._lost and not rig.card.lost:
            self._lost.clear()
            tell_parent("The sound is back.")
            self._send(DeviceBack(t))
        if not self._lost and rig.mute_watch.feed(
            block,
            listening=rig.ears.open,
            sounding=rig.playout.sounding,
            echoes=rig.playout.meter.echo is not None,
        ):
            self._send(Trouble(t, "microphone_muted"))

    def _send(self, happened: Input) -> None:
        if not self.over:
            self._carry_out(self._table.handle(happened))

    def _carry_out(self, requests: Iterable[SoundRequest]) -> None:
        playout = self._rig.playout
        for request in requests:
            if isinstance(request, Say | Play | PlayRoar):
                self._rig.ears.mute()
                self._listen = self._timer = self._deadline = None
                self._unfinished = True
            match request:
                case Say():
                    playout.say(request)
                case Play():
                    playout.play(sound(request.sound))
                    self._advance_sound()  # "heard you" waits for nothing that follows it
                case PlayRoar():
                    playout.play(deepen_roar(self._rig.ears.last_roar))
                case Hush():
                    playout.hush()
                    self._unfinished = False
                case Prepare():
                    for line in request.lines:
                        self._rig.narrator.prepare(line.text, line.character, playout.speed, line.secret)
                case Listen():
                    self._listen = request
                case StartTimer():
                    self._timer, self._deadline = request.seconds, None
                case Adjust():
                    playout.volume, playout.speed = request.volume, request.speed
                case Quit():
                    self._rig.ears.mute()
                    self.over = True
        self._advance_sound()
        self._rig.keep_rendered(self._table.language)

    def _advance_sound(self) -> None:
        for line in self._rig.playout.advance():
            self._table.speaking(self._rig.card.now, line)
