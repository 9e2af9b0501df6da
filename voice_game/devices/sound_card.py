"""The real sound card: a microphone and a loudspeaker on one clock, opened again when they are lost."""

import contextlib
import threading
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from voice_game.api.errors import VoiceGameError
from voice_game.devices import portaudio
from voice_game.devices.loudspeaker import Loudspeaker
from voice_game.devices.microphone import Microphone
from voice_game.devices.samples import Samples
from voice_game.devices.sound import BLOCK, BLOCK_SECONDS, CAPTURE_RATE, DEVICES, Clip, Device

_STALL = 1.5  # seconds with no callback
_SLOW_START = 3.0  # a wireless device may take this long over its first
_PROOF = 10  # blocks that show a device to be back: a stalled one opens, and fills its buffer once
_RETRY = 1.0
_SLOW_RETRY = 4.0  # once nobody seems to be mending it
_QUICK_TRIES = 60
_CLOSING = 2.0
_SLOW_REOPENING, _HUNG = 5.0, 120.0
_WATCH_EVERY = 0.1
_DOZING_BLOCK = 0.08
_DRAIN = 0.5  # the end of a line is still on its way out for this long


@dataclass
class _Opened:
    block: float
    names: tuple[str, str] | None = None  # that were asked for
    offered: dict[Device, list[str]] = field(default_factory=dict)
    microphone: Microphone | None = None
    loudspeaker: Loudspeaker | None = None
    problems: dict[Device, str] = field(default_factory=dict)

    def device(self, kind: Device) -> Microphone | Loudspeaker | None:
        return self.microphone if kind == "microphone" else self.loudspeaker

    def close(self) -> None:
        for kind in DEVICES:
            if device := self.device(kind):
                device.stream.close()  # `stop` would hang on a stalled device


