"""One loudness for all lines and sounds, with no silence round them, no clipping and no sudden start."""

import itertools
from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voice_game.devices.samples import Samples
from voice_game.speaking import RATE

LOUDNESS = -19.0  # dB below full scale; speech peaks about 17 dB higher
CEILING = 0.85  # leaves room for the overshoot of resampling to the sound card's rate
_FRAME = RATE // 100
_SILENT = 1e-4
_TRIM_BELOW = 10 ** (-42 / 20)  # of the loudest frame: keeps a soft "f" or a final "k"
_COUNTS_ABOVE = 10 ** (-20 / 20)  # pauses and fading tails don't make a sound seem softer
_APART = 4  # frames
_BASS_HZ = 200
_TREBLE_HZ = 1700
_FADE = RATE * 6 // 1000


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def _frames(samples: Samples) -> Samples:
    return np.pad(samples, (0, -len(samples) % _FRAME)).reshape(-1, _FRAME)


def _frame_levels(samples: Samples) -> Samples:
    levels: Samples = np.sqrt(np.mean(_frames(samples) ** 2, axis=1))
    return levels


def is_silent(samples: Samples) -> bool:
    return not len(samples) or not np.isfinite(samples).all() or float(np.abs(samples).max()) < _SILENT


def _filtered(samples: Samples, gain: Callable[[NDArray[np.floating]], NDArray[np.floating]]) -> Samples:
    size = 1 << (len(samples) + _FRAME * 4).bit_length()
    filtered = np.fft.irfft(np.fft.rfft(samples, size) * gain(np.fft.rfftfreq(size, 1 / RATE)), size)
    return filtered[: len(samples)].astype(np.float32)


def _above(hertz: NDArray[np.floating], corner: float) -> NDArray[np.floating]:
    ratio = (hertz / corner) ** 2
    return np.asarray(ratio / np.hypot(1, ratio))


def without_bass(samples: Samples, below_hz: float) -> Samples:
    return _filtered(samples, lambda hertz: _above(hertz, below_hz))


def loudness(samples: Samples) -> float:
    """The level in dB while it sounds. A small loudspeaker plays no bass, and the ear favours treble."""
    heard = _filtered(samples, lambda hertz: _above(hertz, _BASS_HZ) + 0.6 * _above(hertz, _TREBLE_HZ))
    levels = _frame_levels(heard)
    sounding = levels[levels >= levels.max() * _COUNTS_ABOVE]
    return float(10 * np.log10(np.mean(sounding**2) + 1e-12))


def trim(samples: Samples) -> Samples:
    """Drops the silence at both ends, and a faint click or breath that stands apart before the start."""
    levels = _frame_levels(samples)
    sounding = np.flatnonzero(levels >= levels.max() * _TRIM_BELOW)
    before_start = sounding[sounding <= np.argmax(levels >= levels.max() * _COUNTS_ABOVE)]
    start = before_start[np.diff(before_start, prepend=-_APART - 1) > _APART][-1]
    return samples[max(0, start - 1) * _FRAME : (sounding[-1] + 2) * _FRAME]


def shorten_pauses(samples: Samples, longest: float) -> Samples:
    """Voices can rest at a comma for so long that a child answers before the game listens."""
    levels = _frame_levels(samples)
    sounding = np.flatnonzero(levels >= levels.max() * _TRIM_BELOW)
    half = round(longest * RATE / _FRAME / 2)
    kept = np.ones(len(levels), bool)
    for before, after in itertools.pairwise(sounding):
        kept[before + half + 1 : max(0, after - half)] = False
    return np.compress(np.repeat(kept, _FRAME)[: len(samples)], samples)


def level(samples: Samples, softer_by: float = 0.0) -> Samples:
    """Brings it to `LOUDNESS`, ducks round any peak that would clip, and fades both ends."""
    for _ in range(2):  # ducking costs loudness, which a second pass wins back
        samples = _limit(samples * 10 ** ((LOUDNESS - softer_by - loudness(samples)) / 20))
    position = np.arange(len(samples))
    return np.asarray(samples * np.minimum(1, np.minimum(position, position[::-1]) / _FADE), np.float32)


def _limit(samples: Samples) -> Samples:
    allowed = CEILING / np.maximum(np.abs(_frames(samples)).max(axis=1), CEILING)
    # At each edge between frames the gain suits both, so that a straight line from edge to edge is safe.
    at_edges = sliding_window_view(np.pad(allowed, 1, mode="edge"), 2).min(axis=1)
    gain = np.interp(np.arange(len(samples)) / _FRAME, np.arange(len(at_edges)), at_edges)
    return np.asarray(samples * gain, np.float32)
