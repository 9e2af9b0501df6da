import random
from dataclasses import replace

import pytest

from tests.games.keybit.tables import table, wrong_key
from voice_game.games.keybit import board, handfuls, presents, rules, walks
from voice_game.games.keybit.hosting import KeyBit
from voice_game.games.keybit.state import (
    ELIXIR_CARDS,
    BottleMoved,
    Choice,
    DoctorMoved,
    IllegalMove,
    Walk,
    WrongKey,
    check,
    goal,
    searching,
    winners,
)
from voice_game.players import SIZES


def test_the_mansion_is_as_the_rulebook_describes_it():
    assert (len(board.ROOMS), len(board.ROOM_CARDS), len(board.DOORS), len(board.KEYS)) == (14, 13, 16, 12)
    assert sorted(board.next_door("hall")) == ["ivy_tower", "playroom", "saloon"]
    assert "bedroom" in board.next_door("rain_tower")
    for room in board.ROOMS:
        opened = [other for key in board.KEYS for other in board.opened_by(room, key)]
        assert sorted(opened) == sorted(board.neighbours(room))


def test_following_the_hints_is_a_shortest_way():
    for room in board.ROOMS:
        for drink in set(board.ROOMS) - {room}:
            steps = board.opened_by(room, board.key_towards(room, drink))
            assert min(board.distance(step, drink) for step in steps) == board.distance(room, drink) - 1


