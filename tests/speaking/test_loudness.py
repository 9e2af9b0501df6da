import numpy as np
import pytest

from voice_game.speaking import RATE
from voice_game.speaking.loudness import shorten_pauses, silence, trim


def tone(seconds, gain=0.5):
    return (gain * np.sin(np.arange(round(seconds * RATE)) * 0.3)).astype(np.float32)


def seconds(samples):
    return pytest.approx(len(samples) / RATE, abs=0.045)


def test_trimming_keeps_a_soft_first_consonant_and_a_last_one_that_stands_apart():
    word = [tone(0.1, 0.01), tone(0.3), silence(0.1), tone(0.1, 0.01)]
    assert seconds(trim(np.concatenate([silence(0.5), *word, silence(0.5)]))) == 0.6


def test_trimming_drops_a_breath_before_the_first_word():
    assert seconds(trim(np.concatenate([tone(0.1, 0.01), silence(0.2), tone(0.3)]))) == 0.3


def test_only_a_long_pause_is_shortened():
    line = np.concatenate([tone(0.05), silence(0.1), tone(0.3), silence(0.8), tone(0.3)])
    shortened = shorten_pauses(line, 0.26)
    assert seconds(shortened) == 0.05 + 0.1 + 0.3 + 0.26 + 0.3
    assert np.sum(shortened**2) == pytest.approx(np.sum(line**2))
