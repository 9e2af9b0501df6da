import json

from tests.support.evening import run_command


def simulate(arguments):
    figures = json.loads(run_command("simulate", *arguments.split(), "--seed", "1", "--json").stdout)
    assert figures["finished"] == figures["games"]
    return figures


def test_a_little_a_middle_and_a_big_child_each_win_their_share():
    wins = simulate("keybit --games 600")["wins"]
    assert list(wins) == ["red", "blue", "green"]
    assert all(0.25 <= won / 600 <= 0.42 for won in wins.values()), wins


def test_a_team_in_the_mansion_wins_more_by_choosing_well_than_by_a_coin():
    best, coin = (simulate(f"keybit --team --games 100 --choices {choices}") for choices in ("best", "coin"))
    assert best["action_shares"]["ritual"] <= 0.25 <= best["action_shares"]["choice"]
    assert 0.4 <= coin["win_rate"] <= best["win_rate"] - 0.15


def test_in_the_forest_choices_are_common_and_matter():
    best, coin = (simulate(f"dragon --games 200 --choices {choices}") for choices in ("best", "coin"))
    assert best["action_shares"]["choice"] >= 0.25 >= best["action_shares"]["ritual"]
    assert 0.7 <= best["win_rate"] <= 0.92
    assert best["win_rate"] >= coin["win_rate"] + 0.1 >= 0.5
