"""Chooses among the wordings of a line."""

from voice_game.chance import stream
from voice_game.language.model import Language, Wording


class Wordings:
    """Deals each line's wordings like a pack of cards: all come up before any repeats, none twice running."""

    def __init__(self, language: Language, seed: int) -> None:
        self._lines = language.lines
        self._chance = stream(seed, "wording")
        self._packs: dict[str, list[Wording]] = {}
        self._last: dict[str, Wording] = {}

    def peek(self, key: str) -> Wording:
        return self._pack(key)[-1]

    def take(self, key: str) -> Wording:
        self._last[key] = self._pack(key).pop()
        return self._last[key]

    def _pack(self, key: str) -> list[Wording]:
        if not self._packs.get(key):
            pack = list(self._lines[key])
            self._chance.shuffle(pack)
            if pack[-1] is self._last.get(key):
                pack.reverse()
            self._packs[key] = pack
        return self._packs[key]
