"""A game that serves the page stays up for the parent. The room and its clock are simulated."""

from contextlib import closing, contextmanager

import pytest

from tests.support.family import set_to
from voice_game.api.errors import VoiceGameError
from voice_game.cli.common import open_session
from voice_game.cli.game_settings import game_options
from voice_game.cli.parser import build_parser
from voice_game.devices.simulated import Acoustics, SimulatedRoom
from voice_game.host.messages import Closing
from voice_game.parents.page_model import Household
from voice_game.parents.settings_watcher import Flags, SettingsWatch
from voice_game.runtime import evenings_loop
from voice_game.settings.values import Settings
from voice_game.speaking.children import child_voice
from voice_game.speaking.narrator import open_narrator
from voice_game.tools.demo import simulated_audio

UNPLUGGED = {"microphone": "There is no microphone. Plug one in."}


class Table:
    """`play` takes a generator that acts as the family, and that yields what it waits for."""

    def __init__(self, audio):
        self.audio, self.room, self.events = audio, audio.card, []
        watch = SettingsWatch(game_options(), Flags())
        self.remote, self.page = watch.remote, Household(watch, speaker=False)

    @contextmanager
    def open_sound(self, *_, **__):
        yield (None if self.room.lost else self.audio), dict(self.room.lost)

    def logged(self, event):
        return [one for one in self.events if one["event"] == event]

    def play(self, family):
        waiting = [lambda: True]

        def stopping():
            assert self.room.now < 300, "the family waits in vain"
            if waiting[0] and waiting[0]():
                waiting[0] = next(family, None)
            return waiting[0] is None

        def open_evening(limit):
            return open_session(build_parser().parse_args([]), Settings(), transcript=False)

        self.audio.stopping = stopping
        with open_evening(None) as first:
            first.watchers.append(self.events.append)
            with closing(evenings_loop.Sitting(first, self.remote, open_evening)) as evenings:
                evenings.play_aloud(model=None, answers=None)
        assert waiting == [None], "the game has ended by itself"


@pytest.fixture
def table(recogniser, monkeypatch):
    with closing(open_narrator("pyttsx3", fetch=False)) as narrator:
        audio = simulated_audio(SimulatedRoom(Acoustics()), recogniser, narrator, Settings())
        audio.barge_in = None
        table = Table(audio)
        monkeypatch.setattr(evenings_loop, "open_sound", table.open_sound)
        yield table


def test_after_silence_in_the_lobby_it_sleeps_until_a_child_calls(table):
    def family():
        yield lambda: table.logged("sleep")
        assert table.page.view()["doing"] == "asleep"
        table.page.set("volume", "60")
        asked = len(table.logged("listen"))
        table.room.speak(child_voice("let's play", 0), after=2)
        yield lambda: len(table.logged("listen")) > asked
        assert table.logged("wake")[0]["by"] == "voice" and table.page.view()["doing"] == "playing"

    table.play(family())


def test_a_check_with_the_microphone_unplugged_leaves_the_sound_on(table):
    def checked():
        table.page.start_check()
        yield lambda: not table.page.check.running
        return {one.part: one for one in table.page.view()["check"]["findings"]}

    def family():
        set_to("red.answers_by", "clap")
        table.page.set("red.name", "Pip")
        table.room.lost = UNPLUGGED
        assert (yield from checked())["microphone"].text == UNPLUGGED["microphone"]
        assert table.page.view()["sound"] and table.page.view()["problems"] == [*UNPLUGGED.values()]
        table.room.lost = {}
        found = yield from checked()
        assert found["microphone"].verdict == "ok" and found["red"].text.startswith("No clap")
        asked = len(table.logged("listen"))
        yield lambda: len(table.logged("listen")) > asked

    table.play(family())


def test_with_no_devices_at_the_start_the_page_says_what_to_do_and_can_try_again(table, monkeypatch):
    def parent_plugs_it_in(session):
        view = table.page.view()
        assert (view["missing"], view["problems"]) == (True, [*UNPLUGGED.values()])
        with pytest.raises(VoiceGameError, match="Plug one in"):
            table.page.start_check()
        table.room.lost = {}
        table.remote.retry_sound()
        assert session.touches(0) == [Closing(0)]

    def family():
        yield lambda: table.logged("say")
        view = table.page.view()
        assert (view["sound"], view["missing"], view["problems"]) == (True, False, [])

    table.room.lost = UNPLUGGED
    monkeypatch.setattr(evenings_loop, "run_typed", parent_plugs_it_in)
    table.play(family())
