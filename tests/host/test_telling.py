"""What a table hears over many games."""

from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise

import pytest

from tests.support.evening import Played
from voice_game.games.keybit.board import TOWERS
from voice_game.host.memory import Snapshot
from voice_game.host.wording import Wordings
from voice_game.runtime.installed_games import load_language

TABLES = [
    ("keybit", "red:little,blue,green:big", {}),
    ("keybit", "red", {}),
    ("keybit", "red,blue:clap,star:switch,pink,yellow", {}),
    ("keybit", "red,blue", {"team": True}),
    ("keybit", "red,blue,green", {"rules": "box"}),
    ("dragon", "red,blue,green", {"level": "hard"}),
    ("dragon", "red,blue:clap,moon:switch,pink,yellow", {"gentle_dragon": True}),
]


@cache
def ten_games(index):
    name, players, options = TABLES[index]
    kept = Snapshot()
    return [Played(name, players, seed=seed, kept=kept, **options).bots_play() for seed in range(10)]


each_table = pytest.mark.parametrize("index", range(len(TABLES)))


@each_table
def test_no_joke_comes_twice_in_a_game(index):
    jokes = {wording.text for wording in load_language().wordings() if ".joke_" in wording.key}
    for game in ten_games(index):
        assert max(Counter(e["text"] for e in game.all("say") if e["text"] in jokes).values(), default=1) == 1
    assert any(e["text"] in jokes for game in ten_games(index) for e in game.all("say"))


def test_in_ten_games_running_no_wording_comes_twice_running(monkeypatch):
    taken, take = defaultdict(list), Wordings.take

    def spy(self, key):
        taken[key].append(take(self, key))
        return taken[key][-1]

    monkeypatch.setattr(Wordings, "take", spy)
    for players in ("red:little,blue,green:big", "red:clap,blue:switch,pink", "red"):
        taken.clear()
        assert (
            len(Played(players=players, kept=Snapshot()).bots_play(games=["keybit", "dragon"] * 5).all("end"))
            == 10
        )
        for key, texts in taken.items():
            assert all(a != b for a, b in pairwise(texts)) or len(load_language().lines[key]) == 1, key


def is_true(fact, game):
    def some(kind, **more):
        return [
            e
            for e in game.all(kind)
            if {k: v for k, v in fact.items() if k in e}.items() <= e.items() and more.items() <= e.items()
        ]

    rooms = ["hall", *(event["room"] for event in game.all("moved"))]
    players = {player["name"] for player in game.last("start")["players"]} | {"ghost"}
    match fact["fact"].partition(".story_")[2]:
        case "began":
            return game.last("start")["game"] == fact["fact"].partition(".")[0]
        case "searched" | "came":
            return fact["player"] in players
        case "found":
            return {event["t"] for event in some("scored")} & {
                event["t"] for event in game.all("moved") if event["room"] == fact["room"]
            }
        case "slid":
            return fact["room"] in TOWERS and any(
                rooms[game.all("moved").index(e)] in TOWERS for e in some("moved")
            )
        case "opened":
            return some("moved")
        case "present":
            return some("present")
        case "thanked":
            return some("thanked") and not some("scored") and not some("present")
        case "together" | "won":
            return len(some("scored")) == fact["count"]
        case "slept":
            return rooms[-1] == fact["room"]
        case "laid":
            return len(some("laid")) == fact["count"]
        case "spotted":
            return some("tile", face="dragon")
        case "key":
            return some("reached")
        case "sweet":
            return some("reached", place="cottage")
        case "chest":
            return some("reached", place="chest")
        case "bridge":
            return some("crossed", way="bridge", outcome="crossed")
        case "lured":
            return game.all("lured")
        case "lost":
            return game.last("end")["winners"] == []
        case "dragon":
            return game.last("dragon")["left"] == fact["count"]


@each_table
def test_every_fact_in_a_story_is_in_the_games_events_and_each_child_has_a_moment(index):
    for game in ten_games(index):
        facts = game.last("story")["facts"]
        assert [fact for fact in facts if not is_true(fact, game)] == []
        assert {seat.colour for seat in game.team} <= {fact.get("player") for fact in facts}
        began = {wording.text for wording in load_language().lines[facts[0]["fact"]]}
        told = (event for event in game.all("say") if event["text"] in began)
        assert game.t - next(told)["t"] < 60
