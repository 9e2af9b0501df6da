import re
from contextlib import closing

import numpy as np
import pytest

from voice_game.devices.simulated import Acoustics, SimulatedRoom
from voice_game.runtime.installed_games import load_language
from voice_game.settings.values import Settings
from voice_game.speaking.cache import SpeechCache
from voice_game.speaking.children import child_voice
from voice_game.speaking.engines import Pyttsx3Engine
from voice_game.speaking.failover import Failover
from voice_game.speaking.narrator import Narrator, open_narrator
from voice_game.subprocesses.process import EngineError
from voice_game.tools.demo import simulated_audio
from voice_game.tools.sound_check import SoundCheck, check_voice


@pytest.fixture
def check(recogniser):
    """Runs the check with these answers in turn, and returns its last word on each part."""

    def run(*answers, lost=(), volume=80, attended=True, how="voice", **acoustics):
        room = SimulatedRoom(Acoustics(**acoustics))
        room.lost = dict.fromkeys(lost, "Plug one in.")
        audio = simulated_audio(room, recogniser, narrator, Settings(volume=volume))
        expect, waiting = audio.listener.expect, list(answers)

        def answer(listen):
            expect(listen)
            if waiting:
                room.speak(waiting.pop(0), after=0.5)

        audio.listener.expect = answer
        sound_check = SoundCheck(audio, load_language(), lambda level: None)
        findings = [
            *sound_check.devices(),
            *sound_check.children(dict.fromkeys(["red", "blue", "green"], how), attended=attended),
        ]
        return {finding.part: f"{finding.verdict}: {finding.text} {finding.command}" for finding in findings}

    with closing(open_narrator("pyttsx3", fetch=False)) as narrator:
        yield run


def test_a_good_room_and_two_children(check):
    found = check(child_voice("red", 0), child_voice("blue", 1), delay=0.12)
    assert "120 ms late, at -12 dB" in found["echo"]
    assert [text.split(":")[0] for text in found.values()] == ["ok"] * 5 + ["note"]
    assert "Nobody answered" in found["green"]


@pytest.mark.parametrize(
    ("room", "part", "advice"),
    [
        ({"delay": 0.35}, "echo", "note: .* wired loudspeaker"),
        ({"echo": 4}, "echo", "note: .* move the loudspeaker"),
        ({"echo": -200}, "echo", "ok: None"),
        ({"echo": -200}, "loudspeaker", "unsure: .* unmute"),
        ({"hiss": -30}, "microphone", "note: .* the room is loud"),
        ({"echo": -200, "hiss": -200}, "microphone", "broken: .* muted"),
        ({"echo": -200, "hiss": -200, "attended": False}, "microphone", "note: .* muted"),
        ({"echo": 0, "hiss": -200}, "microphone", "broken: There is no microphone"),
        ({"echo": 0}, "microphone", "ok"),
        ({"volume": 0}, "loudspeaker", "broken: .* settings volume"),
        ({"lost": ["microphone"]}, "microphone", "broken: Plug one in"),
        ({"lost": ["loudspeaker"]}, "loudspeaker", "broken: Plug one in"),
    ],
)
def test_each_fault_gets_its_advice(check, room, part, advice):
    assert re.match(advice, check(**room)[part])


def test_each_childs_trouble_gets_its_advice(check):
    faint, shout = child_voice("red", 0) * 0.03, np.clip(child_voice("blue", 1) * 4, -1, 1)
    wrong = child_voice("yellow", 2)
    found = check(faint, shout, wrong, wrong, hiss=-80)
    assert "faint" in found["red"] and "too loud" in found["blue"]
    assert '"yellow"' in found["green"] and "answers_by clap" in found["green"]


def test_a_child_who_claps_is_asked_for_a_clap(check):
    found = check(child_voice("/clap", 0), child_voice("/clap", 1), how="clap")
    assert found["red"].startswith("ok: Their clap") and found["green"].startswith("note: No clap")


def test_a_voice_that_is_still_loading_is_not_broken(tmp_path):
    class Slow(Pyttsx3Engine):
        def get_ready(self, seconds):
            return False

    engines = Failover(slow := Slow(), Pyttsx3Engine(), live=True)
    with closing(Narrator(engines, SpeechCache(tmp_path))) as narrator:
        finding = check_voice(narrator, load_language())
        assert finding.verdict == "note" and "still loading" in finding.text
        engines.failed(slow, EngineError("it crashed"))
        assert check_voice(narrator, load_language()).verdict == "broken"
