import pytest

from voice_game.errors import VoiceGameError
from voice_game.models import locate
from voice_game.models.catalogue import catalogue
from voice_game.speaking import choice
from voice_game.speaking.choice import natural_voice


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
    monkeypatch.setattr(choice, "piper_is_installed", lambda: installed)
    monkeypatch.setattr(locate, "installed_voice", lambda model: None)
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
