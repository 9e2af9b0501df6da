"""Questions and feelings by voice. The voices here are synthetic, so they prove only the plumbing."""

from concurrent.futures import Future

import numpy as np
import pytest

from tests.support.evening import Played
from tests.support.hearing import trimmed
from voice_game.listening import RATE
from voice_game.listening.readings import Reading, Token
from voice_game.listening.sentence_confidence import judge
from voice_game.listening.sentence_tracking import Match, NoAnswer
from voice_game.runtime.listener_adapter import ListenerAdapter
from voice_game.speaking.children import child_voice


def at(topic):
    game = Played("dragon")
    return game.bots_play(until=lambda: game.topic.startswith(topic))


def speak(game, recogniser, said):
    """Until the host goes on."""
    loaded = Future()
    loaded.set_result(recogniser)
    ears, listens, began = ListenerAdapter(loaded), len(game.all("listen")), game.t
    sound = np.pad(said, (RATE, 2 * RATE))
    sound += np.random.default_rng(0).normal(0, 5e-4, len(sound)).astype(np.float32)
    for number, block in enumerate(np.array_split(sound, len(sound) // 320)):
        for message in ears.feed(block, began + number / 50):
            game._carry_out(game.session.handle(message))  # `send` would add what a microphone senses
            if len(game.all("listen")) > listens:
                return game
        if not number:
            ears.expect(game.listen)
    return game


@pytest.mark.parametrize(
    ("topic", "text", "about"),
    [
        ("knock", "Where is the dragon?", "where"),
        ("knock", "How many keys have we got?", "score"),
        ("roar", "I don't like the dragon", "scared"),
        ("challenge", "Where is the dragon?", "where"),
    ],
)
def test_a_spoken_remark_reaches_the_host(recogniser, topic, text, about):
    game = at(topic)
    turns, roars = game.state.turns, game.all("roar")
    speak(game, recogniser, child_voice(text, 0))
    assert game.last("asked")["about"] == about
    assert game.state.turns == turns and game.all("roar") == roars


def test_a_lone_what_waits_for_the_rest_of_its_question(recogniser):
    parts = [trimmed(child_voice(text, 0)) for text in ("What", "does the dragon eat?")]
    game = speak(
        at("knock"), recogniser, np.concatenate([parts[0], np.zeros(RATE * 2 // 5, np.float32), parts[1]])
    )
    assert game.last("asked")["thing"] == "dragon"
    assert speak(at("knock"), recogniser, parts[0]).last("heard")["word"] == "what"


def test_a_question_in_a_freeze_is_answered_and_is_no_noise(recogniser):
    game = Played("statues")
    game.bots_play(until=lambda: game.listen.challenge == "still")
    speak(game, recogniser, child_voice("Where is the dragon?", 0))
    assert game.last("asked")["about"] == "where" and not game.all("challenge")


def test_a_roar_is_still_a_roar(recogniser):
    game = speak(at("roar"), recogniser, child_voice("Raaaaah!", 0))
    assert game.last("listen")["player"] == "blue" and not game.all("asked")


@pytest.mark.parametrize(
    ("readings", "verdict"),
    [
        ({"this is boring": 0, "this is pouring": -1}, Match("this is boring", sure=True, remark=True)),
        ({"wear is the log": 0, "where is the log": -1}, Match("where is the log", sure=True, remark=True)),
        ({"i want the log": 0, "i won the log": -1}, Match("log", sure=True)),
        ({"cats chase spooky mice": 0, "cats chase spook mice": -1}, NoAnswer.TALK),
        ({"how no over it": 0, "oh no over it": -1}, NoAnswer.MENTION),
        (
            {
                "blue gets all the biscuits and i never get any": 0,
                "blue gets all the biscuit and i never get any": -5,
            },
            Match("blue gets all the biscuits and i never get any", sure=True, remark=True),
        ),
        (
            {"where is the log now then": 0} | {f"wear is the {word}": -1 for word in "abcdefgh"},
            NoAnswer.MENTION,
        ),
        ({"is sore": 0, "is so": -1}, None),
        ({"cats chase mice": 0, "i'm scared": -3}, NoAnswer.TALK),
    ],
)
def test_a_remark_must_explain_its_sentence(readings, verdict):
    book = at("knock").listen.phrasebook
    parsed = [
        (Reading(tuple(Token(word, 0, 0) for word in text.split()), score), book.parse(text))
        for text, score in readings.items()
    ]
    assert judge(parsed) == verdict
