"""Whole evenings, event for event. After a change that is meant: scripts/test tests/golden --renew-golden"""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

EVENINGS = {
    "lobby": "--seed 1",
    "keybit-race": "play keybit --players red:little:clap,moon:big,blue:noclock --cards 2 --seed 2",
    "keybit-box": "play keybit --players red:big,green:big:switch --rules box --cards 1 --seed 3",
    "keybit-alone": "play keybit --players star --team --cards 2 --seed 4",
    "dragon": "play dragon --players red:clap,blue:switch,pink --level easy --gentle-dragon --seed 5",
}
MOST_ANSWERS = 220
ASIDES = [
    "again",
    "help",
    "score",
    "where am I",
    "wait",
    "slower",
    "mine",
    "bye bye",
    "I'm back",
    "banana split",
]


def answer(listen, ways, chance):
    """A careless table, which knows only the event log."""
    luck = chance.random()
    if listen["topic"] == "another":
        return "yes"
    if luck < 0.1:
        return chance.choice(ASIDES)
    if luck < (0.5 if listen["topic"] == "key" else 0.15) and listen["topic"] != "game":
        return ""
    signals = {"clap": "/clap", "switch": f"/press {listen['player']}"}
    return signals.get(ways.get(listen["player"])) or chance.choice(listen["words"] or [""])


def play(name, hash_seed):
    command = [sys.executable, "-m", "voice_game", *EVENINGS[name].split(), "--text", "--events", "-"]
    environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    chance, ways, log, answers = random.Random(name), {}, [], 0
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, text=True, bufsize=1, **pipes) as game:
        for line in game.stdout:
            log.append(line)
            event = json.loads(line)
            if event["event"] == "start":
                ways = {player["name"]: player["answers_by"] for player in event["players"]}
            elif event["event"] == "listen" and (answers := answers + 1) <= MOST_ANSWERS:
                print(answer(event, ways, chance), file=game.stdin)
            elif event["event"] == "listen":
                game.stdin.close()
    assert game.returncode == 0
    return log


@pytest.mark.parametrize("hash_seed", [1, 2])
@pytest.mark.parametrize("name", EVENINGS)
def test_a_seeded_evening_is_the_same_in_every_process(name, hash_seed, request):
    golden = Path(__file__).with_name(f"{name}.jsonl")
    log = play(name, hash_seed)
    if request.config.getoption("renew_golden"):
        golden.write_text("".join(log))
    else:
        assert log == golden.read_text().splitlines(keepends=True)
