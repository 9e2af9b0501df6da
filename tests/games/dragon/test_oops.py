"""Taking back."""

import random
from dataclasses import replace

import pytest

from tests.games.dragon.races import before_a, do_challenge, touch, until
from tests.support.evening import Played
from voice_game.games.dragon.board import HIDING_PLACES
from voice_game.games.dragon.state import EXTRAS


def standing(game):
    view = game.host.view()
    return game.state, game.topic, [(seat["name"], seat.get("child")) for seat in view["players"]]


def act(game, chance):
    """One thing that a child might do now, by voice or by touch."""
    state, board = game.state, game.host.view()["board"]
    if game.topic == "lay":
        touch(game, chance.choice(board["placements"])[chance.choice(("id", "id", "hold"))])
    elif game.topic == "knock" and not (state.by_hand or state.pieces) and chance.random() < 0.3:
        touch(game, "knock_and_lay")
    elif game.topic == "knock" and state.holds_sweet and state.left < state.trail and chance.random() < 0.2:
        game.say("sweetie")
    elif game.last("listen")["kind"] == "group":
        do_challenge(game, well=chance.random() < 0.6)
    else:
        game.say(chance.choice(game.last("listen")["words"]))


def move_pieces(game):
    while game.topic == "pieces" and not game.all("end"):
        game.say("ready")


@pytest.mark.parametrize("seed", range(12))
def test_any_action_and_then_oops_gives_the_state_before_it(seed):
    chance, players = random.Random(seed), ("red,blue", "red:3,blue:2", "red")[seed % 3]
    game = Played("dragon", players, seed=seed, extras=EXTRAS if seed % 2 else (), pieces=seed % 4 == 0)
    taken_back = 0
    while move_pieces(game) or not game.all("end"):
        before = standing(game)
        act(game, chance)
        if not game.all("end") and game.state != before[0] and chance.random() < 0.5:
            if chance.random() < 0.5 and game.state.won is None:
                move_pieces(game)
            game.say("oops")
            move_pieces(game)
            assert standing(game) == before
            taken_back += 1
    assert taken_back >= 5


@pytest.mark.parametrize("luck", ["footprint", "path"])
def test_oops_never_changes_the_luck(luck):
    game, states = before_a(luck), []
    for place in HIDING_PLACES:
        game.say(place)
        states.append(game.state)
        game.say("oops")
    assert states[0] == states[1] == states[2] and (states[0].left == 4) == (luck == "footprint")


def test_oops_mends_a_rumbling_place_that_was_misheard():
    game = until(lambda game: game.topic == "knock" and game.state.rumble, extras={"rumbles"})
    before = game.state
    game.say(before.rumble.place)
    assert game.state.left == before.left - 1
    game.say("oops")
    assert game.state == before


def test_oops_after_lay_it_myself_leaves_the_last_childs_tile():
    game = before_a("path")
    game.say("leaf")
    before = game.state
    touch(game, "knock_and_lay")
    assert game.state == replace(before, by_hand=True)
    game.say("oops")
    assert game.state == before and game.state.path


def test_oops_after_the_last_moment_sweet_takes_back_only_the_throw():
    game = until(lambda game: game.topic == "sweet")
    before = game.state
    game.say("sweetie")
    game.say("oops")
    assert (game.state, game.topic) == (before, "sweet")
