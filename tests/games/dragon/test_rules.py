import random
from dataclasses import replace

import pytest

from tests.games.dragon.races import random_move
from voice_game.games.dragon import board, events, routes, rules
from voice_game.games.dragon.board import HIDING_PLACES
from voice_game.games.dragon.rules import IllegalMove
from voice_game.games.dragon.state import EXTRAS, Placement, Tunnel, check

PLACES = {
    "pond": (0, 1),
    "beehive": (0, 2),
    "windmill": (0, 3),
    "campfire": (3, 0),
    "cottage": (1, 0),
    "chest": (4, 4),
}


def forest(places=PLACES):
    return replace(rules.deal(["red", "blue"], 0), places=places, player="red", chooser="red", goal="pond")


def holding(state, shape):
    return replace(state, held=Placement(board.START, board.TURNS[shape][0]), by_hand=True)


def lay(state, *tiles):
    """Whatever the team is asked on the way, it wins each key and lays these tiles."""
    for cell, edges in tiles:
        state = holding(replace(state, goal=state.needed[0], offer=None), board.SHAPES[edges])
        state, _ = rules.lay(state, Placement(cell, edges))
        state = rules.try_for_key(state, passed=True)[0] if state.keeper else state
    return state


def footprints(state, count):
    for _ in range(count):
        state, _ = rules.look(replace(state, pile=("footprint", *state.pile)), "leaf")
    return state


@pytest.mark.parametrize("level", rules.FORESTS)
@pytest.mark.parametrize("extras", [(), ("big_forest",)])
def test_each_thing_has_a_space_of_its_own_and_forests_vary(level, extras):
    states = [rules.deal(["red"], seed, level, extras) for seed in range(30)]
    for state in states:
        check(state)
        assert state.places["chest"] == (state.size[0] - 1, state.size[1] - 1)
    assert len({tuple(state.places.values()) for state in states}) > 25


def test_the_steps_of_a_first_race_fit_on_one_hand_and_a_bigger_forest_has_more():
    usual, big = (rules.deal(["red"], 0, extras=extras) for extras in ((), ("big_forest",)))
    assert usual.left == 5 < big.left and usual.size < big.size


def test_a_team_that_loses_finds_more_paths_and_one_that_wins_fewer():
    piles = [rules.deal(["red"], 0, difficulty=difficulty).pile for difficulty in (-1, 0, 1)]
    easier, usual, harder = (pile.count("path") / len(pile) for pile in piles)
    assert easier > usual > harder


def test_the_nearer_keeper_is_not_always_the_better_and_the_team_is_told_why():
    chance, farther_is_best = random.Random(0), []
    for seed in range(40):
        state = rules.deal(["red"], seed)
        while state.phase != "over":
            if state.phase == "goal":
                ways = routes.keepers_to_visit(state)
                assert len(ways.steps) == 2
                if ways.steps[ways.best] > min(ways.steps.values()):
                    farther_is_best.append(ways.hint is not None and ways.hint[0] == ways.best)
            state, _ = random_move(state, chance)
    assert len(farther_is_best) >= 10 and sum(farther_is_best) > 0.7 * len(farther_is_best)


def test_the_starter_is_drawn_among_those_who_roared():
    starters = set()
    for seed in range(30):
        state = rules.deal(["red", "blue", "green"], seed)
        for roared in (False, True, True):
            state, _ = rules.roar(state, roared=roared)
        starters.add(state.player)
    assert starters == {"blue", "green"}


def test_the_first_tile_lies_on_the_start_and_opens_into_the_forest():
    ways = rules.legal_placements(holding(forest(), "bend"))
    assert ways == [Placement((0, 0), edges) for edges in ("NE", "ES", "SW")]


def test_one_edge_must_join_the_path_and_a_space_takes_one_tile():
    state = holding(lay(forest(), ((0, 0), "EW")), "straight")
    assert state.player == "blue"
    assert rules.legal_placements(state) == [Placement((0, 1), "EW")]
    for cell, edges in [((0, 1), "NS"), ((1, 0), "NS"), ((0, 0), "EW"), ((0, 2), "EW"), ((0, 1), "SW")]:
        with pytest.raises(IllegalMove):
            rules.lay(state, Placement(cell, edges))


def test_a_keeper_keeps_the_key_after_a_miss_and_gives_in_after_two():
    state, _ = rules.lay(holding(lay(forest(), ((0, 0), "EW")), "straight"), Placement((0, 1), "EW"))
    assert (state.keeper, state.keys) == ("pond", 0)
    with pytest.raises(IllegalMove):
        rules.look(state, "leaf")
    assert rules.try_for_key(state, passed=True)[0].keys == 1
    state, _ = rules.try_for_key(state, passed=False)
    assert (state.keys, rules.try_for_key(state, passed=False)[0].keys) == (0, 1)


