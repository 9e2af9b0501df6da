"""Children's touches, sent to Chromium as a touch screen sends them."""

import time
from itertools import pairwise

PALM = 9  # a contact's id

# Each step is its seconds from the start, what happens, and to which contacts: an id and an offset in pixels.
ROUGH = {
    "slide": [
        (0, "down", {0: (0, 0)}),
        (0.05, "move", {0: (12, 3)}),
        (0.1, "move", {0: (30, 8)}),
        (0.15, "up", [0]),
    ],
    "long_press": [(0, "down", {0: (0, 0)}), (1.5, "up", [0])],
    "two_fingers": [
        (0, "down", {0: (-8, 0)}),
        (0.02, "down", {1: (8, 4)}),
        (0.1, "up", [0]),
        (0.13, "up", [1]),
    ],
    "three_fingers": [(0, "down", {0: (-12, 0), 1: (0, -6), 2: (12, 2)}), (0.2, "up", [0, 1, 2])],
    "slow_double_tap": [
        (0, "down", {0: (0, 0)}),
        (0.1, "up", [0]),
        (0.7, "down", {0: (6, 5)}),
        (0.8, "up", [0]),
    ],
    "quick_double_tap": [
        (0, "down", {0: (0, 0)}),
        (0.04, "up", [0]),
        (0.12, "down", {0: (0, 0)}),
        (0.16, "up", [0]),
    ],
    "slide_and_tap_again": [
        (0, "down", {0: (0, 0)}),
        (0.1, "move", {0: (-16, 12)}),
        (0.15, "up", [0]),
        (0.45, "down", {0: (-10, 8), 1: (10, 0)}),
        (0.55, "up", [0, 1]),
    ],
}
TAP = [(0, "down", {0: (0, 0)}), (0.08, "up", [0])]
# The page's clock follows the events' stamps, so load can't change a test.
STAMPED_CLOCK = """
window.clock = 0;
performance.now = () => clock;
for (const type of ["pointerdown", "pointerup"])
  addEventListener(type, ({ timeStamp }) => {
    clock += timeStamp - (window.stamp ?? timeStamp - 1000);
    window.stamp = timeStamp;
  }, true);
window.pause = 0;"""


def is_double(steps):
    return ("up", "down") in pairwise(what for _, what, _ in steps)


class Hand:
    """Time is only in the stamps, unless it is `real`. Each gesture begins 2 s after the last."""

    def __init__(self, page, real=False):
        self._screen = page.context.new_cdp_session(page)
        self._real = real
        self._down = {}
        self._now = time.time()

    def rest(self, x, y, radius=20):
        """A palm or a thumb, which stays until it is lifted."""
        self._down[PALM] = {"id": PALM, "x": x, "y": y, "radiusX": radius, "radiusY": radius}
        self._send("touchStart", self._down.values())

    def lift_palm(self, after=0.0):
        self._now += after
        self._send("touchEnd", [self._down.pop(PALM)])

    def touch(self, x, y, steps=TAP, between=lambda: None):
        """`between` is called whenever all fingers are up and more are to come."""
        began = time.time() if self._real else self._now + 2
        for number, (at, what, contacts) in enumerate(steps):
            if number and what == "down" and not self._down.keys() - {PALM}:
                between()
            self._now = began + at
            if self._real:
                time.sleep(max(0, self._now - time.time()))
            if what == "up":
                self._send("touchEnd", [self._down.pop(one) for one in contacts])
            else:
                self._down |= {
                    one: {"id": one, "x": x + dx, "y": y + dy} for one, (dx, dy) in contacts.items()
                }
                self._send("touchStart" if what == "down" else "touchMove", self._down.values())

    def _send(self, kind, points):
        event = {"type": kind, "touchPoints": list(points), "timestamp": self._now}
        self._screen.send("Input.dispatchTouchEvent", event)
