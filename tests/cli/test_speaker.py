import io
import json
import os
import shlex
import signal
import socket
import subprocess
import sys

import pytest

from tests.support.fake_sounddevice import Hardware, install
from voice_game.api.errors import VoiceGameError
from voice_game.cli.game_settings import load_settings
from voice_game.cli.parser import build_parser
from voice_game.models import locate
from voice_game.parents.addresses import local_name
from voice_game.speaking import voice_choice

MOCK = """#!/bin/sh
call="${0##*/} $*"
echo "$call" >>"$CALLS"
case $call in
    *"${REFUSE:-nothing}"*) echo "Access denied" >&2; exit 1 ;;
    *show-user*) echo "${LINGER:-no}" ;;
esac
"""


class Machine:
    """Its PATH holds a mock systemctl and loginctl, and nothing else."""

    def __init__(self, folder, capsys):
        self.unit = folder / "config" / "systemd" / "user" / "voice-game.service"
        self.log = folder / "calls"
        self._capsys = capsys

    def speaker(self, *words):
        self.log.write_text("")
        args = build_parser().parse_args(["speaker", *words])
        assert args.run(args) == 0
        return self._capsys.readouterr().out

    def calls(self):
        return self.log.read_text().splitlines()


@pytest.fixture
def machine(tmp_path, monkeypatch, capsys):
    machine = Machine(tmp_path, capsys)
    for name in ("systemctl", "loginctl"):
        (tmp_path / name).write_text(MOCK)
        (tmp_path / name).chmod(0o755)
    facts = {"PATH": tmp_path, "CALLS": machine.log, "XDG_CONFIG_HOME": tmp_path / "config", "LOGNAME": "ada"}
    for name, value in facts.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.chdir(tmp_path)
    return machine


def command_in(unit):
    (line,) = [line for line in unit.splitlines() if line.startswith("ExecStart=")]
    return shlex.split(line.removeprefix("ExecStart=:").replace("%%", "%"))


def test_a_dry_run_prints_the_unit_with_full_paths_and_changes_nothing(machine, home, tmp_path):
    options = [
        "--language",
        "our 100% jokes.toml",
        "--voice",
        "cori",
        "--events",
        "-",
        "--screen",
        "--port",
        "0",
    ]
    unit = machine.speaker("install", "--dry-run", *options)
    language = f"--language={tmp_path}/our 100% jokes.toml"
    assert command_in(unit)[-6:] == [
        "speaker",
        "--events=-",
        "--voice=cori",
        language,
        "--screen",
        "--port=0",
    ]
    assert f'Environment="VOICE_GAME_HOME={home}"' in unit
    assert (machine.calls(), machine.unit.exists(), home.exists()) == ([], False, False)


def test_install_fetches_the_models_then_lingers_enables_and_starts(machine, monkeypatch, vosk_model):
    def fetcher(what, result):
        def fetch(name, *, fetch):
            with machine.log.open("a") as calls:
                print(f"{what} fetch={fetch}", file=calls)
            return result

        return fetch

    monkeypatch.setattr(voice_choice, "natural_voice", fetcher("voice", None))
    monkeypatch.setattr(locate, "vosk_model", fetcher("model", vosk_model))
    assert "let's play" in machine.speaker("install")
    assert [call for call in machine.calls() if "show-" not in call] == [
        "voice fetch=True",
        "model fetch=True",
        "loginctl --no-ask-password enable-linger ada",
        "systemctl --user daemon-reload",
        "systemctl --user enable voice-game.service",
        "systemctl --user restart voice-game.service",
    ]
    assert machine.unit.read_text() == machine.speaker("--dry-run")


@pytest.mark.usefixtures("pocketsphinx")
def test_lingering_that_root_has_turned_on_is_enough(machine, monkeypatch):
    monkeypatch.setenv("REFUSE", "enable-linger")
    monkeypatch.setenv("LINGER", "yes")
    machine.speaker("install")
    assert machine.unit.exists()


@pytest.mark.parametrize(
    "refused, options, cure",
    [
        ("show-environment", [], "without sudo"),
        ("enable-linger", [], "sudo loginctl enable-linger ada"),
        ("nothing", ["--voice", "jhon"], "john"),
        ("nothing", ["--language", "absent.toml"], "No such file"),
        ("nothing", ["--model", "absent"], "Check --model"),
        ("nothing", ["--port", "8000"], "--screen"),
    ],
)
@pytest.mark.usefixtures("pocketsphinx")
def test_a_refusal_or_a_mistake_names_the_cure_and_installs_nothing(
    machine, monkeypatch, refused, options, cure
):
    monkeypatch.setenv("REFUSE", refused)
    with pytest.raises(VoiceGameError, match=cure):
        machine.speaker("install", *options)
    assert not machine.unit.exists()


