"""The second speech model. The voices here are synthetic, so they prove only the plumbing."""

from concurrent.futures import Future

import numpy as np
import pytest

from tests.support.evening import Played
from tests.support.hearing import sequence, trimmed
from voice_game.listening import RATE
from voice_game.listening import second_opinion as module
from voice_game.listening.events import Word
from voice_game.listening.readings import Reading, Token
from voice_game.listening.recordings import play_to_listener
from voice_game.listening.second_opinion import Transcript, open_second_opinion
from voice_game.listening.sentence_tracking import Match, NoAnswer
from voice_game.listening.transcript_confidence import judge_transcript
from voice_game.speaking.children import child_voice

SILENCE = np.zeros(RATE, np.float32)


class NeverAnswers:
    available = True

    def transcribe(self, samples, words):
        return Future()

    score = transcribe


@pytest.fixture(scope="module")
def listen():
    game = Played("dragon")
    return game.bots_play(until=lambda: game.topic == "knock").listen


def heard(recogniser, listen, text, opinion):
    sound = sequence(1, trimmed(child_voice(text, 0)), 3)
    events = play_to_listener(
        sound, recogniser, listen.phrases, phrasebook=listen.phrasebook, second_opinion=opinion
    )
    return [
        (event.word, event.decided - len(sound) / RATE + 3) for event in events if isinstance(event, Word)
    ]


def test_a_sentence_is_transcribed_and_its_own_word_scores_best(second_opinion):
    said = sequence(0.3, trimmed(child_voice("Where is the dragon?", 0)), 0.3)
    assert "where is the dragon" in second_opinion.transcribe(said, ()).result().text
    scores = second_opinion.score(said, ["where is the dragon", "let's go", "caf\u00e9 \u6728"]).result()
    assert max(scores, key=lambda phrase: scores[phrase].words) == "where is the dragon"


def test_a_model_that_never_answers_leaves_it_to_vosk_within_a_second_and_a_half(recogniser, listen):
    for text in ("Where is the dragon?", "I want the log please"):
        ((word, delay),) = heard(recogniser, listen, text, NeverAnswers())
        assert word == heard(recogniser, listen, text, None)[0][0]
        assert delay < 1.5  # of audio, so the same on any computer


def test_a_clear_lone_word_does_not_wait_for_it(recogniser, listen):
    assert heard(recogniser, listen, "stone", NeverAnswers()) == heard(recogniser, listen, "stone", None)


def test_on_a_slow_computer_it_steps_aside(moonshine_model, monkeypatch):
    monkeypatch.setattr(module, "_SLOWEST", 0.0)
    with open_second_opinion(moonshine_model, live=True) as model:
        results = [model.transcribe(SILENCE, ()).result() for _ in range(4)]
        assert all(results[:3]) and results[3] is None and not model.available


def test_a_model_that_cannot_load_steps_aside(tmp_path):
    with open_second_opinion(tmp_path, live=True) as model:
        assert model.score(SILENCE, ["red"]).result() is None and not model.available


@pytest.mark.parametrize(
    ("text", "score", "vosk", "verdict"),
    [
        ("i want the log.", -0.1, "i want the dog", Match("log", sure=True)),
        (
            "is the dragon hungry?",
            -0.1,
            "is the dragon hungry",
            Match("is the dragon hungry?", True, remark=True),
        ),
        ("i want the rug.", -0.3, "i want the log", Match("log", sure=True)),
        ("bob loves his new sweater.", -0.2, "bob log his new sweetie", NoAnswer.TALK),
        ("would she pay those bills?", -0.1, "would she pay those bill", NoAnswer.TALK),
        ("thank you for watching.", -0.9, "stone", None),
        ("want log?", -1.4, "i want the log", None),
    ],
)
def test_the_transcript_leads_and_vosk_mends_it(listen, text, score, vosk, verdict):
    book = listen.phrasebook
    parsed = [(Reading(tuple(Token(word, 0, 0) for word in vosk.split()), 0), book.parse(vosk))]
    assert judge_transcript(Transcript(text, score), book.parse(text), parsed) == verdict
