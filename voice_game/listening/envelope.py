"""How loud and how pitched a stretch of sound is, every 10 ms, and the shapes that its loudness makes."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voice_game.devices.samples import Samples
from voice_game.listening import RATE

Curve = NDArray[np.float64]

STEPS_A_SECOND = 100
_STEP = RATE // STEPS_A_SECOND
_WINDOW = np.hanning(512)
_SIZE = 1024  # padded, so that the autocorrelation does not wrap round
_HERTZ = np.fft.rfftfreq(_SIZE, 1 / RATE)
_VOICE_BAND = (_HERTZ >= 250) & (_HERTZ < 4000)  # as the listener measures: no hum, thumps or hiss
_BREATH_BAND = (_HERTZ >= 900) & (_HERTZ < 7000)
_PITCH_BAND = (_HERTZ >= 150) & (_HERTZ < 2000)
_PERIODS = slice(RATE // 600, RATE // 90)
_TO_POWER = 2 / (_SIZE * float(np.square(_WINDOW).sum()))
_TAPER = np.fft.irfft(np.abs(np.fft.rfft(_WINDOW, _SIZE)) ** 2)


def steps(seconds: float) -> int:
    return round(seconds * STEPS_A_SECOND)


class Envelope:
    def __init__(self) -> None:
        self.level: Curve = np.zeros(0)  # decibels, in the band of a voice
        self.breath: Curve = np.zeros(0)  # decibels, in the band of a whisper
        self.pitched: Curve = np.zeros(0)  # near 1 for a vowel, and under 0.5 for noise
        self._unread: Samples = np.zeros(0, np.float32)

    def extend(self, samples: Samples) -> None:
        self._unread = np.concatenate([self._unread, samples], dtype=np.float32)
        if len(self._unread) < len(_WINDOW):
            return
        windows = sliding_window_view(self._unread, len(_WINDOW))[::_STEP]
        self._unread = self._unread[len(windows) * _STEP :]
        power = np.abs(np.fft.rfft(windows * _WINDOW, _SIZE)) ** 2
        alike = np.fft.irfft(power * _PITCH_BAND)
        pitched = (alike[:, _PERIODS] / _TAPER[_PERIODS]).max(axis=1) * _TAPER[0] / (alike[:, 0] + 1e-12)
        self.level = np.append(self.level, _decibels(power[:, _VOICE_BAND]))
        self.breath = np.append(self.breath, _decibels(power[:, _BREATH_BAND]))
        self.pitched = np.append(self.pitched, pitched)


def _decibels(power: Curve) -> Curve:
    return np.asarray(10 * np.log10(power.sum(axis=1) * _TO_POWER + 1e-9))


def held(curve: Curve, seconds: float) -> Curve:
    """The least of the last so many seconds, at each step. A tick leaves no trace in it."""
    padded = np.pad(curve, (steps(seconds) - 1, 0), constant_values=curve.min())
    return np.asarray(sliding_window_view(padded, steps(seconds)).min(axis=1))


def peak(curve: Curve, seconds: float) -> Curve:
    """The most of the last so many seconds, at each step."""
    return -held(-np.pad(curve, (steps(seconds), 0), mode="edge"), seconds)[steps(seconds) :]


def quiet_before(level: Curve) -> Curve:
    """The quietest that it had been, for a moment, up to each step."""
    return np.minimum.accumulate(peak(level, 0.04))


def quiet_after(level: Curve) -> Curve:
    return quiet_before(level[::-1])[::-1]