@pytest.mark.usefixtures("pocketsphinx")
def test_a_speaker_that_does_not_start_points_to_the_journal(machine, monkeypatch):
    monkeypatch.setenv("REFUSE", "restart")
    with pytest.raises(VoiceGameError, match=r"Access denied.*journalctl"):
        machine.speaker("install")


def test_without_systemd_the_other_way_is_given(machine, tmp_path):
    (tmp_path / "systemctl").unlink()
    with pytest.raises(VoiceGameError, match="run `voice-game speaker` yourself"):
        machine.speaker("install")


@pytest.mark.usefixtures("pocketsphinx")
def test_uninstall_stops_and_removes_it_once(machine):
    machine.speaker("install")
    assert "would stop" in machine.speaker("uninstall", "--dry-run")
    assert (machine.calls(), machine.unit.exists()) == ([], True)
    machine.speaker("uninstall")
    assert machine.calls() == [
        "systemctl --user disable --now voice-game.service",
        "systemctl --user daemon-reload",
    ]
    assert not machine.unit.exists()
    assert "not installed" in machine.speaker("uninstall")


@pytest.fixture
def set_up(machine, monkeypatch, tmp_path):
    """Runs `speaker setup` with one speakerphone, and with these keys at a terminal, if any."""
    (tmp_path / "cards").write_text(" 2 [USB  ]: USB-Audio - Round Phone\n")
    for side in "cp":
        (tmp_path / "card2" / f"pcm0{side}").mkdir(parents=True)
    install(monkeypatch, Hardware("Round Phone: USB Audio (hw:2,0)"), alsa_cards=tmp_path)
    monkeypatch.setattr("voice_game.cli.speaker._fetch_and_check", lambda args: "let's play")
    monkeypatch.setattr("voice_game.cli.speaker_setup.home_address", lambda: "192.168.1.7")

    def run(typed, terminal=True):
        keys = io.StringIO(typed)
        keys.isatty = lambda: terminal
        monkeypatch.setattr(sys, "stdin", keys)
        return machine.speaker("setup")

    return run


@pytest.mark.parametrize(
    "typed, terminal, shared",
    [
        ("Y\n", True, True),
        ("what?\nyes\n", True, True),
        ("\n", True, False),
        ("", True, False),
        ("y\n", False, False),
    ],
)
def test_setup_chooses_the_speakerphone_and_shares_only_on_a_yes(machine, set_up, typed, terminal, shared):
    printed = set_up(typed, terminal)
    settings = load_settings()
    assert (settings.microphone, settings.loudspeaker) == ("Round Phone", "Round Phone")
    assert settings.share_parents_page == shared
    assert (f"http://{local_name()}:8765/parents or http://192.168.1.7:8765/parents" in printed) == shared
    assert machine.calls()[-1] == "systemctl --user restart voice-game.service"


def test_a_second_setup_changes_nothing_unless_the_parent_says_no(machine, set_up, home):
    set_up("y\n")
    files = (home / "settings.toml", machine.unit)
    before = [file.read_text() for file in files]
    for terminal in (True, False):
        set_up("\n", terminal)
        assert [file.read_text() for file in files] == before
    set_up("n\n")
    assert not load_settings().share_parents_page


def test_the_units_command_reports_ready_sleeps_and_stops_when_told(
    virtual_room, vosk_model, tmp_path_factory
):
    folder = tmp_path_factory.mktemp("n")
    options = ["--events=-", "--voice=pyttsx3", f"--model={vosk_model}"]
    unit = subprocess.check_output(
        [sys.executable, "-m", "voice_game", "speaker", "--dry-run", *options], text=True
    )
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(folder / "notify"))
        systemd.settimeout(60)
        with subprocess.Popen(
            [virtual_room, *command_in(unit)],
            cwd=folder,
            env=os.environ | {"NOTIFY_SOCKET": str(folder / "notify")},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
        ) as speaker:
            try:
                assert b"READY=1" in systemd.recv(100)
                assert json.loads(speaker.stdout.readline())["event"] == "sleep"
                assert b"WATCHDOG=1" in systemd.recv(100)
            finally:
                speaker.send_signal(signal.SIGTERM)
    assert speaker.returncode == 0
