"""One family of bots plays ten evenings of two games. Prints what is new, and what they had heard before.

python scripts/bench_evenings.py [--seed N] [--transcripts FOLDER]
"""

import argparse
from itertools import cycle
from pathlib import Path

from voice_game.host.evening import Evening
from voice_game.host.machine import Host
from voice_game.host.memory import Memory, Snapshot
from voice_game.host.plan import Plan
from voice_game.host.team import parse_players
from voice_game.installed_games import chapters, installed_games, load_language
from voice_game.runtime.session import Session
from voice_game.settings.values import Settings
from voice_game.tools.bots import BotTeam
from voice_game.tools.simulation import play_out

EVENINGS = 10
LONG_LINE = 6  # words
TEAM = "red:little,blue:big"


def play(memory, seed, games):
    language, events = load_language(), []
    plan = Plan(seed, chapters=chapters())
    evening = Evening(plan, installed_games(), language, Settings(), Snapshot(memory=memory))
    session = Session(Host(evening), language)
    session.watchers.append(events.append)
    play_out(session, BotTeam(seed, team=parse_players(TEAM, Settings()), games=games))
    return events


def transcript(events):
    for event in events:
        if event["event"] == "say":
            yield ("" if event["character"] == "narrator" else f"{event['character'].title()}: ") + event[
                "text"
            ]
        elif event["event"] in ("heard", "challenge"):
            yield f"  > {event.get('word') or ('(passed)' if event['passed'] else '(failed)')}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", default="keybit,dragon,statues", help="played in rotation")
    parser.add_argument("--transcripts", type=Path, metavar="FOLDER")
    args = parser.parse_args()
    memory, heard, order = Memory(), set(), cycle(args.games.split(","))
    print(
        "| Evening | Minutes | Chapter | Opens at | Long lines | Heard on an earlier evening | Or on this |"
    )
    for number in range(1, EVENINGS + 1):
        events = play(memory, 100 * args.seed + number, [next(order), next(order)])
        lines = [e["text"] for e in events if e["event"] == "say" and len(e["text"].split()) >= LONG_LINE]
        earlier, at_all = sum(line in heard for line in lines), len(lines) - len(set(lines) - heard)
        heard.update(lines)
        opened = next(((e["number"], f"{e['t']:.0f} s") for e in events if e["event"] == "chapter"), ("", ""))
        shares = (f"{count / len(lines):.0%}" for count in (earlier, at_all))
        print("", number, f"{events[-1]['t'] / 60:.1f}", *opened, len(lines), *shares, "", sep=" | ")
        if args.transcripts:
            args.transcripts.mkdir(parents=True, exist_ok=True)
            (args.transcripts / f"evening-{number}.txt").write_text("\n".join(transcript(events)) + "\n")


if __name__ == "__main__":
    main()
