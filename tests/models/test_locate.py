import os
import sys

import pytest

from voice_game.api.errors import VoiceGameError
from voice_game.models import locate
from voice_game.models.catalogue import Model


@pytest.fixture(autouse=True)
def any_folder_loads(monkeypatch):
    monkeypatch.setattr(locate, "verify", lambda folder: None)


@pytest.fixture
def serve(server, monkeypatch):
    def serve(behaviour):
        monkeypatch.setattr(locate, "catalogue", lambda engine: [server.vosk_model(behaviour)])
        monkeypatch.delenv("VOICE_GAME_OFFLINE")

    return serve


def model_at(folder):
    (folder / "am").mkdir(parents=True)
    (folder / "am" / "final.mdl").write_bytes(b"acoustic model")
    return folder


def test_the_order_of_the_places(tmp_path, home, shipped, monkeypatch):
    assert model_at(home / "models" / "fetched") == locate.vosk_model(None, fetch=False)
    assert model_at(shipped / "unpacked") == locate.vosk_model(None, fetch=False)
    monkeypatch.setenv("VOICE_GAME_MODELS", str(tmp_path / "extra"))
    assert model_at(tmp_path / "extra" / "any") == locate.vosk_model(None, fetch=False)
    monkeypatch.setenv("VOICE_GAME_MODEL", str(tmp_path / "variable"))
    assert model_at(tmp_path / "variable") == locate.vosk_model(None, fetch=False)
    assert model_at(tmp_path / "flag") == locate.vosk_model(str(tmp_path / "flag"), fetch=False)


def test_the_first_run_fetches_and_the_second_does_not(server, serve, home):
    serve("good")
    assert locate.vosk_model(None, fetch=True) == home / "models" / "tiny"
    assert locate.vosk_model(None, fetch=True) == home / "models" / "tiny"
    assert len(server.asked) == 1


@pytest.mark.usefixtures("pocketsphinx")
def test_a_failed_fetch_says_in_one_line_what_is_lost_and_how_to_mend_it(serve, home, capsys):
    serve("forbidden")
    assert locate.vosk_model(None, fetch=True) is None
    (line,) = capsys.readouterr().err.splitlines()
    assert all(
        part in line for part in ("PocketSphinx", "less well", "403", "tiny.zip", str(home / "models"))
    )


@pytest.mark.usefixtures("pocketsphinx")
def test_nothing_is_fetched_without_leave(server, serve, monkeypatch):
    serve("good")
    assert locate.vosk_model(None, fetch=False) is None
    monkeypatch.setenv("VOICE_GAME_OFFLINE", "1")
    assert locate.vosk_model(None, fetch=True) is None
    assert server.asked == []


@pytest.mark.usefixtures("pocketsphinx")
def test_a_download_in_progress_is_not_taken_for_a_model(home):
    model_at(home / "models" / ".fetching-now" / "new")
    assert locate.vosk_model(None, fetch=False) is None


def test_without_pocketsphinx_as_on_python_314_a_missing_model_is_a_clear_error(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pocketsphinx", None)
    with pytest.raises(
        VoiceGameError, match=r"can't hear: there is no Vosk model .* no PocketSphinx.*online"
    ):
        locate.vosk_model(None, fetch=True)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("below", ["model", "model/model"])
def test_a_folder_too_high_leads_to_the_model(tmp_path, below):
    assert model_at(tmp_path / "high" / below) == locate.vosk_model(str(tmp_path / "high"), fetch=False)


@pytest.mark.parametrize(
    ("files", "chosen", "advice"),
    [
        (["model.zip"], "model.zip", "still zipped. Unzip it"),
        (["model.ZIP"], "", "still zipped. Unzip it"),
        ([], "", "is empty. Choose the folder that holds am/final.mdl"),
        (["notes.txt"], "", "is not a Vosk model. Choose"),
        (["notes.txt"], "notes.txt", "is not a Vosk model. Choose"),
        ([], "missing", "can't be opened .* Check --model"),
        ([], "x" * 300, "can't be opened .* Check --model"),
        (["a/am/final.mdl", "b/am/final.mdl"], "", "several models. Choose one"),
    ],
    ids=range(8),
)
def test_a_wrong_folder_gets_one_line_that_says_what_to_do(tmp_path, files, chosen, advice):
    folder = tmp_path / "chosen"
    folder.mkdir()
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b"x")
    with pytest.raises(VoiceGameError, match=advice) as raised:
        locate.vosk_model(str(folder / chosen), fetch=True)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize("damage", [b"wei", b"wei\0\0\0\0", b"<html>a page</html>"])
def test_a_damaged_voice_is_named_and_fetched_again(server, monkeypatch, capsys, damage):
    monkeypatch.delenv("VOICE_GAME_OFFLINE")
    files = (server.file("v.onnx", b"weights", "good"), server.file("v.onnx.json", b"{}", "good"))
    voice = Model("piper", "a voice", "MIT", files, name="v")
    file = locate.model_file(voice, fetch=True)
    assert locate.installed_file(voice) == file
    file.write_bytes(damage)
    os.utime(file, (0, 0))  # a file system's clock may not have ticked
    assert locate.installed_file(voice) is None
    assert locate.model_file(voice, fetch=True).read_bytes() == b"weights"
    assert f"{file} is " in capsys.readouterr().err


def test_a_web_page_saved_as_a_voices_settings_is_named_and_left_alone(server, shipped, capsys):
    files = (server.file("v.onnx", b"weights", "good"), server.file("v.onnx.json", b"{}", "good"))
    shipped.mkdir()
    (shipped / "v.onnx").write_bytes(b"weights")
    (shipped / "v.onnx.json").write_text("<html>")
    with pytest.raises(VoiceGameError, match="OFFLINE"):
        locate.model_file(Model("piper", "a voice", "MIT", files, name="v"), fetch=True)
    assert f"{shipped / 'v.onnx.json'} is cut short or the wrong file" in capsys.readouterr().err
    assert (shipped / "v.onnx.json").read_text() == "<html>"


def test_without_moonshine_a_parent_is_told_only_if_it_should_have_been_fetched(monkeypatch, capsys):
    def fail(model, *, allowed):
        raise VoiceGameError("it can't be reached")

    pytest.importorskip("onnxruntime", reason="onnxruntime, which comes with Piper, is not installed")
    monkeypatch.setattr(locate, "_fetched", fail)
    monkeypatch.setenv("VOICE_GAME_OFFLINE", "1")
    assert locate.moonshine_model(fetch=True) is None and not capsys.readouterr().err
    monkeypatch.delenv("VOICE_GAME_OFFLINE")
    assert locate.moonshine_model(fetch=True) is None and "can't be reached" in capsys.readouterr().err
