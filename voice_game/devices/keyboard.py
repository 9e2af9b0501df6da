"""Keys, and USB switches that act as keys, read as they are pressed and with no Enter."""

import contextlib
import os
import re
import select
import sys
import time
from collections.abc import Callable, Iterator, Mapping

if sys.platform == "win32":
    import msvcrt
else:
    import termios

_NAMES = {" ": "space", "\n": "enter", "\r": "enter"}
# An arrow or a function key comes as several characters, whose digits are no child's key.
_KEY = re.compile(r"\x1b\[[0-9;]*[ -~]|\x1bO.|.", re.DOTALL)
_HELD = 0.7  # a key that is held down repeats, at first after up to 0.66 s


class Keyboard:
    def __init__(
        self, read: Callable[[], str], owners: Mapping[str, str], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._read = read
        self._owners = {_NAMES.get(key, key.casefold()): name for key, name in owners.items()}
        self._clock = clock
        self._last = ("", 0.0)

    def presses(self) -> list[str | None]:
        """The owner of each key pressed since the last call, or None for a key with no owner."""
        owners = []
        for typed in _KEY.findall(self._read()):
            key, now = _NAMES.get(typed, typed.casefold()), self._clock()
            last_key, last_time = self._last
            self._last = (key, now)
            if key != last_key or now - last_time > _HELD:
                owners.append(self._owners.get(key))
        return owners


@contextlib.contextmanager
def open_keyboard(owners: Mapping[str, str]) -> Iterator[Keyboard]:
    """Reads standard input, whatever it is. A terminal is left as it was found."""
    with _reader() as read:
        yield Keyboard(read, owners)


if sys.platform == "win32":

    @contextlib.contextmanager
    def _reader() -> Iterator[Callable[[], str]]:
        def read() -> str:
            typed = ""
            while msvcrt.kbhit():
                key = msvcrt.getwch()
                if key in "\x00\xe0":
                    # An arrow's code waits unseen by `kbhit`, but after the letter "à" a read would block.
                    # So give it a stop-gap to read, which is refused if a code is waiting.
                    with contextlib.suppress(OSError):
                        msvcrt.ungetwch("\x00")
                    if (code := msvcrt.getwch()) != "\x00":
                        key = f"\x1bO{code}"
                typed += key
            return typed

        yield read

else:

    @contextlib.contextmanager
    def _reader() -> Iterator[Callable[[], str]]:
        try:
            descriptor = sys.stdin.fileno()
        except (AttributeError, OSError, ValueError):  # closed
            yield lambda: ""
            return
        source = _Terminal(descriptor) if os.isatty(descriptor) else _Pipe(descriptor)
        with contextlib.closing(source):
            yield source.read

    class _Input:
        def __init__(self, descriptor: int) -> None:
            self._descriptor = descriptor
            self._ended = False

        def read(self) -> str:
            try:
                if self._ended or not select.select([self._descriptor], [], [], 0)[0]:
                    return ""
                typed = os.read(self._descriptor, 256)
            except (OSError, ValueError):
                typed = b""
            self._ended = not typed
            return typed.decode(errors="replace")

        def close(self) -> None:
            self._ended = True

    class _Pipe(_Input):
        def read(self) -> str:
            # A script ends its line after the key, and means one press by that.
            return re.sub(r"([^\r\n])\r?\n", r"\1", super().read())

    class _Terminal(_Input):
        _BY_LINE = termios.ICANON | termios.ECHO

        def __init__(self, descriptor: int) -> None:
            super().__init__(descriptor)
            self._found: list[int | list[bytes | int]] | None = None
            self._take()

        def read(self) -> str:
            return super().read() if self._take() else ""

        def close(self) -> None:
            if self._found is not None and self._in_foreground():
                with contextlib.suppress(termios.error):
                    # Flushed, so that the children's last presses don't land in the shell.
                    termios.tcflush(self._descriptor, termios.TCIFLUSH)
                    termios.tcsetattr(self._descriptor, termios.TCSANOW, self._found)

        def _in_foreground(self) -> bool:
            """A background job that touches its terminal is stopped."""
            try:
                return os.tcgetpgrp(self._descriptor) == os.getpgrp()
            except OSError:  # not the controlling terminal
                return True

        def _take(self) -> bool:
            """Done at every read, since the shell sets the terminal back after Ctrl-Z."""
            if not self._in_foreground():
                return False
            try:
                mode = termios.tcgetattr(self._descriptor)
                if mode[3] & self._BY_LINE:
                    self._found = self._found or termios.tcgetattr(self._descriptor)
                    mode[3] &= ~self._BY_LINE
                    mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0
                    termios.tcsetattr(self._descriptor, termios.TCSANOW, mode)
            except termios.error:  # the window was closed
                return False
            return True
