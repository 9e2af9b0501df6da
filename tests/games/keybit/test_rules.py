import random
from dataclasses import replace

import pytest

from tests.games.keybit.tables import HOUSES, random_move, table, with_drinks, wrong_key
from voice_game.api import VoiceGameError
from voice_game.api.players import SIZES
from voice_game.games.keybit import bag, board, rules
from voice_game.games.keybit import events as e
from voice_game.games.keybit.state import DRINK_CARDS, GHOST, Choice, check


def test_the_boxs_house_is_as_the_rulebook_describes_it():
    house = board.house(board.BOX_ROOMS)
    doors, keys = (
        [door for door in board.DOORS if {*door} <= {*house.rooms}],
        {*map(board.ANIMAL_OF.get, house.rooms)},
    )
    assert (len(house.rooms), len(board.ROOM_CARDS), len(doors), len(keys)) == (14, 13, 16, 11)
    assert sorted(house.neighbours["hall"]) == ["ivy_tower", "playroom", "saloon"]
    for room in house.rooms:
        opened = [other for key in board.KEYS for other in house.opened_by(room, key)]
        assert sorted(opened) == sorted(house.neighbours[room])


@pytest.mark.parametrize("size", board.SIZES)
def test_every_open_room_can_be_reached_and_has_two_ways_out(size):
    house = board.house(size)
    assert all(
        len(house.distances[room]) == size and len(house.neighbours[room]) >= 2 for room in house.rooms
    )


@pytest.mark.parametrize(
    ("colours", "options", "rooms", "drinks"),
    [
        (1, {}, 5, 4),
        (2, {}, 5, 4),
        (3, {}, 5, 3),
        (4, {}, 7, 3),
        (5, {}, 10, 3),
        (2, {"extras": ("seven_rooms", "ten_rooms")}, 10, 3),
        (1, {"extras": ("whole_house",)}, len(board.ROOMS), 4),
        (2, {"rules": "box"}, 14, 4),
        (2, {"cards": 2}, 5, 2),
        (2, {"team": True}, 5, 5),
    ],
)
def test_the_house_and_the_drinks_to_win_follow_the_table_and_the_adventure(colours, options, rooms, drinks):
    state = table(*["big"] * colours, **options)
    assert (state.rooms, state.cards_to_win) == (rooms, drinks)


@pytest.mark.parametrize(
    ("options", "cure"), [({"cards": 11}, "1 to 10"), ({"rules": "box", "team": True}, "Leave")]
)
def test_a_game_that_cannot_be_dealt_names_the_cure(options, cure):
    with pytest.raises(VoiceGameError, match=cure):
        table("big", "big", **options)


def test_the_rulebooks_worked_example():
    lisa, harry, natalie, peter = "red", "blue", "green", "yellow"
    dealt = table(*["big"] * 4, rules="box")
    cards = ("strawberry", "mint", "strawberry", "strawberry")
    pile = list(DRINK_CARDS)
    for card in cards:
        pile.remove(card)
    bottles = {"strawberry": "bedroom", "banana": "garden", "chocolate": "lab", "mint": "library"}
    state = replace(
        dealt,
        seats=tuple(replace(seat, card=card) for seat, card in zip(dealt.seats, cards, strict=True)),
        drink_pile=tuple(pile),
        bottles=bottles,
        room_discards=tuple(bottles.values()),
        room_pile=(
            "saloon",
            *(room for room in board.ROOM_CARDS if room not in (*bottles.values(), "saloon")),
        ),
    )
    check(state)
    assert state.doctor == "hall"

    state, _ = rules.pull(state, harry, "owl")
    assert state.doctor == "ivy_tower"

    state, happened = rules.pull(state, harry, "pig")
    assert happened == [e.WrongKey(harry, "pig", forgiven=False)]
    with pytest.raises(rules.IllegalMove):
        rules.pull(state, harry, "dog")
    state, _ = rules.pull(state, natalie, "slide")
    assert set(rules.rooms_to_choose(state)) == {"sun_tower", "rain_tower", "fire_tower"}
    state, _ = rules.choose_room(state, "rain_tower")
    assert state.doctor == "rain_tower"

    for player in (harry, natalie, peter):
        state, _ = rules.pull(state, player, "cow")
    assert state.choices == (Choice(lisa, "last_searcher"),)
    assert set(rules.rooms_to_choose(state)) == {"bedroom", "lab", "sun_tower", "ivy_tower", "fire_tower"}
    state, happened = rules.choose_room(state, "bedroom")
    assert happened == [
        e.Walked(lisa, "bedroom", "last_searcher", by_slide=False, helpful=True, first_visit=True),
        e.Found(lisa, "strawberry", "bedroom"),
        e.Drank(0),
        e.Scored(lisa, "strawberry", 1),
        e.BottleHopped("strawberry", "saloon"),
    ]
    assert [seat.won for seat in state.seats] == [("strawberry",), (), (), ()]
    assert len(state.searching) == 4


def test_in_secrets_the_last_searcher_chooses_even_at_a_table_of_two():
    state, _ = rules.pull(table("big", "big", rules="box"), "red", "pig")
    assert rules.choose_room(state, "saloon")[0].moves[-1].player == "blue"


@pytest.mark.parametrize(("sizes", "choices"), [(2, ()), (3, (Choice("green", "last_searcher"),))])
def test_in_a_race_the_last_searcher_chooses_only_with_three_or_more(sizes, choices):
    state = table(*["big"] * sizes)
    for player in state.searching[:-1]:
        state, _ = rules.pull(state, player, wrong_key(state))
    assert state.choices == choices


