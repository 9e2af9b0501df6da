"""Holds what the benchmark measures on the report speakers, with a little room for another processor."""

from statistics import median

import pytest


def test_in_quiet_nearly_every_word_is_heard_and_soon(measure, children):
    result = measure(children, "--sets", "quiet")["quiet"]
    assert result.right >= 0.96 * result.trials
    assert result.young_right >= 0.95 * result.young
    assert result.sure_wrong < 0.02 * result.trials
    assert result.doubtful <= 0.1 * result.trials
    assert median(result.delays) <= 0.25  # of audio, so the same on any computer


@pytest.mark.parametrize(
    ("every", "shares"),
    [
        (4, {"room": 0.91}),
        (4, {"babble": 0.88}),
        (4, {"talker": 0.65}),
        (3, {"overlap": 0.73}),
        (12, {"soft": 0.94, "shout": 0.94}),
        (12, {"drawn out": 0.8, "um first": 0.85}),
    ],
)
def test_words_are_heard(measure, children, every, shares):
    results = measure(children, "--every", every, "--sets", *shares)
    for name, right in shares.items():
        assert results[name].right >= right * results[name].trials, name
        assert results[name].doubtful <= 0.25 * results[name].trials, name


def test_table_talk_hardly_ever_makes_a_move(measure, children):
    (result,) = measure(children, "--every", 8, "--sets", "talk, game's words").values()
    assert result.sure_wrong <= 0.05 * result.trials
    assert result.doubtful <= 0.075 * result.trials


def test_few_stray_words_are_sure(measure, children):
    result = measure(children, "--every", 4, "--sets", "stray words")["stray words"]
    assert result.sure_wrong <= 0.12 * result.trials


def test_two_real_words_end_a_long_wait(measure, children):
    (pairs,) = measure(children, "--every", 8, "--sets", "two words, asleep").values()
    assert pairs.right >= 0.85 * pairs.trials


@pytest.mark.usefixtures("pocketsphinx")
def test_pocketsphinx_hears_most_children_and_hardly_ever_takes_talk_for_a_move(measure, children):
    (words,) = measure(children, "--sphinx", "--every", 14, "--sets", "quiet").values()
    (talk,) = measure(children, "--sphinx", "--every", 42, "--sets", "talk, benchmark's words").values()
    assert words.right >= 0.75 * words.trials
    assert talk.sure_wrong <= 1
