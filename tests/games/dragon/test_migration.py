"""Races that earlier releases saved. The states in the JSON file were written by 0.1.0 in play."""

import json
import random
import shutil
from pathlib import Path

import msgspec
import pytest

from tests.games.dragon.races import random_move
from tests.support.evening import Played
from tests.support.thorough import SHARED
from voice_game.games.dragon.board import KEEPERS, SHAPES
from voice_game.games.dragon.script import DragonRace
from voice_game.games.dragon.state import State, check
from voice_game.runtime.installed_games import installed_games
from voice_game.storage.saves import Saves

OLD = json.loads(Path(__file__).with_name("states-version-2.json").read_text())


def migrated(old):
    return msgspec.convert(DragonRace.migrate(old, 2), State)


def steps_left(old):
    """As 0.1.0 counted them."""
    taken = [turn["face"] for turn in old["turns"]].count("dragon")
    taken += [crossing["outcome"] for crossing in old.get("crossings", [])].count("slipped")
    return 7 - taken + old["sweet_used"] + old.get("dazzled", 0)


def assert_whole(state, old):
    assert state.places == {place: tuple(old["places"][place]) for place in KEEPERS}
    turns = [{"player": turn["player"], "laid": turn["laid"]} for turn in old["turns"]]
    assert json.loads(msgspec.json.encode(state.turns)) == turns
    assert (state.player, state.gentle, state.sweet_used) == (old["player"], old["gentle"], old["sweet_used"])
    assert (state.held and SHAPES[state.held.edges]) == old["hand"]
    golden = old.get("golden") is not None and old["golden"] == old["goal"]
    assert state.left == min(steps_left(old) + golden, 7)


@pytest.mark.parametrize("moment", OLD)
def test_an_old_race_keeps_its_forest_path_and_dragon_and_plays_to_its_end(moment):
    state, chance = migrated(OLD[moment]), random.Random(0)
    assert_whole(state, OLD[moment])
    for _ in range(200):
        check(state)
        if state.phase != "over":
            state, _ = random_move(state, chance)
    assert state.phase == "over"


def test_what_was_promised_under_the_old_rules_is_paid():
    golden = OLD["heading_for_a_golden_key"]
    assert migrated(golden).left == steps_left(golden) + 1
    assert migrated(OLD["heading_for_the_boots"]).free_tiles == 3
    assert migrated(OLD["heading_for_the_sweet"]).heading == "cottage"
    assert migrated(OLD["at_a_keeper"]).keeper == "pond"
    assert migrated(OLD["at_the_chest"]).won
    assert migrated(OLD["two_snores"]).rumble.place in OLD["two_snores"]["snoring"]


@pytest.mark.parametrize(
    ("folder", "topic", "keys", "left"),
    [
        ("547f6c0/dragon-mid", "knock", 3, 2),
        ("547f6c0/dragon-tile-mid", "lay", 0, 6),
        ("b380164/dragon", None, None, None),
    ],
)
def test_a_released_save_goes_on_where_it_stopped_and_plays_to_its_end(tmp_path, folder, topic, keys, left):
    source = SHARED / "released" / folder / "save.json"
    if not source.exists():
        pytest.skip("needs ../shared/released")
    shutil.copyfile(source, tmp_path / "save.json")
    saves = Saves(tmp_path, installed_games())
    game = Played(players="red,blue", kept=saves.load(), saves=saves, resume=True)
    assert_whole(game.state, json.loads(source.read_bytes())["games"][-1]["state"])
    if topic:
        assert (game.topic, game.state.keys, game.state.left) == (topic, keys, left)
    assert game.bots_play().all("end")
