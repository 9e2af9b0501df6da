"""Tells a clap from a voice by the sound alone."""

import numpy as np

from voice_game.listening import RATE
from voice_game.samples import Samples

_STEP = RATE // 200  # 5 ms
_ATTACK = 16.0  # decibels, from 15 to 35 ms before the peak
_DECAY = 8.0  # decibels, 80 to 130 ms after it: a room that rings for 0.7 s does that much
_THUD = 500.0  # hertz; a cup put down or a foot has most of its sound below this
_HISS = 4500.0  # hertz; an "s" has nearly all of its sound above this
_PITCHED = 0.6  # correlation with itself one pitch period later


def is_clap(audio: Samples) -> bool:
    """Whether the loudest sound comes at once, is bright, dies away at once, and has no voice beside it."""
    steps = np.diff(audio, prepend=audio[:1])[: len(audio) // _STEP * _STEP].reshape(-1, _STEP)
    power = np.square(steps).mean(axis=1) + 1e-12
    peak = int(np.argmax(power))
    # In a room the loudest moment can be an early reflection.
    onset = max(0, peak - 4) + int(np.argmax(power[max(0, peak - 4) : peak + 1] > power[peak] / 5))
    before, after = power[max(0, onset - 6) : max(0, onset - 1)], power[peak + 16 : peak + 26]
    if not len(before) or not len(after):
        return False
    attack, decay = (10 * np.log10(power[peak] / part.mean()) for part in (before, after))
    if attack < _ATTACK or decay < _DECAY:
        return False
    spectrum = np.abs(np.fft.rfft(audio[onset * _STEP : (onset + 6) * _STEP], 512)) ** 2
    thud, hiss = spectrum[: int(_THUD * 512 / RATE)].sum(), spectrum[int(_HISS * 512 / RATE) :].sum()
    return bool(thud < spectrum.sum() / 2 and hiss < spectrum.sum() * 0.75) and not _has_voice(audio)


def _has_voice(audio: Samples) -> bool:
    """Whether anything with a pitch is even half as loud as the loudest sound."""
    windows = np.lib.stride_tricks.sliding_window_view(audio, 640)[::160]
    windows = windows - windows.mean(axis=1, keepdims=True)
    alike = np.fft.irfft(np.abs(np.fft.rfft(windows, 1024)) ** 2)
    energy = alike[:, 0]
    pitched = alike[:, RATE // 500 : RATE // 80].max(axis=1) > _PITCHED * energy
    return bool((energy[pitched] > energy.max() / 2).any())
