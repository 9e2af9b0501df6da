"""Gives a shout back the peaks that the microphone cut off."""

import numpy as np

from voice_game.devices.samples import Samples
from voice_game.listening import RATE

_NEAR_THE_TOP = 0.8  # of the peak; resampling leaves ripples on a flat top
_CLIPPED = RATE // 100  # samples near the top; a voice that was not cut has far fewer
_SIZE, _HOP = 512, 256
_WINDOW = np.sqrt(np.hanning(_SIZE + 1)[:-1]).astype(np.float32)
_THRESHOLDS = np.geomspace(0.15, 0.004, 40, dtype=np.float32) ** 2
_HASTE = 0.8


def declipped(audio: Samples) -> Samples:
    """A voice is a few harmonics, and clipping adds a haze between them.

    So each round keeps only the strong parts of the spectrum, and lets the cut samples grow to fit them.
    """
    sizes = np.abs(audio)
    cut = np.flatnonzero(sizes > _NEAR_THE_TOP * sizes.max())
    if len(cut) < _CLIPPED:
        return audio
    mended = np.pad(audio, (_SIZE, 2 * _SIZE))
    part = mended[cut[0] : cut[-1] + 2 * _SIZE]
    at, signs, least = cut - cut[0] + _SIZE, np.sign(audio[cut]), sizes[cut]
    for threshold in _THRESHOLDS:
        fitted = _strong_parts(part, threshold)[at]
        part[at] = signs * np.maximum(least, np.abs(fitted + _HASTE * (fitted - part[at])))
    return mended[_SIZE : -2 * _SIZE]


def _strong_parts(audio: Samples, threshold: float) -> Samples:
    spectra = np.fft.rfft(np.lib.stride_tricks.sliding_window_view(audio, _SIZE)[::_HOP] * _WINDOW)
    power = spectra.real**2 + spectra.imag**2 + 1e-12
    kept = np.maximum(0, 1 - threshold * power.max(axis=1, keepdims=True) / power)
    pieces = np.fft.irfft(spectra * kept) * _WINDOW
    joined = np.zeros((len(pieces) + 1, _HOP), np.float32)
    joined[:-1] += pieces[:, :_HOP]
    joined[1:] += pieces[:, _HOP:]
    return joined.ravel()
