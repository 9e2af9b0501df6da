import importlib.util
import os
import sys
import time
from pathlib import Path

import pytest

from voice_game.devices import keyboard
from voice_game.devices.keyboard import Keyboard, open_keyboard

OWNERS = {"1": "red", "3": "green", "b": "blue", "space": "star"}
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes and terminals")


def pressed(*timed_keys):
    moment = {}
    keys = Keyboard(lambda: moment["typed"], OWNERS, clock=lambda: moment["t"], repeats=True)
    owners = []
    for moment["t"], moment["typed"] in timed_keys:
        owners += keys.presses()
    return owners


@pytest.mark.parametrize(
    ("typed", "owners"),
    [
        ("1", ["red"]),
        ("B", ["blue"]),
        (" ", ["star"]),
        ("\r\n", [None]),
        ("é", [None]),
        ("31", ["green", "red"]),
        ("\x1b[3~", [None]),
        ("\x1b[1;5A1", [None, "red"]),
    ],
)
def test_each_key_has_its_owner(typed, owners):
    assert pressed((5, typed)) == owners


def polled(times, key="1", every=0.02):
    """What a loop that looks so often reads of keys that come at these times."""
    looks = range(round((max(times) + 1) / every))
    return [(n * every, key * sum(int(t / every) == n for t in times)) for n in looks]


@pytest.mark.parametrize("delay", [0.225, 0.25, 0.5, 0.66])
@pytest.mark.parametrize("rate", [10, 12, 30])
@pytest.mark.parametrize("every", [0.02, 0.1])
def test_a_switch_that_is_held_down_is_one_press(delay, rate, every):
    held = [0.001, *(0.001 + delay + n / rate for n in range(2 * rate))]
    assert pressed(*polled([*held, held[-1] + 0.4], every=every)) == ["red", "red"]


def test_a_held_switch_is_still_one_press_when_the_game_is_busy_for_a_moment():
    assert pressed((0, "1"), (0.5, "1"), (0.8, "1" * 9), (1.8, "1" * 30), (1.82, "1"), (3, "")) == ["red"]


@pytest.mark.parametrize("gap", [0.25, 0.3, 0.5, 0.6, 0.69, 0.8])
def test_separate_presses_all_count(gap):
    assert pressed(*polled([n * gap for n in range(20)])) == ["red"] * 20


def test_two_children_who_press_by_turns_are_each_counted():
    keys = [(n * 0.15, "13"[n % 2]) for n in range(6)]
    assert sorted(pressed(*keys, (2, ""))) == ["green"] * 3 + ["red"] * 3


def next_presses(keys):
    deadline = time.monotonic() + 10
    while not (owners := keys.presses()):
        assert time.monotonic() < deadline
    return owners


@posix
def test_a_terminal_needs_no_enter_and_is_restored_even_after_an_error(monkeypatch):
    import termios

    master, slave = os.openpty()
    with os.fdopen(master, "wb", 0) as typist, os.fdopen(slave) as terminal:
        monkeypatch.setattr(sys, "stdin", terminal)
        before = termios.tcgetattr(slave)
        with pytest.raises(ZeroDivisionError), open_keyboard(OWNERS) as keys:
            typist.write(b"1")
            assert next_presses(keys) == ["red"]
            assert termios.tcgetattr(slave)[3] & termios.ISIG  # Ctrl-C still works
            termios.tcsetattr(slave, termios.TCSANOW, before)  # as the shell does on Ctrl-Z
            assert keys.presses() == []
            typist.write(b"3")
            assert next_presses(keys) == ["green"]
            raise ZeroDivisionError
        assert termios.tcgetattr(slave) == before


@posix
def test_a_pipe_gives_keys_until_it_ends(monkeypatch):
    reader, writer = os.pipe()
    with os.fdopen(reader) as pipe:
        monkeypatch.setattr(sys, "stdin", pipe)
        with open_keyboard(OWNERS) as keys:
            assert keys.presses() == []
            os.write(writer, b"1\n\n")
            os.close(writer)
            assert keys.presses() == ["red", None]
            assert keys.presses() == keys.presses() == []


@posix
@pytest.mark.parametrize("state", ["empty", "closed", "absent"])
def test_no_input_gives_no_keys(monkeypatch, state):
    with Path(os.devnull).open() as nothing:
        if state == "closed":
            nothing.close()
        monkeypatch.setattr(sys, "stdin", None if state == "absent" else nothing)
        with open_keyboard(OWNERS) as keys:
            assert keys.presses() == keys.presses() == []


class WindowsConsole:
    """Imitates `msvcrt`, where an arrow's second character waits in a buffer that `kbhit` doesn't see."""

    def __init__(self, *keys):
        self.keys, self.waiting = list(keys), ""

    def kbhit(self):
        return bool(self.keys)

    def getwch(self):
        assert self.waiting or self.keys, "this read would block"
        key = self.waiting or self.keys.pop(0)
        self.waiting = key[1:]
        return key[0]

    def ungetwch(self, character):
        if self.waiting:
            raise OSError
        self.waiting = character


@pytest.mark.parametrize(
    ("keys", "owners"),
    [
        (["1", "\x00b", "\r"], ["red", None, None]),
        (["\xe0H", "3"], [None, "green"]),
        (["à"], ["pink"]),
        (["à", "1"], ["pink", "red"]),
    ],
)
def test_no_key_holds_up_an_imitated_windows_console(monkeypatch, keys, owners):
    console = WindowsConsole(*keys)
    spec = importlib.util.spec_from_file_location("windows_keyboard", keyboard.__file__)
    windows = importlib.util.module_from_spec(spec)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "msvcrt", console)
        patch.setattr(sys, "platform", "win32")
        spec.loader.exec_module(windows)
    with windows.open_keyboard(OWNERS | {"à": "pink"}) as opened:
        assert opened.presses() == owners
