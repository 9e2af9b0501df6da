"""Notices when the room is too loud to hear well in."""

from collections import deque

from voice_game.listening.history import frames

# The room's median level, in decibels under an answer's peak. Between the two, nothing changes.
_TOO_LOUD, _CALM = 13.0, 19.0
_SPAN = frames(10)  # one long sentence is not a loud room
_USUAL_ANSWER = -22.0


class Loudness:
    """Microphones differ in gain, so the room is measured against the answers that were heard in it."""

    def __init__(self) -> None:
        self.loud = False
        self._answers = deque([_USUAL_ANSWER] * 2, maxlen=7)
        self._levels: deque[float] = deque(maxlen=_SPAN)
        self._heard = 0

    @property
    def usual_answer(self) -> float:
        return sorted(self._answers)[len(self._answers) // 2]

    def answered(self, peak: float, length: int) -> None:
        """Takes an answer, which filled that many of the latest frames, out of the room's noise."""
        self._answers.append(peak)
        for _ in range(min(length, len(self._levels))):
            self._levels.pop()

    def changes_with(self, level: float) -> bool:
        """Takes one frame's level, and says whether `loud` has changed."""
        self._levels.append(level)
        self._heard += 1
        if self._heard % frames(0.5) or len(self._levels) < _SPAN:
            return False
        headroom = self.usual_answer - sorted(self._levels)[_SPAN // 2]
        was, self.loud = self.loud, headroom < (_CALM if self.loud else _TOO_LOUD)
        return was != self.loud
