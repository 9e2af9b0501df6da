"""Games that come from other packages."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.evening import run_command

EXAMPLE = Path(__file__).parents[2] / "docs" / "example-game"


@pytest.fixture
def site(tmp_path, monkeypatch):
    folder = tmp_path / "site"
    folder.mkdir()
    monkeypatch.setenv(
        "PYTHONPATH", os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
    )
    return folder


def install(site, name="example", code=(), language=()):
    """The example under another name, with these replacements made in its code and its en.toml."""
    package = shutil.copytree(EXAMPLE / "example_game", site / f"{name}_game")
    for file, changes in (("__init__.py", code), ("en.toml", language)):
        text = (package / file).read_text().replace("example", name)
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (package / file).write_text(text)
    info = site / f"{name}_game-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {name}-game\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[voice_game.games]\n{name} = {name}_game:HungryMonster\n")


def events(arguments, typed=""):
    done = run_command(*arguments.split(), "--text", "--events", "-", typed=typed)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def listed():
    return [line.split()[0] for line in run_command("games").stdout.splitlines()]


def test_once_pip_has_installed_the_example_every_command_knows_it(site):
    assert "example" not in listed()
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", site, EXAMPLE], check=True, capture_output=True)
    assert listed()[:2] == ["keybit", "dragon"] and "example" in listed()
    lobby = events("", "monster\nred\nbig\nlet's go\nsock\n")
    assert [event["game"] for event in lobby if event["event"] == "start"] == ["example"]
    resumed = events("resume", "apple\n" * 5)
    assert [event["winners"] for event in resumed if event["event"] == "end"] == [["red"]]
    assert "The monster ate one sock." in [event.get("text") for event in resumed]
    played = events("play --bites 1 example --players red,blue", "sock\n")
    assert {"monster", "narrator"} == {event["character"] for event in played if event["event"] == "say"}
    assert json.loads(run_command("simulate", "example", "--games", "5", "--json").stdout)["finished"] == 5
    assert run_command("adventure", "restart").returncode == 0
    assert run_command("settings", "example.bites", "2").returncode == 0
    assert "end" in [event["event"] for event in events("play example --players red", "sock\nsock\n")]


def test_the_example_is_under_a_hundred_lines():
    assert sum(len(file.read_text().splitlines()) for file in EXAMPLE.rglob("*.py")) < 100


def test_a_game_takes_only_as_many_seats_as_it_states(site):
    install(site)
    refused = run_command("play", "example", "--players", "red,blue,green,pink,star", "--text")
    assert refused.returncode == 1 and "takes 1 to 4" in refused.stderr
    joined = events("play example", "red\nbig\nblue\nbig\ngreen\nbig\npink\nbig\nlet's go\n")
    assert [len(event["players"]) for event in joined if event["event"] == "start"] == [4]


def test_a_flag_and_a_word_belong_to_their_own_game(site):
    install(
        site,
        code=[('Option("bites"', 'Option("level"'), ('options["bites"]', 'options["level"]')],
        language=[("[characters]", '[names]\nbee = "Buzzy"\nsock = "boot"\nyes = "aye"\n[characters]')],
    )
    assert "end" in [event["event"] for event in events("play --level 1 example --players red", "sock\n")]
    assert events("play --level easy dragon --players red")
    assert "is for keybit" in run_command("play", "example", "--cards", "2").stderr
    said = run_command(
        "play", "keybit", "--players", "red,blue", "--seed", "1", "--text", typed="where is the bee\n"
    )
    assert "the bee" in said.stdout and "Buzzy" not in said.stdout
    assert '"example.bee" = "Buzzy"' in run_command("language").stdout


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("crash", {"code": [("FOODS =", "1 / 0\nFOODS =")]}),
        ("quits", {"code": [("FOODS =", "raise SystemExit\nFOODS =")]}),
        ("idle", {"code": [("def play(", "def sleep(")]}),
        ("crowd", {"code": [("range(1, 5)", "range(1, 50)")]}),
        ("mute", {"language": [("[words]", "[words")]}),
        ("thief", {"language": [("[lines.thief]", "[lines.keybit]")]}),
        ("moon", {}),
        ("speed", {}),
    ],
)
def test_a_game_that_fails_to_load_is_named_and_skipped(site, name, changes):
    install(site, name, **changes)
    done = run_command("play", "dragon", "--players", "red", "--text")
    assert done.returncode == 0 and done.stdout
    assert (
        done.stderr.count("\n") == 1 and f"{name} is skipped" in done.stderr and f"{name}-game" in done.stderr
    )


def test_a_saved_game_waits_for_its_package_to_come_back(site):
    install(site)
    events("play example --players pink --bites 2", "sock\n")
    shutil.rmtree(site / "example_game-1.0.dist-info")
    without = run_command("play", "dragon", "--text", typed="yes\n")
    assert "not installed" in without.stderr and "Pink" in without.stdout
    shutil.rmtree(site / "example_game")
    install(site)
    assert "The monster ate 2 socks." in [
        event.get("text", "").replace("two", "2") for event in events("resume 2", "sock\n")
    ]
