"""Kills a typed game with SIGKILL at random moments, resumes it each time, and reports any lost move.

python scripts/kill_and_resume.py [KILLS]
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from voice_game.runtime.installed_games import installed_games
from voice_game.storage.saves import Saves
from voice_game.tools.bots import BotTeam

BOARD_GAMES = ("keybit", "dragon")
MOVES = ("moved", "laid", "dragon")
LONGEST_WALK = 6  # rooms, which are all saved before the first is told
LONGEST_RUN = 5  # tiles, free ones included, which are all saved before the first is told
LONGEST_LIFE_SECONDS = 0.04  # from the first question; a typed game makes several moves in this time


def play_until_killed(arguments: list[str], home: Path, chance: random.Random) -> list[str]:
    """The kinds of the events that were logged."""
    command = [sys.executable, "-m", "voice_game", *arguments, "--text", "--events", "-"]
    environment = os.environ | {"VOICE_GAME_HOME": str(home)}
    bots, kinds = BotTeam(chance.getrandbits(32)), []
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, bufsize=0
    ) as game:
        assert game.stdin and game.stdout
        for line in game.stdout:
            event = json.loads(line)
            bots.observe(event)
            if event["event"] == "listen":
                if "listen" not in kinds:
                    threading.Timer(chance.uniform(0, LONGEST_LIFE_SECONDS), game.kill).start()
                reply = bots.answer()
                with suppress(BrokenPipeError):
                    game.stdin.write(f"{reply.word if reply else ''}\n".encode())
            kinds.append(event["event"])
    return kinds


def moves_in(name: str, state: Any) -> int:
    if name == "keybit":
        return len(state.moves)
    return len(state.turns) + state.bridges.count("slipped")


def kill_and_resume(name: str, home: Path, kills: int, seed: int) -> list[str]:
    chance, faults = random.Random(seed), []
    made, untold = None, LONGEST_WALK if name == "keybit" else LONGEST_RUN
    for kill in range(kills):
        start = ["play", name, "--players", "red:little,blue", "--seed", str(kill)]
        kinds = play_until_killed(start if made is None else ["resume"], home, chance)
        told = (made or 0) + sum(kind in MOVES for kind in kinds)
        saves = Saves(home, installed_games())
        games = [game for game in saves.load().games if not game.replaced]
        made = moves_in(name, games[-1].state) if games else None
        finished = not games and saves.load().memory.played.get(name, 0) > 0
        if saves.problem or "listen" not in kinds or not (finished or made in range(told, told + untold + 1)):
            faults.append(f"kill {kill}: {told} moves told, {made} saved. {saves.problem or ''}")
    return faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kills", nargs="?", type=int, default=200)
    kills = parser.parse_args().kills
    found = []
    for game_name in BOARD_GAMES:
        with tempfile.TemporaryDirectory() as folder:
            found += kill_and_resume(game_name, Path(folder), kills // len(BOARD_GAMES), seed=0)
    print(*found, f"{kills} kills, {len(found)} faults", sep="\n")
    sys.exit(bool(found))
