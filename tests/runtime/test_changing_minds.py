"""A synthetic child changes their mind over the narrator, in a simulated room, with the real host."""

from contextlib import closing

import pytest

from tests.support.hearing import sequence, shared_recogniser, trimmed
from voice_game.devices.simulated import Acoustics, SimulatedRoom
from voice_game.devices.sound import CAPTURE_RATE
from voice_game.host.evening import Evening, Plan
from voice_game.host.machine import Host
from voice_game.host.memory import Snapshot
from voice_game.runtime.installed_games import installed_games, load_language
from voice_game.runtime.live import LiveSession
from voice_game.runtime.session import Session
from voice_game.settings.values import Settings
from voice_game.speaking.children import child_voice
from voice_game.speaking.narrator import open_narrator
from voice_game.tools.demo import simulated_audio


class RollCall:
    """The lobby, as it asks for the first child."""

    def __init__(self, recogniser, narrator, second_opinion=None):
        language, self.events = load_language(), []
        evening = Evening(Plan(1, "dragon"), installed_games(), language, Settings(), Snapshot())
        self.room, session = SimulatedRoom(Acoustics()), Session(Host(evening), language)
        session.watchers.append(self.events.append)
        self.loop = LiveSession(
            session, simulated_audio(self.room, recogniser, narrator, Settings(), second_opinion)
        )
        self.loop.start()
        self.until_a_question()

    def all(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def until_a_question(self):
        listens = len(self.all("listen"))
        while len(self.all("listen")) == listens:
            self.loop.step()

    def say(self, first, pause, second):
        """Returns how long after its end the first was taken."""
        ends = self.room.now + 0.5 + len(first) / CAPTURE_RATE
        self.room.speak(first, after=0.5)
        self.room.speak(second, after=ends + pause - self.room.now)
        self.until_a_question()
        return self.all("heard")[0]["t"] - ends


@pytest.fixture
def lobby(vosk_model):
    with closing(open_narrator("pyttsx3", fetch=False)) as narrator:
        yield RollCall(shared_recogniser(vosk_model), narrator)


@pytest.mark.parametrize(
    ("pause", "then", "colour"), [(0.6, "no, blue", "blue"), (1.0, "no, blue", "blue"), (0.8, "red", "red")]
)
def test_a_correction_counts_across_a_pause_and_the_first_word_does_not_wait(lobby, pause, then, colour):
    waited = lobby.say(trimmed(child_voice("red", 1)), pause, trimmed(child_voice(then, 1)))
    assert lobby.all("heard")[0]["word"] == "red" and waited < 0.5  # on the simulated clock
    assert lobby.all("listen")[-1]["player"] == colour
    assert len(lobby.all("undone")) == (colour != "red")


def test_a_correction_may_take_its_time(recogniser, second_opinion):
    parts = [trimmed(child_voice(text, 1)) for text in ("no, wait", "I want to be blue")]
    with closing(open_narrator("pyttsx3", fetch=False)) as narrator:
        lobby = RollCall(recogniser, narrator, second_opinion)
        lobby.say(trimmed(child_voice("red", 1)), 0.7, sequence(parts[0], 0.6, parts[1]))
    assert lobby.all("listen")[-1]["player"] == "blue"
