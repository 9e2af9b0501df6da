"""Children who come late, leave and come back."""

import pytest

from tests.support.evening import Played
from voice_game.api.players import COLOURS
from voice_game.host.memory import Snapshot

GAMES = pytest.mark.parametrize("name", ["keybit", "dragon"])


def answer(game, *phrases):
    for phrase in phrases:
        game.say(phrase)
    return game


def table(game):
    """Each colour that is here, with the sizes of its children."""
    return {one["name"]: sorted(one["children"]) for one in game.host.view()["players"] if not one["away"]}


def after_a_game(players):
    return Played("dragon", players, kept=Snapshot()).bots_play().host.snapshot()


def in_a_chapter():
    kept = Snapshot()
    for _ in range(2):
        Played("dragon", kept=kept, family=True).bots_play()
    game = Played("dragon", kept=kept, family=True)
    return game.bots_play(until=lambda: game.topic == "pet")


@GAMES
def test_one_child_leaves_and_their_team_plays_on(name):
    game = answer(Played(name, "red:3,blue"), "bye bye", "red")
    assert table(game) == {"red": ["middle"] * 2, "blue": ["middle"]}
    assert table(answer(game, "i'm back")) == {"red": ["middle"] * 3, "blue": ["middle"]}
    assert game.bots_play().all("end")


@GAMES
def test_a_colour_is_away_only_once_its_last_child_has_gone(name):
    game = answer(Played(name, "red:2,blue,green"), "bye bye", "red")
    assert "red" in table(game)
    assert "red" not in table(answer(game, "bye bye", "red"))
    answer(game, "i'm back", "i'm back")
    assert table(game)["red"] == ["middle"] * 2 and game.bots_play().all("end")


def test_team_mates_of_two_ages_are_told_apart_by_age():
    game = answer(Played("dragon", "red:big"), "can i play", "four")
    assert table(game) == {"red": ["big", "little"]}
    assert table(answer(game, "bye bye", "eight")) == {"red": ["little"]}


@pytest.mark.parametrize(
    ("name", "topic"), [("keybit", "key"), ("dragon", "challenge"), ("statues", "challenge")]
)
def test_coming_and_going_work_in_a_quick_gap_too(name, topic):
    game = Played(name, "red,blue:2")

    def in_a_gap(*phrases):
        return table(answer(game.bots_play(until=lambda: game.topic.startswith(topic)), *phrases))

    assert in_a_gap("bye bye", "blue") == {"red": ["middle"], "blue": ["middle"]}
    assert in_a_gap("i'm back") == {"red": ["middle"], "blue": ["middle"] * 2}
    assert in_a_gap("can she play", "four") == {"red": ["little", "middle"], "blue": ["middle"] * 2}
    assert game.bots_play().all("end")


def test_one_childs_bye_bye_in_a_chapter_does_not_end_the_evening_unasked():
    game = in_a_chapter()
    assert answer(game, "bye bye").topic == "stop" and answer(game, "no").topic == "pet"


def test_the_last_child_is_asked_whether_to_stop():
    assert answer(Played("dragon", "red"), "bye bye").topic == "stop"


@GAMES
@pytest.mark.parametrize("was_playing", [False, True])
def test_can_i_play_tells_a_newcomer_from_a_child_who_is_away(name, was_playing):
    game = answer(Played(name, "red,blue,green"), "bye bye", "red", "can i play")
    answer(game, *(("yes",) if was_playing else ("no", "four")))
    newcomer = {"blue": ["little", "middle"], "green": ["middle"]}
    assert table(game) == ({colour: ["middle"] for colour in COLOURS[:3]} if was_playing else newcomer)
    assert game.bots_play().all("end")


def test_oops_after_can_i_play_takes_out_the_newcomer_and_leaves_the_last_tile():
    game = Played("dragon")
    game.bots_play(until=lambda: game.all("laid") and game.topic == "knock")
    before = game.state, table(game)
    answer(game, "can i play", "four", "oops")
    assert (game.state, table(game)) == before
    answer(game, "can i play", "oops")
    assert (game.state, table(game), game.topic) == (*before, "knock")


def test_can_i_play_at_the_same_team_gives_the_newcomer_a_colour():
    game = answer(Played(kept=after_a_game("red,blue")), "dragon", "can i play")
    answer(game, "pink", "four")
    assert table(game) == {"red": ["middle"], "blue": ["middle"], "pink": ["little"]} and game.all("start")


def test_can_i_play_at_the_same_full_team_shares_a_colour():
    game = answer(Played(kept=after_a_game(",".join(COLOURS))), "dragon", "can i play")
    assert sum(map(len, table(game).values())) == 6 and game.all("start")


def test_can_i_play_during_a_chapter_joins_the_game_that_follows():
    game = in_a_chapter()
    answer(game, "can i play", "four", "puppy", "biscuit", "let's go")
    assert table(game) == {"red": ["little", "middle"], "blue": ["middle"]} and game.all("start")


def test_the_twenty_first_child_is_told_kindly():
    game = answer(Played("dragon", "red:10,blue:10"), "can i play")
    assert "lots of players already" in game.said_since_last_answer()
