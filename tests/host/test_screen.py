"""What the host gives a table screen, and how it talks to children who can only touch."""

import re

import pytest

from tests.support.evening import Played
from voice_game.api.players import COLOURS
from voice_game.host import messages as m
from voice_game.host.context import GameContext
from voice_game.host.memory import Snapshot
from voice_game.runtime.installed_games import load_language


def touch(game, *answers):
    for answer in answers:
        number = game.host.view()["question"]["id"]
        game.send(m.Touched(game.t, answer, number))
        assert game.host.number > number, f"{answer} is no answer to {game.topic}"
    return game


def seated(game):
    return [player["name"] for player in game.host.view()["players"]]


def five_join(game):
    for colour in COLOURS:
        touch(game, colour, "5")
    return game


@pytest.mark.parametrize("steps", [[], ["2", "oops"], ["2", "red", "oops", "oops"], ["8", "oops"]])
def test_oops_takes_back_the_choice_of_game(steps):
    game = touch(Played(kept=Snapshot()), "keybit", *steps, "oops")
    assert game.topic == "game"
    touch(game, "dragon", "1", "blue", "4")
    game.bots_play(until=lambda: game.all("start"))
    assert game.last("start")["game"] == "dragon"


@pytest.mark.parametrize("name", ["keybit", "dragon"])
@pytest.mark.parametrize("counted", [["5"], []])
def test_oops_takes_out_the_fifth_child_and_nothing_of_them_is_kept(name, counted):
    game = touch(five_join(touch(Played(kept=Snapshot()), name, *counted)), "oops")
    assert (game.topic, seated(game)) == ("size", list(COLOURS))
    touch(game, "oops")
    assert (game.topic, seated(game)) == ("team", list(COLOURS[:4]))
    kept = game.host.snapshot()
    assert kept.games == () and not any(one.startswith("pink") for one in kept.memory.profiles)
    touch(game, "lets_go").bots_play(until=lambda: game.host.view()["board"])
    assert seated(game) == list(COLOURS[:4])


def test_oops_leaves_the_team_alone_once_the_game_has_had_an_answer():
    game = touch(Played(kept=Snapshot()), "dragon", "2", "red", "5", "blue", "5")
    while len(game.all("touched")) < 9:
        touch(game, game.last("listen")["answers"][0])
    touch(game, "oops", "oops")
    assert game.host.view()["game"] == "dragon" and seated(game) == ["red", "blue"]


def test_the_offer_of_a_saved_game_shows_its_board_and_its_team():
    first = Played("dragon", "green,star")
    first.bots_play(until=lambda: len(first.all("listen")) > 8)
    game = Played(kept=first.host.snapshot())
    view = game.host.view()
    assert (game.topic, view["game"], seated(game)) == ("go_on", "dragon", ["green", "star"])
    assert view["board"]["tiles"] == first.host.view()["board"]["tiles"] != []
    assert touch(game, "no").host.view()["board"] is None


def test_the_view_says_which_child_of_a_team_has_the_turn():
    game, turns = Played("dragon", "red:3,blue"), []
    for _ in range(4):
        turns.append(game.host.view()["players"][0]["child"])
        GameContext(game.evening._dialogue, "dragon", adapts=False).next_child("red")
    assert turns == [0, 1, 2, 0]


def test_every_line_that_asks_for_a_sound_has_a_wording_for_touch():
    lines = load_language().lines
    asks = re.compile(r"(?i)(?<!rhymes with )\b(shout|press|call out)\b|(^|[.,!?] |just )say\b")
    # With no microphone, nothing is misheard or checked, and a challenge has one form for everybody.
    never_by_touch = re.compile(r"ask\.say_it_again|check\..*|challenge\..*_by_(clap|switch)")
    plain = re.compile(r"(_(one|brief|gentle|seated|earmuffs|party))*$")
    assert [
        key
        for key, wordings in lines.items()
        if any(asks.search(wording.text) for wording in wordings)
        and not never_by_touch.fullmatch(key)
        and not {f"{key}_by_touch", plain.sub("", key) + "_by_touch"} & lines.keys()
    ] == []


@pytest.mark.parametrize(("by_touch", "verb"), [(True, "touch that"), (False, "tell me")])
def test_help_fits_the_way_of_answering(by_touch, verb):
    game = touch(Played(kept=Snapshot()), "dragon")
    game.host.word_for_touch(by_touch)
    assert f"Then {verb}" in touch(game, "help").said_since_last_answer()
