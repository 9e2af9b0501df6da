"""Who gets a key when children shout, clap, press, dawdle or are misheard."""

import json
import re
from itertools import pairwise

import pytest

from tests.games.keybit.tables import at_a_decoy, searching
from tests.support.evening import Played
from voice_game.games.keybit import board
from voice_game.games.keybit.search import GAP_SECONDS
from voice_game.host import messages as m
from voice_game.host.memory import Snapshot
from voice_game.host.states import State
from voice_game.runtime.installed_games import load_language

KNOWS_THE_HOUSE = ("keybit.played_in_5_rooms",)


def at_reds_key(players="red,blue", **more):
    game = searching(players, **more)
    game.until_offer(key="lion")
    return game


def test_a_colour_pulls_the_key_and_silence_lets_it_pass():
    game = searching()
    game.until_offer(key="owl")
    assert not game.all("pulled") and game.last("listen")["player"] is None
    game.say("blue")
    assert game.state.doctor == "ivy_tower"


@pytest.mark.parametrize("pull", ["lion", "me", "mine", "/press"])
def test_what_has_no_owner_pulls_the_key_for_whoever_needs_it(pull):
    game = at_reds_key()
    game.signal(pull) or game.say(pull)
    assert (game.last("pulled")["player"], game.state.doctor) == ("red", "saloon")


def test_a_clap_pulls_the_key_for_the_child_who_claps():
    game = at_reds_key("red,blue:clap", drinks={"blue": "kitchen"})
    game.signal("/clap")
    assert game.last("pulled")["credited"] == ["blue", "red"]


def test_touching_the_called_key_pulls_it():
    game = at_reds_key()
    game.send(m.Touched(game.t, "me", game.host.view()["question"]["id"]))
    assert game.state.doctor == "saloon"


def test_a_child_who_is_right_never_loses_to_a_brother_who_shouts_first():
    game = at_reds_key()
    game.say("blue")
    assert game.last("pulled")["credited"] == ["red"] and not game.all("wrong_key")
    assert game.state.doctor == "saloon"


@pytest.mark.parametrize(
    ("players", "form"),
    [("red:little,blue:big", "name"), ("red:middle,blue:big", "noise"), ("red:big,blue:big", "riddle")],
)
def test_the_youngest_who_needs_a_key_decides_how_it_is_called(players, form):
    game = at_reds_key(players, drinks={"blue": "kitchen"})
    assert (game.last("offer")["form"], game.seconds) == (form, GAP_SECONDS[form])
    assert ("lion" in game.last("say")["text"]) == (form == "name")
    assert game.host.view()["board"]["offer"]["key"] == (None if form == "riddle" else "lion")


def test_keys_that_nobody_needs_come_in_the_same_forms():
    offers = [
        offer
        for seed in range(4)
        for offer in Played("keybit", "red:little,blue:middle,green:big", seed=seed).bots_play().all("offer")
    ]
    assert {offer["form"] for offer in offers if not offer["helpful"]} == {"name", "noise", "riddle"}


@pytest.mark.parametrize("kind", ["middle", "big", "trick"])
def test_every_animal_has_riddles_of_each_kind_and_none_names_it(kind):
    for key in board.ANIMALS:
        riddles = [wording.text for wording in load_language().lines[f"keybit.riddle_{key}_{kind}"]]
        assert len(riddles) >= 3
        assert not any(re.search(rf"\b{key}s?\b", riddle, re.I) for riddle in riddles)


def test_a_little_child_is_told_their_key_and_a_big_one_the_doors():
    game = searching("red:little,blue:big", KNOWS_THE_HOUSE)
    said = " ".join(event["text"] for event in game.all("say"))
    assert "You need the lion key" in said and "need the owl" not in said
    assert "living room, or the Ivy Tower" in said


def test_a_big_child_who_lets_their_key_pass_is_told_it_at_the_next_door():
    game = searching("red:big,blue:big", KNOWS_THE_HOUSE)
    game.until_offer(key="owl")
    game.keep_silent()
    game.until_offer(key="lion")
    game.say("red")
    assert [(hint["player"], hint["told"]) for hint in game.all("hint")[-2:]] == [
        ("red", False),
        ("blue", True),
    ]


def at_the_question_of_the_way():
    kept = Snapshot()
    for seed in range(20):
        game = Played("keybit", "red:middle,blue:little", seed=seed, kept=kept)
        if not game.bots_play(until=lambda game=game: game.topic == "room").over:
            return game
    raise AssertionError("a middle child is never asked the way")


