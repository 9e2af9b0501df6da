"""Chooses among the wordings of a line."""

from voice_game.chance import stream
from voice_game.host.questions import Line
from voice_game.language.model import Language, Wording


class Wordings:
    """Deals each line's wordings like a pack of cards: all come up before any repeats, none twice running."""

    def __init__(self, language: Language, seed: int) -> None:
        self._lines = language.lines
        self._chance = stream(seed, "wording")
        self._packs: dict[str, list[Wording]] = {}
        self._last: dict[str, Wording] = {}
        self.moods: tuple[str, ...] = ()  # with "brief" here, `hint_brief` stands in for `hint`

    def variant(self, line: Line) -> str:
        key = line.key
        for mood in self.moods:
            if f"{key}_{mood}" in self._lines:
                key = f"{key}_{mood}"
                break
        return f"{key}_one" if line.values.get("count") == 1 and f"{key}_one" in self._lines else key

    def peek(self, line: Line) -> Wording:
        return self._pack(self.variant(line))[-1]

    def take(self, line: Line) -> Wording:
        key = self.variant(line)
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
