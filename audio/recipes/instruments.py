"""What the recipes play on. Times are milliseconds. A curve is values spread evenly over a sound."""

from collections.abc import Callable, Sequence

import numpy as np

from voice_game.speaking import RATE
from voice_game.speaking.segments import AudioSegment, to_segment

Recipes = dict[str, Callable[[], AudioSegment]]
Curve = Sequence[float]

_PEAK = 0.2  # pydub clips what overflows, so each part leaves room for four more
_HIGHEST_HZ = 7500  # a speakerphone plays nothing higher
_STEPS = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def hertz(note: str) -> float:
    """Of a note such as `A4` or `F#5`."""
    return 440 * 2 ** (int(note[-1]) - 4 + (_STEPS[note[0]] + note.count("#")) / 12)


def _time(length: int) -> np.ndarray:
    return np.arange(length * RATE // 1000) / RATE


def _follow(curve: Curve, time: np.ndarray) -> np.ndarray:
    return np.interp(time, np.linspace(0, time[-1], len(curve)), curve)


def _finish(wave: np.ndarray) -> AudioSegment:
    return to_segment(wave * _PEAK / np.abs(wave).max()).fade_in(4).fade_out(15)


def _struck(pitch: float, length: int, partials: Sequence[tuple[float, float, float]]) -> AudioSegment:
    """Each partial has a ratio to the pitch, a strength, and how many times faster it dies away."""
    time = _time(length)
    return _finish(
        sum(
            strength * np.sin(2 * np.pi * pitch * ratio * time) * np.exp(-3.5 * haste * time / time[-1])
            for ratio, strength, haste in partials
            if pitch * ratio < _HIGHEST_HZ
        )
    )


def marimba(note: str, length: int) -> AudioSegment:
    return _struck(hertz(note), length, [(1, 1, 1), (2, 0.2, 1.5), (4, 0.35, 3)])


def music_box(note: str, length: int) -> AudioSegment:
    return _struck(hertz(note), length, [(1, 1, 1), (2, 0.3, 1.5), (3, 0.12, 2), (5.4, 0.1, 5)])


def bell(note: str, length: int) -> AudioSegment:
    return _struck(hertz(note), length, [(1, 1, 1), (2.01, 0.5, 1.3), (2.76, 0.35, 2), (4.1, 0.15, 3)])


def wood(pitch: float, length: int = 80) -> AudioSegment:
    return _struck(pitch, length, [(1, 1, 1.2), (1.6, 0.6, 2), (2.7, 0.4, 3), (4.3, 0.2, 4)])


def _phase(pitch: Curve, time: np.ndarray, vibrato: float) -> tuple[np.ndarray, np.ndarray]:
    frequency = _follow(pitch, time) * (1 + vibrato * np.sin(2 * np.pi * 7 * time))
    return frequency, 2 * np.pi * np.cumsum(frequency) / RATE


def whistle(length: int, pitch: Curve, swell: Curve = (0, 1, 1, 1, 0), vibrato: float = 0) -> AudioSegment:
    time = _time(length)
    _, phase = _phase(pitch, time, vibrato)
    return _finish((np.sin(phase) + 0.15 * np.sin(2 * phase)) * _follow(swell, time))


def throat(
    length: int,
    pitch: Curve,
    formants: Sequence[Curve],
    swell: Curve = (0, 1, 1, 1, 1, 0.7, 0),
    *,
    rattle: float = 0,
    vibrato: float = 0,
) -> AudioSegment:
    """A buzz through a mouth. The formants make the vowel; `rattle` is a flutter in hertz."""
    time = _time(length)
    frequency, phase = _phase(pitch, time, vibrato)
    peaks = [_follow(formant, time) for formant in formants]
    wave = np.zeros(len(time))
    for harmonic in range(1, int(_HIGHEST_HZ / frequency.max())):
        resonance = sum(1 / (1 + ((harmonic * frequency - peak) / (90 + peak / 12)) ** 2) for peak in peaks)
        # With all phases alike the wave would be a row of spikes, too peaky to play loudly.
        wave += resonance / harmonic**0.7 * np.sin(harmonic * phase + 0.2 * harmonic**2)
    return _finish(wave * _follow(swell, time) * (1 - 0.8 * np.sin(np.pi * rattle * time) ** 2))


def horn(note: str, length: int) -> AudioSegment:
    pitch = hertz(note)
    return throat(length, [pitch], [[max(pitch * 1.2, 560)], [900, 1500, 1300, 1100]], vibrato=0.006)


def air(length: int, centre: Curve, swell: Curve, *, width: float = 0.3, rattle: float = 0) -> AudioSegment:
    """Noise in a band that follows `centre`. `width` is a share of the centre."""
    time = _time(length)
    noise = np.random.RandomState(length).standard_normal(len(time))  # NumPy never changes this generator
    band = np.exp(-((np.fft.fftfreq(len(time), 1 / RATE) / (width * np.mean(centre))) ** 2))
    _, phase = _phase(centre, time, 0)
    wave = (np.fft.ifft(np.fft.fft(noise) * band) * np.exp(1j * phase)).real
    return _finish(wave * _follow(swell, time) * (1 - 0.8 * np.sin(np.pi * rattle * time) ** 2))


def mix(*parts: tuple[int, AudioSegment]) -> AudioSegment:
    """Each part with the time at which it starts."""
    whole = AudioSegment.silent(max(start + len(part) for start, part in parts), RATE)
    for start, part in parts:
        whole = whole.overlay(part, position=start)
    return whole


def melody(instrument: Callable[[str, int], AudioSegment], score: str, beat: int, ring: int) -> AudioSegment:
    """One note a beat, as in `C5 E5 - G5`. A dash holds the note before, and each rings on for `ring`."""
    marks = score.split()
    starts = [index for index, mark in enumerate(marks) if mark != "-"]
    return mix(
        *(
            (start * beat, instrument(marks[start], (end - start) * beat + ring))
            for start, end in zip(starts, [*starts[1:], len(marks)], strict=True)
        )
    )