@pytest.mark.parametrize("said", [0, 1, "i don't know", None])
def test_a_middle_child_is_asked_the_way_and_helped_whatever_they_say(said):
    game = at_the_question_of_the_way()
    before = game.state
    if said is None:
        game.keep_silent()
    else:
        game.say(game.last("listen")["words"][said] if isinstance(said, int) else said)
    key = [hint["key"] for hint in game.all("hint") if hint["player"] == "red"][-1]
    assert f"the {key} key" in game.said_since_last_answer()
    assert (game.topic, game.state.moves) == ("lets_go", before.moves)


def test_a_shout_that_begins_late_in_the_gap_counts():
    game = at_reds_key()
    closes, offers = game.t + game.seconds, len(game.all("offer"))
    game.send(m.SpeechBegan(closes - 0.05, closes - 0.1))
    game.send(m.TimeUp(closes))
    assert len(game.all("offer")) == offers
    game.send(m.Heard(closes + 0.7, "red", closes - 0.1))
    assert game.state.doctor == "saloon"


def test_speech_that_never_ends_cannot_hold_the_game():
    game = at_reds_key()
    game.send(m.SpeechBegan(game.t, game.t))
    for _ in range(4):
        if game.last("offer")["key"] == "lion":
            game.keep_silent()
    assert game.last("offer")["key"] == "owl"


def test_a_late_shout_over_the_next_call_claims_that_childs_last_key():
    game = searching()
    passed = game.last("offer")["key"]
    game.t = game.deadline
    game.session.handle(m.TimeUp(game.t))
    while game.host.state is not State.ASKING:
        game.session.handle(m.LineFinished(game.t))
    player = {"lion": "red", "owl": "blue"}[passed]
    game.send(m.CutIn(game.t + 1.5, player, game.t + 0.9, 1))
    assert game.last("pulled").items() >= {"player": player, "key": passed}.items()


def test_a_doubtful_shout_pulls_the_key_for_the_child_who_needs_it():
    game = at_reds_key()
    game.say("red", sure=False)
    assert game.state.doctor == "saloon"


def test_a_doubtful_shout_at_a_wrong_key_costs_nothing():
    game = at_a_decoy("red:big,blue:big")
    game.say("red", sure=False)
    assert not game.all("wrong_key") and game.state.searching == ("red", "blue")


@pytest.mark.parametrize(("answer", "moves"), [("yes", 1), ("red", 1), ("no", 0)])
def test_two_shouts_at_once_are_asked_about_and_never_cost_the_key(answer, moves):
    game = at_reds_key()
    game.mumble()
    game.keep_silent()
    assert "was that you" in game.said_since_last_answer().lower()
    game.say(answer)
    assert (len(game.all("moved")), game.all("wrong_key")) == (moves, [])


def test_after_two_false_grabs_only_a_colour_counts_and_a_clapper_is_asked_by_name():
    for seed in range(60):
        game = Played("keybit", "red:clap,blue", seed=seed)
        game.bots_play(until=lambda game=game: game.all("moved"), skill="perfect")
        game.until_offer()
        while not game.last("offer")["helpful"] and game.state.false_grabs < 2:
            game.signal("/clap")
        if game.state.false_grabs == 2:
            break
    assert "Red, wait until I ask you" in game.said_since_last_answer() and not game.all("wrong_key")
    doors = game.state.round
    while game.last("listen")["player"] != "red":
        game.say("me")
        game.keep_silent() if game.last("listen")["player"] == "blue" else None
        assert game.state.round == doors
    game.signal("/clap")
    assert game.state.round == doors + 1


@pytest.mark.parametrize("red", ["red:slow", "red:noclock"])
def test_a_slow_child_is_asked_by_name_and_the_others_calls_stay_quick(red):
    game = at_reds_key(f"{red},blue")
    assert game.last("listen")["player"] == "red" and game.seconds >= 6
    game.say("next")
    assert (game.last("listen")["player"], game.seconds) == (None, GAP_SECONDS["noise"])


def test_nothing_is_taken_from_a_child_with_no_clock():
    game = at_reds_key("red:noclock,blue")
    game.keep_silent()
    assert (game.last("listen")["player"], game.last("offer")["key"]) == ("red", "lion")


def test_children_who_let_their_keys_pass_twice_are_asked_by_name_and_then_the_doctor_tries():
    game = searching()
    while not game.all("moved"):
        game.keep_silent()
    assert [offer["player"] for offer in game.all("offer")].count(None) == 4
    assert {offer["player"] for offer in game.all("offer")} == {None, "red", "blue"}
    assert any(event["character"] == "doctor" and "try" in event["text"] for event in game.all("say"))


def test_a_little_child_gets_a_second_call():
    game = at_reds_key("red:little,blue", team=True)
    game.keep_silent()
    assert (game.last("listen")["player"], game.last("offer")["key"]) == ("red", "lion")


