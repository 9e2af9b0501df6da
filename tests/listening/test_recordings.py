import numpy as np
import pytest
import soundfile
import soxr

from tests.support.hearing import hiss, outcomes
from voice_game.errors import VoiceGameError
from voice_game.listening import RATE
from voice_game.listening.recordings import play_to_listener, read_recording


@pytest.fixture(scope="module")
def clip(clips):
    return next(clip for clip in clips if clip.text == "nine")


@pytest.mark.parametrize(
    ("rate", "channels", "subtype"),
    [
        (16_000, 2, "PCM_16"),
        (16_000, 1, "PCM_U8"),
        (16_000, 1, "PCM_24"),
        (16_000, 1, "FLOAT"),
        (44_100, 1, "PCM_16"),
        (48_000, 2, "PCM_24"),
    ],
)
def test_every_format_gives_the_same_word(recogniser, clip, tmp_path, rate, channels, subtype):
    sound = np.tile(soxr.resample(clip.samples, RATE, rate)[:, None], channels)
    soundfile.write(tmp_path / "wörd.wav", sound, rate, subtype)
    (word,) = outcomes(play_to_listener(read_recording(tmp_path / "wörd.wav"), recogniser, clip.group))
    assert word.word == "nine"
    assert word.start == pytest.approx(0.4, abs=0.1)


def test_a_word_that_fills_the_whole_recording_is_heard(recogniser, clip):
    sound = clip.samples[round(0.4 * RATE) : -RATE]
    (word,) = outcomes(play_to_listener(sound, recogniser, clip.group))
    assert (word.word, word.decided) == ("nine", len(sound) / RATE)
    assert word.start >= 0


@pytest.mark.parametrize("ending", ["wav", "flac", "aiff"])
@pytest.mark.parametrize("kept", [0, 10, 44, 9000])
def test_a_recording_cut_short_is_refused(tmp_path, ending, kept):
    path = tmp_path / f"cut.{ending}"
    soundfile.write(path, hiss(2, 0.1), RATE)
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(VoiceGameError, match=f"cut.{ending} is (empty|cut short)"):
        read_recording(path)


def test_a_recording_that_was_written_to_a_pipe_is_read(tmp_path):
    path = tmp_path / "piped.wav"
    soundfile.write(path, hiss(1, 0.1), RATE)
    path.write_bytes(path.read_bytes()[:40] + b"\xff\xff\xff\xff" + path.read_bytes()[44:])
    assert len(read_recording(path)) == RATE
