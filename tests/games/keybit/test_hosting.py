import json

import pytest

from tests.support.evening import Played
from voice_game.host import messages as m
from voice_game.host.memory import Snapshot

THREE = "red,blue,green"


def test_a_colour_pulls_the_key_and_silence_lets_it_pass():
    game = Played("keybit")
    game.until_offer(player="blue", helpful=True)
    assert not game.all("moved")
    game.say("blue")
    assert game.last("moved").items() >= {"player": "blue", "helpful": True}.items()


def test_a_hint_comes_just_before_each_childs_first_key():
    game = Played("keybit")
    game.until_offer(player="blue")
    order = [
        (event["event"], event["player"]) for event in game.events if event["event"] in ("hint", "offer")
    ]
    assert order == [("hint", "red"), ("offer", "red"), ("hint", "blue"), ("offer", "blue")]


@pytest.mark.parametrize(("red", "seconds"), [("red", 1.8), ("red:little", 3.0), ("red:slow", 6.0)])
def test_each_child_has_their_own_gap(red, seconds):
    game = Played("keybit", f"{red},blue")
    game.until_offer(player="red")
    assert game.seconds == seconds
    game.until_offer(player="blue")
    assert game.seconds == 1.8


def test_a_shout_that_begins_late_in_the_gap_counts():
    game = Played("keybit")
    game.until_offer(player="red", fits=True)
    opened, offers = game.t, len(game.all("offer"))
    game.send(m.SpeechBegan(opened + 1.75, opened + 1.7))
    game.send(m.TimeUp(opened + 1.8))
    assert len(game.all("offer")) == offers
    game.send(m.Heard(opened + 2.5, "red", opened + 1.7))
    assert game.last("moved")["player"] == "red"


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
    assert game.last("listen")["words"] == ["blue", "red"]
    game.say("red")
    assert game.last("pulled").items() >= {"player": "red", "key": key}.items()


def test_a_late_shout_claims_nothing_once_another_key_is_accepted():
    game = Played("keybit", THREE)
    game.until_offer(player="blue", fits=False)
    game.say("blue")
    assert game.last("listen")["words"] == ["green"]
    game.say("red")
    assert len(game.all("pulled")) == 1


@pytest.mark.parametrize(("answer", "moves"), [("yes", 1), ("red", 1), ("no", 0)])
def test_a_doubtful_shout_is_asked_about(answer, moves):
    game = Played("keybit")
    game.until_offer(player="red", helpful=True)
    game.say("red", sure=False)
    assert "was that you" in game.said_since_last_answer().lower()
    assert not game.all("moved")
    game.say(answer)
    assert len(game.all("moved")) == moves


def test_a_shout_that_is_not_understood_never_costs_the_helpful_key():
    game = Played("keybit")
    game.until_offer(player="red", helpful=True)
    game.mumble()
    assert game.topic == "was_it"


@pytest.mark.parametrize("pull", [lambda g: g.say("me"), lambda g: g.signal("/press")])
def test_what_has_no_owner_pulls_a_key_that_fits_and_puts_nobody_out(pull):
    game = Played("keybit")
    game.until_offer(player="red", fits=False)
    pull(game)
    assert not game.all("wrong_key")
    game.until_offer(player="blue", helpful=True)
    pull(game)
    assert game.last("moved")["player"] == "blue"


@pytest.mark.parametrize("players", ["red,blue", THREE])
def test_not_me_puts_a_child_back_in(players):
    game = Played("keybit", players)
    game.until_offer(player="red", fits=False)
    game.signal("/press red")
    assert game.state.seat("red").wrong_key
    game.say("not me")
    assert game.state.seat("red").wrong_key is None
    assert game.until_offer(player="red")


def test_the_last_searcher_is_offered_the_most_useful_room_first():
    game = Played("keybit")
    game.until_offer(player="red", fits=False)
    game.say("red")
    game.say(game.last("listen")["words"][0])
    assert game.last("moved").items() >= {"player": "blue", "way": "last_searcher", "helpful": True}.items()


def test_oops_takes_a_move_back_with_the_same_luck_until_the_next_lets_go():
    game = Played("keybit")
    game.until_offer(player="red", helpful=True)
    before = game.state
    game.say("red")
    after = game.state
    game.say("oops")
    assert game.state == before
    game.until_offer(player="red", helpful=True)
    game.say("red")
    assert game.state == after
    game.say("let's go")
    game.say("wait")
    game.say("oops")
    assert game.state == after


def test_silent_laps_bring_the_hints_again_and_then_a_pause():
    game = Played("keybit")
    game.say("let's go")
    while game.topic == "key":
        game.keep_silent()
    assert (game.topic, len(game.all("offer")), len(game.all("hint"))) == ("pause", 3 * 8, 4)
    assert not game.all("moved")


def test_each_child_gets_one_practice_pull_in_their_first_game():
    kept = Snapshot()
    first = Played("keybit", THREE, kept=kept).bots_play()
    assert sorted(event["player"] for event in first.all("practice")) == ["blue", "green", "red"]
    assert not Played("keybit", THREE, kept=kept).bots_play().all("practice")


def test_the_practice_pull_has_a_second_try_and_moves_the_doctor():
    game = Played("keybit", kept=Snapshot())
    game.say("let's go")
    game.keep_silent()
    assert [(offer["player"], offer["helpful"]) for offer in game.all("offer")] == [("red", True)] * 2
    game.say("red")
    assert game.last("moved")["helpful"]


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
        ("red,blue", {}, 4),
        ("red:little,blue", {}, 3),
        ("red,blue,green,pink", {}, 3),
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
        tuple(Played("keybit", seed=seed, team=True).bots_play().last("end")["winners"]) for seed in range(30)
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


def test_by_the_boxs_rules_a_key_that_every_drink_needs_is_named_once():
    events = Played("keybit", rules="box").bots_play().events
    hints = [
        ({hint["key"] for hint in events[at - 4 : at]}, event["text"])
        for at, event in enumerate(events)
        if event["event"] == "say" and events[at - 1]["event"] == "hint"
    ]
    assert {text.count(*keys) for keys, text in hints if len(keys) == 1} == {1}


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
def test_a_lone_childs_wrong_key_is_taken_back_with_the_ghosts_free_move(word):
    game = Played("keybit", "red:big", seed=3)
    game.until_offer(player="red", fits=False)
    before = game.state
    game.say("red")
    assert game.last("moved")["player"] == "ghost"
    game.say(word)
    assert game.state == before
    assert len(game.all("moved")) == len(before.moves) + 1


def test_oops_does_not_claim_to_take_back_the_ghosts_own_key():
    game = Played("keybit", "red:big", seed=3)
    while ("ghost", "door") not in [(move["player"], move["way"]) for move in game.all("moved")]:
        game.say("let's go") if game.topic in ("lets_go", "pause") else game.keep_silent()
    after = game.state
    game.say("oops")
    assert game.state == after and not game.all("undone")
