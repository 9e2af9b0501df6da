"""The dragon race in play, through the real host."""

import re
from dataclasses import replace
from functools import cache

import pytest

from tests.support.evening import Played
from voice_game.games.dragon import checking, rules
from voice_game.games.dragon.rules import HIDING_PLACES
from voice_game.host import messages as m
from voice_game.host.memory import Snapshot
from voice_game.language.model import sentences
from voice_game.settings.values import Child, Settings


def sounds(game):
    return [request.sound for request in game.requests if isinstance(request, m.Play)]


def until(wanted, players="red,blue", **more):
    """The first game in which bots come to such a moment."""
    for seed in range(60):
        game = Played("dragon", players, seed=seed, **more)
        game.bots_play(until=lambda game=game: wanted(game))
        if not game.over:
            return game
    raise AssertionError("that never happens")


def at(topic, players="red,blue", **more):
    return until(lambda game: game.topic == topic, players, **more)


def at_a_snore(players="red,blue", **more):
    """One that was told before an earlier pick."""
    return until(lambda g: g.topic == "knock" and g.last("listen")["kind"] == "puzzle", players, **more)


def touch(game, answer):
    game.send(m.Touched(game.t, answer, game.host.view()["question"]["id"]))


def resumed(game):
    return Played(kept=game.host.snapshot(), resume=True)


def do_challenge(game, *, well):
    """Bots that never err pass it. Silence fails all but stillness, which a roar fails."""
    done = len(game.all("challenge"))
    if well:
        game._bots, game._observed = None, 0
        game.bots_play(until=lambda: len(game.all("challenge")) > done, skill="perfect")
    elif game.topic == "challenge_still":
        game.t += 2
        game.signal("/roar")
    while len(game.all("challenge")) == done:
        game.keep_silent()
    assert game.last("challenge")["passed"] == well


@cache
def some_games(players="red:little,blue:big", extras=()):
    kept = Snapshot()
    return [Played("dragon", players, seed=n, kept=kept, extras=extras).bots_play() for n in range(12)]


def test_a_roar_is_played_back_and_only_a_roarer_starts():
    game = Played("dragon")
    game.keep_silent()
    game.signal("/roar")
    assert game.requests.count(m.PlayRoar()) == 1
    assert game.last("starter")["player"] == "blue"


def test_a_new_child_hears_what_the_game_is_about_before_the_first_question():
    said = Played("dragon", kept=Snapshot()).said_since_last_answer()
    assert all(word in said for word in ("race", "dragon", "treasure", "three keys"))


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_a_child_gets_the_tile_that_lies_under_their_pick(place):
    game = at("knock")
    face = game.state.pile[HIDING_PLACES.index(place)]
    game.say(place)
    assert (game.all("tile")[0]["under"], game.all("tile")[0]["face"]) == (place, face)


def test_knock_knock_takes_any_tile_and_a_colour_takes_none():
    game = at("knock")
    game.say("red")
    assert not game.all("tile")
    game.say("knock knock")
    assert game.all("tile")


def test_a_snore_is_true_until_it_is_taken_and_is_told_once():
    woken = swaps = 0
    for game in some_games():
        snoring = set()
        for event in game.events:
            if event["event"] == "snore":
                assert event["place"] not in snoring
                snoring.add(event["place"])
            elif event["event"] == "gust":
                swaps += len(event["places"]) == 2
                snoring = snoring ^ set(event["places"]) if len(event["places"]) == 2 else set()
            elif event["event"] == "tile" and event["under"] in snoring:
                assert event["face"] == "dragon"
                snoring.remove(event["under"])
                woken += 1
            assert len(snoring) < 3
    assert woken and swaps


def test_a_pick_is_a_puzzle_only_with_an_old_snore_and_the_screen_does_not_give_it_away():
    game = at_a_snore()
    assert set(game.state.snoring) - set(game.host.view()["board"]["snores"])
    first = at("knock")
    assert first.last("listen")["kind"] == "ritual"


def test_every_pick_is_answered_with_what_it_found():
    for game in some_games():
        picked, said = False, 0
        for event in game.events:
            picked |= event["event"] == "tile"
            said += event["event"] == "say"
            if event["event"] == "listen":
                assert said >= 2 or not picked
                picked, said = False, 0


