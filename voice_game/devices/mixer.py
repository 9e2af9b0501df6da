"""A USB speakerphone's own level. Many leave it to the computer, and start at a whisper."""

import re
import subprocess

from voice_game.devices import alsa_cards

# These play the microphone back into the room, and would howl.
_MONITORS = re.compile(r"mic|sidetone|capture|line|monitor|loopback", re.IGNORECASE)
_SECONDS = 5


def turn_up(loudspeaker: str) -> None:
    """To the full, if it is a USB card that a parent has chosen. The game's volume is then the only one."""
    for card in alsa_cards.usb_loudspeakers_called(loudspeaker):
        listed = re.findall(r"control ('.*',\d+)\n\s*Capabilities:(.*)", _amixer(card, "scontents"))
        for control, abilities in listed:
            can = {ability.removeprefix("p") for ability in abilities.split()}
            wanted = [word for ability, word in (("volume", "100%"), ("switch", "unmute")) if ability in can]
            if wanted and not _MONITORS.search(control):
                _amixer(card, "sset", control, "playback", *wanted)


def _amixer(card: str, *words: str) -> str:
    command = ["amixer", "-c", card, *words]
    return subprocess.run(command, capture_output=True, errors="replace", timeout=_SECONDS, check=True).stdout
