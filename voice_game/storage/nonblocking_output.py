"""Output that play never waits for. Ctrl-S, a click in a Windows console or a full pipe blocks a write."""

import io
import os
import stat
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

MOST_WAITING = 8 << 20  # bytes: many hours of events. Lines past that are dropped, whole.
PARTING_SECONDS = 10.0  # how long the last lines wait for a reader who takes nothing


class _Spool(io.RawIOBase):
    """A thread does the writing. An error that it meets is raised at the next write."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        # A copy, since standard error's own is turned off to keep PortAudio quiet. Unbuffered, since a
        # thread that waits inside a buffer makes Python abort at exit.
        self._target = os.fdopen(os.dup(descriptor), "wb", buffering=0)
        self._waiting: deque[bytes] = deque()
        self._size = 0
        self._error: OSError | None = None
        self._changed = threading.Condition()
        threading.Thread(target=self._drain, name="output", daemon=True).start()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def isatty(self) -> bool:
        return os.isatty(self._descriptor)

    def write(self, data: "ReadableBuffer") -> int:
        chunk = bytes(data)
        with self._changed:
            if self._error:
                raise self._error
            if self._size < MOST_WAITING:
                self._waiting.append(chunk)
                self._size += len(chunk)
                self._changed.notify_all()
        return len(chunk)

    def close(self) -> None:
        with self._changed:
            super().close()
            self._changed.notify_all()
            while self._waiting and self._changed.wait(PARTING_SECONDS):
                pass

    def _drain(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self.closed)
                if not self._waiting:
                    self._target.close()
                    return
                rest = self._waiting[0]
            try:
                while rest:
                    rest = rest[self._target.write(rest) or 0 :]
            except OSError as error:
                self._error = error
            with self._changed:
                self._size -= len(self._waiting.popleft())
                self._changed.notify_all()


@contextmanager
def spooled(stream: TextIO) -> Iterator[TextIO]:
    """A file on disk has no reader to wait for, and is written as it is."""
    if not _has_reader(stream):
        yield stream
        return
    stream.flush()
    spool: Any = _Spool(stream.fileno())
    text = io.TextIOWrapper(spool, stream.encoding, stream.errors, line_buffering=True)
    try:
        yield text
    finally:
        with suppress(OSError):  # the reader has gone
            text.close()


def _has_reader(stream: TextIO | None) -> bool:
    if stream is None:
        return False
    try:
        mode = os.fstat(stream.fileno()).st_mode
    except (OSError, ValueError):
        return False
    return stream.isatty() or stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)


@contextmanager
def spooled_output() -> Iterator[None]:
    with ExitStack() as stack:
        stack.enter_context(redirect_stderr(stack.enter_context(spooled(sys.stderr))))
        stack.enter_context(redirect_stdout(stack.enter_context(spooled(sys.stdout))))
        yield
