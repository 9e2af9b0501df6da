"""Takes the game's own sound out of what is captured, with WebRTC's AEC3."""

from collections import deque

import numpy as np

from voice_game.api.errors import VoiceGameError
from voice_game.devices.echo import LONGEST_DELAY
from voice_game.devices.samples import Samples
from voice_game.devices.sound import CAPTURE_RATE

_STEP = CAPTURE_RATE // 100  # AEC3 takes 10 ms at a time, and would pad a shorter rest with silence
_KEPT = 400  # steps


class EchoCanceller:
    """Good for noticing a voice beside the narrator. For understanding one, see `subtraction`."""

    def __init__(self) -> None:
        try:
            import pywebrtc_audio
        except ImportError as error:
            raise VoiceGameError(
                f"The echo canceller can't start ({error}), so a child is heard only after the narrator ends."
                " To mend it: pip install --force-reinstall pywebrtc-audio"
            ) from error
        self._aec = pywebrtc_audio.EchoCanceller(CAPTURE_RATE)
        self._unread = np.zeros((2, 0), np.float32)
        self._steps: deque[Samples] = deque([np.zeros((2, _STEP), np.float32)] * _KEPT, maxlen=_KEPT)

    def feed(self, captured: Samples, played: Samples) -> Samples:
        """Both cover the same time. Returns what is left of the captured sound."""
        unread = np.concatenate([self._unread, [captured, played]], axis=1, dtype=np.float32)
        whole = unread.shape[1] // _STEP * _STEP
        (near, far), self._unread = unread[:, :whole], unread[:, whole:]
        left = self._aec.process(near, far) if whole else near
        self._steps.extend(unread[:, at : at + _STEP] for at in range(0, whole, _STEP))
        return left

    def latest(self) -> tuple[Samples, Samples]:
        """The last few seconds, as captured and as played."""
        captured, played = np.concatenate(self._steps, axis=1)
        return captured, played


def likeness(sound: Samples, played: Samples) -> float:
    """From 0 to 1: how nearly the sound is a late copy of something played. Both end at the same time.

    It shows up an echo that slips through when a buffer runs dry and the delay jumps.
    """
    sound, played = np.diff(sound), np.diff(played[-len(sound) - round(LONGEST_DELAY * CAPTURE_RATE) :])
    size = 1 << len(played).bit_length()
    match = np.fft.irfft(np.fft.rfft(played, size) * np.fft.rfft(sound, size).conj())
    energy = np.cumsum(np.square(np.pad(played, (1, 0)), dtype=np.float64))
    energy = energy[len(sound) :] - energy[: -len(sound)]
    scale = np.sqrt((energy + energy.max() / 100) * np.dot(sound, sound)) + 1e-12
    return float((np.abs(match[: len(energy)]) / scale).max())
