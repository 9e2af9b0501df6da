import json

from tests.support.evening import run_command


def simulate(arguments):
    figures = json.loads(run_command("simulate", *arguments.split(), "--seed", "1", "--json").stdout)
    assert figures["finished"] == figures["games"]
    return figures


def test_the_mansions_figures_name_each_winner():
    figures = simulate("keybit --games 10")
    assert list(figures["wins"]) == ["red", "blue", "green"] and sum(figures["wins"].values()) >= 10


def test_in_the_forest_deciding_well_beats_a_coin():
    best, coin = (simulate(f"dragon --games 200 --choices {choices}") for choices in ("best", "coin"))
    assert 0.7 <= best["win_rate"] <= 0.92
    assert best["win_rate"] >= coin["win_rate"] + 0.1 >= 0.5
