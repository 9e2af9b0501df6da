"""Walks, presents and the adventure's extras, as the children meet them."""

from dataclasses import replace

import pytest

from tests.games.keybit.tables import resumed, table, walking, wrong_key
from tests.support.evening import Played
from voice_game.games.keybit import board, presents, rules, walks
from voice_game.games.keybit.hosting import KeyBit
from voice_game.games.keybit.state import IllegalMove, Walk, goal
from voice_game.games.keybit.steering import KNOWS_THE_GAME
from voice_game.host import messages as m
from voice_game.host.memory import Snapshot


def unwrapping(state, present, drink, rooms_left=0):
    """Red is opening a present in the hall, with this inside."""
    state = replace(walking(state, drink), walk=Walk("red", rooms_left, waiting="present"))
    return next(one for seed in range(99) if present in presents.inside(one := replace(state, seed=seed)))


def rooms(game):
    return [move["room"] for move in game.all("moved")]


def said(game):
    return " ".join(event["text"] for event in game.all("say"))


@pytest.mark.parametrize(("children", "length"), [(2, 2), (3, 2), (4, 3), (5, 3)])
def test_a_walk_is_two_rooms_or_three_at_a_full_table(children, length):
    state = table(*["big"] * children)
    assert rules.pull(state, "red", rules.lock(state))[0].walk.rooms_left == length


def test_the_doctor_never_turns_straight_back():
    state, _ = walks.step(walking(table("big", "big"), "bathroom"), "saloon")
    with pytest.raises(IllegalMove):
        walks.step(state, "hall")


def test_with_nothing_to_weigh_he_walks_on_unasked():
    game = resumed(lambda state: walking(state, "garden"), "red:little,blue")
    assert rooms(game) == ["playroom", "garden"] and game.last("scored")["player"] == "red"
    assert not game.all("choice")


@pytest.mark.parametrize(
    ("word", "room"),
    [("playroom", "playroom"), ("living room", "saloon"), ("present", "saloon"), ("drink", "playroom")],
)
def test_a_child_weighs_a_present_against_the_drink_and_may_name_either(word, room):
    game = resumed(lambda state: walking(state, "garden", presents=("saloon",)))
    assert (game.topic, game.last("listen")["kind"]) == ("room", "choice")
    assert all(thing in game.said_since_last_answer() for thing in ("present", "drink", "living room"))
    game.say(word)
    assert rooms(game)[0] == room
    assert (bool(game.all("scored")), game.topic == "present") == (room == "playroom", room == "saloon")


def test_the_best_door_is_offered_first_about_half_the_time():
    state = walking(table("big", "big"), "garden", presents=("saloon",))
    firsts = [next(iter(walks.fork(replace(state, seed=seed), "little"))) for seed in range(100)]
    assert 35 <= firsts.count("playroom") <= 65


@pytest.mark.parametrize(
    ("size", "near", "far"),
    [("little", "drink", "smell"), ("middle", "drink", "plain"), ("big", "plain", "plain")],
)
def test_a_bigger_child_is_told_less_of_the_way(size, near, far):
    forks = [walking(table(size, size), drink, presents=("saloon",)) for drink in ("garden", "bathroom")]
    assert [walks.fork(state, size)["playroom"] for state in forks] == [near, far]


def test_a_big_child_has_two_sniffs_to_spend():
    def with_sniffs(count):
        def change(state):
            return walking(state, "garden").with_seat(replace(state.seats[0], sniffs=count))

        return resumed(change, "red:big,blue", lessons=[KNOWS_THE_GAME])

    game = with_sniffs(2)
    assert game.last("listen")["kind"] == "puzzle" and "sniff" in game.said_since_last_answer()
    game.say("sniff")
    assert game.last("sniffed")["left"] == 1 and "playroom" in game.said_since_last_answer()
    assert "sniff" not in with_sniffs(0).last("listen")["answers"]


def test_skates_are_kept_until_they_reach_a_drink():
    state, _ = walks.pick(unwrapping(table("big", "big"), "skates", "bathroom"), "skates")
    assert (state.walk, state.seat("red").skates) == (None, 1)
    game = resumed(lambda dealt: walking(dealt, "bathroom").with_seat(replace(dealt.seats[0], skates=1)))
    assert rooms(game) == ["playroom", "garden", "bathroom"] and game.all("scored")
    assert game.state.seat("red").skates == 0


def test_a_magnet_pulls_a_far_drink_closer_and_the_doctor_to_one_next_door():
    state, _ = walks.pick(unwrapping(table("big", "big"), "magnet", "bathroom"), "magnet")
    assert board.distance("hall", goal(state, "red")) == 1
    game = resumed(lambda state: unwrapping(state, "magnet", "playroom"))
    game.say("magnet")
    assert game.last("scored")["player"] == "red"


def test_a_lucky_key_gives_first_look_and_a_team_one_more_turn():
    game = resumed(lambda state: unwrapping(state, "lucky_key", "bathroom"), team=True)
    clock = game.state.clock
    game.say("lucky key")
    assert game.state.clock == clock + 1
    assert game.until_offer(fits=True)["player"] == "red"


def test_a_child_who_leads_twice_running_is_offered_no_lucky_key():
    state = unwrapping(table("big", "big"), "lucky_key", "bathroom")
    assert "lucky_key" in presents.inside(replace(state, leaders=("blue",)))
    assert "lucky_key" not in presents.inside(replace(state, leaders=("red",)))


