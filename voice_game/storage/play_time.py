"""How much longer the speaker may play: a parent's quiet hours, and the day's play time."""

import contextlib
import json
import math
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path

from voice_game.settings.values import Settings

_STORE_EVERY = 60.0
_VERSION = 1


class PlayTime:
    """The time played is kept on disk, so that pulling the plug gives none of it back."""

    def __init__(self, settings: Settings, file: Path, now: Callable[[], datetime] = datetime.now) -> None:
        self._settings = settings
        self._file = file
        self._now = now
        self._day, self._played = self._load()
        self._stored = self._played

    def until_quiet(self) -> float:
        """Seconds until the quiet hours: 0 within them, and infinite with none."""
        if not self._settings.quiet_hours:
            return math.inf
        now = self._now()
        start, end = (datetime.combine(now.date(), clock) for clock in self._settings.quiet_hours)
        day = timedelta(days=1)
        if start == end:
            return math.inf
        return 0.0 if (now - start) % day < (end - start) % day else ((start - now) % day).total_seconds()

    def play_left(self) -> float:
        """Seconds left of today's play time: infinite with no limit."""
        if not self._settings.play_minutes:
            return math.inf
        self._turn_day()
        return max(0.0, self._settings.play_minutes * 60 - self._played)

    def spend(self, seconds: float) -> None:
        self._turn_day()
        self._played += seconds
        if abs(self._played - self._stored) >= _STORE_EVERY:
            self.store()

    def store(self) -> None:
        self._stored = self._played
        if self._settings.play_minutes:
            with contextlib.suppress(OSError):  # on a full disk the limit still holds until a restart
                self._file.parent.mkdir(parents=True, exist_ok=True)
                draft = self._file.with_suffix(".new")
                record = {"version": _VERSION, "day": self._day, "seconds": round(self._played)}
                draft.write_text(json.dumps(record))
                draft.replace(self._file)

    def _turn_day(self) -> None:
        today = self._now().date().isoformat()
        if today != self._day:
            self._day, self._played = today, 0.0

    def _load(self) -> tuple[str, float]:
        try:
            stored = json.loads(self._file.read_text())
            return str(stored["day"]), max(0.0, float(stored["seconds"]))
        except (OSError, ValueError, KeyError, TypeError):
            return "", 0.0
