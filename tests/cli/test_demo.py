import json
import os
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from voice_game.cli.main import main

NO_PORTAUDIO = 'raise OSError("PortAudio library not found")'


@pytest.fixture
def without_portaudio(tmp_path):
    """Runs the command where importing sounddevice fails as it does with no PortAudio."""
    (tmp_path / "sounddevice.py").write_text(NO_PORTAUDIO)

    def run(*arguments, typed=""):
        return subprocess.run(
            [sys.executable, "-m", "voice_game", *map(str, arguments)],
            env=os.environ | {"PYTHONPATH": str(tmp_path)},
            input=typed,
            capture_output=True,
            text=True,
        )

    return run


@pytest.mark.parametrize(
    "game",
    ["keybit --cards 1 --players red,blue:clap,green:switch", "dragon --level easy --players red,star"],
)
def test_a_demo_is_a_whole_game_to_listen_to(without_portaudio, vosk_model, tmp_path, home, game):
    out = tmp_path / "game.wav"
    options = ["--out", out, "--seed", 1, "--events", "-", "--model", vosk_model, "--voice", "pyttsx3"]
    result = without_portaudio("demo", *game.split(), *options)
    assert (result.returncode, result.stderr) == (0, "")
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert [event["game"] for event in events if event["event"] == "end"] == game.split()[:1]
    samples, rate = soundfile.read(out)
    assert len(samples) / rate > events[-1]["t"]
    moments = [event.get("start", event["t"]) for event in events if event["event"] in ("say", "heard")]
    assert any(event["event"] == "heard" for event in events)
    assert all(np.abs(samples[round(t * rate) :][: rate // 2]).max() > 0.02 for t in moments)
    assert [path.name for path in home.iterdir()] == ["cache"]


def test_a_demo_finishes_with_pocketsphinx(pocketsphinx, without_portaudio, tmp_path):
    options = ["--cards", 1, "--out", tmp_path / "game.wav", "--seed", 1, "--voice", "pyttsx3"]
    result = without_portaudio("demo", "keybit", *options)
    assert result.returncode == 0 and "won." in result.stdout
    assert "PocketSphinx" in result.stderr


@pytest.mark.parametrize("out", ["missing/game.wav", "."])
def test_a_bad_place_for_the_recording_is_named_at_once(tmp_path, capsys, out):
    assert main(["demo", "keybit", "--out", str(tmp_path / out)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "--out" in line


def test_a_failed_demo_leaves_an_older_recording_alone(tmp_path):
    (out := tmp_path / "game.wav").write_text("older")
    assert main(["demo", "keybit", "--out", str(out), "--players", "red,red"]) == 1
    assert out.read_text() == "older"


def test_without_portaudio_the_other_commands_work_or_name_the_cure(without_portaudio):
    assert without_portaudio("--help").returncode == 0
    play = without_portaudio("play", "keybit", "--players", "red,blue", "--events", "-", typed="let's go\n")
    assert play.returncode == 0 and '"heard"' in play.stdout
    assert play.stderr.count("libportaudio2") == 1
    devices = without_portaudio("devices")
    assert devices.returncode == 1 and "libportaudio2" in devices.stderr
