"""Synthetic children, who play in `demo` and in tests. They say nothing of how real children are heard."""

import functools
from contextlib import closing
from typing import NamedTuple

import numpy as np

from voice_game.api.errors import VoiceGameError
from voice_game.devices.samples import Samples
from voice_game.language.characters import Character
from voice_game.speaking import MICROPHONE_RATE, RATE
from voice_game.speaking.effects import growl, pitch_ratio, resample, shift_pitch
from voice_game.speaking.engines import Pyttsx3Engine
from voice_game.speaking.loudness import level, trim
from voice_game.speaking.narrator import Narrator
from voice_game.speaking.segments import to_samples, to_segment
from voice_game.speaking.text import sentences
from voice_game.subprocesses.process import EngineError


class _Child(NamedTuple):
    espeak_voice: str
    semitones: float
    pace: float


_CHILDREN = (
    _Child("en-us+f2", 1, 1.0),
    _Child("en-us+f5", 2, 1.0),
    _Child("en-us+Annie", 1, 1.0),
    _Child("en-us+f2", 0, 1.0),
    _Child("en-us+f5", 0, 1.0),
)
_ABOVE_THE_NARRATOR = 3  # semitones


def child_voice(phrase: str, child: int, narrator: Narrator | None = None) -> Samples:
    """At the microphone's rate, with no silence round it. Typed signals stand for their sounds.

    On a computer with no voice of its own, the child borrows the `narrator`'s natural one.
    """
    return _utterance(phrase, child % len(_CHILDREN), narrator).copy()


@functools.lru_cache(maxsize=256)
def _utterance(phrase: str, child: int, narrator: Narrator | None) -> Samples:
    match phrase.split():
        case ["/clap"]:
            return _clap(child)
        case ["/clap", count]:
            return np.tile(np.pad(_clap(child), (0, round(0.4 * MICROPHONE_RATE))), int(count))
        case ["/whisper", *words]:
            whispering = _CHILDREN[child]._replace(espeak_voice="en-us+whisperf")
            speech = _speech(" ".join(words), whispering, narrator)
            return resample(level(speech, softer_by=20), RATE, MICROPHONE_RATE)
    sound = _roar(child) if phrase == "/roar" else _speech(phrase, _CHILDREN[child], narrator)
    return resample(sound, RATE, MICROPHONE_RATE)


def _speech(phrase: str, child: _Child, narrator: Narrator | None) -> Samples:
    try:
        with closing(Pyttsx3Engine(child.espeak_voice)) as engine:
            speech = engine.speak(" ".join(sentences(phrase)), child.pace / pitch_ratio(child.semitones))
    except EngineError as error:
        if narrator and narrator.voice != Pyttsx3Engine.name:
            character = Character("child", child.semitones + _ABOVE_THE_NARRATOR)
            return narrator.request(f"{phrase}!", character, child.pace).result()
        raise VoiceGameError(
            f"The synthetic children can't speak, since pyttsx3 failed ({error}). "
            "On Linux, run: sudo apt install espeak-ng"
        ) from error
    return level(trim(shift_pitch(speech, child.semitones)))


def _roar(child: int) -> Samples:
    """A rough, open "raaah" that rises and falls."""
    chance = np.random.default_rng(child)
    progress = np.linspace(0, 1, round((0.9 + 0.05 * child) * RATE))
    pitch = (270 + 20 * child) * (1 + 0.3 * np.sin(np.pi * progress))
    throat = np.cumsum(pitch) / RATE % 1 - 0.5 + 0.2 * chance.standard_normal(len(progress))
    hertz = np.fft.rfftfreq(len(throat), 1 / RATE)
    mouth = sum(1 / (1 + ((hertz - formant) / 180) ** 2) for formant in (1000, 1550, 3200))
    roar = growl(np.fft.irfft(np.fft.rfft(throat) * mouth).astype(np.float32), 35, 0.5)
    return level(to_samples(to_segment(roar).fade_in(80).fade_out(200)), softer_by=-4)


def _clap(child: int) -> Samples:
    time = np.arange(round(0.12 * MICROPHONE_RATE)) / MICROPHONE_RATE
    burst = np.random.default_rng(child).standard_normal(len(time)) * np.exp(-time / 0.012)
    hertz = np.fft.rfftfreq(len(time), 1 / MICROPHONE_RATE)
    clap = np.fft.irfft(np.fft.rfft(burst) * hertz / (1 + (hertz / (1800 + 150 * child)) ** 2))
    samples: Samples = (0.8 * clap / np.abs(clap).max()).astype(np.float32)
    return samples
