import errno
import os

import pytest

from voice_game.files import writing


def held_for(monkeypatch, seconds):
    """As on Windows, where a file that another program has open can't be replaced."""
    waited, replace = [], os.replace

    def refuse(*paths):
        if sum(waited) < seconds:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr(writing.time, "sleep", waited.append)
    return waited


@pytest.mark.parametrize("seconds", [0.1, 0.9])
def test_a_file_that_a_virus_scanner_holds_for_a_moment_is_written(tmp_path, monkeypatch, seconds):
    held_for(monkeypatch, seconds)
    writing.write_whole(tmp_path / "save.json", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


def test_a_file_that_stays_held_is_left_whole_and_the_disk_is_not_blamed(tmp_path, monkeypatch):
    (tmp_path / "save.json").write_bytes(b"old")
    waited = held_for(monkeypatch, 60)
    with pytest.raises(PermissionError) as refusal:
        writing.write_whole(tmp_path / "save.json", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
    assert sum(waited) < 1.1
    monkeypatch.setattr(writing.sys, "platform", "win32")
    assert "has the file open" in writing.cure_for(refusal.value)
    assert "space" in writing.cure_for(OSError(errno.ENOSPC, "No space left on device"))
