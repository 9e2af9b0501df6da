import tracemalloc

import numpy as np
import pytest
import soundfile
import soxr

from tests.support.hearing import hiss, outcomes, sequence, trimmed
from voice_game.api.errors import VoiceGameError
from voice_game.listening import RATE
from voice_game.listening.recordings import play_to_listener, read_recording, stream_recording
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


@pytest.mark.parametrize("offset", [-0.05, 0.3])
@pytest.mark.parametrize("loudness", [1, 0.02])
def test_a_microphones_offset_changes_nothing(recogniser, nine, tmp_path, offset, loudness):
    heard = []
    for shift in (0, offset):
        soundfile.write(tmp_path / "a.wav", nine * loudness / 2 + shift, RATE, "FLOAT")
        sound = stream_recording(tmp_path / "a.wav")
        heard.append(outcomes(play_to_listener(sound, recogniser, ["eight", "nine"], claps=True)))
    assert heard[0] == heard[1]
    assert [word.word for word in heard[0]] == ["nine"]


@pytest.mark.parametrize("gains", [(0, 1), (1, 0), (1, -1)])
def test_a_voice_keeps_its_level_on_any_channel(nine, tmp_path, gains):
    soundfile.write(tmp_path / "a.wav", nine[:, None] * gains, RATE, "FLOAT")
    assert read_recording(tmp_path / "a.wav").std() == pytest.approx(nine.std(), rel=0.02)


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


def test_blocks_give_the_sound_and_the_word_of_the_whole(recogniser, nine, tmp_path):
    path, sound = tmp_path / "word.wav", soxr.resample(nine, RATE, 44_100)
    soundfile.write(path, sound, 44_100, "FLOAT")
    whole = soxr.resample(sound, 44_100, RATE)
    assert np.diff(read_recording(path) - whole) == pytest.approx(0, abs=1e-4)  # but for its offset
    whole = read_recording(path)
    (streamed,) = outcomes(play_to_listener(stream_recording(path), recogniser, ["nine", "red"]))
    (at_once,) = outcomes(play_to_listener(whole, recogniser, ["nine", "red"]))
    assert (streamed.word, streamed.start, streamed.decided) == ("nine", at_once.start, at_once.decided)


def test_a_long_recording_is_never_held_whole(tmp_path):
    path = tmp_path / "long.wav"
    soundfile.write(path, np.zeros((60 * 48_000, 2), np.int16), 48_000)
    tracemalloc.start()
    length = sum(map(len, stream_recording(path)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert length == 60 * RATE
    assert peak < path.stat().st_size / 4


@pytest.mark.parametrize("loud_first", [True, False])
@pytest.mark.parametrize("header", ["length", "none", "cover picture"])
def test_a_variable_rate_mp3_is_read_whole(tmp_path, capfd, loud_first, header):
    path, parts = tmp_path / "memo.mp3", [hiss(1, 0.2), np.zeros(4 * RATE)]
    sound = np.concatenate(parts if loud_first else parts[::-1])
    soundfile.write(path, sound, RATE, bitrate_mode="VARIABLE", compression_level=0.4)
    if header != "length":
        data = path.read_bytes()
        tag = b"ID3\3\0\0\0\x08\0\0" + bytes(8 << 14) if header == "cover picture" else b""
        path.write_bytes(tag + data[data.index(data[:2], data.index(b"Xing") + 150) :])
        assert abs(soundfile.info(path).duration - 5) > 1
    assert len(read_recording(path)) / RATE == pytest.approx(5, abs=0.15)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("start", "named"), [(b"\0\0\0\x1cftypM4A ", "m4a"), (b"\xff\xf1`@", "AAC"), (b"\x1aE\xdf\xa3", "WebM")]
)
def test_a_format_that_cannot_be_read_is_named(tmp_path, start, named):
    (tmp_path / "memo").write_bytes(start + bytes(1000))
    with pytest.raises(VoiceGameError, match=f"{named}.*Convert it to WAV"):
        read_recording(tmp_path / "memo")