@pytest.mark.parametrize(("options", "forgiven"), [({}, True), ({"rules": "box"}, False)])
def test_only_a_little_childs_first_wrong_key_is_forgiven(options, forgiven):
    state = table("little", "big", "big", **options)
    key = wrong_key(state)
    state, happened = rules.pull(state, "red", key)
    assert happened == [e.WrongKey("red", key, forgiven)]
    if forgiven:
        assert rules.pull(state, "red", key)[0].searching == ("blue", "green")


def test_a_rest_lasts_until_the_next_door():
    state, _ = rules.pull(table("big", "big"), "red", "pig")
    assert state.searching == ("blue",)
    assert rules.pull(state, "blue", "lion")[0].searching == ("red", "blue")


def test_all_who_need_a_key_are_credited_and_each_scores_whoever_opened_the_door():
    state = with_drinks(table("big", "big", "big"), red="saloon", blue="kitchen", green="ivy_tower")
    state, happened = rules.pull(state, "green", "lion")
    assert happened[0] == e.KeyFitted("green", "lion", ("red", "blue"))
    assert [len(seat.won) for seat in state.seats] == [1, 0, 0]


def test_a_key_opens_its_own_door_even_when_that_is_the_wrong_way():
    state = with_drinks(table("big", "big"), red="kitchen", blue="kitchen")
    state, happened = rules.pull(state, "red", "owl")
    assert (state.doctor, happened[1].helpful) == ("ivy_tower", False)


@pytest.mark.parametrize(("size", "room"), [("little", "rain_tower"), ("big", "ivy_tower")])
def test_the_slide_goes_to_the_tower_that_suits_the_child_but_a_big_one_chooses(size, room):
    state = with_drinks(table(size, "big", extras=("whole_house",)), red="lab", blue="kitchen")
    state, _ = rules.pull(rules.pull(state, "red", "owl")[0], "red", "slide")
    assert (state.doctor, bool(state.choices)) == (room, size == "big")


def test_room_cards_are_reshuffled_when_they_run_out():
    state = table("big", "big", rules="box")
    bottles = {"strawberry": "saloon", "banana": "garden", "chocolate": "lab", "mint": "library"}
    state = replace(state, bottles=bottles, room_pile=("lab",))
    state = replace(state, room_discards=tuple(room for room in board.ROOM_CARDS if room != "lab"))
    state, _ = rules.pull(state, "red", "lion")
    assert state.bottles["strawberry"] not in bottles.values()
    assert len(state.room_pile) > len(state.room_discards)
    check(state)


@pytest.mark.parametrize("seed", range(40))
def test_the_doctor_walks_one_room_and_only_the_right_children_score(seed):
    chance = random.Random(seed)
    options = chance.choice([{}, {}, {"rules": "box"}, {"team": True}])
    sizes = chance.choices(SIZES, k=chance.randint(1 + ("rules" in options), 5))
    state = table(*sizes, seed=seed, extras=chance.choice(HOUSES), **options)
    while state.winners is None:
        before = state
        state, _ = random_move(state, chance)
        check(state)
        moved = state.round - before.round
        assert moved in (0, 1) and (not moved or state.doctor in state.house.neighbours[before.doctor])
        for old, new in zip(before.seats, state.seats, strict=True):
            there = bool(moved) and state.doctor == before.goal(old.name)
            scores = there and (state.mode != "box" or state.moves[-1].player == old.name)
            assert len(new.won) - len(old.won) == scores


@pytest.mark.parametrize("extras", HOUSES)
def test_a_lone_child_who_never_errs_never_loses(extras):
    for seed in range(200):
        state = table("big", seed=seed, extras=extras, cards=1 + seed % 5)
        while state.winners is None:
            if state.choices:
                state, _ = rules.choose_room(state, rules.rooms_to_choose(state)[0])
            else:
                state, _ = rules.pull(state, "red", bag.next_key(state, "red"))
        assert "red" in state.winners
        assert GHOST not in [move.player for move in state.moves]


def test_the_ghost_moves_after_a_miss_and_not_after_a_key_that_nobody_needs():
    state = table("big")
    assert not rules.let_pass(state, wrong_key(state))[0].moves
    assert rules.let_pass(state, bag.next_key(state, "red"))[0].moves[-1].player == GHOST


@pytest.mark.parametrize("seed", range(20))
def test_nobodys_key_comes_last_more_than_twice_running(seed):
    state, running = table("big", "big", seed=seed, cards=8), {"red": 0, "blue": 0}
    while state.winners is None:
        keys = bag.wanted_keys(state)
        for name in running:
            running[name] = running[name] + 1 if keys[1:] == [bag.next_key(state, name)] else 0
        assert max(running.values()) <= 2
        state, _ = rules.doctor_tries(state)


def test_a_key_that_nobody_takes_comes_round_again():
    state, called = with_drinks(table("big", "big"), red="kitchen", blue="sun_tower"), []
    for _ in range(6):
        called.append(bag.key_called(state)[0])
        state, _ = rules.let_pass(state, called[-1])
    assert sorted(called) == ["lion"] * 3 + ["owl"] * 3


def test_in_secrets_the_order_of_the_keys_does_not_depend_on_any_card():
    for seed in range(20):
        state = table("big", "big", rules="box", seed=seed)
        for card in state.bottles:
            other = state.with_seat(replace(state.seats[0], card=card))
            for called in range(6):
                assert bag.key_called(replace(state, called=called)) == bag.key_called(
                    replace(other, called=called)
                )
