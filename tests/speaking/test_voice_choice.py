import re
from types import SimpleNamespace

import pytest

from voice_game.api.errors import VoiceGameError
from voice_game.models import locate
from voice_game.models.catalogue import catalogue
from voice_game.speaking import voice_choice
from voice_game.speaking.voice_choice import natural_voice
from voice_game.subprocesses.workers import speak_pyttsx3


@pytest.mark.parametrize("name", ["auto", "piper", f" {catalogue('piper')[0].voice.upper()} "])
def test_piper_is_the_default_where_it_can_be_had(piper, name):
    assert natural_voice(name, fetch=False).name == catalogue("piper")[0].voice


@pytest.mark.parametrize(
    ("installed", "name", "fetch", "told"),
    [
        (True, "pyttsx3", True, ""),
        (True, "espeak", True, ""),
        (False, "auto", True, ""),
        (False, "cori", True, "Piper is not installed"),
        (True, "auto", False, ""),
        (True, "auto", True, "Start a game while online"),
        (True, "cori", False, "cori is not here"),
    ],
)
def test_the_plain_voice_is_explained_to_a_parent_who_would_expect_better(
    monkeypatch, capsys, installed, name, fetch, told
):
    monkeypatch.setattr(voice_choice, "piper_is_installed", lambda: installed)
    monkeypatch.setattr(locate, "installed_file", lambda model: None)
    assert natural_voice(name, fetch=fetch) is None
    printed = capsys.readouterr().err
    assert told in printed
    assert len(printed.splitlines()) == bool(told)


@pytest.mark.parametrize(
    ("name", "advice"),
    [("jon", "Choose one of: auto, .*john"), ("", "Choose one of"), ("gone.onnx", "There is no gone.onnx")],
)
def test_an_unknown_voice_is_an_error(name, advice):
    with pytest.raises(VoiceGameError, match=advice):
        natural_voice(name, fetch=False)


@pytest.mark.parametrize("suffix", [".onnx", ".onnx.json"])
@pytest.mark.parametrize("damage", ["web page", "cut short", "empty"])
def test_a_damaged_file_of_ones_own_voice_is_named(piper, hub_models, tmp_path, suffix, damage):
    (real,) = hub_models.glob("en_*/*.onnx")
    for each in (".onnx", ".onnx.json"):
        (tmp_path / f"own{each}").symlink_to(real.with_suffix(each))
    assert natural_voice(str(tmp_path / "own.onnx"), fetch=False).name == "own"
    file = tmp_path / f"own{suffix}"
    start = file.read_bytes()[:3000]
    file.unlink()
    file.write_bytes({"web page": b"<!doctype html>\n<html>", "cut short": start, "empty": b""}[damage])
    with pytest.raises(VoiceGameError, match=re.escape(f"{file} is ")):
        natural_voice(str(tmp_path / "own.onnx"), fetch=False)


def test_on_an_imitated_windows_a_missing_visual_cpp_runtime_is_named(piper, monkeypatch, capsys):
    monkeypatch.setattr(
        voice_choice, "sys", SimpleNamespace(platform="win32", stderr=voice_choice.sys.stderr)
    )
    assert natural_voice("auto", fetch=False) is None  # here those libraries are indeed missing
    assert "Visual C++ runtime" in capsys.readouterr().err
    monkeypatch.setattr(voice_choice, "ctypes", SimpleNamespace(CDLL=lambda name: None))
    assert natural_voice("auto", fetch=False)


WINDOWS = {"Hedda": "de-DE", "Zira": "en-US", "Hazel": "en-GB"}
MACOS = {"Albert": "en_US", "Anna": "de_DE", "com.apple.voice.compact.en-US.Samantha": "en_US"}


@pytest.mark.parametrize(
    ("voices", "current", "chosen"),
    [
        (WINDOWS, "Hedda", "Zira"),
        (WINDOWS, "Hazel", "Hazel"),
        (MACOS, "Anna", "com.apple.voice.compact.en-US.Samantha"),
        ({"Hedda": "de-DE"}, "Hedda", "Hedda"),
    ],
)
def test_on_imitated_systems_the_plain_voice_is_an_english_one(voices, current, chosen):
    listed = [SimpleNamespace(id=name, languages=[language]) for name, language in voices.items()]
    properties = {"voices": listed, "voice": current}
    speak_pyttsx3.choose_english(
        SimpleNamespace(getProperty=properties.get, setProperty=properties.__setitem__)
    )
    assert properties["voice"] == chosen
