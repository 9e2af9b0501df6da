import re

import pytest
from playwright.sync_api import sync_playwright

from tests.screen.views import GAMES
from tests.support.browser import OWN_CLOCK, SIZES, chromium_path, launch, open_page
from voice_game.screen import address
from voice_game.screen.server import TableScreen

# The page survives a scene that fails, so only its console tells of one.
FAULT = re.compile(f"Policy|The scene of ({'|'.join(GAMES)}|example) failed")


@pytest.fixture
def screen():
    started = TableScreen(0, games=GAMES)
    started.start()
    yield started
    started.close()


@pytest.fixture
def shared_screen(monkeypatch):
    """Loopback stands in for the home network."""
    monkeypatch.setattr(address, "home_address", lambda: address.LOOPBACK)
    started = TableScreen(0, share=True, games=GAMES)
    started.start()
    yield started
    started.close()


# Playwright keeps an event loop running on this thread, which other modules' tests must not meet.
@pytest.fixture(scope="module")
def browser():
    if not chromium_path():
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright, launch(playwright) as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Opens pages. A script error, a broken CSP rule or a request to another address fails the test."""
    pages, faults = [], []

    def visit(url, size="phone", go=True, own_clock=True, **options):
        page = open_page(browser, SIZES[size], **options)
        if own_clock:
            page.add_init_script(OWN_CLOCK)
        site = "/".join(url.split("/")[:3])
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: FAULT.search(message.text) and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(site) or faults.append(request.url))
        pages.append(page)
        if go:
            page.goto(url)
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert faults == []
