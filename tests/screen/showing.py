"""Puts a view on a page, and takes its touches, with no game behind it."""

import time

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def show(screen, page, view, character="narrator"):
    """Returns once the page has drawn it."""
    line = f"Red, it is {time.monotonic_ns()} now. Shout your colour!"
    screen.show(view)
    screen.caption(line, character)
    expect(page.locator("#captions p").last).to_have_text(line)


def touched(screen):
    while not (found := screen.touches()):
        time.sleep(0.01)
    return found
