"""Holds what the benchmark measures on the report speakers, with a little room for another processor."""

import numpy as np
import pytest

from scripts.hearing_bench import conditions, grammars, scoring
from scripts.hearing_bench.corpus import GROUPS
from scripts.hearing_bench.lessons import phrases_in_sentences
from tests.support.hearing import listen
from voice_game.listening.events import Word


@pytest.fixture
def tally(recogniser):
    return lambda trials: scoring.tally(scoring.listener(recogniser), trials)


def test_in_quiet_nearly_every_word_is_heard_and_soon(tally, clips):
    result = tally(conditions.word_trials(clips, "quiet"))
    assert result.right >= 0.96 * result.trials
    assert result.young_right >= 0.95 * result.young
    assert result.sure_wrong < 0.02 * result.trials
    assert result.doubtful <= 0.1 * result.trials
    assert result.delay <= 0.25  # of audio, so the same on any computer


@pytest.mark.parametrize(
    ("condition", "step", "right"),
    [
        ("room", 2, 0.94),
        ("babble", 2, 0.89),
        ("talker", 2, 0.69),
        ("overlap", 3, 0.73),
        ("soft", 6, 0.94),
        ("shout", 6, 0.94),
        ("repeated", 6, 0.92),
        ("drawn out", 6, 0.89),
        ("um first", 6, 0.89),
        ("giggle first", 6, 0.89),
    ],
)
def test_words_are_heard(tally, clips, condition, step, right):
    result = tally(list(conditions.word_trials(clips, condition))[::step])
    assert result.right >= right * result.trials
    assert result.doubtful <= 0.25 * result.trials


@pytest.mark.parametrize("words", ["benchmark", "game"])
def test_table_talk_hardly_ever_makes_a_move(tally, clips, words):
    result = tally(
        conditions.talk_trials(clips, GROUPS if words == "benchmark" else grammars.game_grammars())
    )
    assert result.sure_wrong <= 4
    assert result.doubtful <= 6


def test_few_stray_words_are_sure(tally, clips):
    result = tally(list(conditions.stray_trials(clips))[::2])
    assert result.sure_wrong <= 0.12 * result.trials


@pytest.mark.parametrize("grammar", [grammars.asleep_grammar, grammars.paused_grammar])
def test_nonstop_talk_does_not_end_a_long_wait(recogniser, clips, grammar):
    phrases = grammar()
    talk = np.concatenate([clip.samples for clip in clips if clip.kind != "word"])
    assert [
        event for event in listen(recogniser, talk, phrases, strict=True) if isinstance(event, Word)
    ] == []


def test_two_real_words_nearly_always_end_a_long_wait(tally, recogniser, clips):
    """Nobody in the recordings says "let's play", so pairs of words from their sentences stand in."""
    pairs = [
        clip for clip in phrases_in_sentences(clips, recogniser) if " " in clip.text and len(clip.text) > 7
    ]
    result = tally([conditions.Trial(c.samples, (c.text,), c.age, c.text, strict=True) for c in pairs])
    assert result.right >= 0.85 * result.trials
