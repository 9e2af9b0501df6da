"""What a script asks of the children, and what it gets back."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from voice_game.api.cues import Cue, Line

NO_CLOCK_SECONDS = 45.0  # for a child with no clock: then a reminder, never a choice made for them

Mode = Literal[
    "turn",  # every command works, and a try that isn't understood ends the wait
    "signal",  # a turn for a clap or a press, which talk doesn't end
    "gap",  # a quick turn: few commands, and the host's notices wait
    "passing",  # a gap that is meant to pass in silence, so talk doesn't end it
    "race",  # a passing gap for all at once: a press waits for an earlier shout, and a miss for the end
    "standby",  # a long wait, which only a very sure word ends
]

Kind = Literal[
    "ritual",  # the child does as told, with nothing to work out
    "puzzle",  # works out or remembers the answer
    "choice",  # weighs answers of which none is always best
    "group",  # acts with all the others at once
    "setup",  # answers the lobby, a command or a check
]

Challenge = Literal["roar", "still", "whisper", "claps", "animals"]


@dataclass(frozen=True, slots=True)
class Prompt:
    cues: tuple[Cue, ...] = ()
    reminder: tuple[Cue, ...] = ()  # in place of `cues` after an interruption, if that should differ
    likely: tuple[Line, ...] = ()  # what may be said next, to be rendered while the child thinks
    help: tuple[Cue, ...] = ()  # answers "help" and "I don't know"; without it, the game's `help` line does


@dataclass(frozen=True, slots=True)
class Expect:
    answers: tuple[str, ...] = ()  # meanings, as the language file's words name them
    player: str | None = None  # the colour that is asked; with none, anyone may answer
    seconds: float | None = None  # with none, as long as that child needs
    mode: Mode = "turn"
    unlisted: tuple[str, ...] = ()  # accepted too, but not offered
    overheard: tuple[str, ...] = ()  # listened for only so as not to be taken for an answer
    sounds: tuple[Literal["clap", "roar"], ...] = ("clap",)
    options: tuple[str, ...] = ()  # in the order named, for "the first one" and "not that"; `choose` sets it
    # The answer that "nearer", "farther" or a thing stands for just now: {"nearer": "frog", "dog": "hall"}.
    aliases: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Hints:
    """For the screen."""

    about: str | None = None  # what a yes would mean, or what else the question is about
    buttons: tuple[str, ...] = ()  # answers that only the screen offers
    spots: tuple[str, ...] = ()  # answers given by touching the board
    board: Mapping[str, Any] = field(default_factory=dict)  # laid over the game's view meanwhile
    places: tuple[str, ...] = ()  # all the buttons of a run of questions, so that each keeps its place


@dataclass(frozen=True, slots=True)
class Question:
    topic: str  # a label for the event log, the bots and the screen; the host never looks at it
    prompt: Prompt
    expect: Expect
    screen: Hints = field(default_factory=Hints)
    kind: Kind = "setup"


@dataclass(frozen=True, slots=True)
class Reply:
    kind: Literal["answer", "unsure", "command", "clap", "press", "roar", "miss", "silence"]
    meaning: str = ""  # for a press, the switch's owner
    early: bool = False  # it cut the prompt short
    others: tuple[str, ...] = ()  # in a race, the answers that were shouted after this one

    @property
    def declined(self) -> bool:
        """The child is afraid to roar, or doesn't want to. The host has said that this is all right."""
        return self.kind == "miss" and self.meaning == "declined"

    @property
    def answer(self) -> str | None:
        return self.meaning if self.kind == "answer" else None

    @property
    def wordless(self) -> bool:
        return self.kind in ("clap", "press")


T = TypeVar("T")
# A generator, which waits for the children with `yield from host.ask(...)`. What it yields is the host's own.
Script = Generator[Any, Reply, T]
