"""What each setting may hold. A kind takes a value from the file or the command line and gives the game's."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import time

Kind = Callable[[object], object]

LONGEST_TEXT = 1_000
LONGEST_NAME = 30
_CLOCK = re.compile(r"([01]?\d|2[0-4])(?:[:.]([0-5]\d))?\s*(?:([ap])\.?m\.?)?", re.ASCII)
_NOON, _NAP_ENDS_BY = 12, 6


class Unfit(ValueError):
    """Its message ends the sentence "... must be"."""


@dataclass(frozen=True)
class Number:
    lowest: float
    highest: float
    whole: bool = False

    @property
    def wanted(self) -> str:
        return f"a {'whole ' if self.whole else ''}number from {self.lowest} to {self.highest}"

    def __call__(self, value: object) -> float:
        if isinstance(value, str) and re.fullmatch(r"\d*[.,]\d{1,2}|\d+", value.strip()):
            value = float(value.replace(",", "."))
        if (
            isinstance(value, bool)
            or not isinstance(value, int | float)
            or not self.lowest <= value <= self.highest
            or (self.whole and value != int(value))
        ):
            raise Unfit(self.wanted)
        return int(value) if self.whole else float(value)


def whole(lowest: int, highest: int) -> Kind:
    return Number(lowest, highest, whole=True)


@dataclass(frozen=True)
class OneOf:
    choices: Sequence[str]

    @property
    def wanted(self) -> str:
        return f"{', '.join(self.choices[:-1])} or {self.choices[-1]}"

    def __call__(self, value: object) -> str:
        word = str(value).strip().lower()
        if word not in self.choices:
            raise Unfit(self.wanted)
        return word


def yes_or_no(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "false", "no", "off"):
        raise Unfit("true or false")
    return word in ("true", "yes", "on")


def text(value: object, longest: int = LONGEST_TEXT) -> str:
    if not isinstance(value, str):
        raise Unfit("text in quotes")
    # "C:\tales" is valid TOML, and holds a tab.
    if re.search(r"[\x00-\x1f\ud800-\udfff]", value):
        raise Unfit("one line of plain text (in a path, write / for a backslash)")
    if len(value.strip()) > longest:
        raise Unfit(f"within the limit of {longest:,} characters")
    return value.strip()


def name(value: object) -> str | None:
    return unicodedata.normalize("NFC", text(value, LONGEST_NAME)) or None


def voice(value: object) -> str:
    """The narrator knows the names."""
    return text(value) or "auto"


def key(value: object) -> str:
    name = "space" if value == " " else str(value).strip().lower()
    if name not in ("space", "enter") and not (len(name) == 1 and name.isprintable()):
        raise Unfit("one letter, digit or sign, or space or enter")
    return name


def hours(value: object) -> tuple[time, time] | None:
    written = str(value).strip().lower()
    if written in ("", "none", "off", "false"):
        return None
    parts = [_CLOCK.fullmatch(part.strip()) for part in re.split("[-\u2013]|to", written)]
    times = [_time(*part.groups()) if part else None for part in parts]
    if len(times) != 2 or times[0] is None or times[1] is None or times[0] == times[1]:
        raise Unfit('two different times, like "19:30-07:00" or "7:30pm-7am"')
    start, end = times[0], times[1]
    assert parts[0]
    # Either it is quiet nearly all day, or the hour is written as on a 12-hour clock.
    is_short = len(parts[0][1]) == 1 and end.hour <= _NOON
    if not parts[0][3] and (_quiet_from_the_morning(start, end) or (is_short and start.hour)):
        other = start.replace(hour=(start.hour + _NOON) % 24)
        is_nap = start < end and end.hour < _NAP_ENDS_BY
        likely = as_written((other, end.replace(hour=end.hour + _NOON * is_nap)))
        raise Unfit(f'clear about morning and evening: "{likely}", or else "{_spelled_out(start, end)}"')
    return start, end


def _time(hour: str, minute: str | None, half: str | None) -> time | None:
    if half:
        return (
            time(int(hour) % _NOON + _NOON * (half == "p"), int(minute or 0))
            if 1 <= int(hour) <= _NOON
            else None
        )
    return time(int(hour) % 24, int(minute)) if minute else None


def _quiet_from_the_morning(start: time, end: time) -> bool:
    """Until the next morning, which few parents mean."""
    return 0 < start.hour <= _NOON and end < start


def _spelled_out(start: time, end: time) -> str:
    return f"{start.hour}:{start:%M}{'am' if start.hour < _NOON else 'pm'}-{end:%H:%M}"


def as_written(value: object) -> object:
    """A kind's result as the file holds it."""
    if isinstance(value, tuple):
        return (
            _spelled_out(*value) if _quiet_from_the_morning(*value) else f"{value[0]:%H:%M}-{value[1]:%H:%M}"
        )
    return "" if value is None else value
