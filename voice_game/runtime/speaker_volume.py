"""The shelf speaker's volume: its card's level, and the buttons on the speakerphone."""

import subprocess
import threading
from collections.abc import Callable

from voice_game.devices import mixer
from voice_game.host.commands import QUIETEST
from voice_game.runtime.audio_io import AudioIO, tell_parent
from voice_game.settings.values import Settings

STEP = 10


class SpeakerVolume:
    """`steps` gives the presses of "up" since it was last called, less those of "down"."""

    def __init__(self, audio: AudioIO, steps: Callable[[], int]) -> None:
        self.chosen: int | None = None  # by the buttons. It stands until a parent sets the volume.
        self._audio = audio
        self._steps = steps
        self._parents: int | None = None
        self._turned_up: str | None = None

    def follow(self, settings: Settings) -> bool:
        """True if a button was pressed."""
        self._keep_card_up(settings.loudspeaker)
        if self._parents != settings.volume:
            self._parents, self.chosen = settings.volume, None
        if steps := self._steps():
            now = min(round(100 * self._audio.playout.volume), settings.top_volume)
            self.chosen = min(max(now + STEP * steps, QUIETEST), settings.top_volume)
        return bool(steps)

    def _keep_card_up(self, loudspeaker: str) -> None:
        """A card that is plugged in again has forgotten its level."""
        present = None if "loudspeaker" in self._audio.card.lost else loudspeaker
        if present and present != self._turned_up:
            threading.Thread(target=_turn_up, args=(present,), name="mixer", daemon=True).start()
        self._turned_up = present


def _turn_up(loudspeaker: str) -> None:
    try:
        mixer.turn_up(loudspeaker)
    except (OSError, subprocess.SubprocessError) as error:
        tell_parent(f"The loudspeaker's own level can't be set ({error}). Run scripts/install-speaker.")
