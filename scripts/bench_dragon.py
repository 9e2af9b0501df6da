"""Lets bots play the dragon race, and prints its tables in docs/balance.md.

python scripts/bench_dragon.py [GAMES] [--only targets|tables|forests]
"""

import argparse

from voice_game.games.dragon.rules import EXTRAS
from voice_game.host.evening import Evening, Plan
from voice_game.host.machine import Host
from voice_game.host.memory import Snapshot
from voice_game.host.team import parse_players
from voice_game.installed_games import installed_games, load_language
from voice_game.runtime.session import Session
from voice_game.settings.values import Settings
from voice_game.tools.bots import BotTeam
from voice_game.tools.measures import Measures
from voice_game.tools.simulation import play_out, simulate

PAIR = "red:little,blue:big"
ADVENTURE = {"No extras": (), "The squirrel": ("squirrel",), "The frog": ("frog",), "Every extra": EXTRAS}
TABLES = {
    "One child": "red",
    "Three": "red:little,blue,green:big",
    "Five": "red:little,blue,green:big,yellow,pink",
    "Twelve in four teams": "red:3,blue:3,green:3,yellow:3",
}
FORESTS = {
    "`easy`": {"level": "easy"},
    "`normal`, after losses": {"difficulty": -1},
    "`normal`, after wins": {"difficulty": 1},
    "`hard`": {"level": "hard"},
}


def figures(games, players=PAIR, *, skill="typical", choices="best", **options):
    plan = Plan(1, "dragon", parse_players(players, Settings()), options)
    found = simulate(plan, games, BotTeam(1, skill, plan.seats, choices=choices), load_language())
    assert found["finished"] == games, found
    return found


def first_game_words(games, **options):
    """Each game is played by children who have never played."""
    language, measures, seats = load_language(), Measures(), parse_players(PAIR, Settings())
    for seed in range(games):
        plan = Plan(seed, "dragon", seats, options, family=False)
        session = Session(Host(Evening(plan, installed_games(), language, Settings(), Snapshot())), language)
        events = []
        session.watchers.append(events.append)
        play_out(session, BotTeam(seed, "typical", seats))
        measures.add(events)
    return measures.figures()["words_per_action"]


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def minutes(found):
    return f"{found['median_minutes']}, {found['p90_minutes']}"


def wins(*founds):
    return (f"{found['win_rate']:.0%}" for found in founds)


def targets(games):
    row("", "Rituals", "Choices", "Words", "In a first game", "Wait", "Minutes", "Wins", "By coin")
    for name, extras in ADVENTURE.items():
        best, coin = (figures(games, choices=how, extras=frozenset(extras)) for how in ("best", "coin"))
        shares = (f"{best['action_shares'][kind]:.0%}" for kind in ("ritual", "choice"))
        words = best["words_per_action"], first_game_words(games, extras=frozenset(extras))
        row(name, *shares, *words, f"{best['median_wait_seconds']} s", minutes(best), *wins(best, coin))


def tables(games):
    row("Table", "Minutes", "Wait", "A child's longest wait, p90", "Wins")
    for name, players in TABLES.items():
        found = figures(games, players)
        waits = (f"{found[wait]} s" for wait in ("median_wait_seconds", "p90_longest_wait_seconds"))
        row(name, minutes(found), *waits, *wins(found))


def forests(games):
    row("Forest or bots", "Minutes", "Wins")
    skills = {f"`--skill {skill}`": {"skill": skill} for skill in ("slow", "perfect")}
    for name, options in (FORESTS | skills | {"`--choices nearest`": {"choices": "nearest"}}).items():
        found = figures(games, **options)
        row(name, minutes(found), *wins(found))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (targets, tables, forests)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="?", type=int, default=1000)
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    for part in [parts[args.only]] if args.only else parts.values():
        part(args.games)