def test_a_twinkle_is_two_paths_or_the_dragon():
    def twinkles(game, dragon):
        place = game.topic == "knock" and game.state.twinkling
        return place and (game.state.pile[HIDING_PLACES.index(place)] == "dragon") == dragon

    game = until(lambda game: twinkles(game, False) and rules.steps(game.state)[game.state.goal] > 2)
    laid = len(game.all("laid"))
    game.say(game.state.twinkling)
    assert len(game.all("laid")) == laid + 2
    game = until(lambda game: twinkles(game, True))
    steps = rules.dragon(game.state)
    game.say(game.state.twinkling)
    assert game.last("dragon")["steps"] == steps + 1


def test_the_team_hears_what_lies_at_each_goal_and_gets_the_one_it_chose():
    for index in (0, 1):
        game = until(lambda game: game.topic == "place" and "cottage" in game.last("listen")["answers"])
        assert "cottage sweet" in game.said_since_last_answer()
        assert re.search("near|close|far", game.said_since_last_answer())
        assert game.last("listen")["player"] is None
        place = game.last("listen")["answers"][index]
        game.say(game.last("listen")["words"][index])
        assert game.last("goal_set")["place"] == place


@pytest.mark.parametrize("said", ["the sweet", "sweetie", "the key", "golden", "golden key"])
def test_a_child_may_name_the_prize_and_not_the_place(said):
    def wanted(game):
        board = game.host.view()["board"]
        if game.topic != "place" or "chest" in board["goals"]:
            return None
        if "golden" in said:
            return board["golden"]
        return "cottage" in board["goals"] and next(
            p for p in board["goals"] if (p == "cottage") != ("key" in said)
        )

    game = until(wanted)
    place = wanted(game)
    game.say(said)
    assert game.last("goal_set")["place"] == place


def test_a_goal_holds_until_it_is_reached_or_no_longer_needed():
    for game in some_games():
        goal = None
        for event in game.events:
            if event["event"] == "goal_set":
                assert goal is None
                goal = event["place"]
            elif event["event"] == "reached" and (event["place"] == goal or event["keys"] == 3):
                goal = None


@pytest.mark.parametrize("golden", [True, False])
def test_only_a_golden_key_sends_the_dragon_back(golden):
    def guarded(state):
        return state.guard and (state.guard == state.golden) == golden and rules.dragon(state)

    game = until(lambda game: guarded(game.state))
    steps = rules.dragon(game.state)
    do_challenge(game, well=True)
    assert rules.dragon(game.state) == steps - golden


def test_a_golden_key_brings_a_free_tile_if_the_dragon_has_not_moved():
    game = until(lambda g: g.state.guard and g.state.guard == g.state.golden and not rules.dragon(g.state))
    free = game.state.free_tiles
    do_challenge(game, well=True)
    assert game.state.free_tiles == free + 1 and "free path" in game.said_since_last_answer()


def test_a_guard_keeps_the_key_after_a_miss_and_gives_in_after_two():
    game = until(lambda game: game.state.guard)
    do_challenge(game, well=False)
    assert rules.keys(game.state) == 0 and game.topic.startswith("challenge_")
    do_challenge(game, well=False)
    assert rules.keys(game.state) == 1


def test_a_bridge_wins_tiles_or_costs_a_step_and_the_long_way_does_neither():
    for way, well, tiles, steps in [
        ("bridge", True, 1, 0),
        ("bridge", False, 0, 1),
        ("long way", None, 0, 0),
    ]:
        game = until(lambda game: game.topic == "shortcut" and game.last("shortcut")["saves"] == 1)
        laid, dragon = len(game.all("laid")), rules.dragon(game.state)
        game.say(way)
        if way == "bridge":
            do_challenge(game, well=well)
        assert (len(game.all("laid")) - laid, rules.dragon(game.state) - dragon) == (tiles, steps)


def has_sweet_button(game):
    return "sweetie" in [command["id"] for command in game.host.view()["commands"]]


