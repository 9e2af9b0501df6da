"""Who wins Doctor Key-Bit, and how long it takes."""

from dataclasses import replace

from play_bench.markdown import head, row
from voice_game.games.keybit.dealing import ROOMS_BY_EXTRA
from voice_game.host.plan import Plan
from voice_game.host.players_flag import parse_players
from voice_game.runtime.installed_games import load_language
from voice_game.settings.values import Settings
from voice_game.tools.bots import SKILLS, BotTeam, parse_skill
from voice_game.tools.simulation import simulate

TWO = "red:little,blue:big"
THREE = "red:little,blue:middle,green:big"
FIVE = f"{THREE},yellow:little,pink:big"
HOUSES = {5: (), **{rooms: (extra,) for extra, rooms in ROOMS_BY_EXTRA.items()}}
ATTENTIVE, CARELESS, SHOUTING = (0.96, 0.02), (0.6, 0.2), (1.0, 1.0)
COLUMNS = ("Minutes", "Doors", "Straight back", "Wins")


def play(games, players, extras=(), skill="typical", own=None, **options):
    """`own` gives some colours a skill of their own."""
    plan = Plan(1, "keybit", parse_players(players, Settings()), {"extras": frozenset(extras), **options})
    skill = parse_skill(skill)
    bots = BotTeam(1, replace(skill, rates={**skill.rates, **(own or {})}))
    found = simulate(plan, games, bots, load_language())
    assert found["finished"] == games
    return found


def shares(found):
    """A shared win counts for each winner."""
    return ", ".join(f"{won / found['games']:.0%}" for won in found["wins"].values())


def cells(found, together=False):
    minutes, back = (
        f"{found['median_minutes']}, {found['p90_minutes']}",
        f"{found['straight_back_share']:.0%}",
    )
    return minutes, found["doors_a_game"], back, f"{found['win_rate']:.0%}" if together else shares(found)


def races(games):
    head("A race between", "Rooms", *COLUMNS)
    for table, players in (("little and big", TWO), ("little, middle and big", THREE)):
        for rooms, extras in HOUSES.items():
            row(table, rooms, *cells(play(games, players, extras)))
    row("five children", 10, *cells(play(games, FIVE)))
    row("twelve, in four teams", 7, *cells(play(games, "red:3,blue:3,green:3,yellow:3")))
    row("a little child and the Ghost", 5, *cells(play(games, "red:little")))
    row("three big children, in secrets", 14, *cells(play(games, "red:big,blue:big,green:big", rules="box")))


def together(games):
    head("Together", "Rooms", *COLUMNS)
    row("little and big, as in a first game", 5, *cells(play(games, TWO, team=True, difficulty=-1), True))
    for table, players in (("a little child", "red:little"), ("little and big", TWO), ("three", THREE)):
        for rooms in (5, 14):
            row(table, rooms, *cells(play(games, players, HOUSES[rooms], team=True), True))
    row("five children", 10, *cells(play(games, FIVE, team=True), True))


def attention(games):
    head("Both children are", "Attentive, careless", "Shouting at every key, listening")
    for size in ("little", "middle", "big"):
        pairs = ({"red": ATTENTIVE, "blue": CARELESS}, {"red": SHOUTING})
        row(size, *(shares(play(games, f"red:{size},blue:{size}", own=own)) for own in pairs))


def skills(games):
    head("`--skill`", "Little, middle and big win")
    for skill in SKILLS:
        row(f"`{skill}`", shares(play(games, THREE, skill=skill)))
