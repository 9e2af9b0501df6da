"""The page shows nothing before it has been said, and keeps each command where it was."""

import pytest
from playwright.sync_api import expect

from tests.screen import views
from tests.screen.showing import show, touched
from tests.support.browser import HARD_TO_READ, HARD_TO_TOUCH, pass_time

STORY = [
    {"text": "Red found the cow.", "fact": "a.found", "values": {"player": "red", "animal": "cow"}},
    {"text": "Then all was quiet.", "fact": "a.quiet", "values": {"count": 3}},
]


def pictured(page, selector):
    return page.locator(f"{selector} use").evaluate_all("all => all.map((use) => use.getAttribute('href'))")


@pytest.mark.parametrize("sound", [False, True])
def test_the_closing_story_is_pictured_line_by_line_and_its_question_waits(screen, visit, sound):
    page = visit(screen.url)
    ended = views.lobby(winners=["red"], story=STORY, question=views.question("yes", "no"))
    lines = [*(told["text"] for told in STORY), "Another game?"]
    screen.show(ended | {"listening": not sound})
    for number, line in enumerate(lines[:1] if sound else lines):
        screen.caption(line, "narrator", after=100 * number)
    for number, drawings in enumerate((["#player-red", "#animal-cow"], ["#button-story"]), start=1):
        expect(page.locator("#captions .present")).to_have_text(lines[number - 1])
        assert pictured(page, "#ending [data-fact]") == drawings
        expect(page.locator("#answers button")).to_have_count(0)
        if number == 1:
            page.tap("[data-answer=wait]")
            assert touched(screen) == [("wait", 1)]
        if sound:
            screen.caption(lines[number], "narrator", after=0.001)
        pass_time(page, 100_000)
    screen.show(ended)
    expect(page.locator("#answers button")).to_have_text(["yes", "no"])


def test_wait_and_stop_can_be_touched_while_the_host_only_tells(screen, visit):
    page = visit(screen.url)
    show(screen, page, views.lobby(question=None, interrupts={"id": 7, "commands": ["wait", "stop"]}))
    expect(page.locator("#commands [data-answer]:enabled")).to_have_text(["wait"])
    page.tap("[data-answer=wait]")
    assert touched(screen) == [("wait", 7)]


@pytest.mark.parametrize("size", ["phone", "phone_on_its_side"])
def test_each_number_of_a_big_party_has_its_digits(screen, visit, size):
    page, numbers = visit(screen.url, size), [str(number) for number in range(11, 21)]
    show(screen, page, views.lobby(question=views.question(*numbers, topic="count")))
    expect(page.locator("#answers .numeral")).to_have_text(numbers)
    assert page.evaluate(HARD_TO_TOUCH) + page.evaluate(HARD_TO_READ) == []


@pytest.mark.parametrize("scene", [views.mansion, views.forest])
@pytest.mark.parametrize("size", ["phone", "phone_on_its_side"])
def test_whose_turn_it_is_within_a_team_can_be_seen_on_a_phone(screen, visit, scene, size):
    page, view = visit(screen.url, size), scene()
    teams = [player | {"children": ["little"] * 4, "child": 2} for player in view["players"]]
    show(screen, page, view | {"players": teams, "turn": "red"})
    mark = page.locator(".whose-turn").bounding_box()
    assert mark["width"] >= 18 and mark["height"] >= 26
    expect(page.locator(".whose-turn")).to_be_in_viewport(ratio=0.99)
