import numpy as np
import pytest
import soundfile
import soxr

from tests.support.hearing import hiss, outcomes, sequence, trimmed
from voice_game.errors import VoiceGameError
from voice_game.listening import RATE
from voice_game.listening.recordings import play_to_listener, read_recording
from voice_game.speaking.children import child_voice


@pytest.fixture(scope="module")
def nine():
    return sequence(0.4, trimmed(child_voice("nine", 0)), 1)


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
def test_every_format_gives_the_same_word(recogniser, nine, tmp_path, rate, channels, subtype):
    sound = np.tile(soxr.resample(nine, RATE, rate)[:, None], channels)
    soundfile.write(tmp_path / "wörd.wav", sound, rate, subtype)
    (word,) = outcomes(play_to_listener(read_recording(tmp_path / "wörd.wav"), recogniser, ["eight", "nine"]))
    assert word.word == "nine"
    assert word.start == pytest.approx(0.4, abs=0.1)


def test_a_word_that_fills_the_whole_recording_is_heard(recogniser, nine):
    sound = nine[round(0.4 * RATE) : -RATE]
    (word,) = outcomes(play_to_listener(sound, recogniser, ["eight", "nine"]))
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