class SoundCard:
    """An `AudioDevice`. One thread uses it; PortAudio's slow calls run in another, as they can hang."""

    def __init__(self, microphone: str, loudspeaker: str) -> None:
        self.played: Samples = np.zeros(0, np.float32)
        self.slipped = False
        self._names = (microphone, loudspeaker)
        self._samples_read = 0
        self._origin = time.monotonic()
        self._origins: deque[float] = deque(maxlen=round(2 / BLOCK_SECONDS))
        self._held: list[Clip] = []
        self._reopening: threading.Thread | None = None
        self._block = BLOCK_SECONDS
        self._reopened = _Opened(self._block)
        self._progress: dict[Device, tuple[int, float]] = {}  # blocks seen, and seconds since one came
        self._watched = self._sounded = self._tried = self._reopening_for = 0.0
        self._tries = 0
        self._opened = self._open(self._block)
        self.lost = dict(self._opened.problems)
        self.offered = self._opened.offered  # the names of all devices, as of the last opening

    @property
    def now(self) -> float:
        return self._samples_read / CAPTURE_RATE

    @property
    def latency(self) -> float:
        loudspeaker = self._opened.loudspeaker
        return BLOCK_SECONDS + (loudspeaker.stream.latency if loudspeaker else 0.0)

    def read(self) -> Samples:
        block, loudspeaker = self._capture(), self._opened.loudspeaker
        if loudspeaker and self._block != _DOZING_BLOCK:
            self.played, self.slipped = loudspeaker.copy.take(len(block)), loudspeaker.copy.slipped
        else:
            self.played, self.slipped = np.zeros_like(block), False
        return block

    def _capture(self) -> Samples:
        if not self._samples_read and not self._origins:
            self._start_clock()
        self._watch()
        microphone = self._opened.microphone
        if microphone is None or "microphone" in self.lost:
            return self._silence()
        if (captured := microphone.read(timeout=_WATCH_EVERY)) is None:
            return np.zeros(0, np.float32)
        block, arrived = captured
        self._samples_read += len(block)
        # A block can come late but never early, so the promptest of them ties the clock to real time.
        self._origins.append(arrived - self.now)
        self._origin = min(self._origins)
        return block

    def play(self, clip: Clip) -> None:
        if self._reopening:
            self._held.append(clip)
        elif self._opened.loudspeaker and "loudspeaker" not in self.lost:
            self._opened.loudspeaker.play(clip)
        else:
            clip.started = clip.ended = self.now

    def hush(self) -> None:
        for clip in self._held:
            clip.ended = self.now
        self._held.clear()
        if self._opened.loudspeaker:
            self._opened.loudspeaker.hush()

    def doze(self, dozing: bool) -> None:
        self._block = _DOZING_BLOCK if dozing else BLOCK_SECONDS
        if not self._reopening and self._opened.block != self._block:
            self._begin_reopening()

    def choose(self, microphone: str, loudspeaker: str) -> None:
        """Look for devices again, and open these. Call it while nothing is sounding."""
        self._names = (microphone, loudspeaker)
        if not self._reopening:
            self._begin_reopening()

    def close(self) -> None:
        def finish() -> None:
            if self._reopening:
                self._reopening.join()
                self._reopened.close()
            self._opened.close()

        closing = threading.Thread(target=finish, name="close-devices", daemon=True)
        closing.start()
        closing.join(_CLOSING)
        if closing.is_alive():
            portaudio.abandon()

    def _clock(self) -> float:
        """The present on the card's clock, which is ahead of `now` while blocks wait to be read."""
        return time.monotonic() - self._origin

    def _start_clock(self) -> None:
        if self._opened.microphone:
            self._opened.microphone.skip_waiting()
        self._origin = time.monotonic() - self.now
        self._origins.clear()

    def _silence(self) -> Samples:
        if self._clock() - self.now > _SLOW_START + 1:  # the computer was asleep
            self._start_clock()
        self._samples_read += BLOCK
        time.sleep(max(0.0, self.now - self._clock()))
        return np.zeros(BLOCK, np.float32)

    def _open(self, block: float, *, awake: bool = False) -> _Opened:
        names = self._names
        opened = _Opened(block, names)
        with contextlib.suppress(VoiceGameError):  # opening them tells of it
            opened.offered = {kind: portaudio.lasting_names(kind) for kind in DEVICES}
        try:
            opened.microphone = Microphone(names[0], block)
        except VoiceGameError as error:
            opened.problems["microphone"] = str(error)
        try:
            opened.loudspeaker = Loudspeaker(names[1], block, self._clock, awake=awake)
        except VoiceGameError as error:
            opened.problems["loudspeaker"] = str(error)
        return opened

    def _watch(self) -> None:
        now = time.monotonic()
        if self._reopening and not self._reopening.is_alive():
            self._take_reopened()
        if now - self._watched < _WATCH_EVERY:
            return
        # When the whole process was held up the callbacks were too, and that is no fault of a device.
        waited = min(now - self._watched, 2 * _WATCH_EVERY)
        self._watched = now
        if self._reopening:
            self._watch_reopening(waited)
            return
        starting = [self._watch_device(kind, waited) for kind in DEVICES]
        if self._opened.loudspeaker and self._opened.loudspeaker.busy:
            self._sounded = now
        retry = _RETRY if self._tries < _QUICK_TRIES else _SLOW_RETRY
        if not self.lost:
            self._tries = 0
        elif not any(starting) and now - self._tried > retry and now - self._sounded > _DRAIN:
            self._begin_reopening()

    def _watch_reopening(self, waited: float) -> None:
        self._reopening_for += waited
        if self._reopening_for > _HUNG:  # only a new process gets a fresh PortAudio
            raise VoiceGameError("The sound system has hung. Start the game again: it is saved.")
        if self._reopening_for > _SLOW_REOPENING:
            for kind in DEVICES:
                self.lost.setdefault(kind, f"The {kind} does not answer. Plug it in again.")
            self.hush()

    def _watch_device(self, kind: Device, waited: float) -> bool:
        """Note whether it is lost or back. True while it has been opened and has yet to show which."""
        device = self._opened.device(kind)
        if device is None:
            return False
        blocks, idle = self._progress.get(kind, (0, 0.0))
        idle = idle + waited if device.blocks == blocks else 0.0
        self._progress[kind] = (device.blocks, idle)
        if not device.stream.active or idle > (_STALL if device.blocks >= _PROOF else _SLOW_START):
            self.lost.setdefault(kind, f"The {kind} has stopped. Plug it in again.")
            if isinstance(device, Loudspeaker):
                device.hush()
            return False
        if kind in self.lost and device.blocks >= _PROOF and not idle:
            del self.lost[kind]
            if kind == "microphone":
                self._start_clock()
        return device.blocks < _PROOF

    def _begin_reopening(self) -> None:
        block, awake = self._block, "loudspeaker" not in self.lost
        old, self._opened = self._opened, _Opened(block)

        def reopen() -> None:
            old.close()
            try:
                portaudio.restart()
                self._reopened = self._open(block, awake=awake)
            except Exception as error:  # whatever it was, the next try may go better
                self._reopened = _Opened(block, problems=dict.fromkeys(DEVICES, str(error)))

        self._tries += 1
        self._reopening_for = 0.0
        self._reopened = _Opened(block)
        self._reopening = threading.Thread(target=reopen, name="reopen-devices", daemon=True)
        self._reopening.start()

    def _take_reopened(self) -> None:
        self._reopening = None
        self._opened = self._reopened
        self._tried = time.monotonic()
        self._progress.clear()
        self.lost.update(self._opened.problems)
        self.offered = self._opened.offered
        self._start_clock()
        if self._opened.block != self._block or self._opened.names not in (None, self._names):
            self._begin_reopening()
        held, self._held = self._held, []
        for clip in held:
            self.play(clip)


@contextlib.contextmanager
def open_card(microphone: str = "", loudspeaker: str = "") -> Iterator[SoundCard]:
    """Opens even with no device: `lost` then says what is missing, and the card keeps looking for it."""
    with portaudio.quiet(), contextlib.closing(SoundCard(microphone, loudspeaker)) as card:
        yield card
