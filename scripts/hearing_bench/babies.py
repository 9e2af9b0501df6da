"""Synthetic stand-ins for babies who laugh and babble, of whom there are few recordings."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import soxr

from scripts.hearing_bench.acoustics import gain, rms
from scripts.hearing_bench.conditions import Random, pick
from scripts.hearing_bench.corpus import Clip
from voice_game.devices.samples import Samples
from voice_game.listening import RATE

_LENGTH = 4 * RATE


def laughing(clips: Sequence[Clip], rng: Random) -> Clip:
    """A real laugh raised in pitch, or as often a giggle made from scraps of a child's speech."""
    laughs = [clip for clip in clips if clip.kind == "sound" and clip.text == "laugh"]
    if laughs and rng.random() < 0.5:
        laugh = pick(laughs, rng)
        return replace(laugh, samples=_raised(laugh.samples, rng.uniform(1, 1.6)))
    return _from_scraps(clips, "laugh", rng, seconds=(0.07, 0.15), repeats=(3, 8), breath=0.3)


def babbling(clips: Sequence[Clip], rng: Random) -> Clip:
    """Syllables of a child's speech, raised in pitch and said over again."""
    return _from_scraps(clips, "babble", rng, seconds=(0.18, 0.45), repeats=(1, 4), breath=0)


def _from_scraps(
    clips: Sequence[Clip],
    text: str,
    rng: Random,
    seconds: tuple[float, float],
    repeats: tuple[int, int],
    breath: float,
) -> Clip:
    donor = pick([clip for clip in clips if clip.kind == "chatter"], rng)
    power, pitch = np.square(donor.samples, dtype=np.float64), rng.uniform(1.25, 1.7)
    parts: list[Samples] = []
    while sum(map(len, parts)) < _LENGTH:
        middle, half = rng.choice(len(power), p=power / power.sum()), rng.uniform(*seconds) * pitch * RATE / 2
        scrap = donor.samples[max(0, int(middle - half)) : int(middle + half)]
        for _ in range(rng.integers(*repeats)):
            pulse = _raised(scrap, pitch * rng.uniform(0.92, 1.08))
            pulse = (pulse / rms(pulse) + rng.normal(0, breath, len(pulse))) * np.hanning(len(pulse)) ** 0.5
            parts += [pulse * gain(rng.uniform(-8, 0)), np.zeros(int(rng.uniform(0.03, 0.12) * RATE))]
        parts.append(np.zeros(int(rng.uniform(0.1, 0.8) * RATE)))
    sound = np.concatenate(parts)
    return Clip(
        text, "sound", text, donor.speaker, None, (0.5 * sound / np.abs(sound).max()).astype("f4"), ()
    )


def _raised(samples: Samples, times: float) -> Samples:
    return np.asarray(soxr.resample(samples, RATE * times, RATE), np.float32)
