"""Retakes the pictures in docs/images from real games, in Chromium. Needs the test extra."""

import argparse
import base64
import json
import random
import shutil
import sys
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path

from playwright.sync_api import sync_playwright

from voice_game.host.evening import Evening
from voice_game.host.machine import Host
from voice_game.host.memory import Progress, Snapshot
from voice_game.host.messages import SpeechMissed, Touched
from voice_game.host.plan import Plan
from voice_game.host.players_flag import parse_players
from voice_game.runtime.installed_games import chapters, game_folders, installed_games, load_language
from voice_game.runtime.session import Session
from voice_game.runtime.virtual_run import VirtualRun
from voice_game.screen.server import TableScreen
from voice_game.settings.values import Settings
from voice_game.tools.bots import BotTeam

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
README_SIZE = (960, 600)
TOUR_SIZES = ((375, 667), (667, 375), (1024, 768), (768, 1024))
SHEET_WIDTH, ON_A_SHEET = 2000, 12
TEAMS = ("red:little,blue:big,green", "red:3,blue:2,green,yellow,pink", "star:switch", "moon:clap,rocket")
COMMANDS = ("wait", "stop", "bye", "back", "can_i_play", "help")
MOST_QUESTIONS = 400  # in one evening


class Evenings:
    """Stands in for the screen, and keeps the first view of each kind that a table meets."""

    def __init__(self):
        self.kinds = {}
        self._lines = []

    def show(self, view):
        self.view = json.loads(json.dumps(view))

    def caption(self, text, character, after):
        self._lines = [*(self._lines if after else []), (text, character)]

    def keep(self, name=None):
        view = self.view
        question, board = view["question"] or {"topic": "end", "answers": []}, view["board"] or {}
        parts = [view["game"] or "lobby", board.get("chapter"), question["topic"]]
        parts += ["one_by_one"] * ("yes" in question.get("places", ()))
        parts += ["won" if view["winners"] else "lost"] * (view["winners"] is not None)
        self.kinds.setdefault(name or "-".join(str(part) for part in parts if part), (view, self._lines))

    def play(
        self,
        seed,
        game=None,
        players=TEAMS[0],
        *,
        kept=None,
        said=(),
        mischief=0.0,
        most=MOST_QUESTIONS,
        **options,
    ):
        """Bots play on from what is `said`. With `mischief`, they also touch anything, mumble or dawdle."""
        settings, language, chance = Settings(), load_language(), random.Random(seed)
        team = parse_players(players, settings)
        plan = Plan(seed, game, team if game else (), options, family=True, chapters=chapters())
        host = Host(Evening(plan, installed_games(), language, settings, kept or Snapshot()))
        run = VirtualRun(Session(host, language, screen=self))
        bots = BotTeam(seed, "typical", team, [*installed_games()][seed % 3 :])
        run.session.watchers.append(bots.observe)
        run.session.word_for_touch(bool(mischief) and seed % 2 == 0)
        run.start()
        for step in range(most):
            self.keep()
            if run.over:
                break
            if chance.random() < mischief:
                self._misbehave(run, chance)
            elif not (word := said[step] if step < len(said) else (one := bots.answer()) and one.word):
                run.keep_silent()
            elif not run.signal(word):
                run.say(word)
        return host.snapshot()

    def _misbehave(self, run, chance):
        question = self.view["question"]
        answers = [answer["id"] for answer in question["answers"]]
        match chance.choice(("touch", "touch", "command", "doubt", "mumble", "mumble", "silence")):
            case "touch" if answers:
                run.send(Touched(run.t, chance.choice(answers), question["id"]))
            case "command":
                run.send(Touched(run.t, chance.choice(COMMANDS), question["id"]))
            case "doubt" if run.listen.words:
                run.say(run.listen.words[0], sure=False)
            case "mumble":
                run.send(SpeechMissed(run.t))
            case _:
                run.keep_silent()


