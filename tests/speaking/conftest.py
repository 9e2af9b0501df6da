import pytest

from voice_game.speaking.voice_choice import piper_is_installed


@pytest.fixture
def piper(hub_models, monkeypatch):
    """Makes the default Piper voice the one that `auto` finds."""
    if not piper_is_installed():
        pytest.skip("Piper is not installed")
    monkeypatch.setenv("VOICE_GAME_MODELS", str(hub_models))
