"""The real engines, in their real processes."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import numpy as np
import psutil
import pytest

from voice_game.devices.simulated import Acoustics, SimulatedRoom
from voice_game.language.characters import NARRATOR
from voice_game.runtime.audio_io import open_audio
from voice_game.settings.values import Settings
from voice_game.speaking import RATE, engines, failover
from voice_game.speaking.engines import Pyttsx3Engine
from voice_game.speaking.loudness import CEILING, LOUDNESS, is_silent, loudness, trim
from voice_game.speaking.narrator import open_narrator
from voice_game.speaking.voice_choice import natural_voice, piper_is_installed
from voice_game.subprocesses.workers.speak_piper import enunciate

WAIT = 120
PASSAGE = "the Doctor tiptoes past the sleeping lion, and up the winding stairs, " * 4

HANGS_ONCE = """
import os, pathlib, sys, time
here = pathlib.Path(__file__).parent
sys.path.remove(str(here))
del sys.modules["pyttsx3"]
import pyttsx3
if not (here / "has-hung").exists():
    def hang(engine):
        (here / "has-hung").touch()
        time.sleep(600)
    pyttsx3.Engine.runAndWait = pyttsx3.Engine.startLoop = hang
"""


def workers(parent=None):
    children = psutil.Process(parent).children()
    return [child for child in children if "workers.speak_" in " ".join(child.cmdline())]


def say(narrator, text):
    return narrator.request(text, NARRATOR, 1.0).result(WAIT)


def test_of_twenty_lines_in_a_row_none_is_silent_or_cut():
    with closing(Pyttsx3Engine()) as engine:
        seconds = [len(trim(engine.speak(text, 1.0))) / RATE for text in ["Red key, pig.", PASSAGE] * 10]
    for takes, least in ((seconds[::2], 0.8), (seconds[1::2], 14)):
        assert min(takes) > least
        assert max(takes) - min(takes) < 0.05


def test_a_pyttsx3_worker_starts_without_numpy(false_module):
    false_module("numpy", "raise ImportError('it would triple the wait for each line')")
    with closing(Pyttsx3Engine()) as engine:
        assert not is_silent(engine.speak("Red key, pig.", 1.0))


def test_pyttsx3_speaks_through_a_temporary_file_where_memory_cannot_be_one(false_module):
    false_module("sitecustomize", "import os; vars(os).pop('memfd_create', None)")
    with closing(Pyttsx3Engine()) as engine:
        assert not is_silent(engine.speak("Red key, pig.", 1.0))


def test_a_slow_start_is_not_taken_for_a_hang(false_module):
    false_module("sitecustomize", f"import time; time.sleep({engines.TIME_OUT + 1})")
    with closing(Pyttsx3Engine()) as engine:
        assert not is_silent(engine.speak("Red key, pig.", 1.0))


def test_after_pyttsx3_hangs_the_same_line_is_spoken(false_module, tmp_path):
    false_module("pyttsx3", HANGS_ONCE)
    before = workers()
    with closing(open_narrator("pyttsx3", fetch=False)) as narrator:
        assert not is_silent(say(narrator, "Red key, pig."))
    assert (tmp_path / "has-hung").exists()
    assert workers() == before


def test_with_no_espeak_one_line_says_what_to_install(false_module, capfd):
    false_module("pyttsx3", "raise OSError('libespeak-ng.so.1: cannot open shared object file')")
    with closing(open_narrator("pyttsx3", fetch=False)) as narrator:
        assert is_silent(say(narrator, "Red key, pig."))
        assert is_silent(say(narrator, "Blue key, owl."))
    (line,) = capfd.readouterr().err.splitlines()
    assert "apt install espeak-ng" in line


def test_a_hung_worker_does_not_outlive_a_game_that_is_killed(false_module):
    false_module("pyttsx3", HANGS_ONCE)
    program = (
        "from voice_game.speaking.engines import *\n"
        "engine = Pyttsx3Engine(); engine.get_ready(60); print(flush=True); engine.speak('Hello there', 1)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as game:
        game.stdout.readline()
        (worker,) = workers(game.pid)
        game.kill()
    for _ in range(200):
        if not psutil.wait_procs([worker], 0.1)[1] or worker.status() == psutil.STATUS_ZOMBIE:
            return
    worker.kill()
    pytest.fail("the worker is still there")


@pytest.mark.parametrize("voice", ["pyttsx3", "piper"])
def test_lines_are_trimmed_level_paced_and_never_steered(voice, request, capfd):
    if voice == "piper":
        request.getfixturevalue("piper")
    with closing(open_narrator(voice, fetch=False)) as narrator:
        line = say(narrator, "The red key fits!")
        slow = narrator.request("The red key fits!", NARRATOR, 0.7).result(WAIT)
        marked_up = say(narrator, "-w <break/> [[x]] now")
        assert (narrator.voice == "pyttsx3") == (voice == "pyttsx3")
    assert len(line) - len(trim(line)) < 0.03 * RATE
    assert loudness(line) == pytest.approx(LOUDNESS, abs=1)
    assert np.abs(line).max() <= CEILING + 1e-6
    assert len(slow) > 1.15 * len(line)
    with closing(natural_voice(voice, fetch=False) or Pyttsx3Engine()) as engine:
        assert len(marked_up) == pytest.approx(len(trim(engine.speak("w break x now", 1.0))), abs=RATE / 50)
    assert capfd.readouterr() == ("", "")


def test_only_the_vowel_before_a_final_b_or_g_is_lengthened():
    pig, pink, lab, dragon = "pˈɪɡ", "pˈɪŋk", "lˈab", "dɹˈaɡən"  # noqa: RUF001
    assert enunciate(f"{pig} {pink} {dragon} {lab}?") == f"pˈɪɪɡ {pink} {dragon} lˈaaab?"  # noqa: RUF001


def test_a_last_g_keeps_its_voice_unless_it_asks():
    assert enunciate("dˈɒɡ. pˈɪɡ! dˈɒɡ?") == "dˈɒɒɒɡ, pˈɪɪɡɡ, dˈɒɡ?"  # noqa: RUF001


def test_owl_has_two_syllables():
    assert enunciate("ˈaʊl kˈaʊ") == "ˈaʊwəl kˈaʊ"  # noqa: RUF001


def test_piper_gives_the_same_take_every_time_even_after_an_interruption(piper):
    with closing(natural_voice("auto", fetch=False)) as engine:
        assert engine.get_ready(WAIT)
        first = engine.speak("Red key, pig.", 1.0)
        with ThreadPoolExecutor() as pool:
            long = pool.submit(engine.speak, PASSAGE, 1.0)
            while not wait([long], 0.01).done:
                engine.interrupt()
        assert long.result() is None
        np.testing.assert_array_equal(engine.speak("Red key, pig.", 1.0), first)


@pytest.mark.parametrize(("mishap", "cause"), [("kill", "it stopped"), ("suspend", "it hung")])
def test_pyttsx3_takes_over_mid_game(piper, capfd, mishap, cause):
    before = workers()
    with closing(open_narrator("auto", fetch=False)) as narrator:
        say(narrator, "Red key, pig.")
        assert narrator.voice != "pyttsx3"
        (worker,) = set(workers()) - set(before)
        getattr(worker, mishap)()
        assert not is_silent(say(narrator, "Blue key, owl."))
        assert narrator.voice == "pyttsx3"
    assert workers() == before
    (line,) = capfd.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.usefixtures("pocketsphinx")
def test_children_do_not_wait_for_piper_to_load(piper, false_module, monkeypatch, capfd):
    false_module("onnxruntime", "import time; time.sleep(600)")
    monkeypatch.setattr(failover, "PATIENCE", 0)
    with open_audio(
        SimulatedRoom(Acoustics()), Settings(), [], model=None, voice="piper", fetch=False
    ) as audio:
        assert not is_silent(say(audio.narrator, "Red key, pig."))
        assert audio.narrator.voice == "pyttsx3"
    assert "failed" not in capfd.readouterr().err


def test_pyttsx3_speaks_when_piper_cannot_load_a_voice_that_looks_whole(tmp_path):
    if not piper_is_installed():
        pytest.skip("Piper is not installed")
    (tmp_path / "own.onnx").write_bytes(b"\x08\x07")  # a version, and no graph
    (tmp_path / "own.onnx.json").write_text('{"audio": {}, "phoneme_id_map": {}}')
    with closing(open_narrator(str(tmp_path / "own.onnx"), fetch=False)) as narrator:
        assert not is_silent(say(narrator, "Red key, pig."))
        assert narrator.voice == "pyttsx3"
