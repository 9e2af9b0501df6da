"""Rendered sentences, kept in memory and on disk. Both drop what has gone unused for longest."""

import contextlib
import hashlib
import io
import os
import threading
from collections import OrderedDict
from pathlib import Path

import soundfile

from voice_game.devices.samples import Samples
from voice_game.files.writing import write_whole
from voice_game.speaking import RATE

MEMORY_BYTES = 24_000_000  # about 150 sentences
DISK_BYTES = 200_000_000  # about 5,000


class SpeechCache:
    """Safe between threads, and between games. A disk that fails only makes it forget."""

    def __init__(self, folder: Path, memory_bytes: int = MEMORY_BYTES, disk_bytes: int = DISK_BYTES) -> None:
        self._folder = folder
        self._memory_bytes = memory_bytes
        self._disk_bytes = disk_bytes
        self._lock = threading.Lock()
        self._memory: OrderedDict[str, Samples] = OrderedDict()
        self._room_on_disk = 0  # so the first write measures the folder

    def __contains__(self, key: str) -> bool:
        return key in self._memory or os.path.exists(self._file(key))  # noqa: PTH110 (never raises)

    def get(self, key: str) -> Samples | None:
        with self._lock:
            if key in self._memory:
                self._memory.move_to_end(key)
                return self._memory[key]
        file = self._file(key)
        try:
            samples: Samples = soundfile.read(io.BytesIO(file.read_bytes()), dtype="float32")[0]
        except (OSError, soundfile.SoundFileError):  # FLAC's checksums catch a file that a power cut spoilt
            return None
        with contextlib.suppress(OSError):
            os.utime(file)
        self.remember(key, samples)
        return samples

    def remember(self, key: str, samples: Samples) -> None:
        with self._lock:
            self._memory[key] = samples
            while sum(kept.nbytes for kept in self._memory.values()) > self._memory_bytes:
                self._memory.popitem(last=False)

    def store(self, key: str, samples: Samples) -> bool:
        """Whether it reached the disk."""
        encoded = io.BytesIO()
        soundfile.write(encoded, samples, RATE, format="FLAC", subtype="PCM_16")
        try:
            write_whole(self._file(key), encoded.getvalue(), sync=False)
        except OSError:
            return False
        self._room_on_disk -= len(encoded.getvalue())
        if self._room_on_disk < 0:
            with contextlib.suppress(OSError):
                self._make_room()
        return True

    def _file(self, key: str) -> Path:
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.flac"

    def _make_room(self) -> None:
        files = [(file.stat(), file) for file in self._folder.iterdir()]
        used = sum(status.st_size for status, _ in files)
        for status, file in sorted(files, key=lambda entry: entry[0].st_mtime_ns):
            if used <= self._disk_bytes * 0.9:  # the slack spares a look at the folder for every write
                break
            file.unlink()
            used -= status.st_size
        self._room_on_disk = self._disk_bytes - used
