"""Choosing the USB speakerphone. A Raspberry Pi's usual loudspeaker is its HDMI port or its jack."""

from voice_game.api.errors import VoiceGameError
from voice_game.devices import alsa_cards, portaudio
from voice_game.devices.sound import DEVICES, Device


def choose(kind: Device, chosen: str) -> str:
    """What the setting should be. A parent's own choice stays for as long as it is plugged in."""
    with portaudio.quiet():
        present = [device.name for device in portaudio.list_devices(kind)] + list(
            alsa_cards.busy_devices(kind)
        )
    if chosen and any(chosen.casefold() in name.casefold() for name in present):
        return chosen
    cards = alsa_cards.usb_cards(kind)
    speakerphones = [card for card in cards if all(card in alsa_cards.usb_cards(one) for one in DEVICES)]
    candidates = speakerphones or cards
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        raise VoiceGameError(
            f"There are several USB {kind}s: {', '.join(candidates)}. Unplug all but one, and run this again."
        )
    if chosen:
        raise VoiceGameError(
            f"No {kind} is called {chosen!r}. Plug it in, or run `voice-game settings reset {kind}`. "
            "Then run this again."
        )
    if not present:
        raise VoiceGameError(f"No {kind} was found. Plug in the USB speakerphone, and run this again.")
    return ""
