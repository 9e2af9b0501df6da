"""The loop between a scripted session and a simulated room, with the real listener and narrator."""

from concurrent.futures import Future
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from voice_game.api.errors import VoiceGameError
from voice_game.devices.simulated import Acoustics, SimulatedRoom
from voice_game.devices.sound import CAPTURE_RATE
from voice_game.host import messages as m
from voice_game.language.characters import NARRATOR
from voice_game.runtime.listener_adapter import ListenerAdapter
from voice_game.runtime.live import LiveSession
from voice_game.settings.values import Settings
from voice_game.speaking import RATE
from voice_game.speaking.children import child_voice
from voice_game.speaking.narrator import open_narrator
from voice_game.speaking.sounds import sound
from voice_game.tools.demo import simulated_audio

WORDS = ("red", "blue", "yes")
LISTEN = m.Listen(WORDS, WORDS)
PROMPT = m.Say("Everyone, please shout red.")
HARSH = {"echo": 0, "reverberation": 0.5, "overdrive": 4}


class ScriptedSession:
    """Answers each kind of input with fixed requests, and notes all that it is told."""

    language = SimpleNamespace(fixed_lines=list)

    def __init__(self, opening, answers):
        self.opening, self.answers = opening, answers
        self.inputs, self.spoken = [], []

    def start(self, t):
        return self.opening

    def handle(self, message):
        self.inputs.append(message)
        return self.answers.get(type(message), [])

    def speaking(self, t, line):
        self.spoken.append((t, line.text))

    def touches(self, t):
        return []

    def got(self, *kinds):
        return [message for message in self.inputs if isinstance(message, kinds)]


class Scene:
    def __init__(self, recogniser, narrator, opening, answers, acoustics, settings):
        self.recorded = []
        self.room = SimulatedRoom(acoustics, record=self.recorded.append)
        self.audio = simulated_audio(self.room, recogniser, narrator, settings)
        self.session = ScriptedSession(opening, answers)
        self.loop = LiveSession(self.session, self.audio)
        self.loop.start()

    def run(self, seconds):
        end = self.room.now + seconds
        while self.room.now < end and not self.loop.over:
            self.loop.step()

    def until(self, kind):
        count = len(self.session.got(kind))
        for _ in range(3000):
            self.loop.step()
            if len(self.session.got(kind)) > count:
                return self.session.got(kind)[-1]
        raise AssertionError(f"no {kind.__name__} came, only {self.session.inputs}")


@pytest.fixture
def scene(recogniser):
    with closing(open_narrator("pyttsx3", fetch=False)) as narrator:
        yield lambda opening, answers, settings=None, **room: Scene(
            recogniser, narrator, opening, answers, Acoustics(**room), settings or Settings()
        )


ASK_FOR_EVER = {m.LineFinished: [LISTEN, m.StartTimer(1.5)], m.TimeUp: [PROMPT]}


@pytest.mark.parametrize("delay", [0.0, 0.1, 0.3, 0.4])
@pytest.mark.parametrize("room", [{"echo": 0}, HARSH], ids=["plain", "harsh"])
def test_its_own_voice_is_never_heard_from_the_first_line_on(scene, delay, room):
    play = scene([m.Say("Say red.")], ASK_FOR_EVER, delay=delay, **room)
    play.run(25)
    assert len(play.session.got(m.TimeUp)) >= 5
    assert play.session.got(m.Heard, m.Clapped) == []
    assert [miss for miss in play.session.got(m.SpeechMissed) if miss.attempt] == []


@pytest.mark.parametrize("delay", [0.05, 0.3])
@pytest.mark.parametrize("room", [{}, {"reverberation": 0.4}], ids=["plain", "reverberant"])
def test_a_child_who_starts_the_moment_it_stops_is_heard(scene, delay, room):
    play = scene([PROMPT], ASK_FOR_EVER, delay=delay, **room)
    began = play.until(m.TimeUp).t
    length = len(play.audio.narrator.request(PROMPT.text, NARRATOR, 1.0).result()) / RATE
    play.room.speak(child_voice("blue", 1), after=length + delay)
    heard = play.until(m.Heard)
    assert (heard.word, heard.sure) == ("blue", True)
    assert heard.start == pytest.approx(began + length + delay, abs=0.12)


@pytest.mark.parametrize("extra", [0.05, 0.2, 0.35])
def test_a_line_that_comes_later_than_the_others_is_waited_for(scene, extra):
    play = scene([PROMPT], ASK_FOR_EVER, delay=0.1)
    play.until(m.TimeUp)
    usual = play.until(m.LineFinished).t - play.session.got(m.TimeUp)[-1].t
    began = play.until(m.TimeUp).t
    play.run(0.6)
    track = play.room._loudspeaker
    track._ahead = np.pad(track._ahead, (round(extra * CAPTURE_RATE), 0))  # as if a buffer had run dry
    assert play.until(m.LineFinished).t - began == pytest.approx(usual + extra, abs=0.03)


