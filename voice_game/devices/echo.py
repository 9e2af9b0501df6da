"""How late and how loud the game's own sound comes back, found by looking for it in what is captured."""

import statistics
from collections import deque
from dataclasses import dataclass

import numpy as np

from voice_game.devices.samples import Samples
from voice_game.devices.sound import BLOCK_SECONDS, CAPTURE_RATE, Clip, decibels, resampled

LONGEST_DELAY = 0.8
SAFE_DELAY = 0.45  # until it is measured: a wireless loudspeaker's 300 ms, and the drivers' buffers
_EARLIEST = 0.1  # a stamp from a callback that ran late can be after the sound
_SHORTEST, _LONGEST = 0.4, 1.2  # seconds of a clip that are looked for
_ENDING = 0.8
_BAND = (200, 4000)  # what small loudspeakers and microphones both carry
_DISTINCT = 9.0  # standard deviations: unrelated speech peaks near 5
_RIVAL = 0.7  # a held note matches nearly as well at many delays
_REFLECTIONS = 0.06  # seconds round the peak in which other peaks are the room's, and no rivals
_REMEMBERED = 5
_GIVE_UP = 3


@dataclass(frozen=True)
class Echo:
    delay: float
    strength: float  # decibels captured, less decibels played


def find_echo(played: Samples, captured: Samples) -> Echo | None:
    """Where `played` lies in the longer `captured`, by cross-correlation with the spectrum flattened.

    Flattening leaves one sharp peak in spite of a loudspeaker's colour and a room's reverberation.
    """
    size = 1 << len(captured).bit_length()
    cross = np.fft.rfft(captured, size) * np.fft.rfft(played * np.hanning(len(played)) ** 0.25, size).conj()
    hertz = np.fft.rfftfreq(size, 1 / CAPTURE_RATE)
    cross *= ((hertz >= _BAND[0]) & (hertz <= _BAND[1])) / (np.abs(cross) + 1e-9)
    match = np.abs(np.fft.irfft(cross, size)[: len(captured) - len(played) + 1])
    lag = int(match.argmax())
    others = match[np.abs(np.arange(len(match)) - lag) > _REFLECTIONS * CAPTURE_RATE]
    if match[lag] <= max(_DISTINCT * np.sqrt(np.mean(match**2)), others.max(initial=0) / _RIVAL):
        return None
    return Echo(lag / CAPTURE_RATE, decibels(captured[lag : lag + len(played)]) - decibels(played))


class EchoMeter:
    """Measures each clip that is played, so it follows a change of device or of its buffers."""

    def __init__(self) -> None:
        self._blocks: deque[Samples] = deque(maxlen=round(4 / BLOCK_SECONDS))
        self._clips: deque[Clip] = deque()
        self._found: deque[Echo] = deque(maxlen=_REMEMBERED)
        self._misses = 0

    @property
    def echo(self) -> Echo | None:
        if not self._found:
            return None
        return Echo(
            statistics.median_high(echo.delay for echo in self._found),
            statistics.median(echo.strength for echo in self._found),
        )

    def delay(self, latency: float) -> float:
        """How long after its stamp a sound has passed the microphone. `latency` is the drivers' word."""
        if echo := self.echo:
            # Opening late costs a little of one word, and opening early a false move: so a longer delay
            # is believed at once, and a shorter one only when it has been seen again.
            return max(echo.delay, self._found[-1].delay, 0.0)
        # Headphones and echo-cancelling speakerphones give no echo, and so nothing to wait for.
        return latency if self._misses >= _GIVE_UP else max(SAFE_DELAY, latency)

    def passes_at(self, clip: Clip, now: float) -> float | None:
        """When the very end of this clip passes the microphone, going by as much as has come so far.

        On a busy computer a buffer runs dry now and then, and that one line comes later than the others.
        """
        if not self._found or len(clip.samples) < _SHORTEST * clip.rate:
            return None
        ending = resampled(clip.samples[-round(_ENDING * clip.rate) :], clip.rate, CAPTURE_RATE)
        recent = np.concatenate(self._blocks)[-len(ending) - round(_EARLIEST * CAPTURE_RATE) :]
        # Faded, since the flattened spectrum would make much of a sudden edge.
        faded = recent * np.hanning(len(recent)) ** 0.25
        to_come = np.zeros(len(ending) * 3 // 4)
        echo = find_echo(ending, np.concatenate([faded, to_come], dtype=np.float32))
        return now + echo.delay + (len(ending) - len(recent)) / CAPTURE_RATE if echo else None

    def forget(self) -> None:
        """The devices may be others now."""
        self._clips.clear()
        self._found.clear()
        self._misses = 0

    def expect(self, clip: Clip) -> None:
        if len(clip.samples) >= _SHORTEST * clip.rate and clip.samples.any():
            self._clips.append(clip)

    def feed(self, block: Samples, now: float) -> None:
        """`now` is the end of the block, on the clock that stamps the clips."""
        self._blocks.append(block)
        if not self._clips:
            return
        clip = self._clips[0]
        if clip.started is None:
            if clip.ended is not None:
                self._clips.popleft()
            return
        seconds = min(len(clip.samples) / clip.rate, _LONGEST)
        if clip.ended is not None and clip.ended - clip.started < seconds / 2:  # cut short
            self._clips.popleft()
        elif now >= clip.started + seconds + LONGEST_DELAY:
            self._clips.popleft()
            played = resampled(clip.samples[: round(seconds * clip.rate)], clip.rate, CAPTURE_RATE)
            self._measure(played, now - clip.started)

    def _measure(self, played: Samples, age: float) -> None:
        captured = np.concatenate(self._blocks)[-round((age + _EARLIEST) * CAPTURE_RATE) :]
        lead = len(captured) / CAPTURE_RATE - age
        if lead < -_EARLIEST:
            return
        if echo := find_echo(played, captured):
            self._found.append(Echo(echo.delay - lead, echo.strength))
        else:
            self._misses += 1
