import random
from collections import Counter
from dataclasses import replace

import pytest

from voice_game.games.dragon import board, checking, dealing, planner, rules
from voice_game.games.dragon.rules import HIDING_PLACES, IllegalMove, Placement, Tunnel

PLACES = {
    "pond": (0, 1),
    "beehive": (0, 2),
    "windmill": (0, 3),
    "campfire": (3, 0),
    "cottage": (1, 0),
    "chest": (4, 4),
}


def forest(*faces, places=PLACES):
    """An easy forest in which these faces come up under the leaf, one after the other."""
    state = dealing.set_up(["red", "blue"], "easy", False, 0)
    stone, log, *rest = (Counter(state.pile) - Counter(faces)).elements()
    return replace(state, places=places, pile=(faces[0], stone, log, *faces[1:], *rest), player="red")


def turn_over(state):
    return rules.pick(state, "leaf")


def play(state, *placements):
    for placement in placements:
        state = turn_over(state)
        if placement:
            state = rules.pass_guard(rules.lay(state, Placement(*placement)))
    return state


@pytest.mark.parametrize("level", board.FORESTS)
def test_each_thing_has_a_space_of_its_own_and_no_two_forests_are_alike(level):
    rows, columns = board.FORESTS[level]
    seen = set()
    for seed in range(30):
        state = dealing.set_up(["red"], level, False, seed)
        assert Counter(state.pile) == {"straight": 6, "bend": 9, "fork": 12, "dragon": 18}
        assert len(set(state.places.values())) == 6
        assert state.places["chest"] == (rows - 1, columns - 1)
        assert set(state.places.values()) <= board.cells((rows, columns)) - {board.START}
        seen.add(tuple(state.places.values()))
    assert len(seen) == 30


@pytest.mark.parametrize("level", board.FORESTS)
@pytest.mark.parametrize("extras", [(), ("big_forest",)])
def test_a_team_that_loses_gets_a_shorter_walk_and_one_that_wins_more_dragons(level, extras):
    easier, usual, harder = (
        [dealing.set_up(["red"], level, False, seed, extras, difficulty) for seed in range(10)]
        for difficulty in (-1, 0, 1)
    )
    assert sum(dealing.walk(one.places) for one in easier) < sum(dealing.walk(one.places) for one in usual)
    assert [forests[0].pile.count("dragon") for forests in (easier, usual, harder)] == [15, 18, 21]


def test_a_goal_question_always_has_something_to_weigh_and_neither_side_is_always_best():
    states = [dealing.set_up(["red"], "normal", False, seed) for seed in range(100)]
    offers = [planner.offer(state, ["cottage"], gold=True) for state in states]
    assert all(offer.golden or "cottage" in offer.steps for offer in offers)
    assert {offer.best == offer.golden for offer in offers if offer.golden} == {True, False}
    assert {offer.best == "cottage" for offer in offers if not offer.golden} == {True, False}
    assert {offer.best == next(iter(offer.steps)) for offer in offers} == {True, False}


def test_the_starter_is_drawn_among_those_who_roared():
    states = [dealing.set_up(["red", "blue", "green"], "easy", False, seed) for seed in range(30)]
    assert {rules.draw_starter(state, ["blue", "green"]).player for state in states} == {"blue", "green"}


def test_the_first_tile_lies_on_the_start_and_opens_into_the_forest():
    state = turn_over(forest("bend"))
    assert rules.legal_placements(state) == [Placement((0, 0), edges) for edges in ("NE", "ES", "SW")]


def test_one_edge_must_join_the_path_and_a_space_takes_one_tile():
    state = turn_over(play(forest("straight", "straight"), ((0, 0), "EW")))
    assert state.player == "blue"
    assert rules.legal_placements(state) == [Placement((0, 1), "EW")]
    for cell, edges in [((0, 1), "NS"), ((1, 0), "NS"), ((0, 0), "EW"), ((0, 2), "EW"), ((0, 1), "SW")]:
        with pytest.raises(IllegalMove):
            rules.lay(state, Placement(cell, edges))