def test_sweetie_lures_the_dragon_back_once_and_has_a_button_only_while_it_can():
    game = at("knock")
    assert not has_sweet_button(game)
    game.say("sweetie")
    assert not game.all("lured")
    game = until(lambda game: game.topic == "knock" and has_sweet_button(game))
    steps = rules.dragon(game.state)
    game.say("sweetie")
    game.say("sweetie")
    assert rules.dragon(game.state) == steps - 1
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
    game = at("sweet", level="hard")
    assert rules.steps_left(game.state) == 1 and not game.all("lured")
    act(game)
    assert (game.last("lured")["by"], rules.steps_left(game.state)) == (by, 2)


def test_the_dragon_sounds_nearer_each_time():
    game = until(lambda game: rules.steps_left(game.state) == 1 and game.state.sweet_used, level="hard")
    steps = [sound for sound in sounds(game.bots_play()) if sound.startswith("dragon_step")]
    assert steps == [f"dragon_step_{event['steps']}" for event in game.all("dragon")]
    assert "dragon_step_6" in steps


def test_one_frightened_child_makes_the_dragon_gentle():
    game = Played(
        "dragon", settings=Settings(children={"blue": Child(games={("dragon", "gentle_dragon"): True})})
    ).bots_play()
    assert "dragon_snore" in sounds(game)
    assert not [sound for sound in sounds(game) if sound == "dragon" or sound.startswith("dragon_step")]
    assert m.PlayRoar() not in game.requests


def test_the_squirrel_stops_one_pick_of_a_snore():
    game = at_a_snore(extras={"squirrel"})
    place, tiles = game.state.snoring[0], len(game.all("tile"))
    game.say(place)
    assert "Squirrel" in game.said_since_last_answer() and len(game.all("tile")) == tiles
    game.say(place)
    assert game.last("tile")["face"] == "dragon"


def test_the_frog_catches_the_first_slip_only():
    game = at("shortcut", extras={"frog"})
    for outcome, steps in (("caught", 0), ("slipped", 1)):
        game.bots_play(until=lambda: game.topic == "shortcut")
        dragon = rules.dragon(game.state)
        game.say("bridge")
        do_challenge(game, well=False)
        assert (game.last("crossed")["outcome"], rules.dragon(game.state) - dragon) == (outcome, steps)


def test_the_stepping_stones_are_a_new_short_cut_of_three_tiles():
    assert {event["way"] for game in some_games() for event in game.all("shortcut")} == {"bridge"}
    game = until(lambda game: "stepping_stones" in game.last("listen")["answers"], extras={"stepping_stones"})
    laid = len(game.all("laid"))
    game.say("stones")
    assert game.topic == "challenge_animals"
    do_challenge(game, well=True)
    assert len(game.all("laid")) + game.state.free_tiles == laid + 3


def test_the_big_forest_is_bigger_and_its_boots_give_free_tiles():
    game = until(lambda game: game.state.goal == "treehouse", extras={"big_forest"})
    board = game.host.view()["board"]
    assert (board["rows"], board["columns"], board["places"]["treehouse"]["holds"]) == (7, 7, "boots")
    game.bots_play()
    boots = next(event for event in game.all("reached") if event["place"] == "treehouse")
    later = [tile["under"] for tile in game.all("tile") if tile["t"] >= boots["t"]]
    assert later.count(None) >= 3


def test_at_the_party_the_baby_brings_one_path():
    game = until(lambda game: game.all("helped"), extras={"party"})
    assert "baby" in game.said_since_last_answer().lower()
    assert game.last("tile")["under"] is None
    assert len(game.bots_play().all("helped")) == 1


@pytest.mark.parametrize("players", ["red:clap", "red:switch", "red:clap,blue:switch"])
def test_children_who_do_not_speak_hear_snores_choose_and_are_never_told_to_shout(players):
    games = some_games(players)
    assert all(game.all("end") and not game.all("heard") for game in games)
    assert all(game.all("snore") for game in games)
    assert {event["under"] for game in games for event in game.all("tile")} >= set(HIDING_PLACES)
    firsts = [
        event["place"] == next(iter(choice["options"]))
        for game in games
        for choice in game.all("choice")
        for event in [next(one for one in game.all("goal_set") if one["t"] >= choice["t"])]
    ]
    assert set(firsts) == {True, False}
    said = " ".join(event["text"] for game in games for event in game.all("say"))
    assert not re.search(r"(?i)\bshout\b|say leaf", said)


