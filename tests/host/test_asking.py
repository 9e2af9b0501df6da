import pytest

from tests.support.evening import Played
from voice_game.host import messages as m


def at_a_choice(players="red"):
    game = Played("dragon", players)
    return game.bots_play(until=lambda: game.topic == "place")


def test_silence_brings_the_question_again_then_a_kind_choice():
    game = at_a_choice()
    goals, asked = len(game.all("goal_set")), game.t
    assert game.seconds == 6
    game.keep_silent()
    assert (game.topic, len(game.all("goal_set"))) == ("place", goals)
    game.keep_silent()
    assert len(game.all("goal_set")) == goals + 1
    assert game.last("goal_set")["t"] - asked >= 12


def test_three_silent_turns_pause_the_game_and_a_long_pause_ends_the_evening():
    game = Played("dragon", "red")
    game.say("roar")
    for _ in range(6):
        assert game.topic != "pause"
        game.keep_silent()
    assert game.topic == "pause"
    game.keep_silent()
    assert game.over
    assert game.host.snapshot().games


def test_only_in_a_pause_must_a_word_be_very_sure():
    game = Played("keybit")
    game.say("wait")
    game.say("let's go")
    listens = [request for request in game.requests if isinstance(request, m.Listen)]
    assert [listen.strict for listen in listens[-3:]] == [False, True, False]


def test_after_two_misses_it_asks_by_yes_and_no_and_then_by_claps():
    game = at_a_choice()
    goals = len(game.all("goal_set"))
    game.mumble()
    assert "yes" not in game.last("listen")["words"]
    game.mumble()
    assert "yes or no" in game.said_since_last_answer()
    game.mumble()
    game.mumble()
    assert "clap" in game.said_since_last_answer().lower()
    game.signal("/clap")
    assert len(game.all("goal_set")) == goals + 1


def test_the_ladder_also_helps_a_child_to_start_a_turn():
    game = Played("keybit", rules="box")
    for _ in range(4):
        game.mumble()
    assert "clap" in game.said_since_last_answer().lower()
    game.signal("/clap")
    assert (game.topic, game.last("listen")["player"]) == ("secret", "blue")


def test_a_doubtful_choice_is_checked():
    game = at_a_choice()
    goals, word = len(game.all("goal_set")), game.last("listen")["words"][0]
    game.say(word, sure=False)
    game.say("nope")
    assert (game.topic, len(game.all("goal_set"))) == ("place", goals)


def test_nothing_is_ever_chosen_for_a_child_with_no_clock():
    game = at_a_choice("red:noclock")
    goals = len(game.all("goal_set"))
    while not game.over:
        game.keep_silent()
    assert len(game.all("goal_set")) == goals


@pytest.mark.parametrize("name", ["keybit", "dragon"])
def test_a_clapper_and_a_presser_play_beside_a_talker(name):
    game = Played(name, "red,blue:clap,green:switch").bots_play()
    assert game.all("end")
    assert {event["player"] for event in game.all("moved") + game.all("laid")} == {"red", "blue", "green"}
    assert not {"blue", "green"} & {event["word"] for event in game.all("heard")}


@pytest.mark.parametrize(("how", "word"), [("clap", "clap"), ("switch", "press")])
def test_a_child_who_does_not_speak_is_asked_for_what_they_can_do(how, word):
    said = Played("keybit", f"red:{how},blue").last("say")["text"].lower()
    assert word in said and "let's go" not in said