def test_a_tile_laid_on_a_key_wins_it_once_the_guard_is_passed():
    state = turn_over(play(forest("straight", "straight"), ((0, 0), "EW")))
    state = rules.lay(state, Placement((0, 1), "EW"))
    assert (state.guard, rules.keys(state)) == ("pond", 0)
    with pytest.raises(IllegalMove):
        turn_over(state)
    assert rules.keys(rules.pass_guard(state)) == 1


def test_the_chest_is_closed_until_three_keys_are_found():
    state = forest("bend", "straight", places=PLACES | {"chest": (0, 1), "pond": (2, 2)})
    state = turn_over(play(state, ((0, 0), "ES")))
    assert {placement.cell for placement in rules.legal_placements(state)} == {(1, 0)}


def test_a_path_to_the_chest_with_three_keys_wins():
    state = forest(*["straight"] * 4, "bend", "fork", "fork", "fork", "fork")
    state = play(state, *(((0, column), "EW") for column in range(4)), ((0, 4), "SW"))
    state = play(state, *(((row, 4), "NSW") for row in (1, 2, 3)))
    assert rules.won(state) is None
    assert rules.won(play(state, ((4, 4), "NSW"))) is True


def test_the_seventh_dragon_tile_reaches_the_chest():
    state = play(forest(*["dragon"] * 7), *[None] * 6)
    assert rules.won(state) is None
    state = turn_over(state)
    assert (rules.dragon(state), rules.won(state)) == (7, False)
    with pytest.raises(IllegalMove):
        turn_over(state)


def test_the_sweet_lures_one_dragon_tile_away_once():
    state = play(forest("dragon", "dragon", "straight", "straight"), None, None, ((0, 0), "NS"))
    with pytest.raises(IllegalMove):
        rules.use_sweet(state)
    state = rules.use_sweet(play(state, ((1, 0), "NS")))
    assert rules.dragon(state) == 1
    with pytest.raises(IllegalMove):
        rules.use_sweet(state)


def test_a_mole_digs_towards_the_nearest_key_when_the_path_is_walled_in():
    state = turn_over(play(forest("straight", "bend"), ((0, 0), "EW")))
    assert rules.lay(state, Placement((0, 1), "NW")).tunnels == (Tunnel((0, 1), "E"),)


def joined_to_start(openings):
    walked, ends = set(), [board.START]
    while ends:
        walked.add(cell := ends.pop())
        for edge in openings[cell]:
            other = board.beside(cell, edge)
            if other not in walked and board.OPPOSITE[edge] in openings.get(other, ""):
                ends.append(other)
    return walked


@pytest.mark.parametrize("seed", range(60))
def test_the_path_stays_joined_tiles_stay_put_and_every_game_ends(seed):
    chance = random.Random(seed)
    level, extras = chance.choice(list(board.FORESTS)), chance.choice([(), rules.EXTRAS])
    state = dealing.set_up(["red", "blue"], level, False, seed, extras)
    state, carelessness = rules.draw_starter(state, []), chance.choice([0, 0.3, 1])
    for _ in range(len(state.pile)):
        if not state.goal:
            offer = planner.offer(state, rules.treats(state), gold=True)
            goal = chance.choice(list(offer.steps))
            state = rules.set_goal(state, goal, golden=goal == offer.golden)
        before = state
        state = rules.pick(state, chance.choice(HIDING_PLACES))
        if state.hand:
            careless = chance.random() < carelessness
            way = chance.choice(rules.legal_placements(state)) if careless else planner.placement(state)
            state = rules.lay(state, way)
            checking.check(state)
            state = rules.pass_guard(state) if state.guard else state
            assert joined_to_start(rules.path(state)) == set(rules.path(state))
        assert all(rules.path(state)[cell].startswith(edges) for cell, edges in rules.path(before).items())
        checking.check(state)
        if rules.won(state) is not None:
            break
    if rules.won(state):
        assert sum(state.places[place] in rules.path(state) for place in board.KEY_PLACES) >= 3
    else:
        assert rules.dragon(state) == 7
