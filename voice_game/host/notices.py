"""What the host has to say that is no part of the game, kept until there is a moment for it."""

from voice_game.api import Line
from voice_game.host import messages as m
from voice_game.host.outbox import Outbox

HUSH_EVERY_SECONDS = 180.0


class Notices:
    def __init__(self, out: Outbox) -> None:
        self._out = out
        self._keys: list[str] = []
        self._announcements: list[m.Say] = []
        self._hushed_at = float("-inf")

    def add(self, key: str) -> None:
        if key not in self._keys:
            self._keys.append(key)

    def announce(self, line: m.Say) -> None:
        self._announcements.append(line)

    def asks_for_quiet(self, t: float) -> bool:
        """False if it asked a short while ago, since nagging only adds to the noise."""
        if t - self._hushed_at < HUSH_EVERY_SECONDS:
            return False
        self._hushed_at = t
        self.add("host.too_loud")
        return True

    def take(self) -> list[m.Request]:
        said = [*self._announcements, *self._out.worded(Line(key, {}) for key in self._keys)]
        self._keys, self._announcements = [], []
        return said
