import json
import re
from itertools import pairwise

import pytest

from tests.support.evening import Played
from voice_game.games.keybit import board
from voice_game.host import messages as m
from voice_game.host.memory import Snapshot
from voice_game.installed_games import load_language
from voice_game.players import SIZES

THREE = "red,blue,green"
HUNT = ("lets_go", "scored")


def leader(game):
    return game.state.walk.player if game.state.walk else game.state.leaders[-1]


def shown(players, colour, *, fits, **options):
    """A game in which this child's bag is showing a key that fits, or one that doesn't."""
    for seed in range(1, 50):
        game = Played("keybit", players, seed=seed, **options)
        game.say("let's go")
        while game.topic == "key" and not game.all("answered") and not game.state.leaders:
            if game.last("offer").items() >= {"player": colour, "fits": fits}.items():
                return game
            game.say("no")
    raise AssertionError("no such key is ever shown")


def test_a_colour_pulls_the_key_and_silence_lets_it_pass():
    game = Played("keybit")
    game.until_offer(player="blue", helpful=True)
    assert not game.all("pulled")
    game.say("blue")
    assert leader(game) == "blue"


@pytest.mark.parametrize("size", SIZES)
def test_every_key_has_six_riddles_for_each_size_and_none_names_it(size):
    for key in board.ANIMALS:
        riddles = [wording.text for wording in load_language().lines[f"keybit.riddle_{key}_{size}"]]
        assert len(riddles) >= 6
        assert not any(re.search(rf"\b{key}s?\b", riddle, re.I) for riddle in riddles)


def test_the_riddle_suits_the_first_look_and_only_the_log_names_the_key():
    for seed in range(10):
        game = Played("keybit", "red:little,blue:big", seed=seed)
        first = game.until_offer(fits=True)
        size = {"red": "little", "blue": "big"}[first["player"]]
        riddles = {wording.text for wording in load_language().lines[f"keybit.riddle_{first['key']}_{size}"]}
        said = [event["text"] for event in game.all("say")]
        assert riddles & set(said)
        assert not any(re.search(rf"\b{first['key']}\b", text) for text in said[:-1])
        assert [(hint["player"], hint["key"]) for hint in game.all("hint")] == [
            (name, first["key"]) for name in ("red", "blue")
        ]
        assert game.last("listen")["kind"] == "puzzle"


def test_calling_out_the_animal_is_right_and_makes_the_pull_a_ritual():
    game = shown("red,blue", "red", fits=False)
    key = game.last("hint")["key"]
    game.say(key)
    assert key in game.said_since_last_answer() and not game.all("wrong_key")
    assert game.last("listen")["kind"] == "ritual"


def test_calling_out_the_animal_on_offer_pulls_it():
    game = shown("red,blue", "red", fits=True)
    game.say(game.last("hint")["key"])
    assert leader(game) == "red"


def test_calling_out_any_wrong_animal_is_answered_and_costs_nothing():
    for key in board.ANIMALS:
        game = shown("red,blue", "red", fits=False)
        if key != game.last("hint")["key"]:
            game.say(key)
            assert game.last("heard")["word"] == key and key in game.said_since_last_answer()
            assert not game.all("pulled")


def test_i_dont_know_brings_an_easier_riddle_and_then_the_answer():
    game = shown("red:big,blue:big", "red", fits=False)
    game.say("i don't know")
    assert [riddle["kind"] for riddle in game.all("riddle")] == ["big", "little"]
    game.say("i don't know")
    assert game.last("hint")["key"] in game.said_since_last_answer()


@pytest.mark.parametrize(("red", "seconds"), [("red", 1.8), ("red:little", 3.0), ("red:slow", 6.0)])
def test_each_child_has_their_own_gap_and_the_first_after_a_riddle_is_longer(red, seconds):
    game = Played("keybit", f"{red},blue")
    gaps = {"red": seconds, "blue": 1.8}
    first = game.until_offer()["player"]
    assert game.seconds == gaps[first] + 1.5
    game.keep_silent()
    for name, gap in gaps.items():
        game.until_offer(player=name)
        assert game.seconds == gap


