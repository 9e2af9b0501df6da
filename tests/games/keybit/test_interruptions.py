"""Oops, leaving and resuming, from every kind of question."""

import copy
import random

import pytest

from tests.support.evening import Played
from voice_game.games.keybit.script import KeyBit

TABLES = [
    ("red:little,blue:big", {"extras": KeyBit.extras}),
    ("red:big", {"extras": KeyBit.extras}),
    ("red:2,blue:switch,green:noclock", {"team": True, "extras": KeyBit.extras}),
    ("red:big,blue:big,green:big", {"rules": "box", "cards": 2}),
]


def interrupt(game, chance):
    names = [seat.name for seat in game.state.seats if seat.name != "ghost"]
    match chance.choice(["oops", "not me", "bye bye", "i'm back", "where am i", "i don't know", "colour"]):
        case "bye bye" if sum(not seat.away for seat in game.state.seats if seat.name in names) > 1:
            game.say("bye bye")
            game.say(chance.choice(names))
        case "colour" | "bye bye":
            game.say(chance.choice(names))
        case phrase:
            game.say(phrase)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("players", "options"), TABLES)
def test_a_game_that_is_interrupted_all_the_time_stays_sound_and_ends(players, options, seed):
    game, chance = Played("keybit", players, seed=seed, **options), random.Random(seed)
    while not game.all("end"):
        seen = len(game.events)
        if chance.random() < 0.25:
            interrupt(game, chance)
        else:
            game.bots_play(until=lambda seen=seen: len(game.events) > seen)
        for saved in game.host.snapshot().games:
            KeyBit.check(saved.state, saved.seats)
        assert len(game.events) < 10_000 and (game.all("end") or not game.over)


@pytest.mark.parametrize(("players", "options"), TABLES)
def test_a_game_resumes_as_it_stood_from_each_kind_of_question(players, options):
    game, met = Played("keybit", players, **options), set()
    while not game.bots_play(until=lambda: game.topic not in met).over:
        met.add(game.topic)
        again = Played(kept=copy.deepcopy(game.host.snapshot()), resume=True)
        assert again.state == game.state
        assert again.bots_play().all("end")
    assert met >= {"lets_go", "key"}


def test_oops_takes_back_the_choice_of_a_room():
    game = Played("keybit", "red:big,blue:big", rules="box")
    game.bots_play(until=lambda: game.topic == "room")
    before, answers = game.state, game.last("listen")["answers"]
    for word, answer in zip(game.last("listen")["words"], answers, strict=True):
        if answer != "not_me":
            game.say(word)
            assert game.state != before
            game.say("oops")
            assert game.state == before
