import json
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from tests.support.hearing import sequence
from voice_game.listening import RATE
from voice_game.speaking.children import child_voice


def hear(*arguments):
    command = [sys.executable, "-m", "voice_game", "hear", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture
def recording(tmp_path):
    soundfile.write(tmp_path / "go.wav", sequence(0.5, child_voice("let's go", 0), 1), RATE)
    return tmp_path / "go.wav"


def test_each_file_gets_one_line(vosk_model, recording, tmp_path):
    soundfile.write(tmp_path / "silence.flac", np.zeros(RATE), RATE)
    done = hear("--model", vosk_model, "--words", " Red,LET'S  go,red,", recording, tmp_path / "silence.flac")
    assert (done.returncode, done.stderr) == (0, "")
    spoken, silent = map(json.loads, done.stdout.splitlines())
    assert silent == {"file": str(tmp_path / "silence.flac"), "engine": "vosk", "heard": [], "unsure": []}
    (word,) = spoken["heard"]
    assert list(word) == ["word", "start", "decided"]
    assert word["word"] == "let's go"
    assert word["start"] == pytest.approx(0.5, abs=0.15)
    assert word["start"] < word["decided"] < soundfile.info(recording).duration


def test_claps_are_listed_only_if_asked_for(vosk_model, tmp_path):
    clap = child_voice("/clap", 0)
    soundfile.write(
        tmp_path / "claps.wav", sequence(0.5, clap, 0.28, clap, 1, child_voice("red", 0), 1), RATE
    )
    flags = ["--model", vosk_model, "--words", "red,blue", tmp_path / "claps.wav"]
    line = json.loads(hear("--claps", *flags).stdout)
    assert line.pop("claps") == pytest.approx([0.5, 0.9], abs=0.04)
    assert [word["word"] for word in line["heard"]] == ["red"]
    assert json.loads(hear(*flags).stdout) == line


def test_doubtful_words_are_listed_apart(vosk_model, children):
    done = hear("--model", vosk_model, "--words", "three,six,green,go,cat", *children.glob("word/three_*"))
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    unsure = [line for line in lines if line["unsure"]]
    assert 0 < len(unsure) < len(lines) / 2
    assert all(
        list(line["unsure"][0]) == ["word", "start", "decided"] and not line["heard"] for line in unsure
    )


def test_with_no_model_pocketsphinx_listens(pocketsphinx, recording):
    done = hear("--words", "red,let's go", recording)
    line = json.loads(done.stdout)
    assert line["engine"] == "pocketsphinx"
    assert [word["word"] for word in line["heard"] + line["unsure"]] == ["let's go"]
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize("fault", ["missing", "empty", "truncated", "text", "folder"])
def test_a_bad_recording_gets_one_line(recording, tmp_path, fault):
    bad = tmp_path / "bad.wav"
    contents = {"empty": b"", "truncated": recording.read_bytes()[:5000], "text": b"hello"}
    if fault in contents:
        bad.write_bytes(contents[fault])
    elif fault == "folder":
        bad.mkdir()
    done = hear("--words", "red", recording, bad)
    assert done.returncode != 0
    assert done.stdout == ""
    (line,) = done.stderr.splitlines()
    assert "bad.wav" in line


@pytest.mark.parametrize(("words", "named"), [("red,zxqv", "zxqv"), (" , ", "--words")])
def test_bad_words_get_one_line(vosk_model, recording, words, named):
    done = hear("--model", vosk_model, "--words", words, recording)
    assert done.returncode != 0
    (line,) = done.stderr.splitlines()
    assert named in line
