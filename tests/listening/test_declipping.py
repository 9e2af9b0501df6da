import numpy as np
import pytest

from tests.support.hearing import gain
from voice_game.listening import RATE
from voice_game.listening.declipping import declipped


def vowel(pitch):
    time = np.arange(RATE // 3) / RATE
    harmonics = sum(np.sin(2 * np.pi * pitch * n * time + n * n) / n for n in range(1, 6))
    sound = np.pad(harmonics * np.hanning(len(time)), RATE // 10)
    return (sound / np.abs(sound).max()).astype(np.float32)


@pytest.mark.parametrize("pitch", [210, 290, 370])
def test_a_clipped_voice_comes_back_nearer_to_the_real_one(pitch):
    shout = vowel(pitch) * gain(8)
    clipped = np.clip(shout, -1, 1)
    mended = declipped(clipped)
    assert np.linalg.norm(mended - shout) < 0.75 * np.linalg.norm(clipped - shout)
    spared = np.abs(shout) < 0.8
    assert np.array_equal(mended[spared], clipped[spared])


@pytest.mark.parametrize("sound", [np.zeros(RATE, np.float32), np.ones(RATE, np.float32)])
def test_a_dead_microphone_gives_nothing_wild(sound):
    mended = declipped(sound)
    assert len(mended) == len(sound)
    assert np.abs(mended).max() < 2


def test_few_calm_words_are_touched(lone_words):
    assert sum(declipped(word) is not word for word in lone_words) <= len(lone_words) / 10
