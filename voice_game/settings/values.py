"""The settings and their defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import time
from typing import Literal

from voice_game.players import NAMES, AnswersBy, Size


@dataclass(frozen=True)
class Child:
    """What a parent has set for the child who plays under one name. `None` leaves it to the lobby."""

    size: Size | None = None
    answers_by: AnswersBy | None = None
    gap: float | None = None
    no_clock: bool = False
    gentle_dragon: bool = False
    key: str | None = None
    pin: int | None = None


@dataclass(frozen=True)
class Settings:
    voice: str = "auto"
    language: str = ""
    volume: int = 80
    top_volume: int = 100
    speed: float = 1.0
    microphone: str = ""
    loudspeaker: str = ""
    level: Literal["easy", "normal", "hard"] = "normal"
    gentle_dragon: bool = False
    play_minutes: int = 0
    quiet_hours: tuple[time, time] | None = None
    children: Mapping[str, Child] = field(default_factory=dict)

    def keys(self) -> dict[str, str]:
        """The owner of each keyboard key: a number for every name, unless a parent gave that key away."""
        numbered = {str(number): name for number, name in enumerate(NAMES, start=1)}
        return numbered | {child.key: name for name, child in self.children.items() if child.key}

    def pins(self) -> dict[int, str]:
        """The owner of each GPIO pin."""
        return {child.pin: name for name, child in self.children.items() if child.pin is not None}
