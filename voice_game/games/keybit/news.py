"""Holds what there is to tell until the next question, and leaves out what would make a child wait."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial

from voice_game.api import Context, Cue, Line, Log, Play

MOST_SENTENCES = 3  # before a child gets to act. Each of this game's lines is one sentence.


class Rank(IntEnum):
    DETAIL = 1
    NEWS = 2
    LESSON = 3  # one that finds no room is not learnt, and so comes again
    VITAL = 4


@dataclass(frozen=True)
class _Item:
    tell: Callable[[], object]
    rank: Rank | None = None  # none for what takes no sentence


class News:
    def __init__(self, host: Context) -> None:
        self._host = host
        self._items: list[_Item] = []
        self._lessons: set[str] = set()

    def log(self, event: str, /, **data: object) -> None:
        self._items.append(_Item(partial(self._host.out.tell, Log(event, data))))

    def play(self, sound: str) -> None:
        self._items.append(_Item(partial(self._host.out.tell, Play(sound))))

    def say(self, rank: Rank, *cues: Cue) -> None:
        """One line, with any sounds that belong to it."""
        self.add(rank, partial(self._host.out.tell, *cues))

    def add(self, rank: Rank, tell: Callable[[], object]) -> None:
        self._items.append(_Item(tell, rank))

    def teach(self, lesson: Line, colours: Iterable[str], rank: Rank = Rank.LESSON) -> bool:
        """False if these children know it already."""
        host = self._host
        pupils = [name for name in colours if name in host.seats and not host.knows(lesson.key, name)]
        if not pupils or lesson.key in self._lessons:
            return False

        def tell() -> None:
            host.out.tell(lesson)
            for name in pupils:
                host.learn(lesson.key, name)

        self._lessons.add(lesson.key)
        self.add(rank, tell)
        return True

    def tell(self, *, to_come: int) -> None:
        """Tell all in its order, but for the least of the lines. Of two alike, the later is kept."""
        items, self._items = self._items, []
        self._lessons.clear()
        ranked = sorted(((item.rank, place) for place, item in enumerate(items) if item.rank), reverse=True)
        left_out = {place for _, place in ranked[max(MOST_SENTENCES - to_come, 0) :]}
        for place, item in enumerate(items):
            if place not in left_out:
                item.tell()
