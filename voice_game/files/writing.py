"""The one safe way to write a file."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_PAUSES = (0.02, 0.04, 0.08, 0.16, 0.3, 0.4)  # a second in all, which a game can spare now and then


def patiently(action: Callable[[], T]) -> T:
    """Windows refuses to move or replace a file while a virus scanner or a backup has it open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def cure_for(error: OSError) -> str:
    """What a parent can do about a file that can't be written."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "Free some space on the disk."
    if sys.platform == "win32" and isinstance(error, PermissionError):
        return "Close any program that has the file open, and check the folder's permissions."
    return "Check the folder's permissions."


def write_whole(path: Path, content: bytes, *, sync: bool = True) -> None:
    """Whole or not at all, even in a power cut. A link stays a link, and the file keeps its permissions."""
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        patiently(lambda: draft.replace(target))
    finally:
        with suppress(OSError):
            draft.unlink()
