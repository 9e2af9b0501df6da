"""Tells a muted microphone from a quiet room."""

import numpy as np

from voice_game.devices.portaudio import privacy_advice
from voice_game.devices.samples import Samples
from voice_game.devices.sound import CAPTURE_RATE

_DEAD = 2.5 / 32768  # a live microphone's own hiss is above this
_GATE = 0.15  # seconds: a gate closes even between two sentences
_OWN_SOUND_UNHEARD = 2.0
# Seconds of listening to dead silence, by what is known of the microphone.
_AFTER_OWN_SOUND, _USUAL, _GATED = 2.0, 10.0, 30.0
_TELL_AGAIN = 300.0


def is_dead(samples: Samples) -> bool:
    return bool(np.abs(samples).max(initial=0) < _DEAD)


def mute_advice() -> str:
    return f"The microphone gives dead silence. If it is muted, press its mute button.{privacy_advice()}"


class MuteWatch:
    """A muted microphone gives digital silence, but between words so does one with a noise gate.

    Where the game's own sound used to come back and no longer does, that settles it. Elsewhere only time
    can, and a microphone that has fallen silent and come back by itself is given longer.
    """

    def __init__(self) -> None:
        self._gated = False
        self.told = False
        self._since_told = _TELL_AGAIN
        self._silent = self._while_listening = self._while_sounding = 0.0

    def feed(self, block: Samples, *, listening: bool, sounding: bool, echoes: bool) -> bool:
        """True when the children should be told."""
        seconds = len(block) / CAPTURE_RATE
        self._since_told += seconds
        if not is_dead(block):
            self._gated |= self._silent >= _GATE
            self.told = False
            self._silent = self._while_listening = self._while_sounding = 0.0
            return False
        self._silent += seconds
        self._while_listening += seconds * listening
        self._while_sounding += seconds * sounding
        if echoes and self._gated:
            muted = self._while_sounding >= _OWN_SOUND_UNHEARD and self._while_listening >= _AFTER_OWN_SOUND
        else:
            muted = self._while_listening >= (_GATED if self._gated else _USUAL)
        if not muted or self.told or self._since_told < _TELL_AGAIN:
            return False
        self.told = True
        self._since_told = 0.0
        return True
