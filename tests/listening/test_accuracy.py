"""Holds what the benchmark measures on the report speakers, with a little room for another processor.

Plain Vosk would fail each test: by its errors, or by deciding 0.7 s or more after the word.
"""

from functools import cache
from itertools import islice

import pytest

from scripts.hearing_bench import scoring, sets
from scripts.hearing_bench.corpus import read_corpus
from voice_game.listening.recognisers import load_recogniser

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


@pytest.fixture(scope="module")
def trials(children, home_sounds, recogniser):
    clips = read_corpus([children, home_sounds], "report")
    named = sets.answer_sets(clips, recogniser, seed=0) | sets.false_sets(clips, seed=0)
    return lambda name, every: list(islice(named[name](), 0, None, every))


@pytest.fixture(scope="module")
def game(trials, recogniser, second_opinion):
    hear = scoring.listener(recogniser, second_opinion)
    return cache(lambda name, every=1: scoring.tally(hear, trials(name, every)))


@pytest.fixture(scope="module")
def plain(trials, vosk_model):
    hear = scoring.plain_vosk(vosk_model)
    return lambda name, every: scoring.tally(hear, trials(name, every))


def test_in_quiet_nearly_every_word_is_heard_and_soon(game):
    result = game("quiet")
    assert result.right >= 0.96 * result.trials
    assert result.young_right >= 0.95 * result.young
    assert result.sure_wrong < 0.02 * result.trials
    assert result.doubtful <= 0.1 * result.trials
    assert result.delay <= 0.25  # of audio, so the same on any computer


def test_without_moonshine_words_are_heard_nearly_as_well(trials, recogniser):
    result = scoring.tally(scoring.listener(recogniser), trials("quiet", 1))
    assert result.right >= 0.95 * result.trials and result.delay <= 0.25


@pytest.mark.parametrize(
    ("name", "every", "right"),
    [
        ("room", 2, 0.92),
        ("babble", 2, 0.88),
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
def test_words_are_heard(game, name, every, right):
    result = game(name, every)
    assert result.right >= right * result.trials
    assert result.doubtful <= 0.25 * result.trials
    assert result.delay <= 0.5


@pytest.mark.parametrize(
    ("name", "every"),
    [("laughing babies", 4), ("babbling babies", 4), ("adults' commands, babies", 2)],
)
def test_beside_babies_words_are_heard_as_well_as_by_plain_vosk_and_sooner(game, plain, name, every):
    result = game(name, every)
    assert result.errors <= plain(name, every).errors
    assert result.delay <= 0.5


@pytest.mark.parametrize("name", ["talk, benchmark's words", "talk, game's words"])
def test_table_talk_hardly_ever_makes_a_move(game, name):
    result = game(name, 4)
    assert result.sure_wrong <= 0.05 * result.trials
    assert result.doubtful <= 0.075 * result.trials


def test_few_stray_words_are_sure(game):
    result = game("stray words", 2)
    assert result.sure_wrong <= 0.12 * result.trials


def test_fewer_of_adults_stray_words_are_taken_or_asked_about_than_plain_vosk_takes(game, plain):
    assert game("adults' stray words", 2).errors < plain("adults' stray words", 2).errors


def test_two_real_words_end_a_long_wait_and_nonstop_talk_does_not(game):
    pairs = game("two words, asleep")
    assert pairs.right >= 0.85 * pairs.trials
    assert game("nonstop talk, asleep").wrong == game("nonstop talk, paused").wrong == 0


@pytest.mark.usefixtures("pocketsphinx")
def test_pocketsphinx_hears_most_children_and_hardly_ever_takes_talk_for_a_move(trials):
    hear = scoring.listener(load_recogniser(None))
    words, talk = (scoring.tally(hear, trials(name, 14)) for name in ("quiet", "talk, benchmark's words"))
    assert words.right >= 0.75 * words.trials and words.delay <= 0.5
    assert talk.sure_wrong <= 1
