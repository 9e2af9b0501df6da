"""The dragon race in play, through the real host."""

import re
from dataclasses import replace

import pytest

from tests.games.dragon.races import (
    LATER_RULES,
    at,
    before_a,
    do_challenge,
    resumed,
    some_games,
    sounds,
    stretches,
    touch,
    until,
)
from tests.support.evening import Played
from voice_game.games.dragon import rules
from voice_game.games.dragon.board import HIDING_PLACES, KEEPERS
from voice_game.games.dragon.state import EXTRAS, check
from voice_game.host import messages as m
from voice_game.host.memory import Snapshot
from voice_game.settings.values import Child, Settings


def at_a_rumble():
    """One that was told before an earlier look."""
    return until(lambda g: g.topic == "knock" and g.last("listen")["kind"] == "puzzle", extras={"rumbles"})


def test_a_roar_is_played_back_and_only_a_roarer_starts():
    game = Played("dragon")
    game.keep_silent()
    game.signal("/roar")
    assert game.requests.count(m.LAST_ROAR) == 1
    assert game.last("starter")["player"] == "blue"


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_a_child_looks_where_they_said_and_hears_that_place(place):
    game = at("knock")
    game.say(place)
    assert game.last("tile")["under"] == place and f"lift_{place}" in sounds(game)


def test_knock_knock_looks_anywhere_and_a_colour_nowhere():
    game = at("knock")
    game.say("red")
    assert not game.all("tile")
    game.say("knock knock")
    assert game.all("tile")


def test_a_rumble_is_true_until_it_is_lifted_or_said_to_have_stopped():
    lifted = stopped = 0
    for game in some_games("red,blue", ("rumbles",)):
        rumbling = None
        for event in game.events:
            if event["event"] == "snore":
                assert rumbling is None
                rumbling = event["place"]
            elif event["event"] == "quiet":
                assert event["place"] == rumbling
                rumbling, stopped = None, stopped + 1
            elif event["event"] == "tile" and event["under"] == rumbling:
                assert event["face"] == "dragon"
                rumbling, lifted = None, lifted + 1
    assert lifted and stopped


def test_the_screen_does_not_give_an_old_rumble_away_but_a_resumed_game_tells_it():
    game = at_a_rumble()
    assert "rumbling" not in game.host.view()["board"]
    assert f"the {game.state.rumble.place} is rumbling" in resumed(game).said_since_last_answer()


@pytest.mark.parametrize("index", [0, 1])
@pytest.mark.parametrize("by_place", [False, True])
def test_the_team_goes_to_the_keeper_that_it_names_or_whose_home_it_names(index, by_place):
    game = at("place")
    place = list(game.last("choice")["options"])[index]
    game.say(place if by_place else KEEPERS[place])
    assert game.last("goal_set")["place"] == place


def test_the_team_may_choose_a_keeper_who_was_not_offered():
    game = at("place")
    place = next(place for place in game.state.needed if place not in game.last("choice")["options"])
    game.say(KEEPERS[place])
    assert game.state.goal == place


@pytest.mark.parametrize(("said", "fetches"), [("badger", True), ("sweetie", True), ("the key", False)])
def test_the_team_decides_whether_to_fetch_the_sweet(said, fetches):
    game = until(lambda game: game.state.phase == "detour" and game.state.keys < 3)
    game.say(said)
    assert (game.last("goal_set")["place"] == "cottage") == fetches


def test_the_children_take_turns_to_decide():
    for game in some_games():
        choosers = [choice["player"] for choice in game.all("choice")]
        assert len(choosers) >= 3 and len({*choosers[::2]}) == len({*choosers[1::2]}) == 1
        assert choosers[0] != choosers[1]


