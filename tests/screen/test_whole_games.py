"""Every game from start to end through the real command, played by bots with fingers."""

import json
import random
from itertools import cycle, pairwise

import pytest

from tests.support.browser import HARD_TO_READ, HARD_TO_TOUCH, MISSING_ART, pass_time
from tests.support.evening import Played
from tests.support.touch_play import (
    CENTRE_IF_IN_REACH,
    OVERHEAR,
    ends_cleanly,
    next_question,
    questions,
    read_events,
    running_game,
)
from voice_game.host.team import parse_players
from voice_game.installed_games import installed_games
from voice_game.paths import data_folder
from voice_game.settings.values import Settings
from voice_game.storage.saves import Saves
from voice_game.tools.bots import BotTeam

pytestmark = pytest.mark.timeout(900)

PLAYERS = "red,blue"
GAMES = {"keybit": ("--cards", "3"), "dragon": ("--level", "easy"), "statues": ()}
GAPS = (80, 150, 300)  # milliseconds between two taps
ALL_IS_READ = 120_000
PAGE = """() => {
  const plain = (node) => node.data ?? [
    node.tagName,
    [...node.attributes].map(({ name, value }) => [name, value]).sort(),
    [...node.childNodes].map(plain),
  ];
  return JSON.stringify(plain(document.querySelector("main")), null, 1);
}"""
PLACES = """() => Object.fromEntries([...document.querySelectorAll("#answers button, #commands button")]
  .map((button) => [button.dataset.answer ?? button.dataset.action,
                    JSON.stringify(button.getBoundingClientRect())]))"""
IN_THE_TRAY = (
    """() => [...document.querySelectorAll("#answers [data-answer]")].map(({ dataset }) => dataset.answer)"""
)
GAMES_OWN_COMMAND = """() => [...document.querySelectorAll("#commands :first-child:enabled")]
  .map(({ dataset }) => dataset.answer).filter((command) => command !== "again")"""


class Fingers:
    """Touches what the game's own bots would say, so it needs to know no game."""

    def __init__(self, events, whims=0.0):
        self._whims = whims  # how often it touches something else
        self._bots = BotTeam(1, "typical", parse_players(PLAYERS, Settings()))
        self._chance = random.Random(1)
        self._events = events
        self._seen = 0

    def choose(self, page, view):
        events = read_events(self._events)
        for event in events[self._seen :]:
            self._bots.observe(event)
        self._seen = len(events)
        tray = page.evaluate(IN_THE_TRAY)
        if task := view["question"].get("challenge"):
            return [word for word in task["words"] if word not in task["done"]] or tray
        listen = next(event for event in reversed(events) if event["event"] == "listen")
        said = self._bots.answer()
        meant = said and dict(zip(listen["words"], listen["answers"], strict=True)).get(said.word)
        if meant in tray and self._chance.random() >= self._whims:
            return [meant]
        if said is None and (passing := {"no", "next"}.intersection(tray)):
            return sorted(passing)
        return page.evaluate(GAMES_OWN_COMMAND) or [self._chance.choice(tray)]


def centre_of(page, answer):
    centre = page.evaluate(CENTRE_IF_IN_REACH, f":is(#answers, #commands) [data-answer='{answer}']")
    assert centre, f"{answer} is out of reach"
    return centre


def play(visit, folder, monkeypatch, game, size, *, doubled, look=lambda page, url, view: None):
    """Returns the event log. A second tap is the worst kind: it waits until the first has had its effect."""
    monkeypatch.setenv("VOICE_GAME_HOME", str(folder))
    folder.mkdir()
    events, gaps = folder / "events.jsonl", cycle(GAPS)
    fingers = Fingers(events, whims=0.25)
    with running_game(events, "play", game, "--players", PLAYERS, *GAMES[game], "--seed=1") as (host, url):
        page = visit(url, size, go=False)
        for view in questions(page, url):
            pass_time(page, ALL_IS_READ)
            look(page, url, view)
            centre = centre_of(page, answer := fingers.choose(page, view)[0])
            page.touchscreen.tap(*centre)
            if doubled and answer != "clap":  # there, two taps are meant as two claps
                next_question(page, view)
                page.evaluate("(gap) => (pause = gap)", next(gaps))
                page.touchscreen.tap(*centre)
                page.evaluate("pause = 1000")
                assert page.locator("[role=dialog]:visible").count() == 0, answer
        assert ends_cleanly(host)
    assert page.locator("#ending svg").is_visible()
    return [event for event in read_events(events) if event["event"] != "screen"]


