"""The saved games that are not being played."""

from collections.abc import Iterable
from dataclasses import replace

from voice_game.host.memory import SavedGame

MOST_REPLACED = 20  # games that are kept after a new one took their place


class UnfinishedGames:
    def __init__(self, games: Iterable[SavedGame]) -> None:
        self.games = list(games)  # the latest last

    def latest(self, name: str | None = None) -> SavedGame | None:
        """Of this kind, or of any, that no new game has replaced."""
        return next(
            (one for one in reversed(self.games) if not one.replaced and name in (None, one.game)), None
        )

    def take(self, saved: SavedGame) -> int:
        """Returns the place that it had."""
        place = self.games.index(saved) if saved in self.games else len(self.games)
        del self.games[place : place + 1]
        return place

    def bring_back(self, old: SavedGame) -> None:
        self.games = [replace(one, replaced=False) if one == old else one for one in self.games]

    def set_aside(self, name: str) -> SavedGame | None:
        """Keep the games of this kind out of the lobby's way. Returns the latest."""
        old = None
        for place, saved in enumerate(self.games):
            if saved.game == name and not saved.replaced:
                old = self.games[place] = replace(saved, replaced=True)
        others = [saved for saved in self.games if saved.replaced and saved is not old]
        for oldest in others[: 1 - MOST_REPLACED]:
            self.games.remove(oldest)
        return old
