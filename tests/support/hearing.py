"""Sounds to play to the listener."""

from functools import cache

import numpy as np

from voice_game.listening import RATE
from voice_game.listening.events import Began, Noise
from voice_game.listening.listener import Listener
from voice_game.listening.recognisers import load_recogniser

shared_recogniser = cache(load_recogniser)


def hiss(seconds, level=3e-4, seed=0):
    return np.random.default_rng(seed).normal(0, level, round(seconds * RATE)).astype(np.float32)


def sequence(*parts):
    """The sounds one after another over a faint hiss. A number is a pause of that many seconds."""
    joined = np.concatenate([np.zeros(round(p * RATE)) if np.isscalar(p) else p for p in parts])
    return (joined + hiss(len(joined) / RATE)).astype(np.float32)


def clap(rng):
    """Synthetic: a few milliseconds of noise round a resonance, as two hands make."""
    time = np.arange(RATE // 2) / RATE
    hertz = np.fft.rfftfreq(len(time), 1 / RATE)
    shape = 1 / (1 + (np.log2((hertz + 1) / rng.uniform(900, 3000)) / 0.7) ** 2)
    noise = np.fft.irfft(np.fft.rfft(rng.normal(size=len(time))) * shape)
    sound = noise * np.exp(-time / rng.uniform(0.003, 0.012))
    return (sound * rng.uniform(0.2, 0.9) / np.abs(sound).max()).astype(np.float32)


def roar(seconds, pitch=220):
    """Synthetic: a rough, wavering tone."""
    time = np.arange(round(seconds * RATE)) / RATE
    saw = np.cumsum(pitch * (1 + 0.1 * np.sin(9 * time))) / RATE % 1 - 0.5
    return ((0.4 * saw + hiss(seconds, 0.05)) * np.minimum(1, time / 0.05)).astype(np.float32)


def gain(decibels):
    return 10 ** (decibels / 20)


def trimmed(sound):
    """Without the silence at its ends."""
    power = np.convolve(np.square(sound), np.ones(RATE // 50), "same")
    first, *_, last = np.flatnonzero(power > power.max() * gain(-25) ** 2)
    return sound[first:last]


def in_room(sound, rng, reverberation=0.4):
    """With an echo as loud as the direct sound, which falls by 60 dB in that many seconds."""
    time = np.arange(round(reverberation * RATE)) / RATE
    echo = rng.normal(size=len(time)) * gain(-60 * time / reverberation) * (time > 0.003)
    response = (echo / np.linalg.norm(echo) + (time == 0)) / np.sqrt(2)
    size = 1 << (len(sound) + len(response)).bit_length()
    wet = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))
    return wet[: len(sound)].astype(np.float32)


def babble(sentences, voices, seconds, rng):
    """That many voices talking nonstop, at an RMS of 1 together."""
    length = round(seconds * RATE)
    mix = np.zeros(length)
    for _ in range(voices):
        drawn = [trimmed(sentences[number]) for number in rng.integers(len(sentences), size=4)]
        mix += np.resize(np.concatenate([sentence / sentence.std() for sentence in drawn]), length)
    return (mix / mix.std()).astype(np.float32)


def listen(recogniser, sound, phrases, **also):
    listener = Listener(recogniser)
    listener.expect(phrases, **also)
    return listener.feed(sound)


def outcomes(events):
    return [event for event in events if not isinstance(event, Began | Noise)]
