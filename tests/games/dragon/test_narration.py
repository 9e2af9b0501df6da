"""What the children hear of the race."""

import random
import re
from dataclasses import replace

import pytest

from tests.games.dragon.races import LATER_RULES, at, random_move, some_games, stretches, until
from tests.support.evening import Played
from tests.support.narration import classes_told, event_classes
from voice_game.api import Line, Query
from voice_game.games.dragon import events, narration, routes, rules
from voice_game.games.dragon.board import KEEPERS, TRAIL
from voice_game.games.dragon.state import EXTRAS
from voice_game.host.memory import Snapshot
from voice_game.runtime.installed_games import load_language

ENGLISH = load_language()
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")
TABLES = [
    ("red:little,blue:big", {}),
    ("red", {"level": "hard", "extras": EXTRAS}),
    ("red:clap,blue:switch", {"extras": LATER_RULES}),
    ("red:3,blue:2,green", {"gentle_dragon": True, "extras": ("bridges",)}),
    ("red,blue", {"pieces": True}),
]


def test_a_new_child_hears_who_they_are_and_what_they_want_before_the_first_question():
    said = Played("dragon", kept=Snapshot()).said_since_last_answer()
    assert all(word in said for word in ("goblins", "dragon", "treasure", "three keys"))


def test_every_event_is_told(monkeypatch):
    def play():
        chance = random.Random(0)
        for seed in range(20):
            state = rules.deal(["red"], seed, extras=EXTRAS)
            while state.phase != "over":
                state, happened = random_move(state, chance, carelessness=seed % 2)
                narration.narrate(happened, state)
            narration.narrate([events.Ended(state.won)], state)

    assert classes_told(monkeypatch, narration, play) == event_classes(events)


@pytest.mark.parametrize(("players", "options"), TABLES)
def test_in_200_games_every_step_is_told_with_how_many_are_left_and_no_loss_comes_unwarned(players, options):
    kept, lost = Snapshot(), 0
    for seed in range(200 // len(TABLES)):
        game, warned = Played("dragon", players, seed=seed, kept=kept, **options).bots_play(), []
        for happened, said in stretches(game):
            for step in (one for one in happened if one["event"] in ("dragon", "lured")):
                left = step["left"]
                assert ENGLISH.name(step["stop"], "dragon") in said or not left, said
                assert re.search(
                    f"he's (only )?{NUMBERS[left]} steps? from" if left else "last step", said
                ), said
                warned += [left] * bool(re.search("getting close|[Oo]ne more footprint", said))
        if not game.last("end")["winners"]:
            lost += 1
            assert warned[-2:] == [2, 1] or warned[-3:] == [2, 1, 1]
    assert lost


def test_each_look_is_answered_with_what_it_found_and_each_path_with_how_far_is_left():
    for game in some_games(extras=LATER_RULES):
        heading = None
        for happened, said in stretches(game):
            kinds = {one["event"]: one for one in happened}
            heading = kinds["goal_set"]["place"] if "goal_set" in kinds else heading
            for tile in (one for one in happened if one["event"] == "tile" and one["under"]):
                assert ("footprint" if tile["face"] == "dragon" else "a path") in said
            if "laid" in kinds and happened[-1].get("topic") == "knock":
                assert re.search(f"steps? from the {KEEPERS[heading]}", said), said


def answered(state, *query):
    told = narration.answer(Query(*query), state)
    lines = [one for one in told if isinstance(one, Line)]
    one = {line.key: "_one" * (line.values.get("count") == 1) for line in lines}
    keys = [key if (key := line.key + one[line.key]) in ENGLISH.lines else line.key for line in lines]
    return " ".join(
        ENGLISH.fill(ENGLISH.lines[key][0], line.values, "dragon")
        for key, line in zip(keys, lines, strict=True)
    )


def test_questions_are_answered_from_the_state():
    state = until(lambda g: g.topic == "knock" and g.state.keys == 1 and 1 < g.state.left < 5).state
    for about in ("where", "how_far"):
        said = answered(state, about, "dragon")
        assert ENGLISH.name(state.stop, "dragon") in said and f"{NUMBERS[state.left]} steps" in said
    way = f"{NUMBERS[routes.steps_to_go(state)]} steps? from the {KEEPERS[state.heading]}"
    assert all(re.search(way, answered(state, about)) for about in ("where", "how_far", "goal"))
    assert "one key" in answered(state, "score")
    assert all(keeper in answered(state, "tour") for keeper in KEEPERS.values())
    rumbling = until(lambda game: game.state.rumble, extras={"rumbles"}).state
    assert rumbling.rumble.place in answered(rumbling, "rumbled")


def test_any_question_can_be_answered_at_any_moment():
    chance = random.Random(0)
    for seed in range(4):
        state = rules.deal(["red"], seed, extras=EXTRAS)
        while True:
            for about in ("where", "how_far", "score", "goal", "tour", "rumbled"):
                for thing in (None, "dragon", "sweetie", "the_key", "goose", "chest"):
                    assert answered(state, about, thing), (about, thing, state.phase)
            if state.phase == "over":
                break
            state, _ = random_move(state, chance, carelessness=seed % 2)


def test_every_keeper_place_and_stop_has_a_sentence():
    things = (
        *KEEPERS,
        *KEEPERS.values(),
        *TRAIL,
        "cave",
        "goblin",
        "footprint",
        "rumble",
        "bridge",
        "sweetie",
    )
    assert [thing for thing in things if f"dragon.about_{thing}" not in ENGLISH.lines] == []


@pytest.mark.parametrize(
    ("asked", "reply"),
    [
        ("how close is the dragon", "waterfall, four steps"),
        ("where is he", "^The dragon is at the waterfall"),
        ("where are we going", "steps? from the"),
        ("how many keys have we got", "we need (two more|three)"),
        ("was it my fault", "wasn't your fault"),
        ("what's under the log", "until we look"),
        ("what's a goblin", "pointy ears"),
        ("why do we need keys", "three locks"),
    ],
)
def test_a_childs_question_is_answered_and_makes_no_move(asked, reply):
    game = until(lambda game: game.topic == "knock" and game.state.left == 4 and game.state.keys < 2)
    before = game.state
    game.say(asked)
    assert re.search(reply, game.said_since_last_answer())
    assert (game.state, game.topic) == (before, "knock")


def test_fear_makes_the_dragon_gentle_for_good_and_makes_no_move():
    game = at("knock")
    game.say("leaf")
    before = game.state
    game.say("i'm scared")
    assert game.state == replace(before, gentle=True)
    game.say("oops")
    assert game.state.gentle and not game.state.turns
