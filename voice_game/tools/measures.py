"""How a game plays for a child, counted from the event log alone."""

import statistics
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from voice_game.api import Event

_ACTIONS = ("heard", "clap", "roar", "pressed", "touched", "challenge")


class Measures:
    """An action is an answer that the host accepts to a question that is not `setup`."""

    def __init__(self) -> None:
        self.finished = self._won = 0
        self._minutes: list[float] = []
        self._waits: list[float] = []
        self._longest_waits: list[float] = []

    def add(self, events: Sequence[Event]) -> None:
        """One game, from `start` to `end`. The story after it is not counted."""
        kinds = [event["event"] for event in events]
        if "end" not in kinds:
            return
        game = events[kinds.index("start") : kinds.index("end") + 1]
        # The times at which each child could act: each colour's children, in the order of their turns.
        chances: dict[str, list[list[float]]] = {
            seat["name"]: [[] for _ in range(seat.get("children", 1))] for seat in game[0]["players"]
        } or {"everyone": [[]]}
        listen: Event | None = None
        for event in game:
            if event["event"] == "next_child":
                chances[event["player"]].append(chances[event["player"]].pop(0))
            elif event["event"] == "listen":
                listen = event if event["kind"] != "setup" else None
            elif event["event"] in _ACTIONS and listen:
                own = chances.get(listen["player"])
                for times in own[:1] if own else (one for seat in chances.values() for one in seat):
                    times.append(listen["t"])
                listen = None
        for times in (one for seat in chances.values() for one in seat):
            self._waits += (later - earlier for earlier, later in pairwise(times))
            self._longest_waits.append(max(b - a for a, b in pairwise([game[0]["t"], *times, game[-1]["t"]])))
        self.finished += 1
        self._won += any(winner in chances for winner in game[-1]["winners"])
        self._minutes.append(game[-1]["t"] / 60)

    def figures(self) -> dict[str, Any]:
        return {
            "median_minutes": percentile(self._minutes, 50),
            "p90_minutes": percentile(self._minutes, 90),
            "win_rate": round(self._won / max(self.finished, 1), 3),
            "median_wait_seconds": percentile(self._waits, 50),
            "p90_wait_seconds": percentile(self._waits, 90),
            "p90_longest_wait_seconds": percentile(self._longest_waits, 90),
        }


def percentile(values: Sequence[float], percent: int) -> float | None:
    if len(values) < 2:
        return round(values[0], 1) if values else None
    return round(statistics.quantiles(values, n=100, method="inclusive")[percent - 1], 1)
