"""Chooses among the wordings of a line."""

from voice_game.api.chance import stream
from voice_game.language.model import Language


class Wordings:
    """The wording that was heard longest ago comes next, across evenings too."""

    def __init__(self, language: Language, seed: int, heard: dict[str, list[int]]) -> None:
        self._lines = language.lines
        self._seed = seed
        self._heard = heard  # for each line, the places of its wordings, the latest last
        self._queues: dict[str, list[int]] = {}

    def peek(self, key: str) -> int:
        return self._queue(key)[0]

    def take(self, key: str) -> int:
        queue = self._queue(key)
        place = queue.pop(0)
        queue.append(place)
        if len(queue) > 1:
            self._heard[key] = [*(other for other in self._heard.get(key, ()) if other != place), place]
        return place

    def _queue(self, key: str) -> list[int]:
        if key not in self._queues:
            places = range(len(self._lines[key]))
            heard = [place for place in dict.fromkeys(self._heard.get(key, ())) if place in places]
            fresh = [place for place in places if place not in heard]
            stream(self._seed, "wording", key).shuffle(fresh)
            self._queues[key] = fresh + heard
        return self._queues[key]
