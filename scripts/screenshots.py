"""Retakes the pictures in docs/images from real games, played by touch in Chromium. Needs the test extra."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT))

from playwright.sync_api import sync_playwright  # noqa: E402

from tests.support import browser, touch_play  # noqa: E402

GAMES = {
    "keybit": ("--players", "red,blue,green", "--cards", "2", "--seed", "3"),
    "dragon": ("--players", "red,blue,star", "--seed", "2"),
}
README_SIZE = (960, 600)


def is_worth_a_picture(view):
    board = view["board"]
    if view["game"] == "dragon":
        return board["placements"] and board["keys"] >= 1 and board["dragon"] >= 2
    has_scored = any(player["score"] for player in board["players"].values())
    return has_scored and board["offer"] and board["offer"]["key"] == board["hint"]["key"]


def moments(page, game):
    """Plays a game, and stops at its start, its middle and its end."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOICE_GAME_HOME"] = home
        with touch_play.running_game(Path(home, "events"), "play", game, *GAMES[game]) as (_, url):
            pictured = False
            for number, view in enumerate(touch_play.questions(page, url)):
                if number == 0:
                    yield "start"
                elif not pictured and is_worth_a_picture(view):
                    pictured = True
                    yield "middle"
                touch_play.touch_answer(page, touch_play.sensible_answer(view))
            yield "end"
    if not pictured:
        sys.exit(f"The {game} game had no moment worth a picture. Choose another seed in GAMES.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tour", type=Path, metavar="DIR", help="also save each moment at every size there")
    tour = parser.parse_args().tour
    if not browser.chromium_path():
        sys.exit("This needs chromium on PATH.")
    with sync_playwright() as playwright, browser.launch(playwright) as chromium:
        for game in GAMES:
            page = browser.open_page(chromium, README_SIZE)
            for moment in moments(page, game):
                wanted = {
                    tour / f"{game}-{moment}-{name}.png": size for name, size in browser.SIZES.items() if tour
                }
                if moment == "middle":
                    wanted[PROJECT / "docs" / "images" / f"{game}.png"] = README_SIZE
                for path, size in wanted.items():
                    browser.resize(page, size)
                    page.screenshot(path=path)
                    print(path)
            page.close()


if __name__ == "__main__":
    main()
