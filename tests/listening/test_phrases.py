"""The second pass. The voices here are synthetic, so they prove only the plumbing."""

import numpy as np
import pytest

from tests.support.hearing import shared_recogniser
from voice_game.language.phrasebook import Phrasebook
from voice_game.listening import RATE
from voice_game.listening.events import Word
from voice_game.listening.readings import Reading, Token
from voice_game.listening.recordings import play_to_listener
from voice_game.listening.sentence_confidence import judge
from voice_game.listening.sentence_decoding import SentenceDecoder
from voice_game.listening.sentence_tracking import Match, NoAnswer
from voice_game.runtime.installed_games import load_language
from voice_game.speaking.children import child_voice

WORDS = ("blue", "little", "yes", "no")


@pytest.fixture(scope="module")
def book():
    return Phrasebook.of_phrases(load_language(), WORDS)


def heard(recogniser, text, book, **how):
    sound = np.pad(child_voice(text, 0), RATE)
    sound += np.random.default_rng(0).normal(0, 5e-4, len(sound)).astype(np.float32)
    events = play_to_listener(sound, recogniser, WORDS, phrasebook=book, **how)
    return [(event.word, event.sure) for event in events if isinstance(event, Word)]


@pytest.mark.parametrize(
    ("readings", "verdict"),
    [
        ({"i want blue": 0, "i want glue": -1}, Match("blue", sure=True)),
        ({"i want glue": 0, "i want blue": -1.5}, Match("blue", sure=False)),
        ({"i'm little": 0, "i'm not little": -0.3}, Match("little", sure=False)),
        ({"i'm not little": 0, "i'm little": -0.3}, NoAnswer.DENIAL),
        ({"i don't know": 0, "i don't go": -4}, NoAnswer.DENIAL),
        ({"my socks are blue": 0, "my six are blue": -1}, NoAnswer.MENTION),
        ({"cats chase mice": 0, "cats chase rice": -1}, NoAnswer.TALK),
        ({"okay": 0, "oh cake": -6}, Match("yes", sure=True)),
        ({"okay": 0, "oh cake": -2}, Match("yes", sure=False)),
        ({"the blue": 0, "blue": -2}, Match("blue", sure=True)),
        ({"blue": 0, "glue": -9}, None),
        ({"i want blue": 0}, Match("blue", sure=True)),
        ({"blue please": 0}, Match("blue", sure=False)),
    ],
)
def test_a_sentence_is_weighed_against_its_other_readings(book, readings, verdict):
    parsed = [
        (Reading(tuple(Token(word, 0, 0) for word in text.split()), score), book.parse(text))
        for text, score in readings.items()
    ]
    assert judge(parsed) == verdict


def test_a_spoken_answer_is_found_in_its_sentence(recogniser, book):
    assert heard(recogniser, "I want to be blue please", book) == [("blue", True)]


def test_pocketsphinx_reads_by_the_same_templates(book):
    said = np.pad(child_voice("I want to be blue please", 0), RATE // 3)
    assert SentenceDecoder(shared_recogniser(None), book)(said).phrase == "blue"


@pytest.mark.parametrize("text", ["I'm not little", "I don't know", "I don't want blue"])
def test_a_spoken_denial_is_not_the_thing_denied(recogniser, book, text):
    assert heard(recogniser, text, book) == []


def test_a_sentence_never_ends_a_long_wait_that_its_words_would_not(recogniser, book):
    text = "I want to be blue please"
    assert heard(recogniser, text, book, strict=True) == heard(recogniser, text, None, strict=True) == []
