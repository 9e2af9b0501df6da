"""How often a team beats the dragon, and how long it takes."""

from play_bench.markdown import head, row
from voice_game.games.dragon.state import EXTRAS
from voice_game.host.evening import Evening
from voice_game.host.machine import Host
from voice_game.host.memory import Snapshot
from voice_game.host.plan import Plan
from voice_game.host.players_flag import parse_players
from voice_game.runtime.installed_games import installed_games, load_language
from voice_game.runtime.session import Session
from voice_game.settings.values import Settings
from voice_game.tools.bots import BotTeam
from voice_game.tools.measures import Measures
from voice_game.tools.simulation import play_out, simulate

PAIR = "red:little,blue:big"
TABLES = {
    "One child": "red",
    "Three": "red:little,blue,green:big",
    "A clapper and a switch user": "red:clap,blue:switch",
    "Twelve in four teams": "red:3,blue:3,green:3,yellow:3",
}
FORESTS = {
    "`easy`": {"level": "easy"},
    "`normal`": {},
    "`normal`, after losses": {"difficulty": -1},
    "`normal`, after wins": {"difficulty": 1},
    "`hard`": {"level": "hard"},
    "`normal`, with rumbles": {"extras": frozenset({"rumbles"})},
    "`normal`, with rumbles and bridges": {"extras": frozenset({"rumbles", "bridges"})},
    "`normal`, with every extra": {"extras": frozenset(EXTRAS)},
    "`hard`, with every extra": {"level": "hard", "extras": frozenset(EXTRAS)},
}


def figures(games, players=PAIR, **options):
    plan = Plan(1, "dragon", parse_players(players, Settings()), options)
    found = simulate(plan, games, BotTeam(1, "typical", plan.seats), load_language())
    assert found["finished"] == games, found
    return f"{found['median_minutes']}, {found['p90_minutes']}", f"{found['win_rate']:.0%}"


def first(games):
    """Each game is played by children who have never played, so it has every lesson."""
    head("The team takes", "Minutes", "Within 4 to 7 minutes", "Decisions, fewest and mean", "Wins")
    language, seats = load_language(), parse_players(PAIR, Settings())
    for choices in ("best", "nearest", "coin"):
        measures, decisions, in_time = Measures(), [], 0
        for seed in range(games):
            plan = Plan(seed, "dragon", seats, {}, family=False)
            evening = Evening(plan, installed_games(), language, Settings(), Snapshot())
            session, events = Session(Host(evening), language), []
            session.watchers.append(events.append)
            play_out(session, BotTeam(seed, "typical", seats, choices=choices))
            measures.add(events)
            decisions.append(sum(event["event"] == "choice" for event in events))
            in_time += any(event["event"] == "end" and 4 <= event["t"] / 60 <= 7 for event in events)
        found = measures.figures()
        row(
            f"`{choices}`",
            f"{found['median_minutes']}, {found['p90_minutes']}",
            f"{in_time / games:.0%}",
            f"{min(decisions)}, {sum(decisions) / games:.1f}",
            f"{found['win_rate']:.0%}",
        )


def forests(games):
    head("Forest", "Minutes", "Wins")
    for name, options in FORESTS.items():
        row(name, *figures(games, **options))


def tables(games):
    head("Table", "Minutes", "Wins")
    for name, players in TABLES.items():
        row(name, *figures(games, players))
