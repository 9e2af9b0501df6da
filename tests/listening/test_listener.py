from itertools import pairwise

import numpy as np
import pytest

from tests.support.hearing import babble, clap, gain, hiss, in_room, listen, outcomes, roar, sequence, trimmed
from voice_game.listening import RATE
from voice_game.listening.events import Began, Noise, Nothing, Roar, Word
from voice_game.listening.listener import Listener
from voice_game.listening.sentence_tracking import Match, NoAnswer
from voice_game.speaking.children import child_voice

COLOURS = ["red", "blue", "green"]


def said(phrase, child=0):
    return trimmed(child_voice(phrase, child))


def words(events):
    return [event.word for event in events if isinstance(event, Word)]


def after_a_line(recogniser, line, answer, seed=0, late=0.0):
    """Listening opens as the line's direct sound ends, or `late` seconds before it does."""
    rng = np.random.default_rng(seed)
    sound, opens = (
        in_room(sequence(1, line, 2.5), rng, rng.uniform(0.2, 0.7)),
        RATE + len(line) - round(late * RATE),
    )
    sound[opens : opens + len(answer)] += answer
    listener = Listener(recogniser)
    listener.expect(COLOURS, claps=True)
    listener.feed(sound[: RATE - 800])
    listener.mute()
    assert listener.feed(sound[RATE - 800 : opens]) == []
    listener.expect(COLOURS, claps=True)
    return listener.feed(sound[opens:]), opens / RATE