def test_a_shout_begun_as_the_gap_closes_is_noticed_before_time_is_up(scene):
    play = scene([PROMPT], {m.LineFinished: [LISTEN, m.StartTimer(1.8)]})
    play.until(m.LineFinished)
    play.room.speak(child_voice("red", 0), after=1.78)
    play.until(m.Heard)
    assert [type(message) for message in play.session.inputs[1:]] == [m.SpeechBegan, m.TimeUp, m.Heard]


def test_heard_you_does_not_wait_for_the_line_after_it(scene):
    play = scene([LISTEN], {m.Heard: [m.Play("heard_you"), PROMPT]}, delay=0.0)
    play.audio.playout.blocking = False
    play.audio.narrator.request = lambda *_, **__: Future()
    play.run(1)
    play.room.speak(child_voice("yes", 0))
    heard = play.until(m.Heard)
    play.run(2)
    after = np.concatenate(play.recorded)[round(heard.t * CAPTURE_RATE) :]
    assert after[: CAPTURE_RATE // 20].any()
    assert np.flatnonzero(after)[-1] / CAPTURE_RATE <= len(sound("heard_you")) / RATE
    assert not play.session.spoken and not play.session.got(m.LineFinished)


def test_lines_sound_in_order_and_finish_once(scene):
    lines = [m.Say("One fish. Two fish."), m.Play("yes"), m.Say("Red fish."), m.Say("...")]
    play = scene(lines, {}, delay=0.2)
    play.run(10)
    assert [text for _, text in play.session.spoken] == ["One fish. Two fish.", "Red fish.", "..."]
    (finished,) = play.session.got(m.LineFinished)
    last_sound = np.flatnonzero(np.concatenate(play.recorded))[-1] / CAPTURE_RATE
    assert 0 <= finished.t - last_sound < 0.5


def test_a_press_cuts_a_line_and_the_rest_of_its_echo_is_not_heard(scene):
    opening = [m.Say("Red, red, red, red, red, red, red, red."), m.Say("This is never said.")]
    play = scene(opening, {m.Pressed: [m.Hush(), LISTEN]}, delay=0.4, echo=0)
    play.run(1)
    presses = ["blue"]
    play.audio.controls = [lambda: [presses.pop()] if presses else []]
    play.run(5)
    assert [(type(message), message.player) for message in play.session.inputs] == [(m.Pressed, "blue")]
    assert len(play.session.spoken) == 1 and play.audio.listener.open


def test_a_line_drops_the_timer(scene):
    play = scene([LISTEN, m.StartTimer(1), PROMPT], {})
    play.run(6)
    assert [type(message) for message in play.session.inputs] == [m.LineFinished]
    assert not play.audio.listener.open


def test_nothing_makes_it_louder_than_the_top_volume(scene):
    def peak(volume, top):
        play = scene([m.Adjust(volume, 1.0), m.Play("yes")], {}, Settings(top_volume=top))
        play.run(2)
        return np.abs(np.concatenate(play.recorded)).max()

    assert peak(0.3, 50) < peak(0.5, 50) == peak(1.0, 50) < peak(1.0, 100)


def test_listening_waits_for_the_model_and_stamps_words_on_the_sessions_clock(scene, recogniser):
    play = scene([m.Play("yes")], {m.LineFinished: [LISTEN]})
    play.audio.listener = ListenerAdapter(loading := Future())
    play.run(5)
    assert play.session.inputs == []
    loading.set_result(recogniser)
    play.run(2)
    play.room.speak(child_voice("red", 0))
    assert play.until(m.Heard).start == pytest.approx(7, abs=0.15)


def test_a_fault_in_the_model_ends_the_loop_with_its_message(scene):
    play = scene([PROMPT], {})
    play.audio.listener = ListenerAdapter(loading := Future())
    loading.set_exception(VoiceGameError("no such word"))
    with pytest.raises(VoiceGameError, match="no such word"):
        play.run(1)


def test_each_lost_device_is_told_once_and_both_must_be_back(scene, capsys):
    play = scene([LISTEN], {})
    for lost in ({"microphone": "A."}, {"microphone": "A.", "loudspeaker": "B."}, {"loudspeaker": "B."}, {}):
        play.room.lost = lost
        play.run(15)
    told = [getattr(message, "device", "back") for message in play.session.inputs]
    assert told == ["microphone", "loudspeaker", "back"]
    assert capsys.readouterr().err == "A. The game waits.\nB. The game waits.\nThe sound is back.\n"


def test_a_new_evening_is_told_of_a_room_that_is_already_loud(scene):
    play = scene([LISTEN], {})
    play.audio.listener.loud = True
    LiveSession(session := ScriptedSession([], {}), play.audio).start()
    assert [noise.loud for noise in session.got(m.RoomNoise)] == [True]


def test_a_muted_microphone_is_told_once(scene, capsys):
    play = scene([PROMPT], ASK_FOR_EVER, echo=-300, hiss=-300)
    play.run(90)
    assert [trouble.topic for trouble in play.session.got(m.Trouble)] == ["microphone_muted"]
    assert capsys.readouterr().err.count("mute button") == 1
