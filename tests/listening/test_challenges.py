"""The signs of a group challenge, in made-up sounds. The benchmark measures real ones."""

import numpy as np
import pytest

from tests.support.hearing import clap, gain, hiss, in_room, roar, sequence
from voice_game.listening import RATE
from voice_game.listening.challenges import ChallengeListener


def signs(challenge, sound, usual_answer=-22):
    listener = ChallengeListener(challenge, usual_answer)
    return [sign for block in np.array_split(sound, len(sound) // 800) for sign in listener.feed(block)]


def hum(seconds):
    time = np.arange(round(seconds * RATE)) / RATE
    return sum(0.02 / n * np.sin(2 * np.pi * 120 * n * time) for n in range(1, 8)) + hiss(seconds, 0.005)


def claps(count, seed=0):
    rng = np.random.default_rng(seed)
    return in_room(sequence(0.4, *[clap(rng)] * count, 1), rng)


STEADY = {
    "quiet": sequence(4),
    "a dead microphone": np.zeros(4 * RATE, np.float32),
    "a fridge": sequence(hum(4)),
    "a fridge that starts": sequence(1.5, hum(2.5)),
    "a fridge that stops": sequence(hum(2), 2),
    "a fridge, with drop-outs": sequence(hum(1), np.zeros(1600), hum(2.3), np.zeros(1600), hum(0.5)),
    "a clock": claps(9)[: 4 * RATE],
    "an echo": in_room(sequence(roar(1), 4), np.random.default_rng(0), 0.8)[RATE:],
}


@pytest.mark.parametrize("room", STEADY)
def test_a_room_by_itself_is_still_and_a_voice_in_it_is_not(room):
    assert signs("still", STEADY[room]) == []
    assert signs("still", STEADY[room] + sequence(2.5, roar(0.3), 1.2)) == ["voice"]


def test_one_clap_is_not_still():
    assert signs("still", np.concatenate([claps(1), hiss(2)])) == ["bang"]


def test_real_children_are_noticed(lone_words):
    noticed = [signs("still", sequence(word * gain(-10), 4)[: 4 * RATE]) for word in lone_words[::25]]
    assert noticed.count([]) <= 1


def test_a_whisper_is_told_from_a_shout_and_from_nothing():
    assert signs("whisper", sequence(0.5, hiss(0.4, 0.004), 1)) == ["whisper"]
    assert signs("whisper", sequence(0.5, roar(0.4), 1))[0] == "shout"
    assert signs("whisper", sequence(4)) == []
    assert signs("whisper", hiss(4, 0.02)) == ["masked"]


def test_a_roar_is_long_and_loud_for_this_microphone():
    assert signs("roar", sequence(roar(1), 0.5)) == ["roar"]
    assert signs("roar", sequence(0.5, roar(0.15), 0.5)) == []
    faint = sequence(0.5, roar(1) * gain(-30), 0.5)
    assert (signs("roar", faint), signs("roar", faint, usual_answer=-45)) == ([], ["roar"])


@pytest.mark.parametrize("count", [1, 2, 5])
def test_children_who_clap_nearly_together_make_one_beat(count):
    assert signs("claps", claps(count) + np.roll(claps(count, 1), RATE // 10)) == ["beat"] * count
