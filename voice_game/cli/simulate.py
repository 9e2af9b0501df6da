"""`voice-game simulate`"""

import argparse
import json
import sys
from dataclasses import replace

from voice_game.api.errors import VoiceGameError
from voice_game.cli.common import add_session_arguments, chosen_seed, open_log
from voice_game.cli.game_flags import add_game_arguments, bots_unless_named, game_plan
from voice_game.runtime.installed_games import installed_games, load_language
from voice_game.settings.values import Settings
from voice_game.tools.bots import SKILLS, BotTeam
from voice_game.tools.simulation import simulate

HELP = "let bots play many games through the real host, and report how they went"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    add_session_arguments(parser, "seed", "events")
    parser.add_argument("--games", type=int, default=100, metavar="N", help="how many games (default 100)")
    parser.add_argument(
        "--skill",
        default="typical",
        help=f"{', '.join(SKILLS)}, or right/wrong answers in 100 for each size, such as {SKILLS['typical']}",
    )
    parser.add_argument(
        "--choices",
        type=str.lower,
        choices=("best", "nearest", "coin"),
        default="best",
        help="how the bots choose",
    )
    parser.add_argument("--extras", default="", metavar="LIST", help="changes that the adventure opens")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def run(args: argparse.Namespace) -> int:
    if args.games < 1:
        raise VoiceGameError(f"--games {args.games} is too few. Ask for at least 1.")
    bots_unless_named(args)
    plan = game_plan(args, Settings(), chosen_seed(args))
    extras, known = frozenset(args.extras.replace(",", " ").split()), installed_games()[args.game].extras
    if unknown := extras.difference(known):
        raise VoiceGameError(
            f"{args.game} has no extra {min(unknown)}. It has: {', '.join(known) or 'none'}."
        )
    plan = replace(plan, options={**plan.options, "extras": extras})
    bots = BotTeam(plan.seed, args.skill, choices=args.choices)
    with open_log(args) as log:
        figures = simulate(plan, args.games, bots, load_language(), log.write)
    text = (
        json.dumps(figures) if args.json else "\n".join(f"{name}: {value}" for name, value in figures.items())
    )
    print(text, file=sys.stderr if log.takes_stdout else sys.stdout)
    return 0
