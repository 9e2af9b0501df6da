import argparse

import numpy as np
import pytest
import soundfile

from voice_game.api.errors import VoiceGameError
from voice_game.cli import voices
from voice_game.devices import loudspeaker
from voice_game.speaking import RATE, failover
from voice_game.speaking.loudness import CEILING


def run(*arguments):
    parser = argparse.ArgumentParser()
    voices.add_arguments(parser)
    return voices.run(parser.parse_args(arguments))


def test_the_list_says_what_is_ready_and_what_must_be_fetched(piper, capsys):
    assert run() == 0
    rows = {line.split()[0]: line for line in capsys.readouterr().out.splitlines() if line}
    assert {"john", "ljspeech", "cori", "pyttsx3"} <= set(rows)
    (default,) = (row for row in rows.values() if "(the default)" in row)
    assert "ready" in default
    assert "114 MB to fetch" in rows["cori"]


def test_a_voice_is_written_as_every_character(tmp_path, capsys):
    assert run("pyttsx3", "--out", str(tmp_path / "voice.wav")) == 0
    assert soundfile.info(tmp_path / "voice.wav").duration > 8
    speakers = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert speakers == ["narrator", "doctor", "ghost", "squeaky", "booming", "wobbly", "dragon", "baby"]


def test_the_voice_that_was_asked_for_speaks_however_slowly_it_loads(piper, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(failover, "PATIENCE", 0)
    assert run("john", "--say", "Hello there", "--out", str(tmp_path / "voice.wav")) == 0
    assert capsys.readouterr() == ("narrator (john): Hello there\n", "")


def test_it_plays_on_the_chosen_loudspeaker_below_the_top_volume(home, monkeypatch):
    home.mkdir()
    (home / "settings.toml").write_text('top_volume = 30\nloudspeaker = "shelf"\n')
    played = []
    monkeypatch.setattr(loudspeaker, "play_once", lambda *arguments: played.append(arguments))
    assert run("pyttsx3", "--say", "Hello there") == 0
    ((samples, rate, device),) = played
    assert (rate, device) == (RATE, "shelf")
    assert 0 < np.abs(samples).max() <= CEILING * loudspeaker.gain(0.3) + 1e-6


def test_mistakes_get_one_line(tmp_path):
    with pytest.raises(VoiceGameError, match="no words to speak"):
        run("pyttsx3", "--say", "?!")
    with pytest.raises(VoiceGameError, match="Choose another --out"):
        run("pyttsx3", "--say", "Hello there", "--out", str(tmp_path))
