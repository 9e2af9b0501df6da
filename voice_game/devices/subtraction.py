"""Subtracts the game's own sound from a few seconds of what was captured, and leaves a child's voice whole.

AEC3 turns down whatever sounds along with the narrator, which mangles a word. Afterwards there is time to fit
the echo's path to those very seconds, and so to take away the echo alone.
"""

import numpy as np
from numpy.typing import NDArray

from voice_game.devices.echo import LONGEST_DELAY
from voice_game.devices.samples import Samples
from voice_game.devices.sound import CAPTURE_RATE

_SIZE, _HOP = 1024, 256
_WINDOW = np.hanning(_SIZE + 1)[:-1].astype(np.float32)
_TAPS, _TAPS_AHEAD = 12, 1  # hops: they span the first 0.2 s of a room's ringing
_ROUNDS = (64, 64, 128, _SIZE, _SIZE)  # of so many frequencies: the low ones find the clocks' drift
_SPREAD, _RINGS_ON = 0.05, 0.7  # of the echo's power: to other frequencies, and to the next hop
_OVER, _LEAST_GAIN = 10.0, 0.1
_SHORTEST_ECHO = -0.05  # seconds: a stream that has just been set right can be a little behind

Spectra = NDArray[np.complex64]  # by frequency and time


def without_echo(captured: Samples, played: Samples) -> Samples:
    """Weighted least squares in each frequency. Both sounds cover the same time."""
    if not played.any():
        return captured
    lag = _lag(captured, played)
    played = np.pad(played, (max(lag, 0), max(-lag, 0)))[max(-lag, 0) :][: len(captured)]
    heard, sent = _spectra(captured), _spectra(played)
    # The phase that a drift of one sample in each sample would add.
    turn = np.outer(
        2 * np.pi * np.fft.rfftfreq(_SIZE), _HOP * (np.arange(heard.shape[1]) - heard.shape[1] / 2)
    )
    faint = 1e-3 * _power(heard).mean(axis=1, keepdims=True) + 1e-9
    left, drift = heard.copy(), 0.0
    for bins in _ROUNDS:
        weights = 1 / (_power(left[:bins]) + faint[:bins])  # where much is left, someone else is speaking
        phase = (drift * turn[:bins]).astype(np.float32)
        echo = _fitted(heard[:bins], sent[:bins] * (np.cos(phase) + 1j * np.sin(phase)), weights)
        left[:bins] = heard[:bins] - echo
        slope = weights * turn[:bins]
        behind = (slope * (heard[:bins] * echo.conj()).imag).sum()
        drift += float(behind / ((slope * turn[:bins] * _power(echo)).sum() + 1e-9))
    return _samples(left * _gains(_power(left), _power(echo)), len(captured))


def _gains(left: NDArray[np.float32], echo: NDArray[np.float32]) -> NDArray[np.float32]:
    """Turns down what no path can fit, a loudspeaker's clipping and the late ringing, where it prevails."""
    ringing = echo + _SPREAD * echo.mean(axis=0)
    for hop in range(1, ringing.shape[1]):
        ringing[:, hop] = np.maximum(ringing[:, hop], _RINGS_ON * ringing[:, hop - 1])
    sounding = ringing.mean(axis=0) > ringing.mean() / 10
    share = np.median(left[:, sounding] / (ringing[:, sounding] + 1e-12), axis=1, keepdims=True)
    return np.asarray(np.maximum(1 - _OVER * share * ringing / (left + 1e-12), _LEAST_GAIN), np.float32)


def _lag(captured: Samples, played: Samples) -> int:
    size = 1 << (len(captured) + round(LONGEST_DELAY * CAPTURE_RATE)).bit_length()
    cross = np.fft.rfft(captured, size) * np.fft.rfft(played, size).conj()
    lags = np.arange(round(_SHORTEST_ECHO * CAPTURE_RATE), round(LONGEST_DELAY * CAPTURE_RATE))
    return int(lags[np.abs(np.fft.irfft(cross / (np.abs(cross) ** 0.7 + 1e-9))[lags]).argmax()])


def _fitted(heard: Spectra, sent: Spectra, weights: NDArray[np.floating]) -> Spectra:
    padded = np.pad(sent, ((0, 0), (_TAPS - 1 - _TAPS_AHEAD, _TAPS_AHEAD)))
    taps = np.ascontiguousarray(np.lib.stride_tricks.sliding_window_view(padded, _TAPS, axis=1))
    weighted = (taps.conj() * weights[:, :, None]).transpose(0, 2, 1)
    alike = weighted @ taps
    ridge = 1e-4 * np.trace(alike, axis1=1, axis2=2).real[:, None, None] / _TAPS + 1e-9
    path = np.linalg.solve(alike + ridge * np.eye(_TAPS, dtype=np.float32), weighted @ heard[:, :, None])
    return np.asarray((taps @ path)[:, :, 0], np.complex64)


def _power(spectra: Spectra) -> NDArray[np.float32]:
    return np.asarray(spectra.real**2 + spectra.imag**2)


def _spectra(samples: Samples) -> Spectra:
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(samples, _SIZE), _SIZE)[::_HOP]
    return np.ascontiguousarray(np.fft.rfft(windows * _WINDOW).T, np.complex64)


def _samples(spectra: Spectra, length: int) -> Samples:
    hops = (np.fft.irfft(spectra.T) * _WINDOW).reshape(-1, _SIZE // _HOP, _HOP)
    summed = sum(np.roll(hops[:, part], part, axis=0) for part in range(_SIZE // _HOP))
    return np.asarray(np.ravel(summed)[_SIZE:][:length] * _HOP / np.square(_WINDOW).sum(), np.float32)
