"""Ways to present a sound to the recogniser, whose model learnt from calm adults."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import soxr

from voice_game.devices.samples import Samples
from voice_game.listening import RATE
from voice_game.listening.history import FRAME, frames
from voice_game.listening.readings import Reading, Token
from voice_game.listening.recognisers import Recogniser

LEAD, TRAIL = 0.3, 0.24  # seconds kept round a burst, for the soft consonants outside it

_HISS = np.random.default_rng(0).normal(0, 5e-4, RATE)  # the model has never met perfect silence
_BAND_EDGES = [8, 20, 36, 56, 84, 120, 170, 240]  # in steps of 25 Hz; each is wide enough to ignore pitch
_STEADY = 3.0  # decibels of change in a band, on average, over 120 ms
_LONGEST_VOWEL, _VOWEL_KEPT = frames(0.26), frames(0.1)


@dataclass(frozen=True)
class Preprocessing:
    speed: float  # under 1, a child's voice drops towards an adult's
    tilt: float  # 1 takes 6 dB an octave off the treble
    narrow: bool = False  # turns down the talk at both sides of the burst

    def read(self, audio: Samples, recogniser: Recogniser, phrases: Sequence[str]) -> list[Reading]:
        """The readings of a burst with its lead and trail, timed as in `audio`."""
        if self.narrow:
            end = len(audio) / RATE - TRAIL
            corners = [LEAD - 0.18, LEAD - 0.12, end + 0.08, end + 0.14]
            fade = np.interp(np.arange(len(audio)) / RATE, corners, [0.1, 1, 1, 0.1])
            audio = (audio * fade).astype(np.float32)
        cut, length = held_vowel(audio)
        audio = np.delete(audio, np.s_[cut : cut + length])

        def restored(token: Token) -> Token:
            """A word that comes near the cut gets the vowel back."""
            start, end = token.start * self.speed, token.end * self.speed
            start += length / RATE * (start > cut / RATE + 0.15)
            end += length / RATE * (end > cut / RATE - 0.15)
            return Token(token.word, start, end)

        return [
            replace(one, tokens=tuple(map(restored, one.tokens)))
            for one in recogniser.read(self.shaped(audio), phrases)
        ]

    def shaped(self, audio: Samples) -> Samples:
        """Slowed, dulled and brought to one level: Vosk hears nothing in a soft word."""
        slowed = soxr.resample(audio, RATE * self.speed, RATE)
        size = 1 << len(slowed).bit_length()
        hertz = np.fft.rfftfreq(size, 1 / RATE)
        shape = (1 + (hertz / 600) ** 2) ** (-self.tilt / 2) * np.minimum(1, hertz / 100)
        dulled = np.fft.irfft(np.fft.rfft(slowed, size) * shape)[: len(slowed)]
        levelled = dulled * 0.5 / max(float(np.abs(dulled).max()), 1e-4)
        return np.asarray(levelled + np.resize(_HISS, len(levelled)), np.float32)


FIRST_DECODE = Preprocessing(speed=0.9, tilt=0.4)
SECOND_DECODE = Preprocessing(speed=1.0, tilt=0.2, narrow=True)


def for_second_opinion(audio: Samples) -> Samples:
    cut, length = held_vowel(audio)
    return FIRST_DECODE.shaped(np.delete(audio, np.s_[cut : cut + length]))


def held_vowel(audio: Samples) -> tuple[int, int]:
    """The start and the length of what must go for "reeeed" to become "red"."""
    windows = np.lib.stride_tricks.sliding_window_view(audio, 2 * FRAME)[::FRAME]
    power = np.abs(np.fft.rfft(windows * np.hanning(2 * FRAME))) ** 2
    bands = np.add.reduceat(power, _BAND_EDGES, axis=1)[:, :-1]
    levels = 10 * np.log10(bands + bands.max() * 1e-4 + 1e-12)
    loud = bands.sum(axis=1) > bands.sum(axis=1).max() / 16
    steady = (np.abs(levels[6:] - levels[:-6]).mean(axis=1) < _STEADY) & loud[6:] & loud[:-6]
    edges = np.flatnonzero(np.diff(steady, prepend=False, append=False))
    runs = [(int(end - first) + 6, int(first)) for first, end in edges.reshape(-1, 2)]
    length, first = max(runs, default=(0, 0))
    if length <= _LONGEST_VOWEL:
        return 0, 0
    return (first + 1 + _VOWEL_KEPT // 2) * FRAME, (length - _VOWEL_KEPT) * FRAME
