"""What each setting may hold. A kind takes a value from the file or the command line and gives the game's."""

import re
from collections.abc import Callable, Sequence
from datetime import time

Kind = Callable[[object], object]

LONGEST_TEXT = 1_000
LONGEST_NAME = 30


class Unfit(ValueError):
    """Its message ends the sentence "... must be"."""


def number(lowest: float, highest: float, *, whole: bool = False) -> Kind:
    def read(value: object) -> float:
        if isinstance(value, str) and re.fullmatch(r"\d*[.,]\d{1,2}|\d+", value.strip()):
            value = float(value.replace(",", "."))
        if (
            isinstance(value, bool)
            or not isinstance(value, int | float)
            or not lowest <= value <= highest
            or (whole and value != int(value))
        ):
            raise Unfit(f"a {'whole ' if whole else ''}number from {lowest} to {highest}")
        return int(value) if whole else float(value)

    return read


def whole(lowest: int, highest: int) -> Kind:
    return number(lowest, highest, whole=True)


def one_of(choices: Sequence[str]) -> Kind:
    def read(value: object) -> str:
        word = str(value).strip().lower()
        if word not in choices:
            raise Unfit(f"{', '.join(choices[:-1])} or {choices[-1]}")
        return word

    return read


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
