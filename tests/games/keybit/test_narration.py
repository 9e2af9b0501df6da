"""What the children hear of Doctor Key-Bit."""

import random
import re
from dataclasses import replace

import pytest

from tests.games.keybit.tables import HOUSES, at_a_decoy, random_move, searching, table, with_drinks
from tests.support.evening import Played
from tests.support.narration import classes_told, event_classes
from voice_game.api import Line, Query
from voice_game.games.keybit import board, events, narration
from voice_game.games.keybit.script import KeyBit
from voice_game.host import messages as m
from voice_game.host.memory import Snapshot
from voice_game.runtime.installed_games import load_language

ENGLISH = load_language()
WAYS = {"together": {"team": True}, "race": {}, "secrets": {"rules": "box"}}
TABLES = ["red:little,blue:big", "red:middle,blue:clap,green:switch", "red:2,blue:slow,green:big,pink", "red"]
QUESTIONS = ("where", "how_far", "score", "goal", "tour")


def before_each_question(game):
    """The events and the words since the question before."""
    happened = []
    for event in game.events:
        if event["event"] == "listen":
            yield happened, [one["text"] for one in happened if one["event"] == "say"]
            happened = []
        happened.append(event)
    yield happened, [one["text"] for one in happened if one["event"] == "say"]


def assert_all_is_told(game):
    assert game.all("end")
    for happened, said in before_each_question(game):
        walks = [text for text in said if re.match("The Doctor (walks into|climbs up|whizzes down)", text)]
        rooms = [ENGLISH.name(one["room"], "keybit") for one in happened if one["event"] == "moved"]
        assert len(walks) == len(rooms) and all(map(str.__contains__, walks, rooms))
        for one in happened:
            who = one.get("player") and one["player"].title()
            if one["event"] == "scored":
                assert any(f"{who}'s {one['flavour']} drink" in text for text in said)
            elif one["event"] == "wrong_key":
                assert any(who in text and f"{one['key']} key doesn't fit" in text for text in said)


