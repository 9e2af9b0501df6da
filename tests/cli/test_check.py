import re

import pytest

from tests.support.fake_sounddevice import Hardware, install
from voice_game.cli.main import main
from voice_game.models.catalogue import catalogue
from voice_game.speaking.voice_choice import piper_is_installed
from voice_game.tools.sound_check import Finding


def test_every_broken_part_is_named_with_its_cure(monkeypatch, capsys, tmp_path):
    install(monkeypatch)
    assert main(["check", "--model", str(tmp_path / "none"), "--voice", "nobody"]) == 1
    printed = capsys.readouterr().out
    assert re.findall(r"BROKEN (\w+)", printed) == ["model", "voice", "loudspeaker", "microphone"]
    assert all(cure in printed for cure in ("--model", "Choose one of", "Plug one in"))


@pytest.mark.parametrize(
    ("verdicts", "ending"),
    [
        ({"model": "ok", "red": "ok"}, "Ready to play"),
        ({"red": "ok", "blue": "note"}, "Nothing is broken"),
        ({"loudspeaker": "unsure", "red": "ok"}, "Nothing is broken, as long as you heard the voice"),
        ({"microphone": "ok", "red": "note"}, "No child was heard"),
    ],
)
def test_all_is_well_only_once_a_child_has_been_heard(monkeypatch, capsys, verdicts, ending):
    findings = (Finding(part, verdict, "") for part, verdict in verdicts.items())
    monkeypatch.setattr("voice_game.cli.check._findings", lambda *_: findings)
    assert main(["check"]) == 0
    assert capsys.readouterr().out.splitlines()[-1].startswith(ending)


@pytest.mark.parametrize("library", ["pyttsx3", "onnxruntime"])
def test_an_engine_that_no_longer_loads_is_broken_whatever_it_has_cached(
    monkeypatch, capsys, tmp_path, request, library
):
    voice = "pyttsx3"
    if library == "onnxruntime":
        voice = "piper"
        monkeypatch.setenv("VOICE_GAME_MODELS", str(request.getfixturevalue("hub_models")))
    install(monkeypatch)
    command = ["check", "--model", str(tmp_path / "none"), "--voice", voice]
    main(command)
    assert "ok     voice" in capsys.readouterr().out
    (tmp_path / f"{library}.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    main(command)
    assert "BROKEN voice" in capsys.readouterr().out


@pytest.mark.parametrize("damaged", [True, False])
def test_a_damaged_voice_is_broken_and_one_that_was_never_fetched_is_not(
    monkeypatch, capsys, tmp_path, damaged
):
    if not piper_is_installed():
        pytest.skip("Piper is not installed")
    install(monkeypatch)
    monkeypatch.setenv("VOICE_GAME_MODELS", str(tmp_path))
    file = tmp_path / catalogue("piper")[0].files[0].name
    if damaged:
        file.write_text("<html>")
    main(["check", "--model", str(tmp_path / "none")])
    assert bool(re.search(f"BROKEN voice.*{file.name}", capsys.readouterr().out)) == damaged


def test_devices_lists_them_and_marks_the_chosen(monkeypatch, capsys, home):
    install(monkeypatch, Hardware("HDMI", inputs=0), Hardware("USB Speakerphone"))
    home.mkdir()
    (home / "settings.toml").write_text('loudspeaker = "usb"\nmicrophone = "gone"')
    assert main(["devices"]) == 0
    microphones, loudspeakers = capsys.readouterr().out.split("Loudspeakers")
    assert "'gone'" in microphones and "USB Speakerphone\n" in microphones and "HDMI" not in microphones
    assert "HDMI\n" in loudspeakers and "USB Speakerphone   <-" in loudspeakers