@pytest.mark.parametrize(("way", "well"), [("bridge", True), ("bridge", False), ("long way", None)])
def test_a_bridge_saves_steps_or_gives_the_dragon_one_and_the_long_way_does_neither(way, well):
    game = at("shortcut", extras={"bridges"})
    laid, left, saves = len(game.all("laid")), game.state.left, game.last("shortcut")["saves"]
    game.say(way)
    if way == "bridge":
        do_challenge(game, well=well)
    won = len(game.all("laid")) + game.state.free_tiles - laid
    assert (won, left - game.state.left) == (saves if well else 0, well is False)


@pytest.mark.parametrize("topic", ["shortcut", "challenge_still"])
def test_a_bridge_is_still_there_after_a_restart(topic):
    game = at(topic, extras={"bridges"})
    back = resumed(game)
    assert (back.topic, back.state) == (topic, game.state)


def has_sweet_button(game):
    return "sweetie" in [command["id"] for command in game.host.view()["commands"]]


def test_sweetie_lures_the_dragon_back_once_and_has_a_button_only_while_it_can():
    game = at("knock")
    assert not has_sweet_button(game)
    game.say("sweetie")
    assert not game.all("lured")
    game = until(lambda game: game.topic == "knock" and has_sweet_button(game))
    left = game.state.left
    game.say("sweetie")
    game.say("sweetie")
    assert game.state.left == left + 1
    assert not has_sweet_button(game)


@pytest.mark.parametrize(
    ("act", "by"),
    [
        (lambda game: game.say("sweetie"), "children"),
        (Played.mumble, "children"),
        (Played.keep_silent, "host"),
    ],
)
def test_at_the_last_moment_the_children_are_asked_to_throw_the_sweet(act, by):
    game = at("sweet")
    assert game.state.left == 1 and not game.all("lured")
    act(game)
    assert (game.last("lured")["by"], game.state.left) == (by, 2)


def test_the_dragon_sounds_nearer_each_time():
    game = until(lambda game: game.state.left == 1 and game.state.sweet_used).bots_play()
    steps = [sound for sound in sounds(game) if sound.startswith("dragon_step")]
    assert steps == [f"dragon_step_{7 - event['left']}" for event in game.all("dragon")]


def test_one_frightened_child_makes_the_dragon_gentle():
    settings = Settings(children={"blue": Child(games={("dragon", "gentle_dragon"): True})})
    game = Played("dragon", settings=settings).bots_play()
    assert "dragon_snore" in sounds(game)
    assert not [one for one in sounds(game) if one in ("dragon", "warning") or one.startswith("dragon_step")]
    assert m.LAST_ROAR not in game.requests


@pytest.mark.parametrize("pet", ["squirrel", "frog"])
def test_a_pet_comes_along_and_changes_no_rule(pet):
    alone, with_pet = (Played("dragon", extras=extras).bots_play(skill="perfect") for extras in ((), {pet}))
    assert any(pet.title() in said["text"] for said in with_pet.all("say"))
    assert [tile["face"] for tile in alone.all("tile")] == [tile["face"] for tile in with_pet.all("tile")]


@pytest.mark.parametrize("players", ["red:clap", "red:switch", "red:clap,blue:switch"])
def test_children_who_do_not_speak_decide_and_are_never_told_to_shout(players):
    games = some_games(players, LATER_RULES)
    assert all(game.all("end") and not game.all("heard") for game in games)
    assert {event["under"] for game in games for event in game.all("tile")} >= set(HIDING_PLACES)
    firsts = [
        event["place"] == next(iter(choice["options"]))
        for game in games
        for choice in game.all("choice")
        for event in [next(one for one in game.all("goal_set") if one["t"] > choice["t"])]
    ]
    assert set(firsts) == {True, False}
    said = " ".join(event["text"] for game in games for event in game.all("say"))
    assert not re.search(r"(?i)\bshout\b|say leaf", said)


def test_a_child_who_cannot_see_needs_only_what_is_said():
    for game in some_games(extras=LATER_RULES):
        for events, said in stretches(game):
            if events[-1].get("topic") in ("place", "shortcut", "sweet", "knock"):
                assert all(word in said.lower() for word in events[-1]["words"]), said
            assert not re.search("(?i)touch|screen", said)


