import wave

import pytest

from scripts.hearing_bench.conditions import word_trials
from scripts.hearing_bench.corpus import read_corpus
from voice_game.errors import VoiceGameError
from voice_game.listening import RATE

HEADING = "file\tkind\ttext\tspeaker\tage\r\n"


def write_corpus(folder, rows):
    with wave.open(str(folder / "a.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(b"\x10\x00" * 2 * RATE)
    text = HEADING + "".join("\t".join(["a.wav", *map(str, row)]) + "\r\n" for row in rows)
    (folder / "manifest.tsv").write_text(text, encoding="utf-8-sig", newline="")


def test_any_words_are_listened_for_in_groups_of_at_most_five(tmp_path):
    words = ["Rocket", "moon", "star", "lion", "slide", "ghost", "let's go"]
    write_corpus(tmp_path, [("word", word, "a", 5) for word in words])
    trials = list(word_trials(read_corpus(tmp_path, "all"), "quiet"))
    assert [trial.answer for trial in trials] == [word.lower() for word in words]
    assert all(trial.answer in trial.phrases and 3 <= len(trial.phrases) <= 5 for trial in trials)


def test_no_speaker_is_both_tuned_and_reported_on(tmp_path):
    write_corpus(
        tmp_path, [("word", "one", *child) for child in zip("dcbadcba", [6, 7, 8, 9] * 2, strict=True)]
    )
    parts = [{clip.speaker for clip in read_corpus(tmp_path, part)} for part in ("tune", "report")]
    assert parts == [{"d", "b"}, {"c", "a"}]


def test_a_row_that_is_cut_short_gets_a_clear_error(tmp_path):
    write_corpus(tmp_path, [("word", "one")])
    with pytest.raises(VoiceGameError, match="speaker and age"):
        read_corpus(tmp_path, "all")
