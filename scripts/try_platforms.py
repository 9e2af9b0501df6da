"""Installs the game on emulated Windows and on an emulated Raspberry Pi processor, and tries it on each.

    python scripts/try_platforms.py [windows] [pi] [--work DIR]

It needs Debian on x86-64, its packages wine, wine64 and qemu-user, micromamba,
and all that scripts/test sets up.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
import wave
from pathlib import Path

import ifaddr
import requests
from emulation import pi, windows
from emulation.machine import PROJECT, Machine, run
from emulation.sound import sound_card

from voice_game.screen.default_route import has_default_route
from voice_game.tools.bots import BotTeam

PLATFORMS = {"windows": windows.install, "pi": pi.install}
SHORT_GAME = ("keybit", "--players", "red,blue", "--cards", "1", "--seed", "14")


class Trial:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.voice = machine.voice
        self.folder = folder = machine.folder / "trial"
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(PROJECT / ".cache/test-model", folder / "model")
        shutil.copytree(PROJECT / ".cache/hub-models", folder / "voices")
        places = {"HOME": "home", "MODEL": "model", "MODELS": "voices"}
        ours = {f"VOICE_GAME_{name}": machine.path(folder / place) for name, place in places.items()}
        self.environment = os.environ | machine.environment | ours | {"VOICE_GAME_OFFLINE": "1"}

    def game(self, *words: str) -> str:
        return run(*self._machine.game, *words, env=self.environment, cwd=self.folder)

    def start(self, *words: str) -> subprocess.Popen[str]:
        """All three streams are pipes, since Wine can't hand every kind of file to Python."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [*self._machine.game, *words]
        return subprocess.Popen(
            command, env=self.environment, cwd=self.folder, errors="replace", bufsize=1, **pipes
        )

    def probe(self, name: str) -> str:
        script = self._machine.path(PROJECT / "scripts/emulation/probes.py")
        return run(*self._machine.python, "-P", script, name, env=self.environment, cwd=self.folder)


def expect(holds: object, otherwise: object) -> None:
    if not holds:
        sys.exit(f"Failed: {otherwise}")


def typed_play(trial: Trial) -> str:
    bots, events = BotTeam(14, "perfect"), []
    with trial.start("play", *SHORT_GAME, "--text", "--events=-") as game:
        for event in map(json.loads, game.stdout):
            events.append(event["event"])
            bots.observe(event)
            if event["event"] == "end":
                game.stdin.close()
            elif event["event"] == "listen" and not game.stdin.closed:
                said = bots.answer()
                print(said.word if said else "", file=game.stdin)
        errors = game.stderr.read()
    expect((game.returncode, errors) == (0, ""), f"status {game.returncode}\n{errors}")
    expect("end" in events, f"no end after {events[-5:]}")
    return f"a whole game of {events.count('listen')} questions"


def screen(trial: Trial) -> str:
    with trial.start("--text", "--screen", "--port=0", "--events=-") as game, requests.Session() as browser:
        browser.trust_env = False  # no proxy
        url = json.loads(game.stdout.readline() or sys.exit(game.stderr.read()))["url"]
        for name, kind in (("", "html"), ("parents", "html"), ("static/js/main.js", "javascript")):
            page = browser.get(url + name, timeout=60)
            expect(page.ok and kind in page.headers["Content-Type"], f"/{name}: {page} {page.headers}")
        errors = game.communicate()[1]
    expect(game.returncode == 0 and url in errors, f"status {game.returncode}\n{errors}")
    return "the table screen and the parents' page are served"


def hear(trial: Trial) -> str:
    trial.probe("say_blue")
    result = json.loads(trial.game("hear", "--words", "red,blue,green", "blue.wav"))
    expect(([one["word"] for one in result["heard"]], result["engine"]) == (["blue"], "vosk"), result)
    return 'Vosk hears the natural voice say "blue"'


def demo(trial: Trial) -> str:
    trial.game("demo", *SHORT_GAME, f"--voice={trial.voice}", "--out=game.wav", "--events=demo.jsonl")
    events = [json.loads(line)["event"] for line in (trial.folder / "demo.jsonl").read_text().splitlines()]
    expect("heard" in events and "end" in events, events)
    with wave.open(str(trial.folder / "game.wav")) as sound:
        seconds = sound.getnframes() / sound.getframerate()
    return f"{seconds:.0f} s of play, {events.count('heard')} answers heard"


def check(trial: Trial) -> str:
    with sound_card() as card:
        trial.environment |= card
        report = trial.game("check", "--players=red", f"--voice={trial.voice}")
    passed = [line.split()[1].rstrip(":") for line in report.splitlines() if line.startswith("ok")]
    expect({"model", "voice", "loudspeaker", "microphone"} <= set(passed), report)
    expect(f"with {trial.voice}" in report, report)
    return f"ok: {', '.join(passed)}"


def held_file(trial: Trial) -> str:
    trial.probe("held_file")
    return "a save and a setting are written while their files are open elsewhere"


def default_route(trial: Trial) -> str:
    ours = [one.ip for adapter in has_default_route(list(ifaddr.get_adapters()))[:1] for one in adapter.ips]
    found = trial.probe("default_route").split()
    expect(found == [ip for ip in ours if isinstance(ip, str)], f"{found}, where this computer has {ours}")
    return "the same adapter as here" if found else "none, as here"


STEPS = {step.__name__: step for step in (typed_play, screen, hear, held_file, default_route, check, demo)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("platforms", nargs="*", metavar="PLATFORM", help="windows or pi; both unless named")
    parser.add_argument("--work", type=Path, default=PROJECT / ".cache/platforms", help="where to install")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS, help="the steps to run")
    args = parser.parse_args()
    if unknown := set(args.platforms) - set(PLATFORMS):
        parser.error(f"there is no platform {unknown.pop()}: choose windows or pi")
    for platform in args.platforms or PLATFORMS:
        work = args.work.resolve() / platform
        work.mkdir(parents=True, exist_ok=True)
        print(f"{platform}: installing in {work}", flush=True)
        trial = Trial(PLATFORMS[platform](work))
        for name in args.only:
            began = time.monotonic()
            print(f"{platform} {name}: {STEPS[name](trial)} ({time.monotonic() - began:.0f} s)", flush=True)
    print("Every step passed.")


if __name__ == "__main__":
    main()
