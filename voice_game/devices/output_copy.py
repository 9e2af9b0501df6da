"""A copy of all that leaves for the loudspeaker, for the echo canceller."""

from collections import deque
from itertools import islice

import numpy as np
import soxr

from voice_game.devices.samples import Samples
from voice_game.devices.sound import CAPTURE_RATE

_MOST_WAITING = 500  # blocks
# A backlog is dropped once it has lasted: so many samples, for so many reads. A small one is a cushion
# against the callbacks' jitter, and only time tells whether it is needed.
_STALE = ((CAPTURE_RATE // 12, 50), (CAPTURE_RATE // 40, 1500))
_CUSHION = CAPTURE_RATE // 100


class OutputCopy:
    """An unbroken stream, as the clips' stamps jitter and each jump costs the canceller what it has learnt.

    It is taken at the microphone's pace, and must never fall behind its own echo.
    """

    def __init__(self, rate: int) -> None:
        self.slipped = False  # at the last `take`, so that the echo's delay has changed
        self._blocks: deque[Samples] = deque(maxlen=_MOST_WAITING)
        self._resampler = soxr.ResampleStream(rate, CAPTURE_RATE, 1, quality="LQ")
        self._ready: Samples = np.zeros(0, np.float32)
        self._backlogs: deque[int] = deque(maxlen=max(reads for _, reads in _STALE))

    def add(self, block: Samples) -> None:
        """From the loudspeaker's callback."""
        self._blocks.append(block.copy())

    def take(self, count: int) -> Samples:
        while self._blocks:
            self._ready = np.concatenate(
                [self._ready, self._resampler.resample_chunk(self._blocks.popleft())]
            )
        self.slipped = len(self._ready) < count
        if self.slipped:
            self._ready = np.pad(self._ready, (0, count - len(self._ready) + _CUSHION))
        taken, self._ready = self._ready[:count], self._ready[count:]
        self._backlogs.appendleft(len(self._ready))
        for most, reads in _STALE:
            if len(self._backlogs) >= reads and all(one > most for one in islice(self._backlogs, reads)):
                self._ready = self._ready[min(islice(self._backlogs, reads)) - 2 * _CUSHION :]
                self._backlogs.clear()
                self.slipped = True
        return taken
