"""What each setting may hold. A kind takes a value from the file or the command line and gives the game's."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import time

Kind = Callable[[object], object]

LONGEST_TEXT = 1_000
LONGEST_NAME = 30


class Unfit(ValueError):
    """Its message ends the sentence "... must be"."""


@dataclass(frozen=True)
class Number:
    lowest: float
    highest: float
    whole: bool = False

    def __call__(self, value: object) -> float:
        if isinstance(value, str) and re.fullmatch(r"\d*[.,]\d{1,2}|\d+", value.strip()):
            value = float(value.replace(",", "."))
        if (
            isinstance(value, bool)
            or not isinstance(value, int | float)
            or not self.lowest <= value <= self.highest
            or (self.whole and value != int(value))
        ):
            raise Unfit(f"a {'whole ' if self.whole else ''}number from {self.lowest} to {self.highest}")
        return int(value) if self.whole else float(value)


def whole(lowest: int, highest: int) -> Kind:
    return Number(lowest, highest, whole=True)


@dataclass(frozen=True)
class OneOf:
    choices: Sequence[str]

    def __call__(self, value: object) -> str:
        word = str(value).strip().lower()
        if word not in self.choices:
            raise Unfit(f"{', '.join(self.choices[:-1])} or {self.choices[-1]}")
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
    return text(value, LONGEST_NAME) or None


def voice(value: object) -> str:
    """The narrator knows the names."""
    return text(value) or "auto"


def key(value: object) -> str:
    name = "space" if value == " " else str(value).strip().lower()
    if name not in ("space", "enter") and not (len(name) == 1 and name.isprintable()):
        raise Unfit("one letter, digit or sign, or space or enter")
    return name


def hours(value: object) -> tuple[time, time] | None:
    if str(value).strip().lower() in ("", "none", "off", "false"):
        return None
    clock = r"\s*([01]?\d|2[0-4])[:.]([0-5]\d)\s*"
    if found := re.fullmatch(f"{clock}(?:[-\u2013]|to){clock}", str(value), re.IGNORECASE):
        start, end = time(int(found[1]) % 24, int(found[2])), time(int(found[3]) % 24, int(found[4]))
        if start != end:
            return start, end
    raise Unfit('two different times on the 24-hour clock, like "19:30-07:00", or "" for none')


def as_written(value: object) -> object:
    """A kind's result as the file holds it."""
    if isinstance(value, tuple):
        return "-".join(f"{moment:%H:%M}" for moment in value)
    return "" if value is None else value