def test_a_shout_that_begins_late_in_the_gap_counts():
    game = shown("red,blue", "red", fits=True)
    closes, offers = game.t + game.seconds, len(game.all("offer"))
    game.send(m.SpeechBegan(closes - 0.05, closes - 0.1))
    game.send(m.TimeUp(closes))
    assert len(game.all("offer")) == offers
    game.send(m.Heard(closes + 0.7, "red", closes - 0.1))
    assert leader(game) == "red"


def test_speech_that_never_ends_cannot_hold_the_game():
    game = Played("keybit")
    game.until_offer(player="red")
    game.send(m.SpeechBegan(game.t, game.t))
    game.keep_silent()
    game.keep_silent()
    assert game.last("offer")["player"] == "blue"


def test_a_late_shout_claims_that_childs_last_key():
    game = Played("keybit")
    key = game.until_offer(player="red", helpful=True)["key"]
    game.keep_silent()
    assert game.last("listen")["words"] == ["blue", "red", "no"]
    game.say("red")
    assert game.last("pulled").items() >= {"player": "red", "key": key}.items()


def test_a_late_shout_claims_nothing_once_another_key_is_accepted():
    game = shown(THREE, "blue", fits=False)
    game.say("blue")
    now = game.last("offer")["player"]
    assert game.last("listen")["words"] == [now, "no"]
    game.say("red" if now == "green" else "green")
    assert len(game.all("pulled")) == 1


@pytest.mark.parametrize(("answer", "moves"), [("yes", 1), ("red", 1), ("no", 0)])
def test_a_doubtful_shout_is_asked_about(answer, moves):
    game = Played("keybit")
    game.until_offer(player="red", helpful=True)
    game.say("red", sure=False)
    assert "was that you" in game.said_since_last_answer().lower()
    assert not game.all("pulled")
    game.say(answer)
    assert len(game.all("pulled")) == moves


def test_a_shout_that_is_not_understood_never_costs_the_helpful_key():
    game = Played("keybit")
    game.until_offer(player="red", helpful=True)
    game.mumble()
    assert game.topic == "was_it"


@pytest.mark.parametrize("pull", [lambda g: g.say("me"), lambda g: g.signal("/press")])
def test_what_has_no_owner_pulls_a_key_that_fits_and_puts_nobody_out(pull):
    game = shown("red,blue", "red", fits=False)
    pull(game)
    assert not game.all("wrong_key")
    game.until_offer(player="blue", helpful=True)
    pull(game)
    assert leader(game) == "blue"


@pytest.mark.parametrize("players", ["red,blue", THREE])
def test_not_me_puts_a_child_back_in(players):
    game = shown(players, "red", fits=False)
    before = game.state
    game.signal("/press red")
    assert game.last("wrong_key")["player"] == "red"
    game.say("not me")
    assert game.state == before
    assert game.until_offer(player="red")


def test_oops_takes_a_key_back_with_the_same_luck():
    game = shown("red,blue", "red", fits=True)
    before = game.state
    game.say("red")
    after = game.state
    game.say("oops")
    assert game.state == before
    game.until_offer(player="red", helpful=True)
    game.say("red")
    assert game.state == after


def test_lets_go_comes_once_a_hunt_and_ends_the_time_for_oops():
    game = Played("keybit").bots_play()
    hunts = [event["event"] for event in game.events if event.get("topic", event["event"]) in HUNT]
    assert hunts == ["listen", "scored"] * len(game.all("scored"))
    assert len(game.all("round")) > len(game.all("scored"))
    game = Played("keybit")
    game.bots_play(until=lambda: game.all("scored"))
    after = game.state
    for phrase in ("let's go", "wait", "oops"):
        game.say(phrase)
    assert game.state == after


def test_a_silent_lap_brings_the_answer_and_three_a_pause():
    game = Played("keybit")
    game.say("let's go")
    while not game.all("answered"):
        game.keep_silent()
    assert game.last("hint")["key"] in game.said_since_last_answer()
    assert game.last("listen")["kind"] == "ritual"
    while game.topic == "key":
        game.keep_silent()
    assert (game.topic, len(game.all("answered")), game.all("pulled")) == ("pause", 2, [])


def test_each_child_gets_one_practice_pull_in_their_first_game():
    kept = Snapshot()
    first = Played("keybit", THREE, kept=kept).bots_play()
    assert sorted(event["player"] for event in first.all("practice")) == ["blue", "green", "red"]
    assert not Played("keybit", THREE, kept=kept).bots_play().all("practice")


