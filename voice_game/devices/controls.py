"""The keyboard or USB switches, and the GPIO buttons, bound to the children whom the settings name."""

from collections.abc import Callable
from contextlib import ExitStack

from voice_game.devices.buttons import open_buttons
from voice_game.devices.keyboard import open_keyboard
from voice_game.devices.switches import in_service, open_switches
from voice_game.settings.values import Settings


class Controls:
    def __init__(self, settings: Settings, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._opened = ExitStack()
        self._bound: object = None
        self.follow(settings)

    def follow(self, settings: Settings) -> None:
        if (settings.keys(), settings.pins()) != self._bound:
            self._bound = (settings.keys(), settings.pins())
            self._opened.close()
            owners = settings.keys()
            keys = open_switches(owners, self._warn) if in_service() else open_keyboard(owners)
            self._keyboard = self._opened.enter_context(keys)
            self._buttons = self._opened.enter_context(open_buttons(settings.pins(), self._warn))

    def presses(self) -> list[str | None]:
        return [*self._keyboard.presses(), *self._buttons.presses()]

    def close(self) -> None:
        self._opened.close()
