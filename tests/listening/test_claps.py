import numpy as np
import pytest

from tests.support.hearing import babble, clap, hiss, in_room, listen, outcomes, roar, sequence
from voice_game.listening import RATE
from voice_game.listening.claps import ClapFinder
from voice_game.listening.events import Clap
from voice_game.listening.history import History, frames
from voice_game.listening.listener import Listener
from voice_game.speaking.children import child_voice


def claps(recogniser, sound):
    return [event for event in listen(recogniser, sound, [], claps=True) if isinstance(event, Clap)]


@pytest.mark.parametrize(("reverberation", "least"), [(0.05, 31), (0.3, 38), (0.5, 38)])
def test_claps_are_heard(recogniser, reverberation, least):
    rng = np.random.default_rng(0)
    heard = [claps(recogniser, in_room(sequence(1, clap(rng), 1), rng, reverberation)) for _ in range(40)]
    assert sum(len(found) == 1 and abs(found[0].start - 1) < 0.05 for found in heard) >= least


@pytest.mark.parametrize(("voices", "least"), [(1, 32), (6, 22)])
def test_claps_are_heard_beside_talk(recogniser, sentences, voices, least):
    rng = np.random.default_rng(0)
    sounds = [sequence(2, clap(rng), 0.5) + 0.015 * babble(sentences, voices, 3, rng) for _ in range(40)]
    assert sum(any(abs(found.start - 2) < 0.1 for found in claps(recogniser, s)) for s in sounds) >= least


@pytest.mark.parametrize(("count", "gap"), [(2, 0.5), (3, 0.2), (4, 0.3)])
def test_each_clap_of_a_run_is_reported_before_the_next(recogniser, count, gap):
    rng, listener = np.random.default_rng(0), Listener(recogniser)
    one = clap(rng)[: round(gap * RATE)]
    sound = in_room(sequence(1, *[one] * count, 2), rng)
    listener.expect(["yes", "no"], claps=True)
    assert outcomes(listener.feed(sound[:RATE])) == []
    for number in range(count):
        (event,) = outcomes(listener.feed(sound[RATE + number * len(one) :][: len(one)]))
        assert isinstance(event, Clap) and event.start == pytest.approx(1 + number * gap, abs=0.04)
    assert outcomes(listener.feed(sound[RATE + count * len(one) :])) == []


def test_a_clap_beside_the_microphone_is_heard_through_its_thud(recogniser):
    time = np.arange(RATE // 2) / RATE
    crack = clap(np.random.default_rng(0))
    puff = np.abs(crack).max() * np.sin(2 * np.pi * 90 * time) * np.exp(-time / 0.02)
    assert len(claps(recogniser, sequence(1, (crack + puff) / 2, 1))) == 1


@pytest.mark.parametrize("expected", [True, False])
def test_a_clap_of_joy_does_not_swallow_the_word_before_it(recogniser, expected):
    sound = sequence(1, child_voice("green", 0) / 4, 0.1, clap(np.random.default_rng(0)), 2)
    first = outcomes(listen(recogniser, sound, ["red", "green"], claps=expected))[0]
    assert first.word == "green"


@pytest.mark.slow
def test_real_claps_are_heard_and_a_home_is_not_taken_for_them(measure, home_sounds, children):
    runs = ["runs of claps, close", "runs of claps, room"]
    sets = ["claps as recorded", *runs, "no claps, household", "no claps, words"]
    takes, runs, far, household, words = measure(home_sounds, children, "--sets", *sets).values()
    assert far.right >= 0.65 * far.answers
    assert takes.right >= 0.9 * takes.answers > 0
    assert runs.faultless >= 0.8 * runs.trials
    assert household.wrong <= 2 * household.audio / 60
    assert words.wrong <= words.trials / 100


def test_a_clap_counts_only_when_asked_for_and_is_never_a_word(recogniser):
    sound = sequence(1, clap(np.random.default_rng(0)), 1)
    (event,) = outcomes(listen(recogniser, sound, ["stop", "pink"]))
    assert not event.attempt


@pytest.mark.parametrize(("word_follows", "reported"), [(False, 1), (True, 0)])
def test_an_unclear_click_is_no_clap_if_a_louder_voice_follows(word_follows, reported):
    sound = sequence(1, clap(np.random.default_rng(0))[: RATE // 5] / 8, roar(0.4) * word_follows, 1)
    history = History()
    history.open()
    finder = ClapFinder(history, lambda first, _: 2.0 if first < frames(1.1) else -9.0)
    assert sum(finder.step(-20) is not None for _ in history.advance(sound)) == reported


def test_a_thud_is_not_a_clap(recogniser):
    time = np.arange(RATE // 2) / RATE
    assert (
        claps(recogniser, sequence(1, 0.8 * np.sin(2 * np.pi * 240 * time) * np.exp(-time / 0.02), 1)) == []
    )


def test_a_sharp_s_is_not_a_clap(recogniser):
    time = np.arange(RATE // 2) / RATE
    treble = np.fft.rfft(hiss(0.5, 0.3)) * (np.fft.rfftfreq(len(time), 1 / RATE) > 5000)
    assert claps(recogniser, sequence(1, np.fft.irfft(treble) * np.exp(-time / 0.03), 1)) == []


@pytest.mark.slow
def test_children_speaking_are_hardly_ever_taken_for_claps(recogniser, sentences, lone_words):
    rng = np.random.default_rng(0)
    sounds = [*sentences, *lone_words, *(in_room(word, rng) for word in lone_words[::2])]
    sounds += [np.clip(4 * word / np.abs(word).max(), -1, 1) for word in lone_words[1::2]]
    assert sum(len(claps(recogniser, sound)) for sound in sounds) <= len(sounds) / 200
