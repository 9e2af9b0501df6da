import numpy as np
import pytest

from tests.support.hearing import babble, clap, hiss, in_room, listen, outcomes, sequence
from voice_game.listening import RATE
from voice_game.listening.events import Clap


def claps(recogniser, sound):
    return [event for event in listen(recogniser, sound, [], claps=True) if isinstance(event, Clap)]


@pytest.mark.parametrize("reverberation", [0.05, 0.3, 0.5])
def test_claps_are_heard(recogniser, reverberation):
    rng = np.random.default_rng(0)
    heard = [claps(recogniser, in_room(sequence(1, clap(rng), 1), rng, reverberation)) for _ in range(40)]
    assert sum(len(found) == 1 and abs(found[0].start - 1) < 0.05 for found in heard) >= 38


@pytest.mark.parametrize("voices", [1, 6])
def test_claps_are_heard_beside_talk(recogniser, sentences, voices):
    rng = np.random.default_rng(0)
    sounds = [sequence(2, clap(rng), 0.5) + 0.015 * babble(sentences, voices, 3, rng) for _ in range(40)]
    assert sum(any(abs(found.start - 2) < 0.1 for found in claps(recogniser, s)) for s in sounds) >= 32


def test_quick_clapping_is_one_clap(recogniser):
    rng = np.random.default_rng(0)
    assert len(claps(recogniser, sequence(1, *(clap(rng)[:3200] for _ in range(3)), 1))) == 1


def test_a_clap_counts_only_when_asked_for_and_is_never_a_word(recogniser):
    sound = sequence(1, clap(np.random.default_rng(0)), 1)
    (event,) = outcomes(listen(recogniser, sound, ["stop", "pink"]))
    assert not event.attempt


def test_a_thud_is_not_a_clap(recogniser):
    time = np.arange(RATE // 2) / RATE
    assert (
        claps(recogniser, sequence(1, 0.8 * np.sin(2 * np.pi * 240 * time) * np.exp(-time / 0.02), 1)) == []
    )


def test_a_sharp_s_is_not_a_clap(recogniser):
    time = np.arange(RATE // 2) / RATE
    treble = np.fft.rfft(hiss(0.5, 0.3)) * (np.fft.rfftfreq(len(time), 1 / RATE) > 5000)
    assert claps(recogniser, sequence(1, np.fft.irfft(treble) * np.exp(-time / 0.03), 1)) == []


def test_children_speaking_are_hardly_ever_taken_for_claps(recogniser, sentences, lone_words):
    rng = np.random.default_rng(0)
    sounds = [*sentences, *lone_words, *(in_room(word, rng) for word in lone_words[::2])]
    sounds += [np.clip(4 * word / np.abs(word).max(), -1, 1) for word in lone_words[1::2]]
    assert sum(len(claps(recogniser, sound)) for sound in sounds) <= len(sounds) / 200
