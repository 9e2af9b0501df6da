"""What the host can tell: a line, a sound, or an event for the log."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from voice_game.players import PICTURE_NAMES


@dataclass(frozen=True, slots=True)
class Line:
    """A line of the language file, not yet worded. Each value is a number, or a thing that the file names."""

    key: str
    values: Mapping[str, str | int]
    wording: int | None = None  # set by `Output.fixed`


@dataclass(frozen=True, slots=True)
class Play:
    """A WAV file in the game's `sounds/`, or one of the host's signals."""

    sound: str


@dataclass(frozen=True, slots=True)
class Log:
    event: str
    data: Mapping[str, Any]


Cue = Line | Play | Log


def line(key: str, /, **values: str | int) -> Line:
    return Line(key, values)


def call(colour: str) -> Play:
    """The sound that tells a child that it is their turn."""
    return Play(f"name_{colour}" if colour in PICTURE_NAMES else "your_turn")
