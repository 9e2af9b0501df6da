"""Rough touches, and old tablets, on a page with no game behind it."""

import pytest
import requests
from playwright.sync_api import expect

from tests.screen import views
from tests.screen.showing import show
from tests.support.fingers import ROUGH, STAMPED_CLOCK, TAP, Hand
from tests.support.touch_play import CENTRE_IF_IN_REACH, OVERHEAR

# As on iOS, where events' times fall behind the page's clock during sleep.
LAGGING = """const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
Object.defineProperty(Event.prototype, "timeStamp", { get() { return stamp.call(this) - 60000; } });"""
WATCH_VIDEO = """delete Navigator.prototype.wakeLock;
const play = HTMLMediaElement.prototype.play;
window.touched = false;
addEventListener("touchend", () => (touched = true), true);
HTMLMediaElement.prototype.play = function () {
  window.video = this;
  return touched ? play.call(this) : Promise.reject(new DOMException("", "NotAllowedError"));
};"""
WATCH_LOCK = """window.locks = [];
navigator.wakeLock.request = async () => {
  const lock = { released: false, release: () => (lock.released = true) };
  locks.push(lock);
  return lock;
};"""


class Tablet:
    def __init__(self, screen, visit, size="phone", script=STAMPED_CLOCK):
        self._screen, self._asked = screen, 0
        self.page = visit(screen.url, size, go=False, own_clock=False)
        self.page.add_init_script(OVERHEAR + script)
        self.page.goto(screen.url)
        self.hand = Hand(self.page)
        self.ask()

    def ask(self, *answers):
        self._asked += 1
        question = views.question(*(answers or ("red", "blue", "next")), number=self._asked)
        show(self._screen, self.page, views.lobby(question=question))

    def at(self, answer):
        return self.page.evaluate(CENTRE_IF_IN_REACH, f"[data-answer={answer}]")

    def sent(self):
        return [(touch["answer"], touch["question"]) for touch in self.page.evaluate("sent")]


@pytest.fixture
def tablet(screen, visit):
    return Tablet(screen, visit)


@pytest.mark.parametrize("thumb", [False, True])
def test_each_rough_touch_is_one_answer_even_if_the_next_question_comes_during_it(tablet, thumb):
    if thumb:
        tablet.hand.rest(8, 200)
    expected = []
    for steps in (TAP, *ROUGH.values()):
        expected.append(("blue", tablet.page.evaluate("states.at(-1).view.question.id")))
        tablet.hand.touch(*tablet.at("blue"), steps, between=tablet.ask)
        tablet.ask()
    assert tablet.sent() == expected


def test_two_children_who_touch_at_once_are_two_touches_even_side_by_side(tablet):
    red = tablet.page.locator("[data-answer=red]").bounding_box()
    steps = [(0, "down", {0: (-8, 0)}), (0.03, "down", {1: (16, 0)}), (0.1, "up", [0]), (0.12, "up", [1])]
    tablet.hand.touch(red["x"] + red["width"], red["y"] + 40, steps)
    assert tablet.sent() == [("red", 1), ("blue", 1)]


def test_one_childs_double_tap_does_not_cost_the_next_child_theirs(tablet):
    (x, y), (blue, _) = tablet.at("red"), tablet.at("blue")
    steps = [*ROUGH["slow_double_tap"], (0.85, "down", {0: (blue - x, 0)}), (0.9, "up", [0])]
    asking = iter([tablet.ask, lambda: None])
    tablet.hand.touch(x, y, steps, between=lambda: next(asking)())
    assert tablet.sent() == [("red", 1), ("blue", 2)]


@pytest.mark.parametrize(("radius", "seconds"), [(90, 0.5), (20, 5)])
def test_a_palm_on_a_button_is_no_answer_and_takes_none_away(tablet, radius, seconds):
    tablet.hand.rest(*tablet.at("red"), radius)
    tablet.hand.lift_palm(after=seconds)
    tablet.hand.rest(*tablet.at("red"), radius)
    tablet.hand.touch(*tablet.at("next"))
    tablet.hand.lift_palm(after=seconds)
    assert tablet.sent() == [("next", 1)]


def test_a_swipe_across_the_buttons_is_no_answer(tablet):
    tablet.hand.touch(*tablet.at("red"), [TAP[0], (0.1, "move", {0: (220, 0)}), (0.2, "up", [0])])
    assert tablet.sent() == []


def test_each_clap_counts_once_with_however_many_fingers(tablet):
    tablet.ask("clap")
    steps = [(at + 0.3 * n, *rest) for n in range(3) for at, *rest in ROUGH["two_fingers"]]
    tablet.hand.touch(*tablet.at("clap"), steps)
    assert tablet.sent() == [("clap", 2)] * 3


def test_taps_count_after_the_tablet_has_slept(screen, visit):
    tablet = Tablet(screen, visit, script=LAGGING)
    tablet.page.wait_for_timeout(450)
    tablet.page.tap("[data-answer=red]")
    assert tablet.sent() == [("red", 1)]


def test_a_screen_readers_click_is_an_answer(tablet):
    tablet.page.evaluate("clock += 1000")
    tablet.page.dispatch_event("[data-answer=red]", "click", {"detail": 1})
    assert tablet.sent() == [("red", 1)]


def test_the_screen_is_locked_on_for_the_game_and_again_after_the_browser_lets_go(screen, visit):
    tablet = Tablet(screen, visit, script=WATCH_LOCK)
    tablet.page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    assert tablet.page.evaluate("locks.map(({ released }) => released)") == [True, False]
    show(screen, tablet.page, views.lobby(over=True, question=None))
    assert tablet.page.evaluate("locks.map(({ released }) => released)") == [True, True]


def test_with_no_wake_lock_a_silent_video_plays_from_the_first_touch_until_the_end(screen, visit):
    tablet = Tablet(screen, visit, script=WATCH_VIDEO)
    page, hint = tablet.page, tablet.page.get_by_text("Touch once to keep the screen on")
    expect(hint).to_be_visible()
    page.touchscreen.tap(100, 100)
    expect(hint).to_be_hidden()
    # What browsers ask of a video before they stay awake for it.
    playing = "!video.paused && !video.muted && !video.loop && video.videoWidth > 0"
    page.evaluate("video.currentTime = 11")
    while not page.evaluate("video.currentTime < 11 && video.webkitAudioDecodedByteCount > 0"):
        page.wait_for_timeout(50)
    assert page.evaluate(playing)
    show(screen, page, views.lobby(over=True, question=None))
    assert page.evaluate("video.paused")


def test_the_video_is_served_in_ranges_as_safari_needs(screen):
    with requests.Session() as direct:
        direct.trust_env = False
        answer = direct.get(f"{screen.url}static/silence.mp4", headers={"Range": "bytes=0-1"}, timeout=20)
    assert (answer.status_code, len(answer.content), answer.headers["Content-Type"]) == (206, 2, "video/mp4")