def test_the_chest_is_closed_until_three_keys_are_found():
    state = lay(forest(PLACES | {"chest": (0, 1), "pond": (2, 2)}), ((0, 0), "ES"))
    assert {way.cell for way in rules.legal_placements(holding(state, "straight"))} == {(1, 0)}


def test_a_path_to_the_chest_with_three_keys_wins():
    state = lay(forest(), *(((0, column), "EW") for column in range(4)), ((0, 4), "SW"))
    state = lay(state, *(((row, 4), "NSW") for row in (1, 2, 3)))
    assert state.won is None
    assert lay(state, ((4, 4), "NSW")).won is True


def test_the_fifth_footprint_loses():
    state = footprints(forest(), 4)
    assert (state.stop, state.won) == ("gate", None)
    state = footprints(state, 1)
    assert (state.stop, state.won) == ("chest", False)
    with pytest.raises(IllegalMove):
        rules.look(state, "leaf")


def test_the_sweet_sends_the_dragon_back_once():
    state = lay(footprints(forest(), 2), ((0, 0), "NS"))
    with pytest.raises(IllegalMove):
        rules.throw_sweet(state)
    state, _ = rules.throw_sweet(lay(state, ((1, 0), "NS")))
    assert state.left == 4
    with pytest.raises(IllegalMove):
        rules.throw_sweet(state)


def test_a_team_that_passes_a_keeper_on_its_way_to_the_sweet_goes_on_to_the_sweet():
    state = replace(lay(forest(PLACES | {"cottage": (1, 1)}), ((0, 0), "EW")), detour=True)
    state, _ = rules.lay(holding(state, "bend"), Placement((0, 1), "SW"))
    state, happened = rules.try_for_key(state, passed=True)
    assert (state.phase, happened[-1]) == ("look", events.SetOff("cottage", 1, "as_before"))


def test_a_mole_digs_towards_the_nearest_key_when_the_path_is_walled_in():
    assert lay(forest(), ((0, 0), "EW"), ((0, 1), "NW")).tunnels[0] == Tunnel((0, 1), "E")


@pytest.mark.parametrize("seed", range(60))
def test_the_path_stays_joined_tiles_stay_put_and_every_race_ends(seed):
    chance = random.Random(seed)
    level, extras = chance.choice(list(rules.FORESTS)), chance.choice([(), EXTRAS])
    state, carelessness = rules.deal(["red", "blue"], seed, level, extras), chance.choice([0, 0.3, 1])
    for _ in range(4 * len(state.pile)):
        before, (state, _) = state, random_move(state, chance, carelessness)
        check(state)
        assert all(state.path[cell].startswith(edges) for cell, edges in before.path.items())
        if state.won is not None:
            break
    assert state.keys == 3 if state.won else state.left == 0
    assert len(state.bridges) <= 2


@pytest.mark.parametrize("seed", range(30))
def test_each_path_is_one_step_nearer_and_the_luck_is_the_same_in_every_quiet_place(seed):
    chance = random.Random(seed)
    state = rules.deal(["red"], seed, chance.choice(list(rules.FORESTS)), chance.choice([(), EXTRAS]))
    while state.phase != "over":
        if state.phase == "look":
            quiet = [place for place in HIDING_PLACES if not state.rumble or place != state.rumble.place]
            assert all(rules.look(state, place)[0] == rules.look(state, quiet[0])[0] for place in quiet)
            steps = routes.steps_to_go(state)
            laid = [one for one in rules.look(state, quiet[0])[1] if isinstance(one, events.Laid)]
            assert [one.steps for one in laid[:1]] == [steps - 1] * (state.pile[0] == "path")
        state, _ = random_move(state, chance)


def test_a_first_race_has_none_of_the_later_rules_and_each_extra_adds_its_own():
    def met(extras):
        chance, found = random.Random(0), set()
        for seed in range(15):
            state = rules.deal(["red"], seed, extras=extras)
            while state.phase != "over":
                state, _ = random_move(state, chance)
                found |= {"rumbles"} if state.rumble else set()
                found |= {"bridges"} if state.phase == "bridge" else set()
                assert state.phase != "bridge" or rules.bridge_saves(state) >= 2
        return found

    assert [met(()), met(("rumbles",)), met(("bridges",))] == [set(), {"rumbles"}, {"bridges"}]