@pytest.mark.parametrize("game", GAMES)
def test_doubled_taps_play_the_same_game_and_an_open_page_is_the_same_as_a_fresh_one(
    visit, tmp_path, monkeypatch, game
):
    fresh, asked = visit("http://127.0.0.1:", go=False), []
    fresh.add_init_script(OVERHEAR)

    def look(page, url, view):
        fresh.goto(url)
        next_question(fresh)
        pass_time(fresh, ALL_IS_READ)
        assert page.evaluate(PAGE).splitlines() == fresh.evaluate(PAGE).splitlines()
        assert [page.evaluate(check) for check in (HARD_TO_TOUCH, HARD_TO_READ, MISSING_ART)] == [[], [], []]
        asked.append((view["question"]["topic"], page.evaluate(PLACES)))

    single = play(visit, tmp_path / "single", monkeypatch, game, "phone", doubled=False, look=look)
    assert [event["event"] for event in single].count("end") == 1
    for (topic, before), (next_topic, after) in pairwise(asked):
        staying = before.keys() & after.keys() if topic == next_topic != "challenge_animals" else ["more"]
        assert [button for button in staying if before[button] != after[button]] == [], topic
    for size in ("phone", "tablet"):
        assert play(visit, tmp_path / size, monkeypatch, game, size, doubled=True) == single


def save_near_the_end(game):
    """As it stood two moves before the bots won it."""
    played, snapshots = Played(game, PLAYERS, cards=2), []

    def note():
        if (kept := played.host.snapshot()).games and (not snapshots or kept.games != snapshots[-1].games):
            snapshots.append(kept)

    played.bots_play(until=note, skill="perfect")
    assert Saves(data_folder(), installed_games()).store(snapshots[-2])


def test_a_game_with_real_sound_is_finished_with_doubled_taps(
    visit, tmp_path, monkeypatch, virtual_room, vosk_model
):
    monkeypatch.setenv("VOICE_GAME_MODEL", str(vosk_model))
    save_near_the_end("keybit")
    events, meant = tmp_path / "events.jsonl", []
    fingers = Fingers(events)
    with running_game(events, "resume", "--voice=pyttsx3", room=virtual_room) as (_, url):
        page = visit(url, "tablet", go=False, own_clock=False)
        screen = page.context.new_cdp_session(page)
        for view in questions(page, url, until="winners"):
            page.wait_for_timeout(450)  # no child is quicker
            if json.loads(page.evaluate("JSON.stringify(states.at(-1).view.question)")) != view["question"]:
                continue  # it has timed out
            meant.append(fingers.choose(page, view)[0])
            x, y = centre_of(page, meant[-1])
            now = page.evaluate("Date.now()") / 1000
            # Stamped as a touch screen does it, so the gap is the same however late they are delivered.
            for late, kind in (
                (0, "touchStart"),
                (0.03, "touchEnd"),
                (0.18, "touchStart"),
                (0.21, "touchEnd"),
            ):
                page.wait_for_timeout(max(0, 1000 * (now + late) - page.evaluate("Date.now()")))
                points = [{"x": x, "y": y}] if kind == "touchStart" else []
                screen.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": now + late}
                )
        sent = page.evaluate("sent")
    (end,) = read_events(events, "end")
    assert end["winners"] and read_events(events, "heard") == []
    assert read_events(events, "touched") and len(sent) <= len(meant)
    assert len({touch["question"] for touch in sent}) == len(sent)