def for_the_docs():
    evenings = Evenings()
    for game, topic, earliest in (
        ("keybit", "key", 14),
        ("dragon", "place", 10),
        ("statues", "challenge_whisper", 7),
    ):
        for questions in count(earliest):
            evenings.play(3, game, most=questions)
            if not evenings.view["question"] or evenings.view["question"]["topic"] == topic:
                break
        evenings.keep(game)
    return {game: evenings.kinds[game] for game in ("keybit", "dragon", "statues")}


def every_kind():
    evenings = Evenings()
    for seed, team in enumerate(TEAMS * 3):
        for game in installed_games():
            evenings.play(seed, game, team, mischief=0.1 * (seed % 4))
    evenings.play(1, "keybit", rules="box")
    evenings.play(1, "statues", earmuffs=True)
    kept = None
    for seed in range(2):  # only then are the ways to play offered
        kept = evenings.play(seed, "keybit", "red:big,blue:big", kept=kept)
    evenings.play(1, kept=kept, said=["doctor", "yes"], most=9)
    kept = replace(evenings.play(1, "dragon", most=1), games=())
    for said in (["/press"], ["dragon", "no", "two", "red"]):
        evenings.play(1, kept=kept, said=said, most=len(said) + 1)
    for seed in range(40):
        kept = evenings.play(seed, mischief=0.5, most=20)
        evenings.play(seed + 1, kept=kept, mischief=0.5, most=20)
    for number in range(len(chapters())):
        for game in installed_games():
            kept = evenings.play(number, game, most=1)
            for profile in kept.memory.profiles.values():
                profile.adventure = Progress(number, 2, {"puppy": "Biscuit"} if number else {})
            evenings.play(number, game, kept=replace(kept, games=()))
    return dict(sorted(evenings.kinds.items()))


def shoot(page, screen, view, lines, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    screen.show(view)
    for number, (text, character) in enumerate(lines):
        screen.caption(text, character, number / 1000)
    page.wait_for_timeout(50)
    page.locator("#captions .present", has_text=lines[-1][0]).wait_for()
    return page.screenshot()


def save_sheets(chromium, folder, shots, size):
    columns = 6 if size[0] < 500 else 4 if size[0] < size[1] else 3
    sheet = chromium.new_page(viewport={"width": SHEET_WIDTH, "height": 100})
    figure = '<div>{}<br><img width="100%" src="data:image/png;base64,{}"></div>'
    figures = [figure.format(name, base64.b64encode(shot).decode()) for name, shot in shots.items()]
    for first in range(0, len(figures), ON_A_SHEET):
        grid = f"display: grid; gap: 8px; grid-template-columns: repeat({columns}, 1fr)"
        sheet.set_content(f'<body style="{grid}">{"".join(figures[first : first + ON_A_SHEET])}')
        sheet.screenshot(path=folder / f"{size[0]}x{size[1]}-{first // ON_A_SHEET + 1}.png", full_page=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tour", type=Path, metavar="DIR", help="instead, every kind of question, as sheets")
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="of the tour, the kinds with this in their name"
    )
    args = parser.parse_args()
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        sys.exit("This needs chromium on PATH.")
    with (
        closing(TableScreen(0, games=game_folders())) as screen,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program) as chromium,
    ):
        screen.start()
        page = chromium.new_page(reduced_motion="reduce")
        page.on("console", lambda message: print(message.text, file=sys.stderr))
        page.goto(screen.url)
        if args.tour:
            kinds = {name: shown for name, shown in every_kind().items() if args.only in name}
            for size in TOUR_SIZES:
                shots = {name: shoot(page, screen, *shown, size) for name, shown in kinds.items()}
                save_sheets(chromium, args.tour, shots, size)
        else:
            for game, shown in for_the_docs().items():
                (IMAGES / f"{game}.png").write_bytes(shoot(page, screen, *shown, README_SIZE))


if __name__ == "__main__":
    main()
