"""When a sleeping speaker tells of a trouble: once, and only if it lasts."""

from collections.abc import Mapping
from dataclasses import dataclass

_LASTS = 3.0  # a speakerphone's two halves come and go a moment apart
_FORGOTTEN_AFTER = 600.0  # so a loose plug is one trouble, however often it slips


@dataclass
class _Trouble:
    since: float
    seen: float
    told: bool = False


class Troubles:
    def __init__(self) -> None:
        self._known: dict[str, _Trouble] = {}
        self._lines: Mapping[str, str] = {}
        self._now = 0.0

    def note(self, t: float, lines: Mapping[str, str]) -> None:
        """`lines` has each present trouble, with the key of the line that tells of it."""
        self._known = {
            name: one for name, one in self._known.items() if name in lines or t - one.seen < _FORGOTTEN_AFTER
        }
        for name in lines:
            trouble = self._known.setdefault(name, _Trouble(t, t))
            trouble.seen = t
            if name not in self._lines:
                trouble.since = t
        self._lines, self._now = lines, t

    def take_line(self) -> str | None:
        """A line that is due. All the troubles that it tells of then count as told."""
        for name, line in self._lines.items():
            if not self._known[name].told and self._now - self._known[name].since >= _LASTS:
                self.count_as_told(line)
                return line
        return None

    def count_as_told(self, line: str) -> None:
        for name in self._lines:
            self._known[name].told |= self._lines[name] == line
