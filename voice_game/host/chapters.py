"""The adventure's chapters: how far a family has come, what that opens, and the lines that tell it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, takewhile

from voice_game.api import Challenge, Line, line
from voice_game.host.memory import EVERYONE, Memory, Profile, Progress
from voice_game.language.model import Language

GAMES_A_CHAPTER = 2
ANY_CHILD = "one_of_you"  # stands in the story for a child whose colour is not known


@dataclass(frozen=True)
class Chapter:
    challenge: Challenge
    extras: tuple[str, ...] = ()
    pets: tuple[str, ...] = ()  # extras, of which the children choose one
    names: tuple[str, ...] = ()  # for that pet


def progress_of(memory: Memory, children: Sequence[Profile]) -> Progress:
    """Children who play together go on from the furthest of them. The first team inherits the house's."""
    first_team = len(memory.profiles) <= len(children) + 1
    house = [memory.profiles[EVERYONE]] if first_team and EVERYONE in memory.profiles else []
    return max((one.adventure for one in (*children, *house)), key=lambda one: (one.chapter, one.games))


def set_progress(children: Iterable[Profile], progress: Progress) -> None:
    for child in children:
        child.adventure = progress


def open_extras(chapters: Sequence[Chapter], progress: Progress) -> frozenset[str]:
    return frozenset(extra for chapter in chapters[: progress.chapter] for extra in chapter.extras).union(
        progress.pets
    )


def with_all_open(chapters: Sequence[Chapter], progress: Progress, names: Sequence[str]) -> Progress:
    """`names` has a name for each chapter's pet. The pets that were chosen stay."""
    unchosen = {
        one.pets[0]: name
        for one, name in list(zip(chapters, names, strict=True))[progress.chapter :]
        if one.pets
    }
    return Progress(len(chapters), 0, progress.pets | unchosen)


def passage(
    language: Language, chapters: Sequence[Chapter], name: str, pets: dict[str, str], cast: Iterator[str]
) -> list[Line]:
    """The lines of a part such as `opening_3`. Each that has a child in it takes the next of `cast`."""
    first = f"adventure.{name}"
    keys = [first, *takewhile(language.lines.__contains__, (f"{first}_{place}" for place in count(2)))]
    so_far = [one for one in chapters[: int(name.rpartition("_")[2])] if one.pets]
    names = [next((pets[pet] for pet in one.pets if pet in pets), one.names[0]) for one in so_far]
    values = dict(zip(("first_pet", "second_pet"), names, strict=False)) | {"pet": names[-1]}
    return [
        line(key, **values, player=next(cast)) if "player" in language.allowed(key) else line(key, **values)
        for key in keys
    ]
