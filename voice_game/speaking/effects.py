"""Changes to a sound's pitch and colour."""

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from voice_game.devices.samples import Samples
from voice_game.speaking import MICROPHONE_RATE, RATE
from voice_game.speaking.loudness import is_silent, level, silence, trim, without_bass
from voice_game.speaking.segments import AudioSegment, to_samples, to_segment

_LONGEST_ROAR_SECONDS = 1.6


def resample(samples: Samples, rate: float, new_rate: float) -> Samples:
    return samples if rate == new_rate else np.asarray(soxr.resample(samples, rate, new_rate), np.float32)


def pitch_ratio(semitones: float) -> float:
    return float(2 ** (semitones / 12))


def shift_pitch(samples: Samples, semitones: float) -> Samples:
    """Like a tape at another speed: lower is also slower, and sounds like a bigger throat."""
    return resample(samples, RATE * pitch_ratio(semitones), RATE)


def quaver(samples: Samples, hertz: float, semitones: float) -> Samples:
    position = np.arange(len(samples))
    turn = 2 * np.pi * hertz / RATE
    swing = (pitch_ratio(semitones) - 1) / turn
    return np.asarray(np.interp(position + swing * np.sin(turn * position), position, samples), np.float32)


def growl(samples: Samples, hertz: float, depth: float) -> Samples:
    flutter = 0.5 + 0.5 * np.sin(2 * np.pi * hertz / RATE * np.arange(len(samples)))
    return np.asarray(samples * (1 - depth * flutter), np.float32)


def echo(samples: Samples, milliseconds: int, softer_by: float, repeats: int = 2) -> Samples:
    dry = to_segment(samples / (2 * np.abs(samples).max() + 1e-9))  # pydub clips what overflows
    mixed = dry + AudioSegment.silent(milliseconds * repeats, RATE)
    for repeat in range(1, repeats + 1):
        mixed = mixed.overlay(dry - softer_by * repeat, position=milliseconds * repeat)
    return to_samples(mixed)


def whispered(samples: Samples) -> Samples:
    """Breath shaped like the speech: each moment keeps the outline of its spectrum, and loses its pitch."""
    size, hop, outline_terms = 512, 128, 48
    window = np.hanning(size)
    padded = np.pad(samples, size)
    breath = np.random.default_rng(0).standard_normal(len(padded))
    speech = np.fft.rfft(sliding_window_view(padded, size)[::hop] * window)
    noise = np.fft.rfft(sliding_window_view(breath, size)[::hop] * window)
    cepstrum = np.fft.irfft(np.log(np.abs(speech) + 1e-6))
    cepstrum[:, outline_terms : 1 - outline_terms] = 0
    frames = np.fft.irfft(np.exp(np.fft.rfft(cepstrum).real + 1j * np.angle(noise))) * window
    result = np.zeros(len(padded), np.float32)
    for index, frame in enumerate(frames):
        result[index * hop : index * hop + size] += frame
    return without_bass(result[size:-size], 400)


def deepen_roar(samples: Samples) -> Samples:
    """A child's roar from the microphone, made huge and deep."""
    if is_silent(samples):
        return silence(0.1)
    roar = trim(resample(samples.astype(np.float32), MICROPHONE_RATE, RATE))
    roar = shift_pitch(roar[: round(_LONGEST_ROAR_SECONDS * RATE)], -8)
    roar = np.concatenate([roar, silence(0.3)]) if len(roar) < RATE // 3 else roar  # room for the fades
    softened = to_samples(to_segment(roar / np.abs(roar).max()).fade_in(60).fade_out(250))
    return level(echo(growl(softened, 28, 0.5), 110, softer_by=9))
