"""Children who ramble, ask things, can't be understood, or have only a switch."""

import random

import pytest

from tests.support.evening import Played
from voice_game.host.memory import Snapshot
from voice_game.settings.values import Child, Settings

GAMES = ["keybit", "dragon"]


def answer(game, *phrases):
    for phrase in phrases:
        if not phrase:
            game.keep_silent()
        elif phrase == "?":
            game.mumble()
        elif not game.signal(phrase):
            game.say(phrase)
    return game


def sizes(game):
    return {player["name"]: player["size"] for player in game.last("start")["players"]}


def texts(game, key):
    return {wording.text for wording in game.session.language.lines[key]}


@pytest.mark.parametrize(
    "before", [[], ["dragon"], ["dragon", "two"], ["dragon", "red"], ["dragon", "red", "four"]]
)
@pytest.mark.parametrize("seed", range(4))
def test_the_host_never_hangs_up_on_a_child_who_is_talking(before, seed):
    game, chance = answer(Played(kept=Snapshot()), *before), random.Random(seed)
    for _ in range(40):
        chance.choice([game.mumble, game.mumble, lambda: game.say(game.listen.words[0], sure=False)])()
        assert not game.over


@pytest.mark.parametrize("said", ["me", "purple", "can i play"])
def test_a_child_who_names_no_colour_of_ours_is_given_one(said):
    assert sizes(answer(Played(kept=Snapshot()), "dragon", "one", said, "five")) == {"red": "middle"}


def test_a_child_who_is_not_understood_is_offered_a_colour():
    assert sizes(answer(Played(kept=Snapshot()), "dragon", "one", "?", "?", "?", "yes", "four")) == {
        "red": "little"
    }


@pytest.mark.parametrize(
    ("age", "size"),
    [
        ("three", "little"),
        ("four", "little"),
        ("six", "middle"),
        ("seven", "big"),
        ("ten", "big"),
        ("big", "big"),
    ],
)
def test_the_age_gives_the_size(age, size):
    assert sizes(answer(Played(kept=Snapshot()), "dragon", "one", "pink", age)) == {"pink": size}


def test_the_easier_question_still_takes_the_first_ones_answers():
    game = answer(Played(kept=Snapshot()), "?", "?")
    assert game.last("listen")["answers"][:3] == ["yes", "no", "keybit"]
    assert answer(game, "dragon").topic == "count"
    game = answer(Played("keybit", "red,blue", rules="box"), "?", "?")
    assert game.topic == "ready"
    assert answer(game, "red").last("listen")["player"] == "blue"


@pytest.mark.parametrize("word", ["yes", "no"])
def test_a_doubtful_word_never_answers_a_question_that_matters(word):
    game = Played(kept=Played("dragon").host.snapshot())
    for _ in range(3):
        game.say(word, sure=False)
        assert game.topic == "go_on"
    answer(game, "stop")
    game.say("yes", sure=False)
    assert game.topic == "stop"


def test_a_clap_counts_only_from_a_child_who_claps_or_when_asked_for():
    assert not Played("keybit", "red,blue").listen.claps
    assert Played("keybit", "red:clap,blue:clap").listen.claps
    assert answer(Played("keybit", "red,blue", rules="box"), "?", "?", "?", "?").listen.claps


def test_claps_alone_neither_stop_nor_replace_a_game():
    first = Played("keybit", "red:clap")
    assert not answer(first, "stop", "/clap").over
    game = answer(Played(kept=first.host.snapshot()), "no", "/clap", "/clap", "/clap")
    assert game.all("resumed") and not game.all("replaced")


@pytest.mark.parametrize("name", [None, *GAMES])
@pytest.mark.parametrize(
    ("said", "key"),
    [
        ("i don't know", "host.dont_know"),
        ("that's not fair", "host.not_fair"),
        ("i need the toilet", "host.pause"),
    ],
)
def test_what_is_no_answer_gets_a_fitting_reply(name, said, key):
    game = answer(Played(name), said)
    assert any(text in game.said_since_last_answer() for text in texts(game, key))


def test_not_knowing_twice_makes_the_question_easier():
    game = answer(Played(kept=Snapshot()), "i don't know", "i don't know")
    assert game.last("listen")["answers"][:2] == ["yes", "no"]


@pytest.mark.parametrize("name", GAMES)
def test_whose_turn_and_how_to_play_are_answered_at_every_question(name):
    game = Played(name)

    def ask():
        listen = game.last("listen")
        game.say("whose turn is it")
        named = listen["player"] and listen["player"].title() in game.said_since_last_answer()
        assert named or any(
            text in game.said_since_last_answer() for text in texts(game, "host.anyones_turn")
        )
        game.say("how do you play")
        assert game.topic == listen["topic"]
        return len(game.all("listen")) > 90

    game.bots_play(until=ask)
    assert len(game.all("listen")) > 30


def test_ten_presses_of_one_switch_make_one_player():
    game = answer(Played(kept=Snapshot()), *["/press"] * 10)
    assert [(player["name"], player["answers_by"]) for player in game.last("start")["players"]] == [
        ("red", "switch")
    ]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(("asked", "then"), [("again", None), ("break", "paused"), ("stop", "goodbye")])
def test_a_switch_can_ask_again_pause_and_stop(name, asked, then):
    game = Played(name, "red:switch,blue")
    for _ in range(200):
        if game.topic == "commands" and asked in game.last("say")["text"]:
            break
        if game.topic == "commands" and "some help" in game.last("say")["text"]:
            game.signal("/press red")
        elif game.last("listen")["player"] == "red":
            game.keep_silent()
        else:
            game.bots_play(until=lambda: game.last("listen")["player"] == "red")
    said = len(game.all("say"))
    game.signal("/press red")
    if asked == "stop":
        game.signal("/press red")
    assert game.all(then) if then else len(game.all("say")) >= said + 2


def finished(kept, *said, **more):
    game = answer(Played(kept=kept, **more), "dragon", *said)
    return answer(game.bots_play(until=lambda: game.topic == "another"), "no")


def test_a_visitor_on_a_known_colour_is_a_new_child_and_the_first_is_found_again():
    kept, settings = Snapshot(), Settings(children={"red": Child(answers_by="voice", gap=9.0)})
    finished(kept, "one", "red", "four", settings=settings)
    finished(kept, "no", "one", "red", "no", "eight", settings=settings)
    finished(kept, "no", "one", "red", "yes", "four", settings=settings)
    own, visitor = kept.memory.profiles["red-1"], kept.memory.profiles["red-2"]
    assert (own.player.age, own.record["dragon"].played) == (4, 2)
    assert (visitor.player.age, visitor.player.gap, visitor.record["dragon"].played) == (8, None, 1)