def test_the_rulebooks_worked_example():
    lisa, harry, natalie, peter = "red", "blue", "green", "yellow"
    dealt = table(*["big"] * 4, mode="box")
    cards = ("strawberry", "mint", "strawberry", "strawberry")
    pile = list(ELIXIR_CARDS)
    for card in cards:
        pile.remove(card)
    bottles = {"strawberry": "bedroom", "banana": "garden", "chocolate": "lab", "mint": "library"}
    state = replace(
        dealt,
        seats=tuple(replace(seat, card=card) for seat, card in zip(dealt.seats, cards, strict=True)),
        elixir_pile=tuple(pile),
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
    assert happened == [WrongKey(harry, "pig", forgiven=False)]
    with pytest.raises(IllegalMove):
        rules.pull(state, harry, "dog")
    state, _ = rules.pull(state, natalie, "slide")
    assert rules.rooms_to_choose(state) == ("sun_tower", "rain_tower", "fire_tower")
    state, _ = rules.choose_room(state, "rain_tower")
    assert state.doctor == "rain_tower"

    for player in (harry, natalie, peter):
        state, _ = rules.pull(state, player, "cow")
    assert state.choice == Choice(lisa, "last_searcher")
    assert set(rules.rooms_to_choose(state)) == {"bedroom", "lab", "sun_tower", "ivy_tower", "fire_tower"}
    state, happened = rules.choose_room(state, "bedroom")
    assert happened == [
        DoctorMoved(lisa, "bedroom", "last_searcher", helpful=True, found="strawberry"),
        BottleMoved("strawberry", "saloon"),
    ]
    assert [seat.won for seat in state.seats] == [("strawberry",), (), (), ()]
    assert len(searching(state)) == 4


def test_by_the_boxs_rules_the_last_searcher_moves_even_after_a_wrong_key():
    state, _ = rules.pull(table("big", "big", mode="box"), "red", "pig")
    state, _ = rules.pull(state, "blue", "pig")
    assert rules.choose_room(state, "saloon")[0].moves[-1].player == "blue"


def test_the_last_searcher_walks_with_no_key():
    state = table("big", "big")
    assert rules.pull(state, "red", wrong_key(state))[0].walk == Walk("blue", 2, free=True)


@pytest.mark.parametrize(("mode", "forgiven"), [("race", True), ("box", False)])
def test_only_a_little_childs_first_wrong_key_is_forgiven(mode, forgiven):
    state = table("little", "big", "big", mode=mode)
    key = wrong_key(state)
    state, happened = rules.pull(state, "red", key)
    assert happened == [WrongKey("red", key, forgiven)]
    if forgiven:
        assert searching(rules.pull(state, "red", key)[0]) == ("blue", "green")


def test_every_animal_is_asked_for_before_any_comes_again():
    state = table("big", "big")
    locks = [rules.lock(replace(state, leaders=("red",) * number)) for number in range(len(board.ANIMALS))]
    assert sorted(locks) == sorted(board.ANIMALS)


def test_room_cards_are_reshuffled_when_they_run_out():
    state = table("big", "big", mode="box")
    bottles = {"strawberry": "saloon", "banana": "garden", "chocolate": "lab", "mint": "library"}
    state = replace(state, bottles=bottles, room_pile=("lab",))
    state = replace(state, room_discards=tuple(room for room in board.ROOM_CARDS if room != "lab"))
    state, _ = rules.pull(state, "red", "lion")
    assert state.bottles["strawberry"] not in bottles.values()
    assert len(state.room_pile) > len(state.room_discards)
    check(state)


def any_move(state, chance):
    """Who moves, and the state after it."""
    if state.choice:
        return state.choice.player, rules.choose_room(state, chance.choice(rules.rooms_to_choose(state)))[0]
    if not (walk := state.walk):
        player, fitting = (
            chance.choice(searching(state)),
            [key for key in board.KEYS if rules.fits(state, key)],
        )
        key = chance.choice(fitting if chance.random() < 0.5 else board.KEYS)
        return player, rules.pull(state, player, key)[0]
    if walk.waiting == "present":
        return walk.player, walks.pick(state, chance.choice(presents.inside(state)))[0]
    if walk.waiting == "egg":
        return walk.player, walks.leave_egg(state, pleased=chance.random() < 0.5)[0]
    return walk.player, walks.step(state, chance.choice((*walks.exits(state), walks.route(state)[0])))[0]


@pytest.mark.parametrize("seed", range(40))
def test_nothing_is_lost_or_doubled_and_only_the_mover_scores(seed):
    chance = random.Random(seed)
    mode = chance.choice(["race", "race", "box", "team"])
    sizes, extras = chance.choices(SIZES, k=chance.randint(2, 5)), chance.sample(KeyBit.extras, seed % 8)
    state = table(*sizes, mode=mode, clock=30 if mode == "team" else None, seed=seed, extras=extras)
    while winners(state) is None:
        before = state
        player, state = any_move(state, chance)
        cards = [
            *state.elixir_pile,
            *(card for seat in state.seats for card in (seat.card, *seat.won) if card),
        ]
        assert sorted(cards) == sorted(ELIXIR_CARDS)
        assert sorted(state.room_pile + state.room_discards) == sorted(board.ROOM_CARDS)
        assert len(set(state.bottles.values()) - {state.doctor}) == 4
        for old, new in zip(before.seats, state.seats, strict=True):
            scores = new.name == player and state.doctor == goal(before, player)
            assert len(new.won) - len(old.won) == scores
        check(state)


def test_first_look_goes_mostly_to_whoever_is_behind_and_always_to_the_lucky_key():
    looks = []
    for seed in range(40):
        state = table("big", "big", seed=seed)
        state = replace(state, leaders=("red",)).with_seat(replace(state.seats[0], won=("mint",)))
        looks.append(handfuls.first_look(state))
        assert handfuls.first_look(replace(state, lucky="red")) == "red"
    assert looks.count("blue") >= 36


@pytest.mark.parametrize(("first", "looks"), [("red", 1), ("green", 2)])
def test_on_the_first_lap_a_bigger_child_is_never_shown_a_smaller_ones_key(first, looks):
    for seed in range(20):
        state = table("little", "middle", "big", seed=seed)
        assert [key for _, key in handfuls.lap(state, first, 0)].count(rules.lock(state)) == looks


def test_the_right_key_comes_first_to_the_first_look_in_no_fixed_place_and_later_to_everyone():
    places = set()
    for seed in range(40):
        state = table("little", "middle", "big", seed=seed)
        first_lap, second_lap = (handfuls.lap(state, "blue", number) for number in (0, 1))
        place = [key for _, key in first_lap].index(rules.lock(state))
        places.add(place)
        assert first_lap[place][0] == "blue"
        assert {name for name, key in second_lap if key == rules.lock(state)} == {"red", "blue", "green"}
    assert places == {0, 1, 2}
