import os

import numpy as np
import pytest

from voice_game.speaking.cache import SpeechCache

SOUND = np.random.default_rng(0).uniform(-0.5, 0.5, 10_000).astype(np.float32)


def test_a_later_game_finds_it_on_disk(tmp_path):
    assert SpeechCache(tmp_path).store("a", SOUND)
    later = SpeechCache(tmp_path)
    assert "a" in later
    assert "b" not in later
    np.testing.assert_allclose(later.get("a"), SOUND, atol=1e-4)


def test_memory_drops_what_has_gone_unused_for_longest(tmp_path):
    cache = SpeechCache(tmp_path, memory_bytes=2 * SOUND.nbytes)
    cache.remember("a", SOUND)
    cache.remember("b", SOUND)
    cache.get("a")
    cache.remember("c", SOUND)
    assert [key for key in "abc" if key in cache] == ["a", "c"]


def test_the_disk_is_bounded_and_keeps_what_is_in_use(tmp_path):
    cache = SpeechCache(tmp_path, memory_bytes=0, disk_bytes=100_000)
    cache.store("favourite", SOUND)
    for number in range(20):
        for file in tmp_path.iterdir():
            os.utime(file, (0, file.stat().st_mtime - 1))
        cache.get("favourite")
        cache.store(str(number), SOUND)
        assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 100_000
    assert [key for key in ("favourite", "0", "19") if key in cache] == ["favourite", "19"]


@pytest.mark.parametrize("kept", [0, 0.001, 0.3, 0.5, 0.99])
@pytest.mark.parametrize("filler", [b"", b"\0"])
def test_a_file_that_a_power_cut_spoilt_is_a_miss(tmp_path, kept, filler):
    SpeechCache(tmp_path).store("a", SOUND)
    (file,) = tmp_path.iterdir()
    whole = file.read_bytes()
    cut = int(len(whole) * kept)
    file.write_bytes(whole[:cut] + filler * (len(whole) - cut))
    assert SpeechCache(tmp_path).get("a") is None


def test_a_disk_that_fails_only_makes_it_forget(tmp_path):
    (tmp_path / "file").write_text("in the way")
    cache = SpeechCache(tmp_path / "file" / "speech")
    assert not cache.store("a", SOUND)
    assert cache.get("a") is None