@pytest.mark.parametrize("players", ["red:big,blue:big", "red:big,blue:big,green:big", "red:big"])
@pytest.mark.parametrize("word", ["oops", "not me"])
def test_a_wrong_key_can_be_taken_back_with_all_that_came_of_it(players, word):
    game = at_a_decoy(players)
    before = game.state
    game.say("red")
    assert game.last("wrong_key")["player"] == "red"
    game.say(word)
    assert (game.state.seats, game.state.moves) == (before.seats, before.moves)


def test_oops_takes_a_key_back_with_the_same_luck():
    game = at_reds_key(drinks={"red": "saloon"})
    before = game.state
    game.say("red")
    after = game.state
    game.say("oops")
    assert game.state == before and "The Doctor is in the hall" in game.said_since_last_answer()
    game.until_offer(key="lion")
    game.say("red")
    assert game.state == after


def test_oops_does_not_claim_to_take_back_the_ghosts_own_key():
    game = at_reds_key("red:big")
    game.keep_silent()
    after = game.state
    assert after.moves[-1].player == "ghost"
    game.say("oops")
    assert game.state == after and not game.all("undone")


def test_any_shout_starts_the_search_but_no_waits():
    game = Played("keybit")
    game.mumble()
    assert game.topic == "key"
    game = Played("keybit")
    game.say("no")
    assert game.topic == "pause"


def test_children_who_clap_or_press_get_their_turns_at_starting_the_search():
    game = Played("keybit", "red,blue:clap,green:switch").bots_play()
    starters = [listen["player"] for listen in game.all("listen") if listen["topic"] == "lets_go"]
    assert starters[0] is None and set(starters) == {None, "blue", "green"}


def test_a_table_that_has_gone_quiet_is_paused():
    game = Played("keybit")
    for _ in range(40):
        if game.topic != "pause":
            game.keep_silent()
    assert game.topic == "pause" and game.state.round <= 2


@pytest.mark.parametrize(("players", "listened_for"), [("red,blue", True), ("red,moon", False)])
def test_mine_is_not_listened_for_beside_a_moon(players, listened_for):
    game = Played("keybit", players)
    game.until_offer()
    assert ("mine" in game.listen.phrases) == listened_for


def test_stop_is_taken_for_star_only_at_stars_own_key():
    game = searching("red,star", drinks={"star": "sun_tower"})
    game.until_offer(key="lion")
    game.say("stop")
    assert game.topic == "stop"
    game.say("no")
    game.until_offer(key="owl")
    game.say("stop")
    assert (game.last("pulled")["player"], game.topic) == ("star", "lets_go")


def secrets():
    game = Played("keybit", rules="box")
    game.say("red")
    game.say("blue")
    game.until_offer(fits=True)
    return game, game.t


@pytest.mark.parametrize(("shout_began", "winner"), [(0.4, "red"), (0.7, "blue")])
def test_in_secrets_whoever_began_first_pulls_the_key(shout_began, winner):
    game, t = secrets()
    game.send(m.SpeechBegan(t + 0.45, t + 0.4))
    game.send(m.Pressed(t + 0.6, "blue"))
    game.send(m.Heard(t + 1.2, "red", t + shout_began))
    assert game.last("moved")["player"] == winner


def test_in_secrets_the_key_decides_the_door_and_every_key_is_called_alike():
    game = Played("keybit", "red:big,blue:big", rules="box").bots_play()
    here, house = "hall", board.house(14)
    for pulled, moved in pairwise(event for event in game.events if event["event"] in ("pulled", "moved")):
        if moved["event"] == "moved":
            assert moved["way"] == "last_searcher" or moved["room"] in house.opened_by(here, pulled["key"])
            here = moved["room"]
    assert {offer["form"] for offer in game.all("offer")} == {"name"}


def test_in_secrets_cards_are_whispered_and_never_shown():
    game, _ = secrets()
    whispers = [request.text for request in game.requests if isinstance(request, m.Say) and request.secret]
    assert [seat.card in text for seat, text in zip(game.state.seats, whispers, strict=True)] == [True, True]
    shown = json.dumps(game.host.view()["board"]["players"])
    assert not any(seat.card in shown for seat in game.state.seats)


def test_a_child_who_has_forgotten_their_secret_hears_it_again():
    game = Played("keybit", rules="box")
    for said in ("red", "blue", "my secret", "blue", "blue"):
        game.say(said)
    whispers = [request.text for request in game.requests if isinstance(request, m.Say) and request.secret]
    assert len(whispers) == 3 and whispers[2] == whispers[1]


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


def test_a_team_wins_or_loses_together():
    ends = {
        tuple(
            Played("keybit", seed=seed, team=True, difficulty=1)
            .bots_play(skill="slow")
            .last("end")["winners"]
        )
        for seed in range(12)
    }
    assert ends == {("red", "blue"), ()}
