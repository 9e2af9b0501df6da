"""A room with a loudspeaker and a microphone in it, on a clock that runs as fast as it is read."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from voice_game.devices.samples import Samples
from voice_game.devices.sound import BLOCK, BLOCK_SECONDS, CAPTURE_RATE, Clip, Device, resampled

_DRIFT_ROOM = 32  # samples: a delay by a fraction of one also spreads backwards


@dataclass(frozen=True)
class Acoustics:
    delay: float = 0.1  # from handing a sample to the loudspeaker to capturing it
    echo: float = -12.0  # decibels
    reverberation: float = 0.0  # seconds to die away by 60 dB; it carries as much as the direct sound
    overdrive: float = 1.0  # above 1, the loudspeaker clips
    hiss: float = -66.0  # decibels
    drift: float = 0.0  # parts in a million by which the loudspeaker's clock is slower


class _Track:
    """Sound that is yet to come, starting at the present."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._ahead = np.zeros(0, np.float32)

    def add(self, samples: Samples, rate: int, after: float) -> None:
        samples = resampled(samples, rate, self._rate)
        start = round(after * self._rate)
        missing = start + len(samples) - len(self._ahead)
        if missing > 0:
            self._ahead = np.pad(self._ahead, (0, missing))
        self._ahead[start : start + len(samples)] += samples

    def cut(self, after: float) -> None:
        self._ahead = self._ahead[: round(after * self._rate)]

    def take(self) -> Samples:
        block = np.zeros(round(BLOCK_SECONDS * self._rate), np.float32)
        part, self._ahead = self._ahead[: len(block)], self._ahead[len(block) :]
        block[: len(part)] = part
        return block


class SimulatedRoom:
    """See `sound.AudioDevice`. `record` is given, at `record_rate`, what someone at the table would hear."""

    latency = 0.05
    slipped = False

    def __init__(
        self,
        acoustics: Acoustics,
        seed: int = 0,
        record: Callable[[Samples], None] | None = None,
        record_rate: int = CAPTURE_RATE,
    ) -> None:
        self.lost: dict[Device, str] = {}
        self.played: Samples = np.zeros(0, np.float32)
        self._acoustics = acoustics
        self._random = np.random.default_rng(seed)
        self._record = record
        self._blocks = 0
        self._playing: list[tuple[Clip, float, float]] = []
        self._sent, self._loudspeaker, self._voices, self._ringing = (_Track(CAPTURE_RATE) for _ in range(4))
        self._recorded_loudspeaker, self._recorded_voices = _Track(record_rate), _Track(record_rate)
        response = self._impulse_response()
        self._size = 1 << (len(response) + BLOCK).bit_length()
        self._response = np.fft.rfft(response, self._size)

    @property
    def now(self) -> float:
        return self._blocks * BLOCK_SECONDS

    def speak(self, samples: Samples, after: float = 0.0) -> None:
        """Someone at the table makes this sound, given at the capture rate."""
        self._voices.add(samples, CAPTURE_RATE, after)
        if self._record:
            self._recorded_voices.add(samples, CAPTURE_RATE, after)

    def play(self, clip: Clip) -> None:
        if "loudspeaker" in self.lost:
            clip.started = clip.ended = self.now
            return
        start = self._playing[-1][2] if self._playing else self.now
        self._playing.append((clip, start, start + len(clip.samples) / clip.rate))
        self._sent.add(clip.samples, clip.rate, start - self.now)
        after = start - self.now + self._acoustics.delay
        self._loudspeaker.add((clip.samples * self._acoustics.overdrive).clip(-1, 1), clip.rate, after)
        if self._record:
            self._recorded_loudspeaker.add(clip.samples, clip.rate, after)

    def hush(self) -> None:
        for clip, _, _ in self._playing:
            clip.ended = self.now
        self._playing.clear()
        self._sent.cut(0)
        self._loudspeaker.cut(self._acoustics.delay)
        self._recorded_loudspeaker.cut(self._acoustics.delay)

    def doze(self, dozing: bool) -> None:
        """A simulated clock has no waiting to save."""

    def read(self) -> Samples:
        self._blocks += 1
        for clip, start, end in self._playing:
            clip.started = start if start < self.now else None
            clip.ended = end if end < self.now else None
        self._playing = [playing for playing in self._playing if playing[0].ended is None]
        if self._record:
            self._record((self._recorded_loudspeaker.take() + self._recorded_voices.take()).clip(-1, 1))
        self.played = self._sent.take()
        if (sounding := self._loudspeaker.take()).any():
            self._ring(sounding)
        hiss = self._random.standard_normal(BLOCK, np.float32) * 10 ** (self._acoustics.hiss / 20)
        captured: Samples = (self._ringing.take() + self._voices.take() + hiss).clip(-1, 1)
        return np.zeros_like(captured) if "microphone" in self.lost else captured

    def _ring(self, block: Samples) -> None:
        spectrum = np.fft.rfft(block, self._size) * self._response
        late, fraction = divmod(self._acoustics.drift * 1e-6 * self.now * CAPTURE_RATE, 1)
        if self._acoustics.drift:
            spectrum *= np.exp(-2j * np.pi * np.fft.rfftfreq(self._size) * (fraction + _DRIFT_ROOM))
        self._ringing.add(np.fft.irfft(spectrum).astype(np.float32), CAPTURE_RATE, late / CAPTURE_RATE)

    def _impulse_response(self) -> Samples:
        length = round(self._acoustics.reverberation * CAPTURE_RATE)
        tail = self._random.standard_normal(length) * np.logspace(0, -3, length)
        response = np.concatenate([[1.0], tail / max(float(np.linalg.norm(tail)), 1e-9)])
        level = 10 ** (self._acoustics.echo / 20) / self._acoustics.overdrive
        return np.asarray(response * level, np.float32)
