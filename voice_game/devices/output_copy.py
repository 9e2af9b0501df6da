"""A copy of all that leaves for the loudspeaker, for the echo canceller."""

from collections import deque

import numpy as np
import soxr

from voice_game.devices.sound import CAPTURE_RATE
from voice_game.samples import Samples

_MOST_WAITING = 500  # blocks
_SPAN = 150  # reads over which the backlog is watched
_BACKLOG = CAPTURE_RATE // 40


class OutputCopy:
    """An unbroken stream, as the clips' stamps jitter and each jump costs the canceller what it has learnt.

    It is taken at the microphone's pace, and must never fall behind its own echo.
    """

    def __init__(self, rate: int) -> None:
        self._blocks: deque[Samples] = deque(maxlen=_MOST_WAITING)
        self._resampler = soxr.ResampleStream(rate, CAPTURE_RATE, 1, quality="LQ")
        self._ready: Samples = np.zeros(0, np.float32)
        self._backlogs: deque[int] = deque(maxlen=_SPAN)

    def add(self, block: Samples) -> None:
        """From the loudspeaker's callback."""
        self._blocks.append(block.copy())

    def take(self, count: int) -> Samples:
        while self._blocks:
            self._ready = np.concatenate(
                [self._ready, self._resampler.resample_chunk(self._blocks.popleft())]
            )
        taken, self._ready = self._ready[:count], self._ready[count:]
        self._backlogs.append(len(self._ready))
        if len(self._backlogs) == _SPAN and (stale := min(self._backlogs)) > _BACKLOG:
            self._ready = self._ready[stale:]
            self._backlogs.clear()
        return taken if len(taken) == count else np.pad(taken, (0, count - len(taken)))
