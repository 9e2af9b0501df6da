"""Reads sound files, and plays them to a listener as a microphone would."""

import struct
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voice_game.errors import VoiceGameError
from voice_game.listening import RATE
from voice_game.listening.events import Event, Word
from voice_game.listening.listener import Listener
from voice_game.listening.recognisers import Recogniser
from voice_game.samples import Samples

_CURE = "Give a whole WAV or FLAC recording."
# A recorder that writes to a pipe can't go back to fill in the length, and leaves a huge one.
_LENGTH_UNKNOWN = 0x7FFF0000
_SILENCE_AFTER = RATE * 3 // 2  # long enough for any verdict


def read_recording(path: Path | str) -> Samples:
    """The recording as 16 kHz mono, whatever its rate, channels and sample format."""
    path = Path(path)
    try:
        if path.stat().st_size == 0 and path.is_file():
            raise VoiceGameError(f"{path} is empty. {_CURE}")
        if _is_cut_short(path):
            raise VoiceGameError(f"{path} is cut short. {_CURE}")
        with path.open("rb") as file, soundfile.SoundFile(file.fileno(), closefd=False) as sound:
            rate, promised = sound.samplerate, sound.frames
            channels = sound.read(dtype="float32", always_2d=True)
    except OSError as error:
        raise VoiceGameError(f"Can't read {path}: {error.strerror}. {_CURE}") from error
    except (soundfile.SoundFileError, ValueError, MemoryError) as error:
        raise VoiceGameError(f"{path} is cut short, damaged or not a recording. {_CURE}") from error
    if len(channels) < promised:
        raise VoiceGameError(f"{path} is cut short. {_CURE}")
    if len(channels) == 0:
        raise VoiceGameError(f"{path} holds no sound. {_CURE}")
    mono = np.nan_to_num(channels, posinf=0, neginf=0).mean(axis=1)
    return np.asarray(mono if rate == RATE else soxr.resample(mono, rate, RATE), dtype=np.float32)


def play_to_listener(
    samples: Samples, recogniser: Recogniser, phrases: Sequence[str], *, strict: bool = False
) -> list[Event]:
    """All that a new listener reports of a recording, and of the silence after it."""
    listener = Listener(recogniser)
    listener.expect(phrases, strict=strict)
    events = listener.feed(samples) + listener.feed(np.zeros(_SILENCE_AFTER, np.float32))
    length = len(samples) / RATE
    return [replace(e, decided=min(e.decided, length)) if isinstance(e, Word) else e for e in events]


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
