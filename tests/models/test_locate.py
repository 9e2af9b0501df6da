import pytest

from voice_game.errors import VoiceGameError
from voice_game.listening.recognisers import load_recogniser
from voice_game.models import locate
from voice_game.models.catalogue import Model


@pytest.fixture(autouse=True)
def shipped(tmp_path, monkeypatch):
    """In place of the checkout's `models/`, where a developer may keep a model."""
    monkeypatch.setattr(locate, "shipped_folder", lambda name: tmp_path / "shipped")
    monkeypatch.delenv("VOICE_GAME_MODELS", raising=False)
    return tmp_path / "shipped"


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


def test_a_failed_fetch_says_in_one_line_what_is_lost_and_how_to_mend_it(serve, home, capsys):
    serve("forbidden")
    assert locate.vosk_model(None, fetch=True) is None
    (line,) = capsys.readouterr().err.splitlines()
    assert all(
        part in line for part in ("PocketSphinx", "less well", "403", "tiny.zip", str(home / "models"))
    )


def test_nothing_is_fetched_without_leave(server, serve, monkeypatch):
    serve("good")
    assert locate.vosk_model(None, fetch=False) is None
    monkeypatch.setenv("VOICE_GAME_OFFLINE", "1")
    assert locate.vosk_model(None, fetch=True) is None
    assert server.asked == []


def test_a_download_in_progress_is_not_taken_for_a_model(home):
    model_at(home / "models" / ".fetching-now" / "new")
    assert locate.vosk_model(None, fetch=False) is None


def test_a_non_ascii_path_loads(tmp_path, vosk_model):
    folder = tmp_path / "Zoë's 模型"
    folder.symlink_to(vosk_model)
    assert load_recogniser(locate.vosk_model(str(folder), fetch=False)).engine == "vosk"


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


def test_a_voice_that_was_cut_short_is_fetched_again(server, monkeypatch):
    monkeypatch.delenv("VOICE_GAME_OFFLINE")
    files = (server.file("v.onnx", b"weights", "good"), server.file("v.onnx.json", b"{}", "good"))
    voice = Model("piper", "a voice", "MIT", files, name="v")
    file = locate.piper_voice(voice, fetch=True)
    assert locate.installed_voice(voice) == file
    file.write_bytes(b"wei")
    assert locate.installed_voice(voice) is None
    assert locate.piper_voice(voice, fetch=True).read_bytes() == b"weights"
