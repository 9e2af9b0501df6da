"""`voice-game speaker setup`: the choices that come before installing the service."""

from collections.abc import Callable

from voice_game.cli.installed import game_options, load_settings
from voice_game.devices.sound import DEVICES
from voice_game.service import speakerphone, systemd
from voice_game.settings import editing


def set_up(install: Callable[[], None]) -> None:
    systemd.require_systemd()
    _choose_devices()
    install()


def _choose_devices() -> None:
    settings = load_settings()
    for kind in DEVICES:
        name = speakerphone.choose(kind, getattr(settings, kind))
        if name != getattr(settings, kind):
            editing.change(game_options(), (kind,), name)
        print(f"The {kind} is: {name or 'the usual one, since there is none on USB'}")
