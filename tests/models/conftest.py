import pytest

from tests.support.model_server import model_server
from voice_game.models import locate


@pytest.fixture(autouse=True)
def shipped(tmp_path, monkeypatch):
    """In place of the checkout's `models/`, where a developer may keep a model."""
    monkeypatch.setattr(locate, "shipped_folder", lambda name: tmp_path / "shipped")
    monkeypatch.delenv("VOICE_GAME_MODELS", raising=False)
    return tmp_path / "shipped"


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with model_server() as running:
        yield running
