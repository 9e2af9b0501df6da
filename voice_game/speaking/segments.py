"""Between arrays of samples and pydub's segments."""

import warnings

import numpy as np

from voice_game.devices.samples import Samples
from voice_game.speaking import RATE

with warnings.catch_warnings():
    # pydub warns of a missing ffmpeg, which raw samples and WAV never need, and of its own old syntax.
    warnings.simplefilter("ignore")
    from pydub import AudioSegment

__all__ = ["AudioSegment", "to_pcm", "to_samples", "to_segment"]

_FULL_SCALE = 32767


def to_pcm(samples: Samples) -> bytes:
    return np.round(np.clip(samples, -1, 1) * _FULL_SCALE).astype("<i2").tobytes()


def to_segment(samples: Samples) -> AudioSegment:
    return AudioSegment(to_pcm(samples), sample_width=2, frame_rate=RATE, channels=1)


def to_samples(segment: AudioSegment) -> Samples:
    pcm = segment.set_channels(1).set_sample_width(2).raw_data
    return np.asarray(np.frombuffer(pcm, "<i2") / _FULL_SCALE, np.float32)
