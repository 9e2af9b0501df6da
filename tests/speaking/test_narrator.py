"""The order of work, with engines that speak only when the test lets them."""

import queue
import time

import numpy as np
import pytest

from voice_game.language.characters import NARRATOR, Character
from voice_game.speaking import RATE, failover
from voice_game.speaking.cache import SpeechCache
from voice_game.speaking.engines import Engine
from voice_game.speaking.failover import Failover
from voice_game.speaking.loudness import is_silent
from voice_game.speaking.narrator import MOST_LIKELY, SENTENCE_PAUSE, Narrator
from voice_game.subprocesses.process import EngineError

WAIT = 20
TONE = np.sin(np.arange(RATE // 5) * 0.2).astype(np.float32)


class FakeEngine(Engine):
    def __init__(self, name):
        super().__init__()
        self.name = self.identity = name
        self.loaded = True
        self.asked = queue.SimpleQueue()
        self.outcomes = queue.SimpleQueue()

    def get_ready(self, seconds):
        return self.loaded

    def speak(self, text, pace):
        self.asked.put(text)
        outcome = self.outcomes.get()
        if isinstance(outcome, EngineError):
            raise outcome
        return outcome

    def interrupt(self):
        self.outcomes.put(None)

    def close(self):
        for _ in range(4):
            self.outcomes.put(EngineError("it is closed"))

    def begins(self):
        return self.asked.get(timeout=WAIT)

    def speaks(self, count=1, outcome=TONE):
        texts = []
        for _ in range(count):
            texts.append(self.begins())
            self.outcomes.put(outcome)
        return texts


@pytest.fixture
def primary():
    return FakeEngine("primary")


@pytest.fixture
def fallback():
    return FakeEngine("fallback")


@pytest.fixture
def start(primary, fallback, tmp_path):
    narrators = []

    def start(folder=tmp_path):
        narrators.append(Narrator(Failover(primary, fallback, live=True), SpeechCache(folder)))
        return narrators[-1]

    yield start
    for narrator in narrators:
        narrator.close()


def say(narrator, text):
    return narrator.request(text, NARRATOR, 1.0)


def until(condition):
    deadline = time.monotonic() + WAIT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_sentence_is_rendered_once_for_all_the_lines_that_hold_it(start, primary):
    narrator = start()
    first, second = say(narrator, "Well done. Red wins."), say(narrator, "Well done. Blue wins.")
    assert primary.speaks(3) == ["Well done.", "Red wins.", "Blue wins."]
    assert len(first.result(WAIT)) == len(second.result(WAIT)) == 2 * len(TONE) + round(SENTENCE_PAUSE * RATE)
    assert say(narrator, "Red wins. Well done.").done()


def test_each_character_speed_and_whisper_is_a_take_of_its_own(start, primary):
    narrator = start()
    for manner in [(NARRATOR, 1), (Character("doctor", 3), 1), (NARRATOR, 0.8), (NARRATOR, 1, True)]:
        line = narrator.request("Well done.", *manner)
        assert primary.speaks() == ["Well done."]
        line.result(WAIT)


def test_an_urgent_line_interrupts_a_guess_which_is_taken_up_again(start, primary):
    narrator = start()
    narrator.prepare("A guess.", NARRATOR, 1.0)
    assert primary.begins() == "A guess."
    narrator.keep([("For later.", NARRATOR)], 1.0)
    line = say(narrator, "Needed now.")
    assert primary.speaks(3) == ["Needed now.", "A guess.", "For later."]
    assert not is_silent(line.result(WAIT))


def test_a_guess_that_comes_true_is_not_interrupted(start, primary):
    narrator = start()
    narrator.prepare("A guess.", NARRATOR, 1.0)
    primary.begins()
    line = say(narrator, "A guess.")
    primary.outcomes.put(TONE)
    assert len(line.result(WAIT)) == len(TONE)
    assert primary.asked.empty()


def test_the_latest_guesses_go_first_and_a_cancelled_line_is_dropped(start, primary):
    narrator = start()
    say(narrator, "Being spoken.")
    primary.begins()
    narrator.prepare("Old one. Old two.", NARRATOR, 1.0)
    say(narrator, "Hushed line.").cancel()
    narrator.prepare("New one.", NARRATOR, 1.0)
    narrator.prepare("Old two. New one.", NARRATOR, 1.0)
    primary.outcomes.put(TONE)
    assert primary.speaks(3) == ["New one.", "Old two.", "Old one."]


def test_guesses_are_bounded(start, primary):
    narrator = start()
    say(narrator, "Being spoken.")
    primary.begins()
    for number in range(MOST_LIKELY + 5):
        narrator.prepare(f"Guess {number}.", NARRATOR, 1.0)
    narrator.keep([("For later.", NARRATOR)], 1.0)
    primary.outcomes.put(TONE)
    assert primary.speaks(MOST_LIKELY + 1)[-2:] == [f"Guess {MOST_LIKELY - 1}.", "For later."]


def test_kept_lines_are_ready_in_the_next_game_before_the_engine_is(start, primary, tmp_path):
    start().keep([("Hello there.", NARRATOR)], 1.0)
    primary.speaks()
    until(lambda: list(tmp_path.glob("*.flac")))
    assert len(say(start(), "Hello there.").result(timeout=0)) == len(TONE)


def test_lines_are_spoken_with_no_disk(start, primary, tmp_path):
    (tmp_path / "file").write_text("in the way")
    line = say(start(tmp_path / "file" / "speech"), "Hello there. Play on.")
    primary.speaks(2)
    assert not is_silent(line.result(WAIT))


def test_the_fallback_takes_over_the_very_line_and_the_primary_comes_back(
    start, primary, fallback, monkeypatch, capsys
):
    monkeypatch.setattr(failover, "RETRY_AFTER", 0)
    narrator = start()
    line = say(narrator, "Hello there.")
    primary.begins()
    primary.loaded = False
    primary.outcomes.put(EngineError("it stopped"))
    assert fallback.speaks() == ["Hello there."]
    assert not is_silent(line.result(WAIT))
    assert narrator.voice == "fallback"
    primary.loaded = True
    until(lambda: narrator.voice == "primary")
    say(narrator, "Hello there.")
    assert primary.speaks() == ["Hello there."]
    (told,) = capsys.readouterr().err.splitlines()
    assert "primary failed (it stopped)" in told


def test_nobody_waits_for_a_primary_that_is_slow_to_load(start, primary, fallback, capsys):
    primary.loaded = False
    line = say(start(), "Hello there.")
    fallback.speaks()
    assert not is_silent(line.result(WAIT))
    assert capsys.readouterr().err == ""


def test_a_line_that_no_engine_can_speak_is_a_short_silence_and_is_not_cached(start, primary, fallback):
    narrator = start()
    line = say(narrator, "Hello there.")
    primary.speaks(outcome=EngineError("it stopped"))
    fallback.speaks(outcome=EngineError("it hung"))
    assert is_silent(line.result(WAIT))
    assert 0 < len(line.result()) < RATE / 2
    again = say(narrator, "Hello there.")
    fallback.speaks()
    assert not is_silent(again.result(WAIT))


def test_closing_leaves_nobody_waiting_and_says_nothing(start, primary, capsys):
    narrator = start()
    lines = [say(narrator, "Hello there."), say(narrator, "Still waiting.")]
    primary.begins()
    narrator.close()
    assert all(line.done() for line in [*lines, say(narrator, "Too late.")])
    assert capsys.readouterr().err == ""
