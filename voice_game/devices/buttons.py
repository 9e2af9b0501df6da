"""A button for each child, wired between a GPIO pin and ground."""

import contextlib
import functools
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Mapping

_BOUNCE = 0.02


class Buttons:
    def __init__(self) -> None:
        self.pressed: deque[str] = deque(maxlen=16)

    def presses(self) -> list[str]:
        """The owner of each button pressed since the last call."""
        return [self.pressed.popleft() for _ in range(len(self.pressed))]


@contextlib.contextmanager
def open_buttons(owners: Mapping[int, str], warn: Callable[[str], None]) -> Iterator[Buttons]:
    """A button that can't be had is explained through `warn`, and play goes on without it."""
    buttons = Buttons()
    with contextlib.ExitStack() as opened:
        if owners:
            _connect(owners, buttons, opened, warn)
        yield buttons


def _connect(
    owners: Mapping[int, str], buttons: Buttons, opened: contextlib.ExitStack, warn: Callable[[str], None]
) -> None:
    try:
        import gpiozero
    except ImportError:
        warn("The buttons need gpiozero. In the game's folder, run: pip install '.[gpio]'")
        return
    for pin, name in owners.items():
        try:
            with warnings.catch_warnings(action="ignore"):  # one for each pin driver that it tries
                button = opened.enter_context(gpiozero.Button(pin, bounce_time=_BOUNCE))
            button.when_pressed = functools.partial(_note, buttons, name)
        except gpiozero.BadPinFactory:
            warn("The buttons are off: no GPIO pins were found. On a Raspberry Pi, install lgpio.")
            return
        except Exception as error:  # each pin driver has errors of its own
            warn(f"The button for {name} is off ({error}). Choose another pin in the settings.")


def _note(buttons: Buttons, name: str) -> None:
    buttons.pressed.append(name)
