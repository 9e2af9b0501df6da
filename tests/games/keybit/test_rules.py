import random
from dataclasses import replace

import pytest

from voice_game.games.keybit import board, handfuls, rules
from voice_game.games.keybit.rules import BottleMoved, Choice, DoctorMoved, IllegalMove, WrongKey
from voice_game.players import COLOURS, SIZES


def table(*sizes, mode="race", cards=4, clock=None, seed=0):
    return rules.deal(list(zip(COLOURS, sizes, strict=False)), mode, cards, clock, seed)


def test_the_mansion_is_as_the_rulebook_describes_it():
    assert (len(board.ROOMS), len(board.ROOM_CARDS), len(board.DOORS), len(board.KEYS)) == (14, 13, 16, 12)
    assert sorted(board.next_door("hall")) == ["ivy_tower", "playroom", "saloon"]
    assert "bedroom" in board.next_door("rain_tower")
    for room in board.ROOMS:
        opened = [other for key in board.KEYS for other in board.opened_by(room, key)]
        assert sorted(opened) == sorted(board.neighbours(room))


def test_following_the_hints_is_a_shortest_way():
    for room in board.ROOMS:
        for goal in set(board.ROOMS) - {room}:
            steps = board.opened_by(room, board.key_towards(room, goal))
            assert min(board.distance(step, goal) for step in steps) == board.distance(room, goal) - 1


def test_the_rulebooks_worked_example():
    lisa, harry, natalie, peter = "red", "blue", "green", "yellow"
    dealt = table(*["big"] * 4, mode="box")
    cards = ("strawberry", "mint", "strawberry", "strawberry")
    pile = list(rules.ELIXIR_CARDS)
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
    rules.check(state)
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
    assert all(len(rules.bag(state, seat.name)) == 12 for seat in state.seats)


def test_the_last_searcher_moves_even_after_a_wrong_key():
    state, _ = rules.pull(table("big", "big"), "red", "pig")
    state, _ = rules.pull(state, "blue", "pig")
    assert rules.choose_room(state, "saloon")[0].moves[-1].player == "blue"


@pytest.mark.parametrize(("mode", "forgiven"), [("race", True), ("box", False)])
def test_only_a_little_childs_first_wrong_key_is_forgiven(mode, forgiven):
    state, happened = rules.pull(table("little", "big", "big", mode=mode), "red", "pig")
    assert happened == [WrongKey("red", "pig", forgiven)]
    if forgiven:
        assert rules.searching(rules.pull(state, "red", "pig")[0]) == ("blue", "green")


def test_room_cards_are_reshuffled_when_they_run_out():
    state = table("big", "big")
    bottles = {"strawberry": "saloon", "banana": "garden", "chocolate": "lab", "mint": "library"}
    state = replace(state, bottles=bottles, room_pile=("lab",))
    state = replace(state, room_discards=tuple(room for room in board.ROOM_CARDS if room != "lab"))
    state, _ = rules.pull(state, "red", "lion")
    assert state.bottles["strawberry"] not in bottles.values()
    assert len(state.room_pile) > len(state.room_discards)
    rules.check(state)


@pytest.mark.parametrize("seed", range(40))
def test_nothing_is_lost_or_doubled_and_only_the_mover_scores(seed):
    chance = random.Random(seed)
    mode = chance.choice(["race", "box", "team"])
    sizes = chance.choices(SIZES, k=chance.randint(2, 5))
    state = table(*sizes, mode=mode, clock=30 if mode == "team" else None, seed=seed)
    while rules.winners(state) is None:
        before = state
        if state.choice:
            player = state.choice.player
            state, _ = rules.choose_room(state, chance.choice(rules.rooms_to_choose(state)))
        else:
            player = chance.choice(rules.searching(state))
            key = handfuls.helpful_key(state, player) if chance.random() < 0.4 else chance.choice(board.KEYS)
            state, _ = rules.pull(state, player, key)
        cards = [
            *state.elixir_pile,
            *(card for seat in state.seats for card in (seat.card, *seat.won) if card),
        ]
        assert sorted(cards) == sorted(rules.ELIXIR_CARDS)
        assert sorted(state.room_pile + state.room_discards) == sorted(board.ROOM_CARDS)
        assert len(set(state.bottles.values()) - {state.doctor}) == 4
        for old, new in zip(before.seats, state.seats, strict=True):
            on_table = [new.wrong_key] if new.wrong_key else []
            assert sorted([*rules.bag(state, new.name), *on_table]) == sorted(board.KEYS)
            scores = new.name == player and state.doctor == rules.goal(before, player)
            assert len(new.won) - len(old.won) == scores
        rules.check(state)


def moved_by(state, *players):
    return replace(
        state, moves=tuple(DoctorMoved(player, "hall", "door", helpful=True) for player in players)
    )


def test_handfuls_grow_for_whoever_is_ahead():
    state = table("little", "middle", "big")
    assert [handfuls.handful_size(state, name) for name in COLOURS[:3]] == [3, 4, 5]
    state = moved_by(state, "red", "red", "red")
    assert [handfuls.handful_size(state, name) for name in COLOURS[:3]] == [7, 2, 3]


def test_after_four_rounds_without_a_move_the_helpful_key_comes_first():
    for seed in range(20):
        state = moved_by(table("big", "big", seed=seed), "blue", *["red"] * 4)
        assert handfuls.turn_order(state) == ("blue", "red")
        assert handfuls.handful(state, "blue")[0] == handfuls.helpful_key(state, "blue")
