"""A shared page whose game freezes, is killed, or is cut off from it."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from yarl import URL

from tests.screen import views
from tests.screen.showing import show, touched
from tests.support.touch_play import questions, running_game, touch_answer
from voice_game.screen import connections, server

PROMISED_MS = 10_000
LOST = "This page has lost the game."
# The real command, with loopback in place of the home network.
SHARED = """
import sys
from voice_game.cli.main import main
from voice_game.screen import address
address.home_address = lambda: address.LOOPBACK
sys.exit(main())"""


class WiFi:
    """Stands between a page and the game. When it drops, nothing is closed: things just stop arriving."""

    def __init__(self, page):
        self.works = True
        page.route_web_socket("**/socket*", self._connect)

    def _connect(self, near):
        far = near.connect_to_server()
        whole = True

        def pass_on(to, message):
            nonlocal whole
            whole &= self.works  # as with TCP, nothing comes after a gap
            if whole:
                to.send(message)

        near.on_message(lambda message: pass_on(far, message))
        far.on_message(lambda message: pass_on(near, message))


def says_it_is_lost(page):
    expect(page.get_by_text(LOST)).to_be_in_viewport()
    expect(page.locator("#notice use")).to_have_attribute("href", "#state-lost")
    expect(page.locator("[data-answer]:enabled")).to_have_count(0)


def test_a_shared_page_says_when_the_wifi_drops_and_catches_up_when_it_is_back(shared_screen, visit):
    page = visit(shared_screen.url, go=False, own_clock=False)
    wifi = WiFi(page)
    page.clock.install()
    page.goto(shared_screen.url)
    show(shared_screen, page, views.lobby())
    wifi.works = False
    shared_screen.caption("Nobody saw this line.", "narrator")
    page.clock.run_for(PROMISED_MS)
    says_it_is_lost(page)
    assert Axe().run(page, context={"exclude": ["#art"]}).response["violations"] == []
    wifi.works = True
    page.clock.run_for(PROMISED_MS)
    show(shared_screen, page, views.lobby(question=views.question("owl", number=2)))
    expect(page.get_by_text(LOST)).to_have_count(0)
    page.clock.run_for(1000)
    page.tap("[data-answer=owl]")
    page.tap("#speaker")
    expect(page.locator("#look-back li").nth(1)).to_have_text("Nobody saw this line.")
    assert touched(shared_screen) == [("owl", 2)]


def test_a_page_says_when_the_game_is_frozen(screen, visit, monkeypatch):
    assert 1000 * (server.FROZEN_SECONDS + connections.RESEND_SECONDS) < PROMISED_MS
    monkeypatch.setattr(connections, "RESEND_SECONDS", 0.1)
    page = visit(screen.url)
    show(screen, page, views.lobby())
    page.tap("[data-action=more]")
    screen.pulse()
    monkeypatch.setattr(server, "FROZEN_SECONDS", 0.1)
    says_it_is_lost(page)
    monkeypatch.setattr(server, "FROZEN_SECONDS", 60)
    expect(page.locator("[data-answer=red]")).to_be_visible()


def test_a_shared_page_comes_back_by_itself_when_the_game_is_killed_and_started_again(visit, tmp_path):
    events, program = tmp_path / "events.jsonl", ("-c", SHARED)
    arguments = ("play", "dragon", "--players=green,star", "--share-screen")
    with running_game(events, *arguments, program=program) as (_, url):
        assert URL(url).query["token"]
        page = visit(url, go=False)
        for _, view in zip(range(4), questions(page, url), strict=False):
            touch_answer(page, view["question"]["answers"][0]["id"])
    says_it_is_lost(page)
    with running_game(events, "--share-screen", port=URL(url).port, program=program):
        expect(page.locator("[data-answer=yes]")).to_be_visible()
        # The offer of the saved game shows its board and its team.
        expect(page.locator("body")).not_to_have_attribute("data-layout", "lobby")
        expect(page.locator("#players li")).to_have_count(2)
        touch_answer(page, "yes")
        expect(page.locator("#players .turn")).to_have_count(1)
