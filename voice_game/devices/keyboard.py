"""Keys, and USB switches that act as keys, read as they are pressed and with no Enter."""

import contextlib
import math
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
_FIRST_REPEAT = 0.7  # a key that is held down repeats, at first after up to 0.66 s
_TOO_QUICK = 0.18  # for a second press: it is the next repeat, a bounce or a tremor


class Keyboard:
    """`repeats` is for a source that can't tell a held key from a pressed one, such as a terminal.

    There a key that comes again soon may be the first repeat. It counts once no further one has followed it.
    """

    def __init__(
        self,
        read: Callable[[], str],
        owners: Mapping[str, str],
        clock: Callable[[], float] = time.monotonic,
        *,
        repeats: bool = False,
    ) -> None:
        self._read = read
        self._owners = {_NAMES.get(key, key.casefold()): name for key, name in owners.items()}
        self._clock = clock
        self._repeats = repeats
        self._last: dict[str, float] = {}
        self._in_doubt: list[str] = []

    def presses(self) -> list[str | None]:
        """The owner of each key pressed since the last call, or None for a key with no owner."""
        keys = [_NAMES.get(typed, typed.casefold()) for typed in _KEY.findall(self._read())]
        now = self._clock()
        # Repeats that piled up while the game was busy come in one read.
        held = {key for key in keys if self._repeats and key in self._last and keys.count(key) > 1}
        pressed = [key for key in self._in_doubt if now - self._last[key] >= _TOO_QUICK and key not in held]
        self._in_doubt = [key for key in self._in_doubt if key not in (*pressed, *keys)]
        for key in keys:
            gap, self._last[key] = now - self._last.get(key, -math.inf), now
            if gap >= _TOO_QUICK and key not in held:
                (self._in_doubt if self._repeats and gap <= _FIRST_REPEAT else pressed).append(key)
        self._last = {key: then for key, then in self._last.items() if now - then <= _FIRST_REPEAT}
        return [self._owners.get(key) for key in pressed]


@contextlib.contextmanager
def open_keyboard(owners: Mapping[str, str]) -> Iterator[Keyboard]:
    """Reads standard input, whatever it is. A terminal is left as it was found."""
    with _reader() as read:
        yield Keyboard(read, owners, repeats=True)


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
