"""Checks files by their hashes, and remembers which have passed a slow check until they change."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from voice_game.files.paths import cache_folder
from voice_game.files.writing import write_whole

_CHECKS = 2  # raised whenever the checks get stricter, so that every model is checked again


def has_content(file: Path, size: int, sha256: str) -> bool:
    try:
        with file.open("rb") as opened:
            return file.stat().st_size == size and hashlib.file_digest(opened, "sha256").hexdigest() == sha256
    except OSError:
        return False


def was_verified(files: Sequence[Path]) -> bool:
    try:
        return _marker(files).exists()
    except OSError:
        return False


def remember(files: Sequence[Path]) -> None:
    with suppress(OSError):  # then they are checked again next time
        write_whole(_marker(files), b"", sync=False)


def _marker(files: Sequence[Path]) -> Path:
    facts = [
        (os.path.realpath(file), file.stat().st_size, file.stat().st_mtime_ns)
        for file in files
        if file.is_file()
    ]
    return cache_folder() / "verified-models" / hashlib.sha256(ascii((_CHECKS, facts)).encode()).hexdigest()
