import pytest

from voice_game.speaking.voice_choice import piper_is_installed


@pytest.fixture
def piper(piper_models, monkeypatch):
    """Makes the default Piper voice the one that `auto` finds."""
    if not piper_is_installed():
        pytest.skip("Piper is not installed")
    monkeypatch.setenv("VOICE_GAME_MODELS", str(piper_models))


@pytest.fixture
def false_module(tmp_path, monkeypatch):
    """Replaces a library in the engines' processes."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return lambda name, source: (tmp_path / f"{name}.py").write_text(source)
