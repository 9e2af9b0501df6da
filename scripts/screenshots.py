"""Retakes the pictures in docs/images from real games, played by touch in Chromium. Needs the test extra."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

PROJECT = Path(__file__).resolve().parent.parent
GAMES = {
    "keybit": ("--players", "red,blue,green", "--cards", "2", "--seed", "3"),
    "dragon": ("--players", "red,blue,star", "--seed", "2"),
}
README_SIZE = (960, 600)
TOUR_SIZES = ((375, 667), (667, 375), (1024, 768), (768, 1024))


def is_worth_a_picture(view):
    board = view["board"]
    if view["game"] == "dragon":
        return board["placements"] and board["keys"] >= 1 and board["dragon"] >= 2
    has_scored = any(player["score"] for player in board["players"].values())
    return has_scored and board["offer"] and board["offer"]["key"] == board["riddle"]["key"]


def next_touch(view):
    offer, riddle = view["board"].get("offer"), view["board"].get("riddle")
    if offer and riddle:
        return offer["player"] if offer["key"] == riddle["key"] else "no"
    return view["question"]["answers"][0]["id"]


def open_questions(page, url):
    """Each view that waits for an answer, until the game has gone."""
    views, asked = [None], None
    page.on(
        "websocket", lambda ws: ws.on("framereceived", lambda sent: views.append(json.loads(sent)["view"]))
    )
    page.goto(url)
    while not page.locator("[data-state=away]").count():
        view = views[-1]
        if view and view["listening"] and view["question"]["id"] != asked:
            asked = view["question"]["id"]
            page.locator("[data-state=listening]").wait_for()
            yield view
        page.wait_for_timeout(20)


def moments(page, game):
    """Plays a game, and stops at its start, its middle and its end."""
    command = [
        sys.executable,
        "-m",
        "voice_game",
        "play",
        game,
        *GAMES[game],
        "--text",
        "--screen",
        "--port=0",
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    pictured = False
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(command, cwd=PROJECT, env=os.environ | {"VOICE_GAME_HOME": home}, **pipes) as host,
    ):
        for number, view in enumerate(open_questions(page, host.stderr.readline().decode().split()[-1])):
            if number == 0:
                yield "start"
            elif not pictured and is_worth_a_picture(view):
                pictured = True
                yield "middle"
            page.locator(f"[data-answer='{next_touch(view)}']").click()
        yield "end"
    if not pictured:
        sys.exit(f"The {game} game had no moment worth a picture. Choose another seed in GAMES.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tour", type=Path, metavar="DIR", help="also save each moment at every size there")
    tour = parser.parse_args().tour
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        sys.exit("This needs chromium on PATH.")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as chromium:
        for game in GAMES:
            page = chromium.new_page(reduced_motion="reduce")
            for moment in moments(page, game):
                wanted = {tour / f"{game}-{moment}-{w}x{h}.png": (w, h) for w, h in TOUR_SIZES if tour}
                if moment == "middle":
                    wanted[PROJECT / "docs" / "images" / f"{game}.png"] = README_SIZE
                for path, (width, height) in wanted.items():
                    page.set_viewport_size({"width": width, "height": height})
                    page.screenshot(path=path)
                    print(path)
            page.close()


if __name__ == "__main__":
    main()
