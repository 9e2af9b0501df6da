import shutil
import tempfile

import numpy as np
import pytest

from tests.support.hearing import listen, outcomes, sequence, shared_recogniser
from voice_game.api.errors import VoiceGameError
from voice_game.listening import RATE
from voice_game.listening.listener import Listener
from voice_game.listening.recognisers import load_recogniser
from voice_game.speaking.children import child_voice


@pytest.fixture(params=["vosk", "pocketsphinx"])
def either(request):
    if request.param == "pocketsphinx":
        request.getfixturevalue("pocketsphinx")
    return request.getfixturevalue("recogniser") if request.param == "vosk" else shared_recogniser(None)


@pytest.mark.parametrize("word", ["zxqv", "[unk]", "<eps>", "red\0", "rød"])
def test_a_word_that_the_model_lacks_is_an_error_that_names_it(either, word):
    with pytest.raises(VoiceGameError) as error:
        Listener(either).expect(["red", f"let's {word}"])
    assert repr(word) in str(error.value)


def test_loading_and_decoding_print_nothing_and_leave_the_model_alone(vosk_model, pocketsphinx, capfd):
    def files():
        return {path: path.stat().st_mtime_ns for path in vosk_model.rglob("*")}

    sound, before = sequence(0.5, child_voice("red", 0), 1.5), files()
    capfd.readouterr()
    for folder in (vosk_model, None):
        (word,) = outcomes(listen(load_recogniser(folder), sound, ["red", "let's go"]))
        assert word.word == "red"
    assert capfd.readouterr() == ("", "")
    assert files() == before


@pytest.mark.parametrize("part", ["am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst", "ivector/final.ie"])
def test_a_damaged_model_is_one_clear_error(vosk_model, tmp_path, capfd, part):
    folder = shutil.copytree(vosk_model, tmp_path / "model")
    (folder / part).write_bytes((folder / part).read_bytes()[:5000])
    with pytest.raises(VoiceGameError, match="--model"):
        load_recogniser(folder)
    assert capfd.readouterr().err == ""


def test_an_empty_folder_is_no_model(tmp_path):
    with pytest.raises(VoiceGameError, match="not a whole Vosk model"):
        load_recogniser(tmp_path)


def test_a_model_that_would_ignore_the_grammar_is_refused(tmp_path):
    (tmp_path / "graph").mkdir()
    (tmp_path / "graph" / "HCLG.fst").touch()
    with pytest.raises(VoiceGameError, match="can't listen for chosen words"):
        load_recogniser(tmp_path)


def refuse(*_, **__):
    raise OSError(28, "No space left on device")


def test_with_a_full_disk_vosk_still_hears_and_a_parent_is_told(vosk_model, monkeypatch, capsys):
    sound = sequence(0.5, child_voice("red", 0), 1.5)
    monkeypatch.setattr(tempfile, "TemporaryDirectory", refuse)
    (word,) = outcomes(listen(load_recogniser(vosk_model), sound, ["red", "blue"]))
    assert (word.word, word.sure) == ("red", True)
    assert "hear less well" in capsys.readouterr().err


def test_where_links_are_not_allowed_vosk_reads_a_sound_the_same(vosk_model, recogniser, monkeypatch):
    sound = sequence(0.3, child_voice("red", 0), 0.3)
    monkeypatch.setattr("pathlib.Path.symlink_to", refuse)
    assert load_recogniser(vosk_model).read(sound, ["red", "go"]) == recogniser.read(sound, ["red", "go"])


@pytest.mark.timeout(60)
def test_a_long_steady_vowel_does_not_hang_vosk(recogniser):
    """With wide beams and the model's other settings, such a lattice takes minutes to tidy."""
    for word, child in (("no", 0), ("green", 1), ("red", 3)):
        sound = child_voice(word, child)
        at = int(np.argmax(np.abs(sound)))
        period = 40 + int(np.argmax(np.correlate(sound[at + 40 : at + 360], sound[at : at + 240])))
        held = np.concatenate([sound[:at], np.tile(sound[at : at + period], RATE // period), sound[at:]])
        assert recogniser.read(sequence(0.3, held, 0.3), ["no", "green", "red", "go", "three"])


def test_a_sound_reads_the_same_whatever_was_read_before(recogniser):
    word, other = (sequence(0.3, child_voice(text, 0), 0.3) for text in ("green", "a very silly hat"))
    first, _, again = (recogniser.read(sound, ["green", "hat"]) for sound in (word, other, word))
    assert first[0].tokens and first == again
