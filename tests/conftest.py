import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.hearing import shared_recogniser
from voice_game.listening.second_opinion import open_second_opinion

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

PROJECT = Path(__file__).resolve().parent.parent
SHARED = PROJECT.parent / "shared"


def pytest_addoption(parser):
    parser.addoption("--renew-golden", action="store_true", help="write the golden event logs again")


def _needed(path, reason):
    if not path.exists():
        pytest.skip(reason)
    return path


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets settings, saves and caches of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("VOICE_GAME_HOME", str(folder))
    monkeypatch.delenv("VOICE_GAME_MODEL", raising=False)
    monkeypatch.setenv("VOICE_GAME_OFFLINE", "1")
    return folder


@pytest.fixture(scope="session")
def vosk_model():
    return _needed(PROJECT / ".cache" / "test-model", "no Vosk model for tests: scripts/test fetches one")


@pytest.fixture(scope="session")
def pocketsphinx():
    return pytest.importorskip("pocketsphinx", reason="PocketSphinx has no wheel for this Python")


@pytest.fixture(scope="session")
def hub_models():
    """A models folder that holds the default Piper voice."""
    folder = PROJECT / ".cache" / "hub-models"
    return _needed(folder / "en_US-john-medium", "no Piper voice for tests: scripts/test fetches one").parent


@pytest.fixture(scope="session")
def moonshine_model():
    pytest.importorskip("onnxruntime", reason="onnxruntime, which comes with Piper, is not installed")
    folder = PROJECT / ".cache" / "hub-models" / "moonshine-base"
    return _needed(folder, "no Moonshine model for tests: scripts/test fetches one")


@pytest.fixture(scope="session")
def second_opinion(moonshine_model):
    with open_second_opinion(moonshine_model, live=False) as model:
        yield model


@pytest.fixture(scope="session")
def recogniser(vosk_model):
    return shared_recogniser(vosk_model)


@pytest.fixture
def false_module(tmp_path, monkeypatch):
    """Replaces a library in the engines' processes."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return lambda name, source: (tmp_path / f"{name}.py").write_text(source)


@pytest.fixture(scope="session")
def children():
    return _needed(SHARED / "children", "needs the children's recordings in ../shared/children")


@pytest.fixture(scope="session")
def released():
    return _needed(SHARED / "released" / "b380164", "needs the last release's files in ../shared/released")


@pytest.fixture
def released_family(home):
    """The home folder, as a family left it with 0.1.0."""
    folder = _needed(SHARED / "released" / "547f6c0" / "family", "needs ../shared/released")
    shutil.copytree(folder, home, copy_function=shutil.copyfile, dirs_exist_ok=True)
    for inner in home.glob("**/"):
        inner.chmod(0o755)
    return home


@pytest.fixture(scope="session")
def virtual_room():
    return _needed(SHARED / "virtual-room", "needs the virtual sound card, ../shared/virtual-room")


@pytest.fixture
def play_in_room(virtual_room, vosk_model):
    """Runs a scenario of scripts/play_in_room.py, which asserts what must hold."""

    def play(*arguments):
        command = [
            sys.executable,
            PROJECT / "scripts" / "play_in_room.py",
            "--room",
            virtual_room,
            *arguments,
        ]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    return play
