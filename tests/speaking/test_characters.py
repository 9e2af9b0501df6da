import itertools

import numpy as np
import pytest

from voice_game.language.characters import NARRATOR
from voice_game.runtime.installed_games import load_language
from voice_game.speaking import MICROPHONE_RATE, RATE
from voice_game.speaking.characters import WHISPER_SOFTER_BY, engine_pace, in_character
from voice_game.speaking.children import child_voice
from voice_game.speaking.effects import deepen_roar
from voice_game.speaking.loudness import CEILING, LOUDNESS, loudness

CHARACTERS = list(load_language().characters.values())
VOWEL = (np.arange(RATE) * 150 / RATE % 1 - 0.5).astype(np.float32)


def pitch_and_clarity(samples):
    """The median over short frames, by autocorrelation."""
    found = []
    for frame in samples[: len(samples) // 1024 * 1024].reshape(-1, 1024):
        likeness = np.correlate(frame, frame, "full")[1023:]
        lag = 50 + np.argmax(likeness[50:250])
        found.append((RATE / lag, likeness[lag] / (likeness[0] + 1e-12)))
    return np.median(found, axis=0)


def test_each_character_has_a_pitch_of_its_own_and_the_dragon_is_lowest():
    pitches = {one.name: pitch_and_clarity(in_character(VOWEL, one, False))[0] for one in CHARACTERS}
    assert sorted(pitches, key=pitches.get) == [
        "dragon",
        "booming",
        "narrator",
        "ghost",
        "doctor",
        "baby",
        "wobbly",
        "squeaky",
    ]
    assert all(higher / lower > 1.05 for lower, higher in itertools.pairwise(sorted(pitches.values())))


@pytest.mark.parametrize("character", CHARACTERS)
@pytest.mark.parametrize("gain", [0.01, 2])
def test_every_character_has_the_one_loudness(character, gain):
    spiky = VOWEL * gain
    spiky[5000] = 6 * gain
    line = in_character(spiky, character, False)
    assert loudness(line) == pytest.approx(LOUDNESS, abs=0.5)
    assert np.abs(line).max() <= CEILING + 1e-6


@pytest.mark.parametrize("character", CHARACTERS)
def test_a_shift_in_pitch_does_not_hurry_a_character(character):
    as_the_engine_speaks = VOWEL[: round(len(VOWEL) / 2 / engine_pace(character, 1.0, False))]
    assert 0.98 <= len(in_character(as_the_engine_speaks, character, False)) / (len(VOWEL) / 2) < 1.6


def test_a_whisper_is_softer_and_has_no_pitch():
    whisper = in_character(VOWEL, NARRATOR, True)
    assert loudness(whisper) == pytest.approx(LOUDNESS - WHISPER_SOFTER_BY, abs=0.5)
    assert pitch_and_clarity(whisper)[1] < 0.4 < 0.7 < pitch_and_clarity(VOWEL)[1]


def test_a_roar_comes_back_deeper_and_no_louder_than_a_line():
    scream = np.sign(np.sin(np.arange(10 * MICROPHONE_RATE) * 2 * np.pi * 400 / MICROPHONE_RATE))
    roar = deepen_roar(scream.astype(np.float32))
    assert pitch_and_clarity(roar)[0] == pytest.approx(252, abs=10)
    assert loudness(roar) == pytest.approx(LOUDNESS, abs=0.5)
    assert len(roar) < 3 * RATE


@pytest.mark.parametrize(
    "roar", [np.zeros(0), np.zeros(999), np.ones(1), np.ones(9), child_voice("/clap", 0)]
)
def test_any_scrap_of_sound_can_be_a_roar(roar):
    deep = deepen_roar(roar.astype(np.float32))
    assert len(deep)
    assert np.abs(deep).max() <= CEILING + 1e-6