def test_the_practice_pull_has_a_second_try_and_wins_a_walk():
    game = Played("keybit", kept=Snapshot())
    game.say("let's go")
    game.keep_silent()
    assert [(offer["player"], offer["helpful"]) for offer in game.all("offer")] == [("red", True)] * 2
    game.say("red")
    assert leader(game) == "red"


def test_a_child_with_no_clock_passes_by_saying_next():
    game = Played("keybit", "red:noclock,blue")
    game.until_offer(player="red")
    game.keep_silent()
    assert game.last("offer")["player"] == "red"
    game.say("next", sure=False)
    assert (game.topic, game.last("offer")["player"]) == ("key", "red")
    game.say("next")
    assert game.last("offer")["player"] == "blue"


@pytest.mark.parametrize(
    ("players", "options", "cards"),
    [
        ("red,blue", {}, 5),
        ("red,blue", {"cards": 2}, 2),
        ("red,blue,green,pink", {}, 4),
        ("red:little,blue", {"rules": "box"}, 4),
    ],
)
def test_how_many_cards_win(players, options, cards):
    game = Played("keybit", players, **options).bots_play()
    assert game.last("scored").items() >= {"player": game.last("end")["winners"][0], "score": cards}.items()


def test_one_child_plays_against_the_ghost_and_either_can_win():
    winners = {Played("keybit", "red", seed=seed).bots_play().last("end")["winners"][0] for seed in range(12)}
    assert winners == {"red", "ghost"}


def test_a_team_wins_or_loses_together():
    ends = {
        tuple(Played("keybit", seed=seed, team=True, difficulty=1).bots_play().last("end")["winners"])
        for seed in range(20)
    }
    assert ends == {("red", "blue"), ()}


def box_race():
    game = Played("keybit", rules="box")
    game.say("red")
    game.say("blue")
    game.until_offer(fits=True)
    return game, game.t


@pytest.mark.parametrize(("shout_began", "winner"), [(0.4, "red"), (0.7, "blue")])
def test_by_the_boxs_rules_whoever_began_first_pulls_the_key(shout_began, winner):
    game, t = box_race()
    game.send(m.SpeechBegan(t + 0.45, t + 0.4))
    game.send(m.Pressed(t + 0.6, "blue"))
    game.send(m.Heard(t + 1.2, "red", t + shout_began))
    assert game.last("moved")["player"] == winner


def test_by_the_boxs_rules_the_key_decides_the_door_and_every_key_is_called_alike():
    game = Played("keybit", "red:big,blue:big", rules="box").bots_play()
    here = "hall"
    for pulled, moved in pairwise(event for event in game.events if event["event"] in ("pulled", "moved")):
        if moved["event"] == "moved":
            assert moved["way"] == "last_searcher" or moved["room"] in board.opened_by(here, pulled["key"])
            here = moved["room"]
    calls = {wording.text for wording in load_language().lines["keybit.call"]}
    for offer, said in pairwise(game.events):
        if offer["event"] == "offer" and offer["key"] != "slide":
            text = said["text"].replace(offer["key"], "{key}")
            assert any(re.fullmatch(re.escape(call).replace(r"\{room\}", ".+"), text) for call in calls)
    assert not game.all("riddle")


def test_by_the_boxs_rules_cards_are_whispered_and_never_shown():
    game, _ = box_race()
    whispers = [request.text for request in game.requests if isinstance(request, m.Say) and request.secret]
    assert [seat.card in text for seat, text in zip(game.state.seats, whispers, strict=True)] == [True, True]
    shown = json.dumps(game.host.view()["board"]["players"])
    assert not any(seat.card in shown for seat in game.state.seats)


@pytest.mark.parametrize(("players", "listened_for"), [("red,blue", True), ("red,moon", False)])
def test_mine_is_not_listened_for_beside_a_moon(players, listened_for):
    game = Played("keybit", players)
    game.until_offer()
    assert ("mine" in game.listen.phrases) == listened_for


@pytest.mark.parametrize("word", ["oops", "not me"])
def test_a_lone_childs_wrong_key_is_taken_back_with_the_ghosts_free_walk(word):
    game = shown("red:big", "red", fits=False)
    before = game.state
    game.say("red")
    assert game.last("moved")["player"] == "ghost"
    game.say(word)
    assert game.state == before
    assert game.topic == "key"


