import shutil

import numpy as np

from voice_game.storage.recorded_answers import COLUMNS, Answer, AnswerFolder

ANSWER = Answer(np.zeros(160, np.float32), "red", "red", ("red",), "Who?", "sure")


def test_a_manifest_from_a_spreadsheet_keeps_its_rows_and_its_added_column(tmp_path):
    manifest, row = tmp_path / "manifest.tsv", "a.flac\tword\tno\tred\tno\tWho?\tsure\t1\tmumbled"
    header = "\t".join(f" {column.title()}" for column in COLUMNS)
    manifest.write_bytes(f"\ufeff{header}\tNotes\r\n{row}\r\n\t\t\r\n".encode())
    AnswerFolder(tmp_path).keep(ANSWER)
    first, kept, added = manifest.read_text().splitlines()
    assert (first.split("\t"), kept) == ([*COLUMNS, "Notes"], row)
    assert added.endswith(".flac\tword\tred\tred\tred\tWho?\tsure\t1\t")


def test_the_released_manifest_goes_on(tmp_path, released):
    old = released.with_name("547f6c0") / "answers" / "manifest.tsv"
    shutil.copyfile(old, tmp_path / "manifest.tsv")
    AnswerFolder(tmp_path).keep(ANSWER)
    assert (tmp_path / "manifest.tsv").read_bytes().splitlines()[:-1] == old.read_bytes().splitlines()
