import os

import pytest

from tests.support.model_server import VOSK_FILES, zipped
from voice_game.models import fetch
from voice_game.models.catalogue import Model
from voice_game.models.fetch import FetchError, fetch_model


@pytest.fixture
def models(tmp_path):
    return tmp_path / "models"


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(fetch, "RETRY_PAUSES", (0,) * len(fetch.RETRY_PAUSES))


def files_in(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_zip_is_fetched_with_a_progress_bar_and_unpacked(server, models, capsys):
    assert fetch_model(server.vosk_model("moved"), models) == models / "tiny"
    assert files_in(models) == VOSK_FILES
    assert "Fetching a tiny model" in capsys.readouterr().err


def test_the_next_address_is_tried_until_one_gives_the_right_file(server, models):
    fetch_model(server.vosk_model("forbidden", "cut", "longer", "good", "moved"), models)
    assert files_in(models) == VOSK_FILES
    assert [path.split("/")[1] for path in server.asked] == ["forbidden", *["cut"] * 4, "longer", "good"]


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [
        ("forbidden", "answered 403"),
        ("cut", "broke off"),
        ("altered", "has changed tiny.zip"),
        ("longer", "has changed tiny.zip"),
        ("noisy", "sent tiny.zip damaged"),
        ("login", "sent a web page"),
        ("endless", "sent the wrong file"),
        ("stalled", "broke off"),
        ("silent", "can't be reached"),
    ],
)
def test_a_broken_download_names_its_cause_and_leaves_nothing(server, models, monkeypatch, behaviour, cause):
    if patience := {"stalled": "STALL_SECONDS", "silent": "ANSWER_SECONDS"}.get(behaviour):
        monkeypatch.setattr(fetch, patience, 0.7)
    with pytest.raises(FetchError, match=f"127.0.0.1 {cause}"):
        fetch_model(server.vosk_model(behaviour), models)
    assert list(models.iterdir()) == []


@pytest.mark.parametrize(
    ("behaviour", "breaks", "starts"),
    [
        ("breaking", [180], [0, 180]),
        ("breaking", [20, 20, 20, 50, 90, 120, 150], [0, 20, 20, 20, 50, 90, 120, 150]),
        ("breaking-with-no-ranges", [180, 30], [0, 0, 0]),
    ],
)
def test_a_download_that_breaks_off_is_taken_up_again(server, models, behaviour, breaks, starts):
    server.breaks = breaks.copy()
    fetch_model(server.vosk_model(behaviour), models)
    assert files_in(models) == VOSK_FILES
    assert server.starts == starts


def test_a_download_that_was_damaged_on_the_way_is_made_again(server, models):
    fetch_model(server.vosk_model("noisy-once"), models)
    assert files_in(models) == VOSK_FILES


def test_a_server_that_takes_five_seconds_to_answer_is_waited_for(server, models, capsys):
    fetch_model(server.vosk_model("late"), models)
    assert files_in(models) == VOSK_FILES
    assert "Waiting for 127.0.0.1" in capsys.readouterr().err


@pytest.mark.parametrize("mirror, again", [("good", []), ("forbidden", ["trickling"])])
def test_a_trickle_gives_way_to_the_mirror_but_beats_nothing(server, models, monkeypatch, mirror, again):
    monkeypatch.setattr(fetch, "PACE_SECONDS", 0.1)
    monkeypatch.setattr(fetch, "SLOWEST", 1)
    fetch_model(server.vosk_model("trickling", mirror), models)
    assert files_in(models) == VOSK_FILES
    assert [path.split("/")[1] for path in server.asked] == ["trickling", mirror, *again]


def test_a_trickle_that_would_take_hours_is_given_up(server, models, monkeypatch):
    monkeypatch.setattr(fetch, "PACE_SECONDS", 0.1)
    with pytest.raises(FetchError, match="is too slow"):
        fetch_model(server.vosk_model("trickling"), models)


def test_a_voice_whose_second_file_fails_leaves_nothing(server, models):
    files = (server.file("v.onnx", b"weights", "good"), server.file("v.onnx.json", b"{}", "forbidden"))
    with pytest.raises(FetchError):
        fetch_model(Model("piper", "a voice", "MIT", files, name="v"), models)
    assert list(models.iterdir()) == []


def test_ctrl_c_leaves_nothing(server, models, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(fetch.tqdm, "update", interrupt)
    with pytest.raises(KeyboardInterrupt):
        fetch_model(server.vosk_model("good"), models)
    assert list(models.iterdir()) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        *((zipped({name: b"x"}), "unsafe") for name in ("../out", "a/../../out", "/out", "..\\out", "C:out")),
        (zipped({"zeros": bytes(1_000_000)}), "far too much"),
        (b"no zip at all", "damaged"),
    ],
    ids=range(7),
)
def test_a_bad_zip_is_refused_even_with_the_right_hash(server, models, tmp_path, content, cause):
    with pytest.raises(FetchError, match=cause):
        fetch_model(server.vosk_model("good", content=content), models)
    assert files_in(tmp_path) == {}


def test_a_damaged_model_is_replaced_and_an_abandoned_download_is_swept(server, models):
    for folder in ("tiny", ".fetching-old", ".fetching-now"):
        (models / folder).mkdir(parents=True)
        (models / folder / "part").write_bytes(b"x")
    os.utime(models / ".fetching-old", (0, 0))
    fetch_model(server.vosk_model("good"), models)
    assert files_in(models) == VOSK_FILES | {".fetching-now/part": b"x"}


def test_a_folder_that_cannot_be_written_is_named_before_anything_is_fetched(server, models):
    models.write_text("a file is in the way")
    with pytest.raises(FetchError, match="models can't be written"):
        fetch_model(server.vosk_model("good"), models)
    assert server.asked == []
