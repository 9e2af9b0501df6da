"""What can be chosen about a game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Option:
    """A flag of `play`, `simulate` and `demo`. With `setting`, a parent can also set it for good."""

    name: str
    help: str
    values: tuple[str, ...] | range | type[bool]
    default: str | int | bool | None = None
    setting: bool = False
