"""How the listener hands on speech that it did not take for a lone word."""

from collections.abc import Callable
from dataclasses import dataclass

from voice_game.samples import Samples


@dataclass(frozen=True)
class Utterance:
    """Speech up to a pause of about 0.25 s. If it goes on, it comes again, whole, at the next pause."""

    samples: Samples  # as the microphone gave them, from `preprocessing.LEAD` before the speech
    phrases: tuple[str, ...]  # those expected
    strict: bool


@dataclass(frozen=True)
class Match:
    """A sure one is reported at once. A doubtful one is reported when the speech is over."""

    phrase: str
    sure: bool


SecondPass = Callable[[Utterance], Match | None]
