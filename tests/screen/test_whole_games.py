"""Every game from start to end through the real command, played by bots with fingers."""

from difflib import unified_diff
from itertools import cycle, pairwise

import pytest

from tests.screen.bot_fingers import PLAYERS, BotFingers, centre_of
from tests.support.browser import HARD_TO_READ, HARD_TO_TOUCH, MISSING_ART, pass_time
from tests.support.fingers import ROUGH, STAMPED_CLOCK, Hand, is_double
from tests.support.touch_play import (
    OVERHEAR,
    ends_cleanly,
    next_question,
    questions,
    read_events,
    running_game,
)

pytestmark = pytest.mark.timeout(900)

GAMES = {"keybit": ("--cards", "3"), "dragon": ("--level", "easy"), "statues": ()}
ALL_IS_READ = 120_000
OOPS_FROM = 4  # the first touch that may be "oops"
PAGE = """() => {
  const plain = (node) => node.data ?? [
    node.tagName,
    [...node.attributes].map(({ name, value }) => [name, value])
      .filter((one) => `${one}` !== "style,").sort(),
    [...node.childNodes].map(plain),
  ];
  return JSON.stringify(plain(document.querySelector("main")), null, 1);
}"""
PLACES = """(tray) => Object.fromEntries([...document.querySelectorAll(`${tray} button`)]
  .map((button) => [button.dataset.answer ?? button.dataset.action,
                    JSON.stringify(button.getBoundingClientRect())]))"""
USABLE = """() => [...document.querySelectorAll(":is(#commands, #more) [data-answer]:enabled")]
  .map(({ dataset }) => dataset.answer).sort()"""


def clean_taps(page):
    hand = Hand(page)
    return lambda answer, between: hand.touch(*centre_of(page, answer))


def rough_touches(page):
    """Each kind of touch, with a thumb on the edge or a palm on the commands. None is a clean tap."""
    hand, kinds, rests = Hand(page), cycle(ROUGH.values()), cycle(("thumb", "palm"))

    def touch(answer, between):
        centre, steps = centre_of(page, answer), next(kinds)
        while answer == "clap" and is_double(steps):  # there, two taps are meant as two claps
            steps = next(kinds)
        if next(rests) == "thumb":
            hand.rest(2, 200)
        else:
            hand.rest(*centre_of(page, "wait"), radius=90)
        hand.touch(*centre, steps, between)
        hand.lift_palm(after=1)
        assert page.locator("[role=dialog]:visible").count() == 0, answer

    return touch


def play(visit, folder, monkeypatch, game, size, way, look=lambda page, url, view: None):
    """Returns the event log. A second tap is the worst kind: it waits until the first has had its effect."""
    monkeypatch.setenv("VOICE_GAME_HOME", str(folder))
    folder.mkdir()
    events, meant = folder / "events.jsonl", []
    fingers = BotFingers(events, whims=0.25)
    with running_game(events, "play", game, "--players", PLAYERS, *GAMES[game], "--seed=1") as (host, url):
        page = visit(url, size, go=False, own_clock=False)
        page.add_init_script(STAMPED_CLOCK)
        touch = way(page)
        for view in questions(page, url):
            pass_time(page, ALL_IS_READ)
            look(page, url, view)
            may_undo = len(meant) >= OOPS_FROM and "oops" not in meant and "oops" in page.evaluate(USABLE)
            meant.append("oops" if may_undo else fingers.choose(page, view))
            touch(meant[-1], lambda view=view: next_question(page, view))
        assert ends_cleanly(host)
    assert [one["answer"] for one in page.evaluate("sent")] == meant
    assert page.locator("#ending svg").is_visible()
    return [event for event in read_events(events) if event["event"] != "screen"]


def moved(before, after):
    return [button for button in before.keys() & after.keys() if before[button] != after[button]]


@pytest.mark.parametrize("game", GAMES)
def test_rough_touches_play_the_same_game_and_an_open_page_is_the_same_as_a_fresh_one(
    visit, tmp_path, monkeypatch, game
):
    fresh, commands, answers = visit("http://127.0.0.1:", go=False), [], []
    fresh.add_init_script(OVERHEAR)

    def look(page, url, view):
        fresh.goto(url)
        next_question(fresh)
        pass_time(fresh, ALL_IS_READ)
        differences = [*unified_diff(*(one.evaluate(PAGE).splitlines() for one in (page, fresh)), n=9)]
        assert not differences, "\n".join(differences)
        assert [page.evaluate(check) for check in (HARD_TO_TOUCH, HARD_TO_READ, MISSING_ART)] == [[], [], []]
        accepted, shown = ({one["id"] for one in where["commands"]} for where in (view["question"], view))
        assert page.evaluate(USABLE) == sorted(accepted & shown)
        commands.append(page.evaluate(PLACES, "#commands"))
        answers.append((view["question"]["topic"], page.evaluate(PLACES, "#answers")))

    clean = play(visit, tmp_path / "clean", monkeypatch, game, "phone", clean_taps, look)
    kinds = [event["event"] for event in clean]
    assert (kinds.count("undone"), kinds.count("end")) == (1, 1)
    for places in commands:
        assert {"oops", "wait", "more"} <= places.keys() and moved(commands[0], places) == []
    for (topic, before), (next_topic, after) in pairwise(answers):
        if topic == next_topic != "challenge_animals":  # whose buttons are shuffled on purpose
            assert moved(before, after) == [], topic
    for size in ("phone", "tablet"):
        assert play(visit, tmp_path / size, monkeypatch, game, size, rough_touches) == clean