def test_a_team_takes_turns_and_oops_gives_the_same_child_the_turn_back():
    game = at("knock", "red:3", kept=Snapshot())
    assert "go first" in game.said_since_last_answer()
    game.say("leaf")
    assert game.host.view()["players"][0]["child"] == 1
    game.say("oops")
    assert game.host.view()["players"][0]["child"] == 0


@pytest.mark.parametrize("word", ["oops", "bye bye", "resume"])
@pytest.mark.parametrize(
    "moment", ["roar", "goal", "detour", "look", "keeper", "bridge", "crossing", "throw"]
)
def test_the_game_goes_on_to_its_end_after_an_interruption_at_any_question(word, moment):
    game = until(lambda game: game.state.phase == moment, "red,blue:2,green", extras=EXTRAS)
    if word == "resume":
        state, game = game.state, resumed(game)
        assert game.state == state
    else:
        game.say(word)
    check(game.state)
    assert game.bots_play().all("end")


def holding_a_tile():
    game = before_a("path", "red,blue,green")
    touch(game, "knock_and_lay")
    touch(game, "leaf")
    assert game.topic == "lay"
    return game


def test_a_touch_lays_the_tile_in_any_legal_way_and_oops_takes_it_back_to_the_hand():
    game = holding_a_tile()
    spots = game.host.view()["board"]["placements"]
    assert len(spots) == len(rules.legal_placements(game.state)) > 1
    for spot in spots:
        touch(game, spot["id"])
        assert game.last("laid")["edges"] == spot["edges"]
        game.say("oops")
        assert game.topic == "lay"


def test_a_tile_that_a_child_has_turned_stays_turned_for_a_new_page_and_after_a_restart():
    game = holding_a_tile()
    turned = next(spot for spot in game.host.view()["board"]["placements"] if not spot["held"])
    touch(game, turned["hold"])
    for one in (game, resumed(game)):
        assert [spot["id"] for spot in one.host.view()["board"]["placements"] if spot["held"]] == [
            turned["id"]
        ]
    assert not game.all("laid")


def another_leaves(game):
    game.say("bye bye")
    game.say(next(colour for colour in game.state.players if colour != game.state.player))


def long_silence(game):
    while game.topic != "pause":
        game.keep_silent()
    game.say("let's go")


@pytest.mark.parametrize(
    "stray",
    [
        Played.mumble,
        lambda game: [game.say(word) for word in ("knock knock", "leaf", "pond", "red", "yes")],
        lambda game: game.say("you do it", sure=False),
        lambda game: game.signal("/clap"),
        lambda game: game.signal("/press red"),
        lambda game: [game.say(word) for word in ("wait", "let's go")],
        lambda game: [game.say("i don't know") for _ in range(3)],
        long_silence,
        another_leaves,
        resumed,
    ],
)
def test_a_tile_in_a_childs_hand_stays_there(stray):
    game = holding_a_tile()
    held = game.state
    after = stray(game)
    game = after if isinstance(after, Played) else game
    assert game.topic == "lay"
    assert replace(game.state, away=(), chooser=held.chooser) == held


def test_help_with_a_tile_in_hand_is_about_laying_it_and_names_the_way_out():
    game = holding_a_tile()
    game.say("help")
    said = game.said_since_last_answer().lower()
    assert "touch" in said and "you do it" in said and not re.search("shout|knock", said)
    game.say("you do it")
    assert game.all("laid")


@pytest.mark.parametrize("players", ["red,blue", "red:clap,blue:switch"])
def test_with_only_a_screen_the_game_never_asks_for_a_word(players):
    for seed in range(4):
        game = Played("dragon", players, seed=seed, kept=Snapshot(), extras=LATER_RULES)
        game.host.word_for_touch(True)
        heard = len(game.all("say"))
        game.bots_play()
        said = [one["text"] for one in game.all("say")[heard:] if one["t"] < game.last("end")["t"]]
        assert [text for text in said if re.search(r"(?i)\b(shout|say|knock knock)\b", text)] == []
