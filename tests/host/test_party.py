"""More children than colours."""

import pytest

from tests.support.evening import Played
from voice_game.api.errors import VoiceGameError
from voice_game.api.players import COLOURS
from voice_game.host import messages as m
from voice_game.host.memory import Snapshot
from voice_game.host.players_flag import parse_players
from voice_game.settings.values import Settings


def answer(game, *phrases):
    for phrase in phrases:
        game.say(phrase)
    while game.topic == "team_shout":
        game.say(game.listen.words[0])
    return game


def teams(game):
    return {seat.colour: len(seat.members) for seat in game.host.snapshot().games[-1].seats}


@pytest.mark.parametrize(
    ("count", "sizes"), [("six", [3, 3]), ("seven", [3, 2, 2]), ("twelve", [3] * 4), ("twenty", [4] * 5)]
)
def test_the_lobby_makes_teams_without_a_roll_call(count, sizes):
    game = answer(Played(kept=Snapshot()), "dragon", count, "five")
    assert list(teams(game).values()) == sizes
    assert game.last("start")["t"] < 90


def test_the_sixth_child_is_answered():
    five = [word for colour in ("red", "blue", "green", "yellow", "pink") for word in (colour, "five")]
    game = answer(Played(kept=Snapshot()), "dragon", *five, "me", "me", "let's go")
    assert list(teams(game).values()) == [2, 2, 1, 1, 1]


def test_a_child_joins_late_by_voice():
    game = Played("keybit", "red:2,blue")
    answer(game, "can i play", "four")
    assert teams(game) == {"red": 2, "blue": 2}
    assert "Blue team" in game.said_since_last_answer()
    assert game.bots_play().all("end")


def test_a_number_puts_that_many_children_on_a_colour():
    red, blue = parse_players("red:3,blue:little:2", Settings())
    assert [one.size for one in (*red.members, *blue.members)] == ["middle"] * 3 + ["little"] * 2


@pytest.mark.parametrize("text", ["red:0", "red:21", "red:15,blue:6", "red:" + "9" * 5000])
def test_too_many_or_too_few_children_are_refused(text):
    with pytest.raises(VoiceGameError, match="at most 20"):
        parse_players(text, Settings())


def test_a_second_group_starts_afresh_and_the_first_comes_back():
    kept = Snapshot()

    def party(*said):
        game = answer(Played(kept=kept, family=True), "dragon", *said)
        game.bots_play(until=lambda: game.topic == "another")
        return [
            kept.memory.profiles[one].record["dragon"].played
            for _, members in kept.memory.team
            for one in members
        ]

    assert party("six", "five") == [1] * 6
    assert party("no", "six", "six") == [1] * 6
    assert party("no", "six", "yes") == [2] * 6
    assert len(kept.memory.profiles) == 12


def touch(game, *answers):
    """Only what has a button."""
    for one in answers:
        question = game.host.view()["question"]
        assert one in [shown["id"] for shown in question["answers"]]
        game.send(m.Touched(game.t, one, question["id"]))
    return game


@pytest.mark.parametrize("count", range(6, 21))
def test_a_party_of_any_size_has_a_number_to_touch(count):
    game = touch(Played(kept=Snapshot()), "dragon", *["more"] * (count > 10), str(count), "5")
    assert sum(teams(answer(game)).values()) == count


@pytest.mark.parametrize("counted", [(), ("five",)])
def test_after_five_colours_the_host_asks_whether_more_want_to_play(counted):
    five = [word for colour in COLOURS for word in (colour, "five")]
    game = answer(Played(kept=Snapshot()), "dragon", *counted, *five)
    assert "anybody else" in game.said_since_last_answer()
    assert sum(teams(touch(game, "yes", "yes", "no")).values()) == 7
