"""A child who speaks over the host."""

import pytest

from tests.support.evening import Played
from voice_game.api import Expect, Prompt, Question
from voice_game.games.keybit.bag import needed_by
from voice_game.host import messages as m
from voice_game.host.early_answers import may_cut_in
from voice_game.host.states import State


def lines(requests):
    return [request.text for request in requests if isinstance(request, m.Say)]


def into_the_prompt(game, message):
    """Sends the message, lets all be told, and returns the requests of the prompt that is then sounding."""
    requests = game.session.handle(message)
    while game.host.state is not State.ASKING:
        requests = game.session.handle(m.LineFinished(game.t))
    game.t += 3
    return requests


def cut_in(game, word, unsaid=1):
    return game.session.handle(m.CutIn(game.t, word, game.t - 0.6, unsaid))


def during_an_offer(*, fits):
    """The key is being called, and if it fits, the child who is returned needs it."""
    for seed in range(40):
        game = Played("keybit", "red:little,blue:little", seed=seed)
        game.bots_play(until=lambda game=game: game.all("moved"))
        prompt = into_the_prompt(game, m.Heard(game.t, "let's go", game.t))
        offer = game.last("offer")
        if offer["fits"] == offer["helpful"] == fits:
            return game, {**offer, "player": (*needed_by(game.state, offer["key"]), "red")[0]}, prompt
    raise AssertionError("no such key")


def test_a_sure_word_over_the_question_stops_it_and_answers_it():
    game, offer, prompt = during_an_offer(fits=True)
    (watch,) = [request for request in prompt if isinstance(request, m.Watch)]
    assert watch.question and offer["player"] in watch.phrases
    assert cut_in(game, offer["player"])[:2] == [m.Hush(), m.HEARD_YOU]
    assert game.last("pulled")["key"] == offer["key"]


def test_a_doubtful_answer_over_the_question_stays_doubtful_and_a_doubtful_command_is_missed():
    game = Played("keybit")
    game.send(m.CutIn(game.t, "stop", game.t - 0.6, sure=False))
    assert not game.last("cut_in")["understood"] and game.topic != "stop"
    answer = game.listen.words[0]
    game.send(m.CutIn(game.t, answer, game.t - 0.6, sure=False))
    assert game.last("unsure")["word"] == answer


def test_a_shout_before_a_wrong_key_is_named_costs_nothing():
    game, offer, _ = during_an_offer(fits=False)
    game.send(m.CutIn(game.t, offer["player"], game.t - 0.6, 1))
    assert not game.all("wrong_key")
    assert game.state.searching == ("red", "blue")


def test_a_question_that_was_cut_off_for_nothing_is_asked_again():
    game, offer, _ = during_an_offer(fits=True)
    sorry, *again = lines(cut_in(game, None))
    assert "missed" in sorry and offer["key"] in " ".join(again)
    game.send(m.LineFinished(game.t))
    game.say(offer["player"])
    assert game.last("pulled")["key"] == offer["key"]


def test_a_try_over_the_very_end_is_only_asked_for_again():
    game = Played("keybit")
    topic, listens = game.topic, len(game.all("listen"))
    game.send(m.CutIn(game.t, None, game.t - 0.6))
    assert game.said_since_last_answer() in [
        one.text for one in game.session.language.lines["ask.say_it_again"]
    ]
    assert (game.topic, len(game.all("listen"))) == (topic, listens + 1)


@pytest.mark.parametrize(("command", "way_back"), [("stop", "no"), ("wait", "let's go")])
def test_the_rest_of_a_story_comes_after_a_stop_or_a_wait(command, way_back):
    game = Played("keybit")
    story = game.session.handle(m.Heard(game.t, "story", game.t))
    sounds = [request for request in story if isinstance(request, m.Say | m.Play)]
    game.t += 3
    game.send(m.CutIn(game.t, command, game.t - 0.6, unsaid=2))
    assert game.topic == {"stop": "stop", "wait": "pause"}[command]
    game.say(way_back)
    said = game.said_since_last_answer()
    assert " ".join(lines(sounds[-2:])) in said and lines(sounds)[0] not in said


def test_no_answer_gets_through_a_story():
    game = Played("keybit")
    game.session.handle(m.Heard(game.t, "story", game.t))
    game.t += 3
    assert cut_in(game, "let's go") == cut_in(game, None) == []


def test_stop_ends_the_last_story_and_nothing_else_does():
    game = Played("keybit")
    game.say("stop")
    game.session.handle(m.Heard(game.t, "yes", game.t))
    game.t += 3
    assert cut_in(game, "wait") == cut_in(game, None) == []
    assert m.Quit() in cut_in(game, "stop")


def test_a_friends_echo_of_an_answer_does_not_answer_the_next_question():
    game = Played("keybit")
    into_the_prompt(game, m.Heard(game.t, "again", game.t))
    game.t -= 2
    assert cut_in(game, "again") == []


def test_a_yes_before_the_question_can_be_known_is_not_taken():
    game = Played("keybit")
    into_the_prompt(game, m.Heard(game.t, "stop", game.t))
    game.t -= 2
    assert "missed" in lines(cut_in(game, "yes"))[0]
    game.t += 2
    cut_in(game, "yes")
    assert game.all("goodbye")


@pytest.mark.parametrize(
    ("expect", "kind"),
    [
        (Expect(("yes",)), "group"),
        (Expect(("yes",), mode="signal"), "setup"),
        (Expect(("lets_go",), mode="standby"), "setup"),
        (Expect(("yes",), sounds=("roar",)), "ritual"),
    ],
)
def test_noise_that_is_asked_for_never_stops_the_host(expect, kind):
    assert not may_cut_in(Question("", Prompt(), expect, kind=kind))
