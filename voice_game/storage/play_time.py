"""How much longer the speaker may play: a parent's quiet hours, and the day's play time."""

import contextlib
import math
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Annotated

import msgspec

from voice_game.files.writing import write_whole
from voice_game.settings.values import NIGHT, Settings

_STORE_EVERY = 60.0
_VERSION = 2  # version 1 lacks `until`, and is read as it is
_LOST_CLOCK = timedelta(days=30)
_SAME_MOMENT = timedelta(hours=2)  # summer time ends, or a Pi starts from the time that it last noted


def is_night(now: datetime) -> bool:
    """A speaker then says nothing unasked, even if no quiet hours are set."""
    return not NIGHT[1] <= now.time() < NIGHT[0]


class _Record(msgspec.Struct, omit_defaults=True):
    version: int
    day: date
    seconds: Annotated[float, msgspec.Meta(ge=0)]
    set_back_from: date | None = None
    until: time | None = None  # when play last ended


class PlayTime:
    """The time played is kept on disk, so that pulling the plug gives none of it back."""

    def __init__(self, settings: Settings, file: Path, now: Callable[[], datetime] = datetime.now) -> None:
        self.settings = settings
        self._file = file
        self._now = now
        try:
            self._record = msgspec.json.decode(file.read_bytes(), type=_Record)
        except (OSError, ValueError, msgspec.DecodeError):
            self._record = _Record(_VERSION, now().date(), 0)
        self._record.version = _VERSION
        self._stored = self._record.seconds

    def until_quiet(self) -> float:
        """Seconds until the quiet hours: 0 within them, and infinite with none."""
        if not self.settings.quiet_hours:
            return math.inf
        now = self._now()
        start, end = (datetime.combine(now.date(), clock) for clock in self.settings.quiet_hours)
        day = timedelta(days=1)
        if start == end:
            return math.inf
        return 0.0 if (now - start) % day < (end - start) % day else ((start - now) % day).total_seconds()

    def is_night(self) -> bool:
        return is_night(self._now())

    def play_left(self) -> float:
        """Seconds left of today's play time: infinite with no limit."""
        if not self.settings.play_minutes:
            return math.inf
        self._turn_day()
        return max(0.0, self.settings.play_minutes * 60 - self._record.seconds)

    def spend(self, seconds: float) -> None:
        self._turn_day()
        self._record.seconds += seconds
        self._record.until = self._now().time().replace(microsecond=0)
        if self._record.seconds - self._stored >= _STORE_EVERY:
            self.store()

    def store(self) -> None:
        self._stored = self._record.seconds = round(self._record.seconds)
        if self.settings.play_minutes:
            with contextlib.suppress(OSError):  # on a full disk the limit still holds until a restart
                write_whole(self._file, msgspec.json.encode(self._record))

    def _turn_day(self) -> None:
        """A new day gives fresh time, and a clock that is put right gives none back for the same day."""
        now, record = self._now(), self._record
        today = now.date()
        # A computer with no battery starts years back, and jumps to the true day once it is online.
        if record.day - today > _LOST_CLOCK:
            self._record = _Record(_VERSION, today, record.seconds, record.set_back_from or record.day)
        elif today > record.day:
            self._record = _Record(_VERSION, today, record.seconds * self._has_found_the_day(today))
        elif record.until and datetime.combine(today, record.until) - now > _SAME_MOMENT:
            self._record = _Record(_VERSION, today, 0)  # played later in a day than it is, so on another
        elif today < record.day:
            record.day = today
        else:
            return
        self.store()

    def _has_found_the_day(self, today: date) -> bool:
        return today == self._record.set_back_from and today - self._record.day > _LOST_CLOCK
