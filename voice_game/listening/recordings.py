"""Reads sound files, and plays them to a listener as a microphone would."""

import io
import os
import re
import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr

from voice_game.api.errors import VoiceGameError
from voice_game.devices.samples import Downmix, Samples
from voice_game.listening import RATE
from voice_game.listening.events import Event, Word
from voice_game.listening.history import seconds
from voice_game.listening.listener import Listener
from voice_game.listening.recognisers import Recogniser
from voice_game.listening.second_opinion import SecondOpinion
from voice_game.listening.sentence_decoding import Phrasebook, SentenceDecoder

_CURE = "Give a whole WAV, FLAC, MP3 or Ogg recording."
# What phones and browsers save and libsndfile can't read, by a mark in the file's first bytes.
_UNREAD_FORMATS = {
    rb"....ftyp": "an MP4 file (m4a, 3gp or a video)",
    rb"\xff[\xf0\xf1\xf8\xf9]": "an AAC file",
    rb"#!AMR": "an AMR file",
    rb"\x1aE\xdf\xa3": "a WebM file",
    rb"0&\xb2u": "a WMA file",
}
# A recorder that writes to a pipe can't go back to fill in the length, and leaves a huge one.
_LENGTH_UNKNOWN = 0x7FFF0000
_LARGEST_BLOCK = 2**18  # samples, in all channels together
_OVERSTATED = 32  # times; an MP3's highest bit rate is at most 20 times its lowest
_SILENCE_AFTER = RATE * 3 // 2  # long enough for any verdict


def read_recording(path: Path | str) -> Samples:
    return np.concatenate(list(stream_recording(Path(path))))


def stream_recording(path: Path) -> Iterator[Samples]:
    """The recording as 16 kHz mono, a second at a time, mixed down as a microphone's sound is."""
    try:
        _check_file(path)
        unmeasured = _is_mp3_without_length(path)
        with (
            _Overstated(path) as file,
            _Forwards(file if unmeasured else file.fileno(), closefd=False) as sound,
        ):
            resampler = soxr.ResampleStream(sound.samplerate, RATE, 1)
            downmix, step = Downmix(sound.samplerate), max(1, round(seconds(1) * sound.samplerate))
            size, frames = min(sound.samplerate, _LARGEST_BLOCK // sound.channels), 0
            while len(block := sound.read(size, dtype="float32", always_2d=True)):
                frames += len(block)
                block = np.nan_to_num(block, posinf=0, neginf=0)
                mono = np.concatenate([downmix(block[at : at + step]) for at in range(0, len(block), step)])
                yield mono if sound.samplerate == RATE else resampler.resample_chunk(mono)
            if frames < sound.frames and not unmeasured:
                raise VoiceGameError(f"{path} is cut short. {_CURE}")
            if frames == 0:
                raise VoiceGameError(f"{path} holds no sound. {_CURE}")
            yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)
    except OSError as error:
        raise VoiceGameError(f"Can't read {path}: {error.strerror}. {_CURE}") from error
    except (soundfile.SoundFileError, ValueError) as error:
        raise VoiceGameError(f"{path} is cut short, damaged or not a recording. {_CURE}") from error


def play_to_listener(
    sound: Samples | Iterable[Samples],
    recogniser: Recogniser,
    phrases: Sequence[str],
    *,
    strict: bool = False,
    claps: bool = False,
    phrasebook: Phrasebook | None = None,
    second_opinion: SecondOpinion | None = None,
) -> list[Event]:
    """All that a new listener reports of a recording, whole or in blocks, and of the silence after it."""
    listener = Listener(recogniser, second_opinion)
    second_pass = SentenceDecoder(recogniser, phrasebook) if phrasebook else None
    listener.expect(phrases, strict=strict, claps=claps, second_pass=second_pass)
    events, length = [], 0
    for block in [sound] if isinstance(sound, np.ndarray) else sound:
        events += listener.feed(block)
        length += len(block)
    events += listener.feed(np.zeros(_SILENCE_AFTER, np.float32))

    def as_listed(word: Word) -> Word:
        """A sentence that only mentions a phrase comes whole, and the host would ask about that phrase."""
        if phrasebook and word.word not in phrases and (guess := phrasebook.parse(word.word).guess):
            word = replace(word, word=guess, sure=False)
        return replace(word, decided=min(word.decided, length / RATE))

    return [as_listed(event) if isinstance(event, Word) else event for event in events]


class _Forwards(soundfile.SoundFile):  # type: ignore[misc]
    """soundfile seeks after each read of a seekable file, which restarts the MP3 decoder with a click."""

    def seekable(self) -> bool:
        return False


class _Overstated(io.FileIO):
    """A file that claims to be far longer than it is.

    libsndfile guesses the length of an MP3 from the file's size and its first frame, and reads no further.
    With too long a guess it reads to the real end.
    """

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        if whence == os.SEEK_END:
            return super().seek(offset + _OVERSTATED * os.fstat(self.fileno()).st_size)
        return super().seek(offset, whence)

    def readinto(self, buffer: Any, /) -> int:
        # The decoder looks for a tag at the claimed end, and fails if it can read nothing there.
        return len(buffer) if self.tell() > os.fstat(self.fileno()).st_size else super().readinto(buffer)


def _check_file(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise VoiceGameError(f"{path} is a folder, a device or a pipe. {_CURE}")
    with path.open("rb") as file:
        start = file.read(8)
    if not start:
        raise VoiceGameError(f"{path} is empty. {_CURE}")
    for mark, name in _UNREAD_FORMATS.items():
        if re.match(mark, start, re.DOTALL):
            cure = f'Convert it to WAV, as with `ffmpeg -i "{path}" recording.wav`.'
            raise VoiceGameError(f"{path} is {name}, a format that the game can't read. {cure}")
    if _is_cut_short(path):
        raise VoiceGameError(f"{path} is cut short. {_CURE}")


def _is_mp3_without_length(path: Path) -> bool:
    """Whether the first frame, after any ID3 tags, is MP3 with no Xing or Info header."""
    with path.open("rb") as file:
        while (tag := file.read(10)).startswith(b"ID3"):
            size = sum(byte << shift for byte, shift in zip(tag[6:], (21, 14, 7, 0), strict=False))
            file.seek(size, os.SEEK_CUR)
        frame = tag + file.read(40)
    return frame.startswith(b"\xff") and not re.search(b"Xing|Info", frame)


def _is_cut_short(path: Path) -> bool:
    """Whether a WAV or AIFF file holds less sound than it promises, which libsndfile passes over."""
    with path.open("rb") as file:
        layout = {b"RIFF": "<4sI", b"FORM": ">4sI"}.get(file.read(12)[:4])
        while layout and len(header := file.read(8)) == 8:
            name, length = struct.unpack(layout, header)
            if name in (b"data", b"SSND"):
                return bool(path.stat().st_size - file.tell() < length < _LENGTH_UNKNOWN)
            file.seek(length + length % 2, 1)
    return False