@pytest.mark.parametrize("games", [8, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize("way", WAYS)
def test_every_move_is_told_before_the_next_question_as_the_doctors_and_with_its_room(way, games):
    tables = TABLES[:-1] if way == "secrets" else TABLES
    memories = {players: Snapshot() for players in tables}
    for seed in range(games):
        players, skill = tables[seed % len(tables)], ("typical", "hasty", "slow")[seed % 3]
        extras = frozenset(random.Random(seed).sample(KeyBit.extras, seed % 5))
        game = Played("keybit", players, seed=seed, kept=memories[players], extras=extras, **WAYS[way])
        assert_all_is_told(game.bots_play(skill=skill))


def test_every_new_drink_is_told_with_its_room_before_the_search():
    kept = Snapshot()
    for seed in range(6):
        game = Played("keybit", "red:little,blue:middle,green:big", seed=seed, kept=kept).bots_play()
        untold = set()
        for event in game.events:
            if event["event"] == "goal":
                untold.add((event["player"].title(), ENGLISH.name(event["room"], "keybit")))
            elif event["event"] == "say":
                untold = {
                    one for one in untold if not re.match("{}, your .*drink .*{}".format(*one), event["text"])
                }
            elif event["event"] == "offer":
                assert not untold


def test_every_event_has_its_narration(monkeypatch):
    def play():
        for seed in range(3):
            for players, options in (
                ("red", {}),
                ("red,blue", {"rules": "box"}),
                ("red,blue", {"team": True}),
            ):
                Played("keybit", players, seed=seed, **options).bots_play(skill="40/40,40/40,40/40")
        at_a_decoy("red,blue").say("me")
        game = searching()
        while not game.all("moved"):
            game.keep_silent()

    assert classes_told(monkeypatch, narration, play) == event_classes(events)


def test_each_room_has_its_own_sound_and_each_drink_does_something_new():
    game = Played("keybit", "red,blue", cards=6, extras=frozenset({"whole_house"})).bots_play()
    sounds = [one.sound for one in game.requests if isinstance(one, m.Play) and one.sound.startswith("room_")]
    assert sounds == [f"room_{room}" for room in ("hall", *(move["room"] for move in game.all("moved")))]
    effects = [event["text"] for event in game.all("say") if "takes a sip" in event["text"]]
    assert len(set(effects)) == len(effects) >= 6


def test_a_first_game_teaches_each_rule_once():
    lessons, kept = ("teach_game", "keys_rule", "noise_rule", "riddle_rule"), Snapshot()
    for times in (1, 0):
        game = Played("keybit", "red:middle,blue:big", kept=kept, seed=2).bots_play(skill="perfect")
        said = [event["text"] for event in game.all("say")]
        assert [said.count(ENGLISH.lines[f"keybit.{one}"][0].text) for one in lessons] == [times] * len(
            lessons
        )
        assert any("shout Red" in text for text in said) == bool(times)


def test_the_ghost_says_who_he_is_and_never_takes_a_key_unheard():
    game = Played("keybit", "red:big", kept=Snapshot()).bots_play(skill="50/20,50/20,50/20")
    assert "friendly Ghost" in next(
        event["text"] for event in game.all("say") if event["character"] == "ghost"
    )
    keys = [event["key"] for event in game.all("pulled") if event["player"] == "ghost"]
    told = [
        event["text"] for event in game.all("say") if event["character"] == "ghost" and "key" in event["text"]
    ]
    assert keys and len(keys) == len(told) and all(map(str.__contains__, told, keys))


def test_when_a_winner_is_cheered_each_other_child_hears_one_true_thing():
    game = Played("keybit", "red,blue,green").bots_play()
    said = game.said_since_last_answer()
    for name in {"red", "blue", "green"} - set(game.last("end")["winners"]):
        drinks = ("no", "a", "two", "three")[sum(event["player"] == name for event in game.all("scored"))]
        assert f"{name.title()}, you found {drinks} drink" in said


def answered(state, about, thing=None, asker=None):
    lines = [one for one in narration.answer(Query(about, thing), state, asker) if isinstance(one, Line)]
    keys = [f"{one.key}_one" if one.values.get("count") == 1 else one.key for one in lines]
    wordings = [
        ENGLISH.lines.get(key, ENGLISH.lines[one.key])[0] for key, one in zip(keys, lines, strict=True)
    ]
    return " ".join(
        ENGLISH.fill(*pair, "keybit") for pair in zip(wordings, (one.values for one in lines), strict=True)
    )


def test_questions_are_answered_from_the_state():
    state = with_drinks(table("little", "big"), red="kitchen", blue="ivy_tower")
    assert answered(state, "where", "keybit") == "The Doctor is in the hall."
    assert (
        answered(state, "where", "drink", "red")
        == "Red, your drink is still in the kitchen. You need the lion key."
    )
    assert "two rooms away" in answered(state, "how_far", None, "red")
    assert "kitchen" in answered(state, "where", "pig")
    assert "can't go to the lab" in answered(state, "where", "lab")
    assert all(ENGLISH.name(room, "keybit") in answered(state, "tour") for room in state.house.rooms)


@pytest.mark.parametrize("way", WAYS)
def test_any_question_can_be_answered_at_any_moment_and_none_gives_a_secret_away(way):
    chance = random.Random(0)
    state = table("big", "big", cards=2, extras=chance.choice(HOUSES), **WAYS[way])
    while True:
        for about in QUESTIONS:
            for thing in (None, "drink", "key", "red", "mint", "owl", "lab", "keybit"):
                said = answered(state, about, thing, "red")
                assert said, (about, thing)
                for card in state.bottles if way == "secrets" else ():
                    assert said == answered(
                        state.with_seat(replace(state.seats[0], card=card)), about, thing, "red"
                    )
        if state.winners is not None:
            break
        state, _ = random_move(state, chance)


def test_every_room_and_animal_has_a_sentence():
    assert [one for one in (*board.ROOMS, *board.KEYS) if f"keybit.about_{one}" not in ENGLISH.lines] == []


@pytest.mark.parametrize(("players", "options"), [("red,blue,green:2", {}), ("red,blue", {"rules": "box"})])
def test_every_question_has_help_of_its_own(players, options):
    game, helped = Played("keybit", players, **options), {}
    while not game.bots_play(until=lambda: game.topic not in helped).over:
        topic, lines = game.topic, len(game.all("say"))
        game.say("help")
        helped[topic] = game.all("say")[lines]["text"]
    assert len(set(helped.values())) == len(helped) >= 2, helped
