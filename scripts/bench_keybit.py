"""Bots play Doctor Key-Bit through the real host. Prints the tables in docs/balance.md.

python scripts/bench_keybit.py [--games N] [PART ...]
"""

import argparse
import statistics
from dataclasses import replace

from voice_game.games.keybit.hosting import PETS, KeyBit
from voice_game.host.evening import Plan
from voice_game.host.team import parse_players
from voice_game.installed_games import load_language
from voice_game.settings.values import Settings
from voice_game.tools.bots import SKILLS, BotTeam
from voice_game.tools.simulation import simulate

TWO = "red:little,blue:big"
THREE = "red:little,blue:middle,green:big"
FIVE = f"{THREE},yellow:little,pink:big"
EXTRAS = {"none": (), **{pet: (pet,) for pet in PETS}, "all": KeyBit.extras}
COLUMNS = {
    "Ritual": lambda found: f"{found['action_shares']['ritual']:.0%}",
    "Choices": lambda found: f"{found['action_shares']['choice']:.0%}",
    "Words": lambda found: f"{found['words_per_action']} ({found['first_game_words_per_action']})",
    "Wait": lambda found: f"{found['median_wait_seconds']} s",
    "Back": lambda found: f"{found['straight_back_share']:.0%}",
    "Dry": lambda found: f"{found['median_longest_dry_seconds']:.0f} s",
    "Minutes": lambda found: f"{found['median_minutes']}, {found['p90_minutes']}",
}


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def head(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def play(games, players, extras=(), skill="typical", choices="best", **options):
    plan = Plan(1, "keybit", parse_players(players, Settings()), {"extras": frozenset(extras), **options})
    language = load_language()

    def figures(seed, count):
        found = simulate(replace(plan, seed=seed), count, BotTeam(seed, skill, choices=choices), language)
        assert found["finished"] == count
        return found

    first_games = (figures(seed, 1)["words_per_action"] for seed in range(games // 20 + 1))
    return figures(1, games) | {"first_game_words_per_action": round(statistics.mean(first_games), 1)}


def measures(found):
    return [column(found) for column in COLUMNS.values()]


def race(games, extras):
    head("A little and a big child race, with extras", *COLUMNS)
    for name in extras:
        row(name, *measures(play(games, TWO, EXTRAS[name])))


def team(games, extras):
    head("They play together, with extras", *COLUMNS, "Wins", "By a coin")
    for name in extras:
        best, coin = (play(games, TWO, EXTRAS[name], choices=how, team=True) for how in ("best", "coin"))
        row(name, *measures(best), f"{best['win_rate']:.0%}", f"{coin['win_rate']:.0%}")


def ages(games, extras):
    head("Extras", "`--skill`", "Little wins", "Middle", "Big", "Minutes")
    for name in extras:
        for skill in SKILLS:
            found = play(games, THREE, EXTRAS[name], skill)
            shares = (f"{won / games:.0%}" for won in found["wins"].values())
            row(name, f"`{skill}`", *shares, COLUMNS["Minutes"](found))


def crowds(games, extras):
    head("Table", "Extras", "Minutes", "Longest wait", "Someone finds no drink", "Nor a present")
    for table, players in (
        ("Five children", FIVE),
        ("Twelve in four teams", "red:3,blue:3,green:3,yellow:3"),
    ):
        for name in extras:
            found = play(games, players, EXTRAS[name])
            shares = (f"{found[key]:.0%}" for key in ("someone_finds_no_drink", "someone_finds_nothing"))
            row(table, name, COLUMNS["Minutes"](found), f"{found['p90_longest_wait_seconds']:.0f} s", *shares)


def others(games, _):
    head("Table", *COLUMNS, "Children win")
    for table, players, options in (
        ("A little child and the Ghost", "red:little", {}),
        ("A big child and the Ghost", "red:big", {}),
        ("Two together, as in a first game", TWO, {"team": True, "difficulty": -1}),
        ("Three big children, `--rules box`", "red:big,blue:big,green:big", {"rules": "box"}),
    ):
        found = play(games, players, **options)
        row(table, *measures(found), f"{found['win_rate']:.0%}")


PARTS = {part.__name__: part for part in (race, team, ages, crowds, others)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--extras", nargs="+", choices=EXTRAS, default=list(EXTRAS))
    args = parser.parse_args()
    if unknown := set(args.parts).difference(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    for part in args.parts or PARTS:
        PARTS[part](args.games, args.extras)
