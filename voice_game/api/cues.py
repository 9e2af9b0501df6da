"""What the host can tell: a line, a sound, or an event for the log.

A plain cue is a fact, and is always told. A `Lesson`, an `Aside` and a `Description` may be left out.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from voice_game.api.players import PICTURE_NAMES


@dataclass(frozen=True, slots=True)
class Line:
    """A line of the language file, not yet worded. Each value is a number, or a thing that the file names."""

    key: str
    values: Mapping[str, str | int]
    wording: int | None = None  # set by `Output.fixed`


@dataclass(frozen=True, slots=True)
class Play:
    """A WAV file in the game's `sounds/`, one of the host's signals, or "last_roar" for a child's own."""

    sound: str


@dataclass(frozen=True, slots=True)
class Log:
    event: str
    data: Mapping[str, Any]


Cue = Line | Play | Log


@dataclass(frozen=True, slots=True)
class Lesson:
    """A rule, which is told once to each child. With `until`, it is told until the game calls `learn`."""

    line: Line
    pupils: tuple[str, ...] = ()  # colours; with none, everybody who is here
    until: str = ""  # the name that the game gives to `learn`, once a child has shown that they know it


@dataclass(frozen=True, slots=True)
class Aside:
    """A joke or a flourish, which gives way when a turn has much to tell."""

    line: Line
    once: bool = False  # each of its wordings comes once in a game at most


@dataclass(frozen=True, slots=True)
class Description:
    """What others see for themselves. It is told where a child can't see, and once in a game."""

    line: Line


Told = Cue | Lesson | Aside | Description


def line(key: str, /, **values: str | int) -> Line:
    return Line(key, values)


def call(colour: str) -> Play:
    """The sound that tells a child that it is their turn."""
    return Play(f"name_{colour}" if colour in PICTURE_NAMES else "your_turn")
