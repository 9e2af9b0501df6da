"""Ctrl-C and SIGTERM as a `KeyboardInterrupt` that no library can lose."""

import _thread
import contextlib
import signal
import sys
import threading
from collections.abc import Iterator
from types import FrameType

_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_RETRY_SECONDS = 0.02


@contextlib.contextmanager
def interruptible() -> Iterator[None]:
    """An import is let finish: a library that is interrupted as it loads may swallow that, or break.

    Only the stack shows an import: libraries load late and in many places, and Windows can't block a signal.
    """
    asked_to_stop = False

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal asked_to_stop
        asked_to_stop = True
        if not _is_importing(frame):
            raise KeyboardInterrupt
        retry = threading.Timer(_RETRY_SECONDS, _signal_again, (threading.get_ident(), number))
        retry.daemon = True
        retry.start()

    for number in _SIGNALS:  # even if ignored: a shell starts a background job with SIGINT ignored
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        if asked_to_stop:  # another one, on the way out, would print a traceback
            for number in _SIGNALS:
                signal.signal(number, signal.SIG_IGN)


def _is_importing(frame: FrameType | None) -> bool:
    while frame and frame.f_code.co_filename != "<frozen importlib._bootstrap>":
        frame = frame.f_back
    return frame is not None


def _signal_again(main_thread: int, number: int) -> None:
    if sys.platform == "win32":
        _thread.interrupt_main(signal.Signals(number))
    else:
        signal.pthread_kill(main_thread, number)  # this wakes a thread that waits for input, too
