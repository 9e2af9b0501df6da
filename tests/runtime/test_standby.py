"""The speaker in a simulated room, where the time of day follows the room's clock."""

from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime, time, timedelta

import pytest

from voice_game.cli.common import open_session
from voice_game.cli.parser import build_parser
from voice_game.devices.simulated import Acoustics, SimulatedRoom
from voice_game.listening.recordings import read_recording
from voice_game.runtime.installed_games import load_language
from voice_game.runtime.remote import Choices, Remote
from voice_game.runtime.standby import Standby
from voice_game.settings.values import Settings
from voice_game.speaking.children import child_voice
from voice_game.speaking.narrator import open_narrator
from voice_game.storage.play_time import PlayTime
from voice_game.tools.bots import BotTeam
from voice_game.tools.demo import SyntheticChildren, simulated_audio

SEVEN_IN_THE_EVENING = datetime(2030, 1, 1, 19)


class Shelf:
    def __init__(self, recogniser, narrator, folder, settings):
        self.room = SimulatedRoom(Acoustics())
        self.audio = simulated_audio(self.room, recogniser, narrator, settings)
        self.events, self.limits, self.alive = [], [], []
        self.volume_steps = lambda: 0
        self.began = SEVEN_IN_THE_EVENING
        self.remote = Remote(Choices(settings, load_language(), "pyttsx3"))
        self._play_time = PlayTime(
            settings, folder / "time.json", lambda: self.began + timedelta(seconds=self.room.now)
        )

    def call(self, *times):
        for at in times:
            self.room.speak(child_voice("let's play", 0), after=at)

    def run(self, seconds, game="keybit --players red,blue"):
        @contextmanager
        def open_evening(limit):
            self.limits.append(limit)
            args = build_parser().parse_args(f"play {game} --seed 1".split())
            with open_session(
                args, Settings(), game=True, saving=False, transcript=False, time_limit=limit
            ) as session:
                children = SyntheticChildren(BotTeam(1, "perfect"), self.room)
                session.watchers += [self.events.append, children.observe]
                yield session

        def log(t, event, **data):
            self.events.append({"t": t, "event": event, **data})

        self.audio.stopping = lambda: self.room.now >= seconds
        speaker = Standby(
            self.audio,
            self.remote,
            self._play_time,
            log=log,
            alive=lambda: self.alive.append(self.room.now),
            volume_steps=self.volume_steps,
        )
        speaker.run(open_evening)

    def said(self):
        return [(event["t"], event["text"]) for event in self.events if event["event"] == "say"]

    def outline(self, *more):
        return [event["event"] for event in self.events if event["event"] in ("sleep", "wake", *more)]


@pytest.fixture
def shelf(recogniser, tmp_path):
    with closing(open_narrator("pyttsx3", fetch=False)) as narrator:
        yield lambda **settings: Shelf(recogniser, narrator, tmp_path, Settings(**settings))


def test_it_sleeps_through_real_childrens_table_talk(shelf, children):
    speaker = shelf()
    talk = sorted([*children.glob("chatter/*.flac"), *children.glob("mention/*.flac")])[::6]
    recordings = [read_recording(path) for path in talk]
    seconds = sum(len(recording) / 16_000 + 0.5 for recording in recordings)
    due = [0.0]

    def next_sentence():
        if recordings and speaker.room.now >= due[0]:
            due[0] += len(recordings[-1]) / 16_000 + 0.5
            speaker.room.speak(recordings.pop())
        return []

    speaker.audio.controls = [next_sentence]
    speaker.run(seconds)
    assert not recordings and speaker.outline("say") == ["sleep"]


def test_it_wakes_hosts_a_game_and_sleeps_again_and_the_days_limit_holds(shelf):
    speaker = shelf(play_minutes=1)
    speaker.call(2, 350)
    speaker.run(360, "keybit --players red,blue --cards 1")
    assert speaker.outline("end") == ["sleep", "wake", "end", "sleep"]
    assert speaker.limits == [60]
    refusal = speaker.events[-1]
    assert refusal["t"] > 350 and "tomorrow" in refusal["text"]
    assert max(b - a for a, b in zip([0, *speaker.alive], [*speaker.alive, 360], strict=True)) < 2

    restarted = shelf(play_minutes=1)
    restarted.call(2)
    restarted.run(6)
    assert restarted.outline("say") == ["sleep", "say"]


def test_the_speakerphones_buttons_work_asleep_and_in_play_and_within_the_parents_limit(shelf):
    speaker, volumes = shelf(volume=50, top_volume=70), {}
    presses = {1: -1, 2: -9, 3: 2, 12: 1, 13: 9, 14: -1}  # by the second

    def steps():
        volumes[int(speaker.room.now)] = round(100 * speaker.audio.playout.volume)
        return presses.pop(int(speaker.room.now), 0)

    speaker.volume_steps = steps
    speaker.audio.playout.volume = 0.5
    speaker.call(5)
    speaker.run(16)
    assert speaker.outline() == ["sleep", "wake"]
    assert [volumes[second] for second in (0, 1, 2, 3, 11, 12, 13, 14)] == [50, 40, 10, 30, 30, 40, 70, 60]


def test_a_second_evening_gets_what_the_first_left(shelf):
    first = shelf(play_minutes=20)
    first.call(2)
    first.run(23)
    second = shelf(play_minutes=20)
    second.call(2)
    second.run(5)
    assert first.limits == [1200] and second.limits == [pytest.approx(1180, abs=1.5)]


def test_quiet_hours_end_an_evening_and_keep_it_silent_until_they_are_over(shelf):
    speaker = shelf(quiet_hours=(time(19, 0, 30), time(19, 1)))
    speaker.call(2, 40, 63)
    pressed = ["red"]
    speaker.audio.controls = [lambda: [pressed.pop()] if pressed and speaker.room.now > 50 else []]
    speaker.run(66)
    assert speaker.outline() == ["sleep", "wake", "sleep", "wake"]
    assert [event["event"] for event in speaker.events if 31 < event["t"] < 63] == []
    assert speaker.limits[0] == 0


def test_with_no_loudspeaker_it_stays_asleep(shelf, capsys):
    speaker = shelf()
    speaker.room.lost = {"loudspeaker": "No loudspeaker was found."}
    speaker.call(2)
    speaker.run(6)
    assert speaker.outline("device_lost") == ["device_lost", "sleep"]
    assert capsys.readouterr().err == "No loudspeaker was found. The game waits.\n"


@pytest.mark.parametrize("shared", [False, True])
def test_mistakes_in_the_settings_are_said_once_and_it_still_wakes(shelf, shared):
    speaker = shelf(share_parents_page=shared)
    speaker.remote.choices = replace(speaker.remote.choices, mistakes=("no volum", "no voice jhon"))
    speaker.call(16)
    speaker.run(19)
    assert speaker.outline("say")[:3] == ["sleep", "say", "wake"]
    _, text = speaker.said()[0]
    assert "mistake in my settings" in text and ("page" in text) == shared


@pytest.mark.parametrize(
    ("began", "quiet_hours"),
    [(datetime(2030, 1, 1, 7, 59, 50), None), (datetime(2030, 1, 1, 13, 59, 50), (time(13), time(14)))],
)
def test_a_lost_microphone_is_said_once_when_the_night_or_the_nap_is_over(shelf, began, quiet_hours):
    speaker = shelf(quiet_hours=quiet_hours)
    speaker.began = began
    speaker.room.lost = {"microphone": "No microphone was found."}
    speaker.run(25)
    ((t, text),) = speaker.said()
    assert t == pytest.approx(10, abs=0.5) and "lost my microphone" in text