def test_a_child_who_cannot_see_needs_only_what_is_said():
    for game in some_games():
        said = ""
        for event in game.events:
            said += event["text"].lower() if event["event"] == "say" else ""
            if event["event"] == "listen":
                if event["topic"] in ("place", "shortcut", "sweet"):
                    assert all(word in said for word in event["words"]), said
                assert not re.search("touch the (?!treasure)|screen", said)
                said = ""


@pytest.mark.parametrize(
    ("players", "extras"),
    [
        ("red", rules.EXTRAS),
        ("red:3,blue:3,green:3,yellow:3", ()),
        ("red:clap,blue,pink:switch", rules.EXTRAS),
    ],
)
def test_at_most_three_sentences_come_before_a_question_at_any_table(players, extras):
    for game in some_games(players, extras):
        said = []
        for event in game.events:
            said += sentences(event["text"]) if event["event"] == "say" else []
            if event["event"] == "listen":
                assert len(said) <= 3, said
                said = []
    assert sum(len(game.all("snore")) for game in some_games(players, extras)) > 12


def test_a_team_takes_turns_and_oops_gives_the_same_child_the_turn_back():
    game = at("knock", "red:3")
    assert "One Red child" in game.said_since_last_answer()
    game.say("leaf")
    assert game.host.view()["players"][0]["child"] == 1
    assert "Next Red child" in game.said_since_last_answer()
    game.say("oops")
    assert game.host.view()["players"][0]["child"] == 0


def test_oops_mends_a_misheard_snore_but_is_no_way_to_peek():
    game = at_a_snore()
    steps = rules.dragon(game.state)
    game.say(game.state.snoring[0])
    game.say("oops")
    assert rules.dragon(game.state) == steps
    game = until(lambda g: g.topic == "knock" and not g.state.snoring and g.state.pile[0] != g.state.pile[1])
    face = game.state.pile[0]
    for word in ("leaf", "oops", "stone"):
        game.say(word)
    assert next(tile for tile in reversed(game.all("tile")) if tile["under"])["face"] == face


def test_a_resumed_game_tells_the_snore_again():
    game = at_a_snore()
    back = resumed(game)
    assert all(place in back.said_since_last_answer().rpartition("snor")[0] for place in game.state.snoring)


@pytest.mark.parametrize("word", ["oops", "bye bye", "resume"])
@pytest.mark.parametrize("moment", ["roar", "knock", "place", "shortcut", "challenge", "guard", "sweet"])
def test_the_game_goes_on_to_its_end_after_an_interruption_at_any_question(word, moment):
    def there(game):
        return game.state.guard if moment == "guard" else game.topic.startswith(moment)

    game = until(there, "red,blue:2,green", extras=rules.EXTRAS, level="hard")
    if word == "resume":
        tiles, game = rules.path(game.state), resumed(game)
        assert rules.path(game.state) == tiles
    else:
        game.say(word)
    checking.check(game.state)
    assert game.bots_play().all("end")


def holding_a_tile():
    game = until(lambda game: game.topic == "knock" and game.state.pile[0] != "dragon", "red,blue,green")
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
    assert replace(game.state, away=()) == held


def test_help_with_a_tile_in_hand_is_about_laying_it_and_names_the_way_out():
    game = holding_a_tile()
    game.say("help")
    said = game.said_since_last_answer().lower()
    assert "touch" in said and "you do it" in said and not re.search("shout|knock", said)
    game.say("you do it")
    assert game.all("laid")


def test_with_only_a_screen_the_game_never_asks_for_a_word():
    for seed in range(4):
        game = Played("dragon", seed=seed, kept=Snapshot(), level="hard")
        game.host.word_for_touch(True)
        heard = len(game.all("say"))
        game.bots_play()
        said = [one["text"] for one in game.all("say")[heard:] if one["t"] < game.last("end")["t"]]
        assert [text for text in said if re.search(r"(?i)\b(shout|say|knock knock)\b", text)] == []
