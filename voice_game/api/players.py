"""Who plays, and what each child needs."""

from dataclasses import dataclass
from typing import Literal

Size = Literal["little", "middle", "big"]
AnswersBy = Literal["voice", "clap", "switch"]

COLOURS = ("red", "blue", "green", "yellow", "pink")
PICTURE_NAMES = ("star", "moon", "rocket")  # for a child who doesn't know colours yet
NAMES = COLOURS + PICTURE_NAMES
SIZES: tuple[Size, ...] = ("little", "middle", "big")
MOST_SEATS = 5
MOST_CHILDREN = 20  # who share those seats


def size_at(age: int) -> Size:
    return "little" if age <= 4 else "middle" if age <= 6 else "big"


@dataclass(frozen=True)
class Player:
    """One child, with the size and the needs that they play with."""

    size: Size = "middle"
    answers_by: AnswersBy = "voice"
    gap: float | None = None  # seconds to answer in, where the usual time is too short
    no_clock: bool = False
    profile: str = ""  # the id of their profile, once the host knows them
    age: int | None = None
    guest: bool = False  # a visitor or a team-mate, so a parent's settings for the colour are not theirs
    cant_see: bool = False


@dataclass(frozen=True)
class Seat:
    """A colour, or a picture name, and the children who play as it."""

    colour: str
    members: tuple[Player, ...] = (Player(),)

    @property
    def player(self) -> Player:
        """The child whose turn it is on this seat."""
        return self.members[0]
