import pytest

from tests.support.evening import Played
from voice_game.api.players import Player, Seat
from voice_game.host import messages as m
from voice_game.host.memory import Snapshot
from voice_game.host.players_flag import parse_players
from voice_game.settings.values import Child, Settings


def team_of(game):
    return [
        (player["name"], player["size"], player["answers_by"]) for player in game.last("start")["players"]
    ]


def answer(game, *phrases):
    for phrase in phrases:
        if not game.signal(phrase):
            game.say(phrase)
    return game


def test_a_whole_evening_by_voice_alone():
    game = Played(players="red:little,blue,star:big", kept=Snapshot()).bots_play(games=["keybit", "dragon"])
    assert [event["game"] for event in game.all("end")] == ["keybit", "dragon"]
    assert team_of(game) == [
        ("red", "little", "voice"),
        ("blue", "middle", "voice"),
        ("star", "big", "voice"),
    ]
    assert len(game.all("joined")) == 3
    assert m.Play("name_star") in game.requests
    assert game.all("goodbye")


def test_a_child_who_does_not_say_how_big_they_are_gets_the_most_time():
    game = answer(Played(), "dragon", "pink")
    game.keep_silent()
    game.keep_silent()
    assert team_of(answer(game, "let's go")) == [("pink", "little", "voice")]


def test_a_taken_colour_is_explained_and_oops_takes_a_child_out():
    game = answer(Played(), "dragon", "red", "big", "red")
    assert "Blue" in game.said_since_last_answer()
    answer(game, "blue", "oops", "green", "big", "oops", "oops", "let's go")
    assert team_of(game) == [("red", "big", "voice")]


def test_a_clap_and_a_press_join_the_team():
    game = answer(Played(), "/clap")
    assert not game.all("clap")
    game.keep_silent()
    answer(game, "/clap", "/clap")
    game.keep_silent()
    answer(game, "/clap", "/clap", "/press pink", "/press pink", "/press pink")
    assert team_of(game) == [("red", "little", "clap"), ("pink", "little", "switch")]


def test_an_empty_room_gets_a_goodbye():
    game = Played()
    for _ in range(5):
        game.keep_silent()
    assert game.over
    assert not game.all("start")


def test_the_team_is_remembered_and_a_saved_game_is_offered():
    first = answer(Played(), "dragon", "pink", "big", "let's go", "roar", "stop", "yes")
    assert answer(Played(kept=first.host.snapshot()), "yes").state == first.state
    assert team_of(answer(Played(kept=first.host.snapshot()), "no", "doctor", "yes")) == [
        ("pink", "big", "voice")
    ]


def test_a_parents_settings_spare_the_question_and_flags_come_first():
    settings = Settings(children={"red": Child(size="little", gap=5.0)})
    assert team_of(answer(Played(settings=settings), "dragon", "red", "let's go")) == [
        ("red", "little", "voice")
    ]
    assert parse_players("Red:BIG, blue", settings) == (Seat("red", (Player("big", gap=5.0),)), Seat("blue"))


@pytest.mark.parametrize("minutes", [1, 8, 15, 30])
def test_with_a_time_limit_the_last_game_is_announced_and_the_story_ends_the_evening(minutes):
    game = Played(time_limit=minutes * 60).bots_play(games=["dragon", "keybit"] * 9)
    assert len(game.all("last_game")) == 1
    assert game.last("start")["t"] <= game.last("last_game")["t"] < game.last("story")["t"]
    assert game.last("listen")["t"] <= game.last("story")["t"] < (minutes + 6) * 60


@pytest.mark.parametrize("name", [None, "keybit", "dragon"])
@pytest.mark.parametrize("command", ["again", "wait"])
def test_no_command_said_over_and_over_outlasts_the_time_limit(name, command):
    game = Played(name, time_limit=60)
    if name == "keybit":
        game.until_offer()
    while not game.over and game.t < 3600:
        game.say(command)
    assert game.over and game.last("goodbye")["t"] < 60 + 300 + 30


def test_each_child_has_lessons_and_a_record_of_their_own():
    kept = Snapshot()
    first = Played("keybit", "red,blue", kept=kept).bots_play()
    second = Played("keybit", "red,pink", kept=kept).bots_play()
    taught = [event["text"] for event in second.all("say") if "pops out, shout" in event["text"]]
    assert taught and all("Pink" in text for text in taught)
    records = {
        colour: kept.memory.profiles[one].record["keybit"] for colour, one in kept.memory.owners.items()
    }
    assert {colour: record.played for colour, record in records.items()} == {"red": 2, "blue": 1, "pink": 1}
    winners = first.last("end")["winners"] + second.last("end")["winners"]
    assert all(record.won == winners.count(colour) for colour, record in records.items())


def test_an_older_unfinished_game_is_offered_before_a_new_one_replaces_it():
    older = Played("dragon", "red,blue").host.snapshot()
    kept = Played("keybit", "red,blue", kept=older).host.snapshot()
    game = answer(Played(kept=kept), "no", "dragon")
    assert game.topic == "go_on" and answer(game, "yes").state == older.games[-1].state
    answer(game, "oops", "no", "yes")
    assert game.all("replaced") and "oops" not in game.said_since_last_answer()
    assert answer(game, "oops").host.snapshot().games == kept.games