@pytest.mark.parametrize("late", [0, 0.04])
def test_the_games_own_word_and_its_echo_are_not_heard(recogniser, late):
    for seed in range(30):
        line = said(COLOURS[seed % 3], seed % 5)
        assert after_a_line(recogniser, line[: len(line) * 3 // 4], np.zeros(0), seed, late)[0] == []


@pytest.mark.parametrize("seed", range(6))
def test_a_child_who_starts_the_moment_that_the_line_ends_is_heard(recogniser, seed):
    events, opens = after_a_line(recogniser, said("red", 1), said("green", seed % 5), seed)
    assert words(events) == ["green"]
    assert opens - 0.02 <= events[-1].start <= opens + 0.25


def test_a_long_loud_line_does_not_raise_the_floor(recogniser):
    listener = Listener(recogniser)
    listener.feed(hiss(5, 0.2))
    listener.expect(COLOURS)
    assert words(listener.feed(sequence(0.3, said("blue") * gain(-25), 1.5))) == ["blue"]


def test_muting_drops_the_word_in_progress(recogniser):
    listener = Listener(recogniser)
    listener.expect(COLOURS)
    assert [type(event) for event in listener.feed(sequence(1, said("red")))] == [Began]
    listener.mute()
    listener.feed(hiss(0.1))
    listener.expect(COLOURS)
    assert listener.feed(hiss(2)) == []


def test_the_grammar_can_change_in_the_middle_of_a_word(recogniser):
    sound, listener = sequence(1, said("yellow"), 1.5), Listener(recogniser)
    listener.expect(COLOURS)
    listener.feed(sound[: RATE + 3000])
    listener.expect(["yellow", "pink"])
    assert words(listener.feed(sound[RATE + 3000 :])) == ["yellow"]


def test_the_size_of_the_blocks_makes_no_difference(recogniser):
    sound, listener = sequence(1, said("red"), 1, said("blue", 2), 1.5), Listener(recogniser)
    listener.expect(COLOURS)
    cuts = [0, *sorted(np.random.default_rng(0).integers(len(sound), size=300)), len(sound)]
    events = [event for first, end in pairwise(cuts) for event in listener.feed(sound[first:end])]
    assert words(events) == ["red", "blue"]
    assert events == listen(recogniser, sound, COLOURS)


def test_speech_is_reported_within_a_tenth_of_a_second(recogniser):
    (began,) = listen(recogniser, sequence(1, said("red")[: RATE // 10]), COLOURS)
    assert began.start == pytest.approx(1, abs=0.06)


@pytest.mark.parametrize("seed", range(3))
def test_whatever_the_sound_every_beginning_has_one_end_soon(recogniser, sentences, seed):
    rng = np.random.default_rng(seed)
    sounds = [babble(sentences, 1, 6, rng) * 0.05, hiss(5, 0.05), roar(5), clap(rng), said("red"), 0.5, 1]
    sound = sequence(*(sounds[number] for number in rng.permutation(len(sounds))), 2)
    listener, began, beginnings = Listener(recogniser), None, 0
    listener.expect(COLOURS, claps=True, roar=seed == 0)
    for at in range(0, len(sound), 320):
        for event in listener.feed(sound[at : at + 320]):
            if not isinstance(event, Noise):
                assert isinstance(event, Began) == (began is None)
                began = at if isinstance(event, Began) else None
                beginnings += isinstance(event, Began)
        assert began is None or at - began <= 3.5 * RATE
    assert began is None
    assert beginnings >= 3


@pytest.mark.parametrize("level", [0, 3e-4, 0.02])
def test_a_steady_room_never_wakes_the_recogniser(recogniser, monkeypatch, level):
    listener = Listener(recogniser)
    listener.expect(COLOURS, claps=True, roar=True)
    assert not any(isinstance(event, Roar | Word) for event in listener.feed(hiss(3, level)))
    monkeypatch.setattr(recogniser, "read", lambda *_: pytest.fail("the recogniser ran"))
    assert [event for event in listener.feed(hiss(20, level, seed=1)) if not isinstance(event, Noise)] == []


@pytest.mark.parametrize("child", range(5))
def test_halves_of_two_phrases_are_neither(recogniser, child):
    sound = sequence(0.5, said("let's knock", child), 1.5)
    assert words(listen(recogniser, sound, ["let's go", "knock knock"])) == []


@pytest.mark.parametrize("phrase", ["knock knock", "let's go", "not me"])
def test_a_phrase_with_a_pause_in_it_is_one_answer(recogniser, phrase):
    first, second = (said(word, 1) for word in phrase.split())
    sound = sequence(0.5, first, 0.35, second, 1.5)
    assert words(listen(recogniser, sound, ["knock knock", "let's go", "not me", "me", "red"])) == [phrase]


@pytest.mark.parametrize("late", range(0, 320, 64))  # samples, so that the frames fall anywhere
def test_a_doubtful_first_word_waits_for_a_softer_second(recogniser, late):
    sound = sequence(0.5 + late / RATE, child_voice("let's go", 0), 1.5)
    assert words(listen(recogniser, sound, ["let's go", "what", "wait", "stop", "help"])) == ["let's go"]


@pytest.mark.parametrize("child", [0, 3])
def test_a_slow_phrase_whose_second_word_is_louder_is_heard_whole(recogniser, child):
    sound = sequence(0.5, child_voice("rain tower", child), 1.5)
    assert words(listen(recogniser, sound, ["rain tower", "sun tower", "stop"])) == ["rain tower"]


def test_a_word_said_three_times_is_one_answer(recogniser):
    assert words(listen(recogniser, sequence(0.5, *[said("red"), 0.3] * 3, 1.5), COLOURS)) == ["red"]


@pytest.mark.parametrize("child", range(5))
def test_a_chant_that_grows_a_little_louder_is_one_sure_answer(recogniser, child):
    word = said("red", child)
    sound = sequence(0.5, word * gain(-2), 0.05, word * gain(-1), 0.05, word, 1.5)
    events = outcomes(listen(recogniser, sound, COLOURS))
    assert words(events) == words(events[:1]) == ["red"]  # the game is held until then
    assert events[0].sure and events[0].start < 0.7


def test_each_phrase_of_a_large_grammar_is_told_from_the_others(recogniser):
    """Synthetic voices: the recordings hold few of the game's words."""
    grammar = [
        "red",
        "blue",
        "green",
        "me",
        "not me",
        "yes",
        "no",
        "let's go",
        "knock knock",
        "little",
        "medium",
        "big",
        "pond",
        "windmill",
        "kitchen",
        "library",
        "again",
        "help",
        "wait",
        "oops",
        "stop",
        "slower",
        "faster",
        "louder",
        "where am i",
        "story",
        "bye bye",
        "leaf",
        "stone",
        "log",
    ]
    missed = [
        phrase
        for phrase in grammar
        if words(listen(recogniser, sequence(0.5, said(phrase), 1.5), grammar)) != [phrase]
    ]
    assert len(missed) <= len(grammar) // 10, missed


class FixedPass:
    def __init__(self, verdict):
        self.verdict, self.given = verdict, []

    def __call__(self, samples):
        self.given.append(samples)
        return self.verdict

    def may_open_a_question(self, phrase):
        return False

    def is_command(self, phrase):
        return False


@pytest.mark.parametrize("sure", [True, False])
def test_a_second_pass_gets_the_speech_that_was_no_lone_word_and_its_match_is_reported(recogniser, sure):
    second_pass, sentence = FixedPass(Match("blue", sure)), said("my sister has a very silly hat")
    sound = sequence(1, said("red"), 2, sentence, 2)
    lone, matched = outcomes(listen(recogniser, sound, COLOURS, second_pass=second_pass))
    assert (lone.word, matched.word, matched.sure) == ("red", "blue", sure)
    assert len(sentence) <= len(second_pass.given[-1]) <= len(sentence) + RATE


@pytest.mark.parametrize(("quiet_before", "heard"), [(0, ["red"]), (1, [])])
def test_talk_that_was_already_going_on_is_not_the_start_of_a_louder_childs_sentence(
    recogniser, quiet_before, heard
):
    talk = said("my sister has a very silly hat", 1) * gain(-10)
    sound = sequence(quiet_before, talk, said("red"), 2)
    assert words(listen(recogniser, sound, COLOURS, second_pass=FixedPass(NoAnswer.DENIAL))) == heard


def test_a_sentence_whose_stress_comes_late_holds_the_game_to_its_end(recogniser):
    start, stress = said("my sister has"), said("a very silly hat")
    sound = sequence(1, start, 0.2, stress * gain(3), 2)
    outcome = outcomes(listen(recogniser, sound, COLOURS))[0]
    assert outcome.decided > 1.2 + (len(start) + len(stress)) / RATE


def test_a_lone_noise_is_neither_a_word_nor_an_attempt(recogniser):
    time = np.arange(RATE // 2) / RATE
    whistle = 0.3 * np.sin(2 * np.pi * (900 + 300 * time) * time) * np.hanning(len(time))
    (outcome,) = outcomes(listen(recogniser, sequence(1, whistle, 2), COLOURS))
    assert isinstance(outcome, Nothing) and not outcome.attempt


def test_a_lone_wrong_word_is_an_attempt_and_a_sentence_is_not(recogniser):
    (word,) = outcomes(listen(recogniser, sequence(1, said("spaghetti"), 2), COLOURS))
    assert isinstance(word, Nothing) and word.attempt
    sentence = said("my sister has a very silly hat on her head today")
    (talked,) = outcomes(listen(recogniser, sequence(1, sentence, 2), COLOURS))
    assert isinstance(talked, Nothing) and not talked.attempt


@pytest.mark.parametrize("seconds", [0.5, 1.5, 6])
def test_a_roar_comes_with_its_sound(recogniser, seconds):
    event = outcomes(listen(recogniser, sequence(1, roar(seconds), 1), ["stop"], roar=True))[0]
    assert isinstance(event, Roar)
    assert min(seconds, 2.4) <= len(event.samples) / RATE <= min(seconds, 2.7) + 0.3
    assert np.abs(event.samples).max() > 0.2


def test_a_command_is_not_a_roar_and_a_roar_counts_only_when_asked_for(recogniser):
    assert words(listen(recogniser, sequence(1, said("again"), 1), ["again"], roar=True)) == ["again"]
    (event,) = outcomes(listen(recogniser, sequence(1, roar(1), 2), ["again"]))
    assert isinstance(event, Nothing) or not event.sure


def test_a_loud_room_is_reported_once_and_so_is_the_calm_after_it(recogniser, sentences):
    def talk(seconds, decibels):
        return babble(sentences, 6, seconds, np.random.default_rng(seconds)) * gain(decibels)

    listener = Listener(recogniser)
    listener.expect([])
    stages = [talk(8, -36), talk(9, -26), talk(8, -36), talk(7, -50)]
    heard = [[event.loud for event in listener.feed(one) if isinstance(event, Noise)] for one in stages]
    assert heard == [[], [True], [], [False]]


def test_answer_after_answer_is_not_a_loud_room(recogniser):
    events = listen(recogniser, sequence(*[said("green"), 0.35, said("red"), 0.35] * 6, 1), COLOURS)
    assert len(words(events)) == 12
    assert not any(isinstance(event, Noise) for event in events)
