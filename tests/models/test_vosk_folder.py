"""Real Vosk, on the tests' model as people's disks hold it."""

import os
import re
import shutil
import sys
import tempfile
from types import SimpleNamespace

import pytest

from tests.support.hearing import sequence, shared_recogniser
from voice_game.api.errors import VoiceGameError
from voice_game.listening import vosk_recogniser
from voice_game.listening.recognisers import load_recogniser
from voice_game.models import fetch, locate, vosk_folder
from voice_game.models.catalogue import catalogue
from voice_game.speaking.children import child_voice


@pytest.fixture
def copy_to(vosk_model):
    return lambda folder: shutil.copytree(vosk_model, folder, copy_function=os.symlink)


def damage(file, how):
    content = file.read_bytes()
    half = content[: len(content) // 2]
    file.unlink()
    hole = bytes(len(content) // 10)
    damaged = {"empty": b"", "cut": half, "zeroed": half.ljust(len(content), b"\0")}
    if how != "missing":
        file.write_bytes(damaged.get(how, half + hole + content[len(half) + len(hole) :]))


def hears_as_usual(folder, vosk_model):
    """The scores show that the game's own settings are in force."""
    sound, words = sequence(0.3, child_voice("red", 0), 0.3), ["red", "go"]
    usual = shared_recogniser(vosk_model).read(sound, words)
    assert len(usual) > 1
    return load_recogniser(locate.vosk_model(str(folder), fetch=False)).read(sound, words) == usual


def test_a_flat_model_hears_as_the_usual_layout_does(copy_to, tmp_path, vosk_model, capfd):
    folder = copy_to(tmp_path / "flat")
    (folder / "conf" / "model.conf").unlink()
    for name in ("am", "conf", "graph"):
        for file in [path for path in (folder / name).rglob("*") if path.is_file()]:
            file.rename(folder / file.name)
        shutil.rmtree(folder / name)
    assert hears_as_usual(folder, vosk_model)
    assert capfd.readouterr().err == ""


def test_a_non_ascii_path_loads(copy_to, tmp_path, vosk_model):
    assert hears_as_usual(copy_to(tmp_path / "Zoë's 模型"), vosk_model)


def test_on_an_imitated_windows_the_model_loads_for_a_user_called_jurgen(
    copy_to, tmp_path, vosk_model, monkeypatch
):
    folder = copy_to(tmp_path / "Jürgen" / "model")
    (tmp_path / "ProgramData").mkdir()
    real = vosk_recogniser.vosk.Model
    monkeypatch.setattr(vosk_recogniser.vosk, "Model", lambda path: real(path.encode("ascii").decode()))
    monkeypatch.setattr(vosk_folder, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    monkeypatch.setattr(tempfile, "tempdir", str(folder.parent))
    monkeypatch.setenv("PROGRAMDATA", str(tmp_path / "ProgramData"))
    assert hears_as_usual(folder, vosk_model)
    assert list((tmp_path / "ProgramData").iterdir()) == []


def refused(folder, capfd):
    with pytest.raises(VoiceGameError, match="--model") as raised:
        locate.vosk_model(str(folder), fetch=True)
    assert capfd.readouterr().err == ""
    return str(raised.value)


@pytest.mark.parametrize(
    ("part", "how"),
    [
        *((part, "zeroed") for part in catalogue("vosk")[0].unpacked),
        ("graph/disambig_tid.int", "cut"),
        ("graph/disambig_tid.int", "empty"),
        ("conf/model.conf", "empty"),
        ("am/final.mdl", "cut"),
        ("ivector/final.ie", "missing"),
    ],
)
def test_a_damaged_file_of_the_known_model_is_named(copy_to, tmp_path, capfd, part, how):
    folder = copy_to(tmp_path / "model")
    damage(folder / part, how)
    assert str(folder / part) in refused(folder, capfd)


@pytest.mark.parametrize(
    ("part", "how", "fault"),
    [
        ("graph/disambig_tid.int", "cut", "can't use it"),
        ("ivector/splice.conf", "cut", "can't use it"),
        ("graph/HCLr.fst", "zeroed", "can't use it"),
        ("am/final.mdl", "cut", "can't use it"),
        ("graph/HCLr.fst", "holed", "mishears"),
    ],
)
def test_an_unknown_model_must_decode_a_sentence(copy_to, tmp_path, capfd, monkeypatch, part, how, fault):
    monkeypatch.setattr(vosk_folder, "catalogue", lambda engine: [])
    folder = copy_to(tmp_path / "model")
    damage(folder / part, how)
    assert re.search(f"{re.escape(str(folder))} is damaged: .*{fault}", refused(folder, capfd))


def test_a_model_that_someone_has_tuned_is_tried_and_taken(copy_to, tmp_path):
    settings = copy_to(tmp_path / "model") / "conf" / "model.conf"
    tuned = settings.read_text() + "--min-active=100\n"
    settings.unlink()
    settings.write_text(tuned)
    assert locate.vosk_model(str(tmp_path / "model"), fetch=False) == tmp_path / "model"


def test_the_games_own_copy_is_checked_once_and_fetched_again_when_damaged(
    copy_to, home, monkeypatch, capsys
):
    own = copy_to(home / "models" / catalogue("vosk")[0].name)
    monkeypatch.delenv("VOICE_GAME_OFFLINE")
    monkeypatch.setattr(fetch, "fetch_model", lambda *_: shutil.rmtree(own) or copy_to(own))
    assert locate.vosk_model(None, fetch=True) == own
    with monkeypatch.context() as patch:
        patch.delattr(vosk_folder, "has_content")
        assert locate.vosk_model(None, fetch=True) == own
    assert capsys.readouterr().err == ""

    damage(own / "ivector" / "splice.conf", "cut")
    assert locate.vosk_model(None, fetch=True) == own
    assert "fetched again" in capsys.readouterr().err
    assert (own / "ivector" / "splice.conf").is_symlink()


def test_a_model_that_would_ignore_the_words_is_passed_over_and_a_parent_told(copy_to, shipped, capsys):
    (copy_to(shipped / "large") / "graph" / "HCLG.fst").touch()
    assert copy_to(shipped / "small") == locate.vosk_model(None, fetch=False)
    assert f"{shipped / 'large'} can't listen for chosen words" in capsys.readouterr().err


def test_a_parent_is_told_of_a_model_that_cannot_time_its_words(copy_to, tmp_path, capsys):
    damage(copy_to(tmp_path / "model") / "graph" / "phones" / "word_boundary.int", "missing")
    load_recogniser(tmp_path / "model")
    assert re.search("hear less well.*word_boundary.int is missing", capsys.readouterr().err)
