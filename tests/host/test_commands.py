import re

import pytest

from tests.support.evening import Played
from voice_game.games.keybit.search import GAP_SECONDS
from voice_game.host import messages as m
from voice_game.settings.values import Settings

COMMANDS = {
    "again",
    "help",
    "wait",
    "oops",
    "stop",
    "slower",
    "faster",
    "louder",
    "quieter",
    "where am i",
    "score",
}


def adjusted(game):
    return [request for request in game.requests if isinstance(request, m.Adjust)][-1]


@pytest.mark.parametrize("name", [None, "keybit", "dragon"])
@pytest.mark.parametrize("command", sorted(COMMANDS | {"story"}))
def test_every_command_works_everywhere_and_the_question_comes_back(name, command):
    game = Played(name)
    topic, lines = game.topic, len(game.all("say"))
    assert command not in game.last("listen")["words"]
    game.say(command)
    assert game.last("heard")["word"] == command
    assert len(game.all("say")) >= lines + (1 if command in ("wait", "stop") else 2)
    if command in ("wait", "stop"):
        game.say("let's go" if command == "wait" else "no")
    assert game.topic == topic


def test_only_a_few_commands_work_in_a_keys_gap():
    game = Played("keybit")
    game.until_offer()
    assert COMMANDS & set(game.listen.phrases) == {"again", "wait", "stop", "help", "oops"}
    call = game.last("say")["text"]
    game.say("again")
    assert [event["key"] for event in game.all("offer")] == [game.last("offer")["key"]] * 2
    assert call in game.said_since_last_answer()


def test_stop_is_confirmed_and_keeps_the_game():
    game = Played("keybit")
    game.say("stop")
    game.keep_silent()
    assert not game.over
    game.say("stop")
    game.say("yeah")
    assert game.over
    assert game.host.snapshot().games


def test_louder_never_passes_a_parents_top_volume():
    game = Played("keybit", settings=Settings(volume=80, top_volume=60))
    assert adjusted(game).volume == 0.6
    game.say("quieter")
    assert adjusted(game).volume == 0.4
    for _ in range(3):
        game.say("louder")
    assert adjusted(game).volume == 0.6


def test_slower_slows_the_voice_and_lengthens_the_gap():
    game = Played("keybit")
    game.say("slower")
    game.until_offer()
    assert adjusted(game).speed < 1
    assert game.seconds > GAP_SECONDS[game.last("offer")["form"]]


def test_where_am_i_names_the_room_its_doors_and_each_childs_drink():
    game = Played("keybit")
    game.say("where am i")
    said = game.said_since_last_answer()
    assert all(room in said for room in ("hall", "living room", "Ivy Tower"))
    for seat in game.state.seats:
        room = game.session.language.name(game.state.bottles[seat.card], "keybit")
        assert re.search(f"{seat.name.title()}[^.]* drink [^.]*{room}", said)


def test_a_doubtful_command_does_nothing():
    game = Played("keybit", rules="box")
    game.say("stop", sure=False)
    assert game.topic == "secret"


@pytest.mark.parametrize("name", ["keybit", "dragon"])
@pytest.mark.parametrize(
    "comes_back", [lambda game: game.say("i'm back"), lambda game: game.signal("/press red")]
)
def test_a_child_can_leave_and_come_back(name, comes_back):
    game = Played(name, "red,blue,green")
    game.say("bye bye")
    game.say("red")
    left = len(game.events)

    def who_played(since):
        kinds = ("listen", "pulled", "hint")
        return {event["player"] for event in game.events[since:] if event["event"] in kinds}

    game.bots_play(until=lambda: len(game.all("listen")) > 12 and game.topic in ("lets_go", "knock"))
    assert "red" not in who_played(left)
    comes_back(game)
    back = len(game.events)
    game.bots_play()
    assert "red" in who_played(back)
