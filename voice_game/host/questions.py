"""What a script asks of the table, and what it gets back.

A script is a generator. It tells things through the `Stage`, yields a `Question` and is sent the `Reply`.
"""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from voice_game.host.messages import Log, Play
from voice_game.language.model import Values


@dataclass(frozen=True, slots=True)
class Line:
    """A line of the language file, not yet worded."""

    key: str
    values: Values


def line(key: str, /, **values: str | int) -> Line:
    return Line(key, values)


Cue = Line | Play | Log


@dataclass(frozen=True, slots=True)
class Question:
    topic: str
    prompt: tuple[Cue, ...]
    answers: tuple[str, ...]  # meanings, as the language file's words name them
    seconds: float
    player: str | None = None
    about: str | None = None  # what a yes would mean, for the screen to picture
    reminder: tuple[Cue, ...] = ()  # the prompt after an interruption, if that should differ
    commands: tuple[str, ...] = ()
    unlisted: tuple[str, ...] = ()  # accepted too, but not offered
    overheard: tuple[str, ...] = ()  # listened for only so as not to be taken for an answer
    buttons: tuple[str, ...] = ()  # answers that only the screen offers
    spots: tuple[str, ...] = ()  # answers given by touching the board
    shown: Mapping[str, Any] = field(default_factory=dict)  # laid over the screen's board meanwhile
    likely: tuple[Line, ...] = ()  # what may be said next
    quick: bool = False  # a key's gap: few commands, and nothing breaks in
    race: bool = False  # a press must wait for a shout that began before it
    misses: bool = True  # whether a try that wasn't understood ends the wait
    claps: bool = True
    roar: bool = False
    strict: bool = False  # a long wait, which table talk must not end


@dataclass(frozen=True, slots=True)
class Reply:
    kind: Literal["answer", "unsure", "command", "clap", "press", "roar", "miss", "silence"]
    meaning: str = ""  # for a press, the switch's owner
    early: bool = False  # it cut the prompt short

    @property
    def answer(self) -> str | None:
        return self.meaning if self.kind == "answer" else None

    @property
    def wordless(self) -> bool:
        return self.kind in ("clap", "press")


T = TypeVar("T")
Script = Generator[Question, Reply, T]


class Restart(Exception):
    """The game's state changed under its script, which must start again from that state."""


class Goodbye(Exception):
    """The evening ends here. A game in progress stays saved."""


class OutOfTime(Exception):
    """A game has run well past the parent's time limit."""
