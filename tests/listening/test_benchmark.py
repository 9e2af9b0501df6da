"""The benchmark, on folders as a parent might make them."""

import soundfile

from tests.support.hearing import sequence, trimmed
from voice_game.listening import RATE
from voice_game.speaking.children import child_voice
from voice_game.storage.recorded_answers import COLUMNS, Answer, AnswerFolder

HEADING = "file\tkind\ttext\tspeaker\tage\r\n"


def write_corpus(folder, rows):
    for _, text, *_ in rows:
        soundfile.write(folder / f"{text}.wav", sequence(0.4, trimmed(child_voice(text, 0)), 1), RATE)
    text = HEADING + "".join("\t".join([f"{row[1]}.wav", *map(str, row)]) + "\r\n" for row in rows)
    (folder / "manifest.tsv").write_text(text, encoding="utf-8-sig", newline="")


def test_any_words_can_be_listened_for(measure, tmp_path):
    words = ["Rocket", "moon", "star", "lion", "slide", "ghost", "let's go"]
    write_corpus(tmp_path, [("word", word, "a", 5) for word in words])
    result = measure(tmp_path, "--part", "all", "--sets", "quiet")["quiet"]
    assert result.trials == 7 and result.right >= 6


def test_no_speaker_is_both_tuned_and_reported_on(measure, tmp_path):
    write_corpus(tmp_path, [("word", "one", speaker, 6) for speaker in "abbccccdddddddd"])
    trials = [
        measure(tmp_path, "--part", part, "--sets", "quiet")["quiet"].trials for part in ("tune", "report")
    ]
    assert trials == [1 + 4, 2 + 8]


def test_a_row_that_is_cut_short_gets_a_clear_error(run_benchmark, tmp_path):
    write_corpus(tmp_path, [("word", "one")])
    done = run_benchmark(tmp_path)
    assert (
        done.returncode == 1 and "one.wav lacks its speaker" in done.stderr and "Traceback" not in done.stderr
    )


def test_kept_answers_are_played_whole_among_the_words_that_were_listened_for(measure, tmp_path):
    rows = [("let's go", "Let\N{RIGHT SINGLE QUOTATION MARK}s go"), ("green", "red"), ("spaghetti", "")]
    folder = AnswerFolder(tmp_path)
    for said, label in rows:
        sound = sequence(0.1, child_voice(said, 0), 0.1)
        folder.keep(Answer(sound, label, "Red", ("red", "green", "let's go"), 'Say "go",\tplease.', "sure"))
    results = measure(tmp_path)
    assert list(results) == ["kept answers", "kept, no answer"]
    answers, others = results.values()
    assert (answers.trials, answers.right, answers.wrong) == (2, 1, 1)
    assert (others.trials, others.sure_wrong) == (1, 0)


def test_answers_that_a_newer_game_kept_get_a_clear_error(run_benchmark, tmp_path):
    (tmp_path / "manifest.tsv").write_text("\t".join(COLUMNS) + "\na.flac\tword\tno\tRed\tno\tGo?\tsure\t2\n")
    done = run_benchmark(tmp_path)
    assert done.returncode == 1 and "newer version" in done.stderr and "Traceback" not in done.stderr
