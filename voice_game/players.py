"""Who plays, and what each child needs."""

from dataclasses import dataclass
from typing import Literal

Size = Literal["little", "middle", "big"]
AnswersBy = Literal["voice", "clap", "switch"]

COLOURS = ("red", "blue", "green", "yellow", "pink")
PICTURE_NAMES = ("star", "moon", "rocket")  # for a child who doesn't know colours yet
NAMES = COLOURS + PICTURE_NAMES
SIZES: tuple[Size, ...] = ("little", "middle", "big")
MOST_PLAYERS = 5
GHOST = "ghost"


@dataclass(frozen=True)
class Player:
    name: str
    size: Size = "middle"
    answers_by: AnswersBy = "voice"
    gap: float | None = None  # seconds to answer in, where the usual time is too short
    no_clock: bool = False