def test_not_me_works_straight_after_a_lone_beginner_lets_the_practice_key_pass():
    game = Played("keybit", "red", kept=Snapshot())
    game.say("let's go")
    game.keep_silent()
    game.keep_silent()
    before = game.state
    for phrase in ("red", "not me", "oops"):
        game.say(phrase)
    assert game.all("moved") and game.all("back_in") and game.state == before


def test_a_key_that_was_said_not_to_fit_is_not_shown_again():
    for seed in range(12):
        ruled_out = set()
        for event in Played("keybit", "red:little,blue:little", seed=seed).bots_play(skill="hasty").events:
            if event["event"] == "round":
                ruled_out = set()
            elif event["event"] == "wrong_key":
                ruled_out.add(event["key"])
            elif event["event"] == "offer":
                assert event["key"] not in ruled_out


def test_oops_does_not_claim_to_take_back_the_ghosts_own_key():
    game = Played("keybit", "red:big", seed=3)
    while not game.all("scored"):
        game.say("let's go") if game.topic in ("lets_go", "pause") else game.keep_silent()
    after = game.state
    game.say("oops")
    assert game.state == after and not game.all("undone")


def test_the_ghost_says_who_he_is_and_never_takes_a_key_unheard():
    game = Played("keybit", "red:little", kept=Snapshot()).bots_play()
    voices = [event["text"] for event in game.all("say") if event["character"] == "ghost"]
    assert "friendly Ghost" in voices[0]
    for pulled in (event for event in game.all("pulled") if event["player"] == "ghost"):
        said = next(event for event in game.events[game.events.index(pulled) :] if event["event"] == "say")
        assert said["character"] == "ghost" and pulled["key"] in said["text"]


@pytest.mark.parametrize(
    ("players", "fits", "verdict"),
    [("red:big", True, "right"), ("red:big", False, "wrong"), ("red:little", False, "forgiven")],
)
def test_the_screen_is_told_how_the_last_key_went(players, fits, verdict):
    game = shown(players, "red", fits=fits)
    key = game.last("offer")["key"]
    game.say("red")
    assert game.host.view()["board"]["pulled"] == {"player": "red", "key": key, "verdict": verdict}


@pytest.mark.parametrize(
    ("players", "offered"),
    [("red:big,blue", ["race", "team", "box"]), ("red:big,blue:little", ["race", "team"])],
)
def test_the_lobby_starts_a_family_together_then_races_and_then_asks(players, offered):
    game = Played(players=players, kept=Snapshot())
    for number, mode in enumerate(("team", "race"), 1):
        game.bots_play(until=lambda n=number: len(game.all("start")) == n, games=["keybit"] * 3)
        assert game.state.mode == mode
    game.bots_play(until=lambda: game.topic == "mode")
    assert (len(game.all("end")), game.last("listen")["answers"]) == (2, offered)
    game.say(game.last("listen")["words"][-1])
    assert game.state.mode == offered[-1]


def test_a_game_begun_by_its_name_is_the_race():
    assert Played("keybit", kept=Snapshot()).state.mode == "race"


def test_a_first_game_teaches_each_rule_once():
    lessons = ("teach_game", "teach_riddle", "teach_no", "teach_stop", "teach_clock")
    lines, kept = load_language().lines, Snapshot()
    for times in (1, 0):
        game = Played("keybit", "red:little,blue:big", kept=kept, team=True, seed=2).bots_play()
        said = [re.sub(r"in \w+ turns", "in {count} turns", e["text"]) for e in game.all("say")]
        assert [said.count(lines[f"keybit.{lesson}"][0].text) for lesson in lessons] == [times] * len(lessons)


def test_every_question_has_help_of_its_own():
    general = {wording.text for wording in load_language().lines["keybit.help"]}
    for players, options in (("red,blue,green:2", {}), ("red,blue", {"rules": "box"})):
        game, helped = Played("keybit", players, **options), {}
        while game.bots_play(until=lambda g=game, h=helped: g.topic not in h) and not game.over:
            topic, lines = game.topic, len(game.all("say"))
            game.say("help")
            helped[topic] = game.all("say")[lines]["text"]
        assert len(set(helped.values()) - general) == len(helped) >= 4, helped
