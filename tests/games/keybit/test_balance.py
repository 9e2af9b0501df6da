"""Bots play many games. The figures are in docs/balance.md."""

from dataclasses import replace

import pytest

from voice_game.host.evening import Plan
from voice_game.host.players_flag import parse_players
from voice_game.runtime.installed_games import load_language
from voice_game.settings.values import Settings
from voice_game.tools.bots import SKILLS, BotTeam, parse_skill
from voice_game.tools.simulation import simulate

pytestmark = pytest.mark.slow


def play(games, players, skill="typical", own=None, **options):
    """`own` gives some colours a skill of their own."""
    plan = Plan(1, "keybit", parse_players(players, Settings()), options)
    skill = parse_skill(skill)
    found = simulate(
        plan, games, BotTeam(1, replace(skill, rates={**skill.rates, **(own or {})})), load_language()
    )
    assert found["finished"] == games
    return found | {"shares": [won / games for won in found["wins"].values()]}


@pytest.mark.parametrize("skill", SKILLS)
def test_a_little_a_middle_and_a_big_child_each_win_their_share(skill):
    found = play(600, "red:little,blue:middle,green:big", skill)
    assert all(0.25 <= share <= 0.42 for share in found["shares"]), found["shares"]
    if skill == "typical":
        assert 4 <= found["median_minutes"] <= 8 and found["straight_back_share"] <= 0.1


def test_a_little_child_wins_about_half_of_the_races_against_a_big_one():
    found = play(400, "red:little,blue:big")
    assert 0.4 <= found["shares"][0] <= 0.6
    assert 4 <= found["median_minutes"] <= 8 and found["straight_back_share"] <= 0.1


@pytest.mark.parametrize("size", ["little", "middle", "big"])
def test_paying_attention_wins_and_shouting_at_every_key_does_not(size):
    players = f"red:{size},blue:{size}"
    assert play(200, players, own={"red": (0.96, 0.02), "blue": (0.6, 0.2)})["shares"][0] >= 2 / 3
    shouting, listening = play(100, players, own={"red": (1.0, 1.0)})["shares"]
    assert shouting <= listening


def test_a_team_that_pays_attention_beats_bedtime_more_often():
    careful, careless = (
        play(100, "red,blue", skill, team=True) for skill in ("perfect", "50/40,50/40,50/40")
    )
    assert careful["win_rate"] >= max(0.8, careless["win_rate"] + 0.1)
