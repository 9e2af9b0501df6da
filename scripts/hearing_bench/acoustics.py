"""Simulated rooms and levels."""

import numpy as np

from voice_game.devices.samples import Samples
from voice_game.listening import RATE

_ROOM = np.array([5.0, 4.0, 2.6])  # metres
_SOUND_SPEED = 343.0


def rms(samples: Samples) -> float:
    return float(np.sqrt(np.mean(np.square(samples, dtype=np.float64))))


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def convolve(samples: Samples, response: Samples) -> Samples:
    size = 1 << (len(samples) + len(response)).bit_length()
    wet = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size))
    return wet[: len(samples)].astype(np.float32)


def room_response(rng: np.random.Generator, distance: float = 1.5, reverberation: float = 0.5) -> Samples:
    """A living room by the image method, of unit energy, with the direct sound at the first sample."""
    microphone = _ROOM / 2 + rng.uniform(-0.3, 0.3, 3)
    angle = rng.uniform(0, 2 * np.pi)
    source = microphone + distance * np.array([np.cos(angle), np.sin(angle), 0])
    order = np.arange(-40, 41)
    offsets = [
        order * side + np.where(order % 2, side - at, at) - heard
        for side, at, heard in zip(_ROOM, source, microphone, strict=True)
    ]
    paths = np.sqrt(sum(axis**2 for axis in np.meshgrid(*offsets, sparse=True))).ravel()
    delays = (paths - paths.min()) / _SOUND_SPEED
    # Random signs keep the late reflections from piling up into a hum.
    signs = np.where(delays < 0.02, 1, rng.choice([-1, 1], len(paths)))
    strengths = signs * gain(-60) ** (delays / reverberation) / paths
    response = np.bincount((delays * RATE).round().astype(int), strengths)[: int(reverberation * RATE)]
    return (response / np.linalg.norm(response)).astype(np.float32)


def loud_span(samples: Samples) -> tuple[int, int]:
    """From the first to the last 20 ms that are within 25 dB of the loudest, and clear of the quietest."""
    size = RATE // 50
    power = np.square(np.pad(samples, (0, -len(samples) % size))).reshape(-1, size).mean(axis=1)
    clear = min(np.percentile(power, 10) * gain(10) ** 2, power.max() * gain(-12) ** 2)
    loud = np.flatnonzero(power >= max(clear, power.max() * gain(-25) ** 2))
    return int(loud[0]) * size, int(loud[-1] + 1) * size


def without_silent_ends(samples: Samples) -> Samples:
    size = RATE // 50
    power = np.square(samples[: len(samples) // size * size]).reshape(-1, size).mean(axis=1)
    loud = np.flatnonzero(power > power.max() * gain(-25) ** 2)
    return samples[loud[0] * size : (loud[-1] + 1) * size]