def test_after_a_walk_with_no_drink_the_bottle_creeps_within_reach():
    state = replace(walking(table("big", "big"), "bathroom"), walk=None, dry_rounds=1)
    assert walks.in_reach(rules.pull(state, "red", rules.lock(state))[0])


def test_the_puppy_pulls_a_walk_one_room_further():
    for extras, walked in (({"puppy"}, 3), (set(), 2)):
        game = resumed(lambda state: walking(state, "bathroom"), extras=extras)
        assert (len(rooms(game)), "Biscuit" in said(game)) == (walked, bool(extras))


def test_the_kitten_fetches_back_one_wrong_key_for_each_child():
    game = Played("keybit", "red:big,blue:big", extras={"kitten"})
    name = game.until_offer(fits=False)["player"]
    game.say(name)
    assert "Mittens" in game.said_since_last_answer() and game.state.seat(name).wrong_key is None
    assert rules.pull(game.state, name, wrong_key(game.state))[0].seat(name).wrong_key


def test_a_sound_riddle_is_the_animals_own_noise():
    game = resumed(lambda state: replace(state, leaders=("red",)), extras={"sound_riddles"})
    played = [request.sound for request in game.requests if isinstance(request, m.Play)]
    assert game.last("riddle")["kind"] == "sound" and f"key_{game.last('hint')['key']}" in played


def test_a_trick_riddle_names_an_animal_that_is_not_the_answer():
    game = resumed(lambda state: replace(state, leaders=("red",) * 3), extras={"trick_riddles"})
    riddle = game.all("say")[-2]["text"]
    named = [animal for animal in board.ANIMALS if f"the {animal}" in riddle]
    assert game.last("riddle")["kind"] == "trick" and named and game.last("hint")["key"] not in named


def test_a_balloon_flies_the_doctor_to_the_drink_or_next_door_to_it():
    state = unwrapping(table("big", "big", extras=["balloon"]), "balloon", "bathroom")
    flights = (replace(state, seed=seed) for seed in range(40))
    landed = {walks.pick(one, "balloon")[0].doctor for one in flights if "balloon" in presents.inside(one)}
    assert {"bathroom"} < landed <= {"bathroom", *board.neighbours("bathroom")}
    game = resumed(lambda state: unwrapping(state, "balloon", "bathroom"), extras={"balloon"})
    game.say("balloon")
    assert game.last("moved")["way"] == "balloon"


@pytest.mark.parametrize("whispered", [True, False])
def test_a_whisper_in_the_secret_room_brings_the_drink_within_reach(whispered):
    def under_the_roof(state):
        state = walking(state, "fire_tower", rooms_left=4)
        for room in ("saloon", "music_room"):
            state, _ = walks.step(state, room)
        return state

    game = resumed(under_the_roof, extras={"secret_room"})
    game.say("secret room")
    assert (game.topic, game.state.doctor) == ("challenge_whisper", "secret_room")
    game.signal(f"/whisper {game.last('listen')['words'][0]}" if whispered else "/roar")
    game.bots_play(until=lambda: game.state.leaders)
    assert bool(game.all("scored")) == whispered
    assert "keybit.story_secret" in [fact["fact"] for fact in game.bots_play().last("story")["facts"]]


def test_at_the_party_the_dragon_brings_one_present():
    game = Played("keybit", extras={"party"}).bots_play()
    (helped,) = (event for event in game.all("helped") if event["by"] == "party")
    asked = next(event for event in game.events[game.events.index(helped) :] if event["event"] == "listen")
    assert (asked["topic"], asked["player"]) == ("present", helped["player"]) and "dragon" in said(game)


@pytest.mark.parametrize(("how", "signal"), [("clap", "/clap"), ("switch", "/press red")])
def test_a_child_who_does_not_speak_can_take_either_door(how, signal):
    taken = set()
    for passes in (0, 1):
        game = resumed(lambda state: walking(state, "garden", presents=("saloon",)), f"red:{how},blue")
        for _ in range(passes):
            game.keep_silent()
        game.signal(signal)
        taken.add(rooms(game)[0])
    assert taken == {"saloon", "playroom"}


@pytest.mark.parametrize("players", ["red:clap", "red:switch", "red:clap,blue:switch"])
def test_children_who_never_speak_finish_a_first_game_and_choose_in_it(players):
    game = Played("keybit", players, kept=Snapshot(), extras=KeyBit.extras).bots_play()
    assert game.all("end") and not game.all("heard")
    assert "red" in {event["player"] for event in game.all("present")} & {
        e["player"] for e in game.all("scored")
    }
    assert "shout" not in said(game).lower()


@pytest.mark.parametrize("options", [{}, {"team": True, "extras": KeyBit.extras}])
def test_a_child_who_cannot_see_hears_every_answer_before_it_is_wanted(options):
    for seed in range(4):
        game = Played("keybit", "red:little,blue:big", seed=seed, **options)
        spoken = ""
        for event in game.bots_play().events:
            if event["event"] == "say":
                spoken += f" {event['text'].lower()}"
            elif event["event"] == "offer":
                key = event["key"]
            elif event["event"] == "listen":
                wanted = [key, event["player"]] if event["topic"] == "key" else event["words"]
                assert all(word in spoken for word in wanted if word != "sniff"), (spoken, event)
                spoken = ""


def test_a_crowd_gets_group_challenges_and_a_colours_children_take_turns():
    game = Played("keybit", "red:3,blue:3,green:3,yellow:3").bots_play()
    assert len({event["name"] for event in game.all("challenge")}) >= 3
    assert len(game.all("next_child")) == len(game.all("round")) - 1
