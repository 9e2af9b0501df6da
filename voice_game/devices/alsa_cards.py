"""What Linux itself says of its sound cards. Unlike PortAudio, it also lists those that are in use."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path

from voice_game.devices.sound import Device

_CARDS = Path("/proc/asound")


def usb_cards(kind: Device) -> list[str]:
    """The names of the USB cards that have such a device. PortAudio's names begin with these."""
    return [name for number, driver, name in _cards() if driver == "USB-Audio" and _devices(number, kind)]


def usb_loudspeakers_called(name: str) -> list[str]:
    """Their card numbers. A setting may hold a part of the card's name, or PortAudio's longer one."""
    wanted = name.partition(":")[0].casefold()
    return [
        number
        for number, driver, card in _cards()
        if driver == "USB-Audio" and _devices(number, "loudspeaker") and wanted and wanted in card.casefold()
    ]


def busy_devices(kind: Device) -> Iterator[str]:
    """Those that are in use, by the names that PortAudio would give them."""
    with contextlib.suppress(OSError):  # unplugged just now
        for number, _, card in _cards():
            for pcm in _devices(number, kind):
                if b"owner_pid" in (pcm / "sub0" / "status").read_bytes():
                    for name in re.findall(r"(?m)^name: (.*)", (pcm / "info").read_text(errors="replace")):
                        yield f"{card}: {name} (hw:{number},{pcm.name[3:-1]})"


def _cards() -> list[tuple[str, str, str]]:
    """Each card's number, driver and name."""
    try:
        return re.findall(
            r"(?m)^ *(\d+) \[.*?\]: (.*?) - (.*)", (_CARDS / "cards").read_text(errors="replace")
        )
    except OSError:  # not Linux, or no card at all
        return []


def _devices(card: str, kind: Device) -> list[Path]:
    return list(_CARDS.glob(f"card{card}/pcm*{'c' if kind == 'microphone' else 'p'}"))
