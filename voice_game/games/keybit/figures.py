"""What `simulate` reports of Doctor Key-Bit besides the shared measures, counted from the event log."""

import statistics
from collections import Counter
from itertools import pairwise
from typing import Any

from voice_game.api import Event


class Figures:
    def __init__(self) -> None:
        self._game: list[Event] = []
        self._wins: dict[str, int] = {}
        self._counts: Counter[str] = Counter()
        self._dry_seconds: list[float] = []

    def observe(self, event: Event) -> None:
        if event["event"] in ("start", "resumed"):
            self._game = []
        self._game.append(event)
        if event["event"] == "end":
            self._add(self._game)

    def _add(self, game: list[Event]) -> None:
        def each(kind: str, field: str) -> list[Any]:
            return [event[field] for event in game if event["event"] == kind]

        children = [player["name"] for player in game[0]["players"]]
        self._wins = dict.fromkeys(children, 0) | self._wins
        for winner in game[-1]["winners"]:
            self._wins[winner] = self._wins.get(winner, 0) + 1
        times = [game[0]["t"], *each("scored", "t"), game[-1]["t"]]
        self._dry_seconds.append(max(later - earlier for earlier, later in pairwise(times)))
        rooms = ["hall", *each("moved", "room")]
        thirsty = set(children).difference(each("scored", "player"))
        self._counts.update(
            moves=len(rooms) - 1,
            back=sum(room == earlier for earlier, room in zip(rooms, rooms[2:], strict=False)),
            no_drink=bool(thirsty),
            nothing=bool(thirsty.difference(each("present", "player"))),
        )

    def report(self) -> dict[str, Any]:
        games, counts = max(len(self._dry_seconds), 1), self._counts
        return {
            "wins": self._wins,
            "straight_back_share": round(counts["back"] / max(counts["moves"], 1), 3),
            "median_longest_dry_seconds": round(
                statistics.median(self._dry_seconds[1:] or self._dry_seconds or [0]), 1
            ),
            "someone_finds_no_drink": round(counts["no_drink"] / games, 3),
            "someone_finds_nothing": round(counts["nothing"] / games, 3),
        }
