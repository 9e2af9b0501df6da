"""USB switches and volume buttons, read from Linux's input devices, since a service has no terminal."""

import contextlib
import os
import string
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

from voice_game.devices.keyboard import Keyboard

_DEVICES = Path("/dev/input")
_LOOK_EVERY = 1.0
_PATIENCE = 30.0  # a new device is root's alone until udev gets to it, which takes a while at boot
_BUSES = (0x03, 0x05)  # USB and Bluetooth: not a laptop's own keys, or a television's remote
# Keys, F13 to F24, and the buttons of mice, joysticks and game pads. A speakerphone's own are none of these.
_SWITCH_CODES = frozenset([*range(1, 112), *range(183, 195), *range(0x110, 0x140)])
_VOLUME_CODES = frozenset([114, 115])
_SHIFTS = ("KEY_LEFTSHIFT", "KEY_RIGHTSHIFT")
_MODIFIERS = ("SHIFT", "CTRL", "ALT", "LOCK")
_NAMELESS = "\0"

# What each key of a US keyboard types, without Shift and with it.
_TYPED = {
    **{letter.upper(): letter * 2 for letter in string.ascii_lowercase},
    **{digit: digit + sign for digit, sign in zip(string.digits, ")!@#$%^&*(", strict=True)},
    **{f"KP{digit}": digit * 2 for digit in string.digits},
    **{"SPACE": "  ", "ENTER": "\n\n", "KPENTER": "\n\n", "MINUS": "-_", "EQUAL": "=+", "GRAVE": "`~"},
    **{"LEFTBRACE": "[{", "RIGHTBRACE": "]}", "BACKSLASH": "\\|", "SEMICOLON": ";:", "APOSTROPHE": "'\""},
    **{"COMMA": ",<", "DOT": ".>", "SLASH": "/?"},
    **{"KPPLUS": "++", "KPMINUS": "--", "KPASTERISK": "**", "KPSLASH": "//", "KPDOT": ".."},
    **{"VOLUMEUP": "++", "VOLUMEDOWN": "--"},
}


class _Switch:
    def __init__(self, file: BinaryIO, codes: frozenset[int]) -> None:
        import libevdev

        os.set_blocking(file.fileno(), False)
        self.file = file
        self._codes = codes
        self._device: Any = libevdev.Device(file)
        self._shifted = False
        self.plugged_in = self._device.id["bustype"] in _BUSES

    def read(self) -> str:
        import libevdev

        typed = ""
        with contextlib.suppress(libevdev.EventsDroppedException):  # the next read goes on from the present
            for event in self._device.events():
                if event.type.name != "EV_KEY" or event.code.value not in self._codes:
                    continue
                name = event.code.name
                if name in _SHIFTS:
                    self._shifted = bool(event.value)
                if event.value == 1 and not name.endswith(_MODIFIERS):  # 2 is a held key's repeat
                    typed += _TYPED.get(name.removeprefix("KEY_"), _NAMELESS * 2)[self._shifted]
        return typed


class _Switches:
    def __init__(
        self, codes: frozenset[int], warn: Callable[[str], None], clock: Callable[[], float]
    ) -> None:
        self._codes = codes
        self._warn = warn
        self._clock = clock
        self._next_look = 0.0
        self._open: dict[Path, _Switch] = {}
        self._built_in: set[Path] = set()
        self._refused_since: dict[Path, float] = {}
        self._warned = False

    def read(self) -> str:
        if self._clock() >= self._next_look:
            self._next_look = self._clock() + _LOOK_EVERY
            self._look()
        typed = ""
        for path, switch in list(self._open.items()):
            try:
                typed += switch.read()
            except OSError:  # unplugged
                self._open.pop(path).file.close()
        return typed

    def close(self) -> None:
        for switch in self._open.values():
            switch.file.close()

    def _look(self) -> None:
        present = set(_DEVICES.glob("event*"))
        self._built_in &= present
        before, self._refused_since = self._refused_since, {}
        for path in present - self._open.keys() - self._built_in:
            try:
                self._connect(path)
            except (OSError, ImportError) as error:
                since = self._refused_since[path] = before.get(path, self._clock())
                if self._clock() - since >= _PATIENCE and not self._warned:
                    self._warned = True
                    self._warn(f"USB switches can't be read ({error}). Run scripts/install-speaker.")

    def _connect(self, path: Path) -> None:
        with contextlib.ExitStack() as opened:
            switch = _Switch(opened.enter_context(path.open("rb", buffering=0)), self._codes)
            if switch.plugged_in:
                self._open[path] = switch
                opened.pop_all()
            else:
                self._built_in.add(path)


@contextlib.contextmanager
def open_switches(
    owners: Mapping[str, str], warn: Callable[[str], None], clock: Callable[[], float] = time.monotonic
) -> Iterator[Keyboard]:
    """A switch means what it would in a terminal, and can be plugged in at any time."""
    with contextlib.closing(_Switches(_SWITCH_CODES, warn, clock)) as switches:
        yield Keyboard(switches.read, owners, clock)


@contextlib.contextmanager
def open_volume_buttons(clock: Callable[[], float] = time.monotonic) -> Iterator[Callable[[], int]]:
    """Gives the presses of "up" since the last call, less those of "down". The switches tell of any fault."""
    with contextlib.closing(_Switches(_VOLUME_CODES, lambda _: None, clock)) as buttons:
        yield lambda: sum(1 if sign == "+" else -1 for sign in buttons.read()) if in_service() else 0


def in_service() -> bool:
    """Only the service reads the devices: elsewhere, what is typed in other windows is not for the game."""
    return os.environ.get("VOICE_GAME_SWITCHES") == "1"
