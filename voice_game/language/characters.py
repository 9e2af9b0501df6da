"""Who speaks a line. All share one engine voice, since a second would double the memory."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Character:
    name: str
    semitones: float = 0.0
    pace: float = 1.0
    quaver: tuple[float, float] | None = None  # hertz, semitones
    growl: tuple[float, float] | None = None  # hertz, depth from 0 to 1
    echo: tuple[int, float] | None = None  # milliseconds, decibels softer
    sample: str = field(default="", repr=False)  # for `voice-game voices`


NARRATOR = Character("narrator", sample="Hello! I tell the story.")
