"""Games from outside, well made and badly made, on one page."""

from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.screen import views
from tests.screen.showing import show, touched
from tests.support.browser import MISSING_ART
from voice_game.screen.server import TableScreen

EXAMPLE = Path(__file__).parents[2] / "docs" / "example-game" / "example_game"
# As a drawing program saves it. "eye" is also a shared part, and "stage" an id of the page.
SHEET = """<?xml version="1.0" encoding="{encoding}"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">
  <rect id="eye" width="{width}" height="9"/><g id="stage"><use xlink:href="#eye"/></g>
  <symbol id="button-pear"/><symbol id="button-narrow"/>
</svg>"""
SCRIPT = """import { part } from "/static/draw.js";
export const board = (frame) => () => frame.replaceChildren(part("stage", 0, 0, 1, { class: "thing" }));
export const lobby = () => ({ drawing: part("stage", 0, 0), label: "WIDTH wide" });"""


def twin(width, encoding, style):
    return {
        "scene.js": SCRIPT.replace("WIDTH", str(width)),
        "scene.css": style,
        "art/things.svg": SHEET.format(width=width, encoding=encoding).encode(encoding),
        "art/._things.svg": b"\0\5\26\7",  # macOS leaves these on a memory stick
    }


TWINS = {
    "narrow": twin(10, "utf-8", ".thing { opacity: 0.5; }"),
    "wide": twin(20, "utf-16", ".thing { fill: red; }"),
}
THROWS = "() => { throw new Error('oh dear'); }"
HIDES_ALL = {"scene.css": "button { display: none !important; }"}
FAULTY = {
    "bare": {},
    "misspelt": {"scene.js": "export const = ;"} | HIDES_ALL,
    "torn": {"scene.js": SCRIPT, "art/torn.svg": "<svg><g>"},
    "unreadable": {"scene.js": SCRIPT, "other.js/folder": ""},
    "nonsense": {"scene.js": "export const answers = () => 7;"} | HIDES_ALL,
} | {
    f"bad_{export}": {"scene.js": f"export const {export} = {THROWS};"} | HIDES_ALL
    for export in ("board", "now", "card", "answers", "commands", "lobby")
}
BAD_ENDING = {"bad_ending": {"scene.js": f"export const ending = {THROWS};"}}
WIDTH = "(drawing) => drawing.getBBox().width"


@pytest.fixture
def install(tmp_path):
    def install(games, **others):
        for game, files in games.items():
            for name, content in files.items():
                path = tmp_path / game / "screen" / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return closing(TableScreen(0, games={game: tmp_path / game for game in games} | others))

    return install


def playing(game, **changes):
    return views.lobby(game=game, board={}, question=views.question("pear", "owl")) | changes


def test_two_games_may_use_the_same_names(install, visit):
    with install(TWINS) as screen:
        screen.start()
        page = visit(screen.url)
        for width in (10, 20):
            assert page.get_by_role("img", name=f"{width} wide").evaluate(WIDTH) == width
        for game, width, opacity, fill in (("narrow", 10, "0.5", 0), ("wide", 20, "1", 255)):
            show(screen, page, playing(game))
            thing = page.locator(".thing")
            assert thing.evaluate(WIDTH) == width
            expect(thing).to_have_css("opacity", opacity)
            expect(thing).to_have_css("fill", f"rgb({fill}, 0, 0)")
            expect(page.locator("[data-answer=pear] use")).to_have_attribute("href", f"#{game}:button-pear")
        show(screen, page, playing("wide", question=views.question("narrow")))
        expect(page.locator("#answers use")).to_have_attribute("href", "#wide:button-narrow")


def test_a_faulty_scene_costs_only_its_own_pictures(install, visit):
    faulty = FAULTY | BAD_ENDING
    with install(faulty, **views.GAMES) as screen:
        screen.start()
        page = visit(screen.url, "tablet")
        for game in faulty:
            expect(page.get_by_role("img", name=game, exact=True)).to_be_visible()
            show(screen, page, playing(game), character="stranger")
            expect(page.locator("#answers button")).to_have_text(["pear", "owl"])
            page.tap("[data-answer=pear]")
            assert touched(screen) == [("pear", 1)], game
            show(screen, page, playing(game, winners=["red"]))
            expect(page.get_by_role("img", name="Won by red")).to_be_visible()
            assert page.evaluate(MISSING_ART) == [], game
            show(screen, page, views.lobby(question=views.question(game, "dragon")))
        expect(page.locator("[data-answer=dragon] use")).to_have_attribute("href", "#dragon:button-dragon")
        show(screen, page, views.mansion())
        expect(page.locator("#the-doctor")).to_be_visible()


def test_a_file_that_cannot_be_read_is_named(install):
    with install(FAULTY | TWINS) as screen:
        invitation, torn, unreadable = screen.start().splitlines()
    assert invitation.endswith(screen.url)
    assert "art/torn.svg" in torn
    assert "other.js" in unreadable


def test_the_example_games_scene_shows_what_was_eaten(install, visit):
    with install({}, example=EXAMPLE) as screen:
        screen.start()
        page = visit(screen.url)
        expect(page.get_by_role("img", name="The hungry monster")).to_be_visible()
        view = playing("example", board={"eaten": ["sock", "apple", "sock"], "bites": 6})
        for winners in (None, ["red"]):
            show(screen, page, view | {"winners": winners})
            expect(page.locator("#scene use[href='#example:button-sock']")).to_have_count(2)
            expect(page.get_by_role("img", name="3 of 6 bites")).to_be_visible()
            assert page.evaluate(MISSING_ART) == []
