"""The page beside real sound in the virtual room: each picture must agree with the line that is said."""

import re
from itertools import cycle

import pytest

from tests.screen.bot_fingers import PLAYERS, BotFingers
from tests.support.evening import Played
from tests.support.fingers import ROUGH, Hand
from tests.support.touch_play import CENTRE_IF_IN_REACH, OVERHEAR, read_events, running_game
from voice_game.files.paths import data_folder
from voice_game.language.model import PLACEHOLDER
from voice_game.runtime.installed_games import installed_games, load_language
from voice_game.storage.saves import Saves

pytestmark = pytest.mark.timeout(600)

# Keeps what the page looks like each time that it changes.
FILM = """window.film = [];
new MutationObserver(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const view = states.at(-1)?.view;
  const frame = {
    line: all("#captions .present")[0]?.textContent,
    labels: all("main [role=img]").map((one) => one.getAttribute("aria-label")),
    buttons: all("#answers [data-answer]").map(({ dataset }) => dataset.answer),
    fact: all("#ending [data-fact]")[0]?.dataset.fact ?? null,
    question: view?.question ?? null,
    listening: view?.listening,
  };
  if (frame.line && JSON.stringify(frame) !== JSON.stringify(film.at(-1))) film.push(frame);
}).observe(document, { subtree: true, childList: true, attributes: true });"""


def is_one_of(keys, text):
    """Whether the text is a wording of a line whose key matches."""
    lines = load_language().lines
    wordings = (one.text for key in lines if re.fullmatch(keys, key) for one in lines[key])
    patterns = (".+".join(map(re.escape, PLACEHOLDER.split(one)[::2])) for one in wordings)
    return any(re.fullmatch(pattern, text, re.IGNORECASE) for pattern in patterns)


def label(frame, pattern):
    return next(filter(None, (re.fullmatch(pattern, one or "") for one in frame["labels"])), None)


def save_before(game, event, nth=1, **options):
    """The game as it stood at the last question before that event came for the nth time."""
    played, kept = Played(game, PLAYERS, **options), []

    def note():
        if not (happened := len(played.all(event)) >= nth):
            kept.append(played.host.snapshot())
        return happened

    played.bots_play(until=note, skill="perfect")
    assert Saves(data_folder(), installed_games()).store(kept[-1])


@pytest.fixture
def play(visit, tmp_path, monkeypatch, virtual_room, vosk_model):
    """Goes on with the saved game by rough touches. Returns the events, and each line's first frame."""
    monkeypatch.setenv("VOICE_GAME_MODEL", str(vosk_model))
    events = tmp_path / "events.jsonl"

    def play(until):
        fingers, kinds, answered = BotFingers(events, "perfect"), cycle(("slow_double_tap", "slide")), []
        with running_game(events, "resume", "--voice=pyttsx3", room=virtual_room) as (game, url):
            page = visit(url, "tablet", go=False, own_clock=False)
            page.add_init_script(OVERHEAR + FILM)
            page.goto(url)
            hand = Hand(page, real=True)
            while game.poll() is None and not until(page.evaluate("film")):
                view = page.evaluate("states.at(-1)?.view")
                page.wait_for_timeout(450)  # no child is quicker
                if not (view and view["listening"]) or view["question"]["id"] in answered:
                    continue
                if view != page.evaluate("states.at(-1).view") or view["question"].get("challenge"):
                    continue  # it has timed out, or the quiet room will do
                button = f"[data-answer='{fingers.choose(page, view)}']"
                if centre := page.evaluate(CENTRE_IF_IN_REACH, button):
                    answered.append(view["question"]["id"])
                    hand.touch(*centre, ROUGH[next(kinds)])
            film, sent, view = page.evaluate("[film, sent, states.at(-1).view]")
        assert read_events(events, "heard") == []
        assert len({touch["question"] for touch in sent}) == len(sent) <= len(answered)
        lines = [frame for n, frame in enumerate(film) if not n or frame["line"] != film[n - 1]["line"]]
        said = iter(event["text"] for event in read_events(events, "say"))
        assert all(frame["line"] in said for frame in lines), "a caption was not said, or is out of order"
        for frame in lines[1:]:  # the page may have opened late in the first
            if frame["line"] != (frame["question"] or {}).get("text"):
                assert label(frame, "Talking") and not label(frame, "Listening"), frame
        return film, lines, view

    return play


def test_the_doctor_walks_as_it_is_told_and_the_winner_and_the_story_wait_for_their_lines(play):
    save_before("keybit", "end", cards=2)
    _, lines, last = play(until=lambda film: False)
    walks = [frame for frame in lines if is_one_of(r"keybit\.(moved|slid).*", frame["line"])]
    assert walks and last["winners"]
    for frame in walks:
        assert label(frame, "The Doctor is in the (.+)")[1].lower() in frame["line"].lower(), frame
        assert not label(frame, "Won by .*"), frame
    story = [(told["text"], told["fact"]) for told in last["story"]]
    assert story and [(frame["line"], frame["fact"]) for frame in lines if frame["fact"]] == story
    assert all(label(frame, "Won by .*") for frame in lines if frame["fact"])


def test_the_dragon_is_pictured_as_far_from_the_chest_as_the_host_says(play):
    def steps_left(frame):
        taken, steps = map(int, label(frame, r"The dragon has taken (\d+) of (\d+) steps").groups())
        return steps - taken

    def counts(frame):
        return is_one_of(r"dragon\.needs(_one)?", frame["line"])

    def has_stepped(film):
        return film and counts(film[-1]) and steps_left(film[-1]) < steps_left(film[0])

    save_before("dragon", "dragon")
    _, lines, _ = play(until=has_stepped)
    language = load_language()
    assert has_stepped(lines)
    for frame in filter(counts, lines):
        wordings = language.lines["dragon.needs" + "_one" * (steps_left(frame) == 1)]
        assert frame["line"] in [
            language.fill(one, {"count": steps_left(frame)}, "dragon") for one in wordings
        ]


def test_with_earmuffs_the_picture_says_freeze_only_once_the_music_has_stopped(play):
    save_before("statues", "dance", earmuffs=True, nth=2)
    film, _, _ = play(until=lambda film: film and label(film[-1], "Freeze"))
    *dance, freeze = film[: 1 + next(n for n, frame in enumerate(film) if label(frame, "Freeze"))]
    assert freeze["listening"] and freeze["buttons"] == ["statues"]
    assert is_one_of(r"statues\.freeze.*", freeze["line"])
    assert label(dance[-1], "Music") and not any(frame["buttons"] for frame in dance if label(frame, "Music"))
