"""What a child says that is no answer: a question about the game, or a feeling."""

from dataclasses import dataclass
from typing import Literal

Emotion = Literal["scared", "sad", "hurt", "bored", "losing", "happy", "tired"]


@dataclass(frozen=True, slots=True)
class Query:
    """A child's question. `about` is a key of `[questions]` in the game's own en.toml, or one of the host's:

    - "where": where is the thing, or with none, where are we?
    - "how_far": how near is the thing, or with none, are we nearly there?
    - "score": who is winning, or how many of the thing have we got?
    - "goal": what do I need now, and where are we going?
    - "what_is": what or who is the thing?
    - "why": why is that so, of the thing or of what was just asked?
    - "fault": was that my fault?
    - "tour": what is there, all round?
    """

    about: str
    thing: str | None = None  # a key of `[words]` or `[things]`, if the question names one


@dataclass(frozen=True, slots=True)
class Feeling:
    about: Emotion
