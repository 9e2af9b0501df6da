"""The host as one game sees it. `voice_game.api.Context` says what each part does."""

from collections.abc import Mapping
from functools import partial

from voice_game.api import Seat
from voice_game.host import asking
from voice_game.host.dialogue import Dialogue


class GameContext:
    def __init__(self, dialogue: Dialogue, game: str) -> None:
        self._dialogue = dialogue
        self._game = game
        self.out = dialogue.out
        self.ask, self.pause, self.silent_turn = dialogue.ask, dialogue.pause, dialogue.silent_turn
        self.knows, self.learn, self.teach = dialogue.knows, dialogue.learn, dialogue.teach
        self.stretched, self.save = dialogue.stretched, dialogue.save
        self.choose = partial(asking.choose, dialogue)
        self.wait_for = partial(asking.wait_for, dialogue)
        self.was_it = partial(asking.was_it, dialogue)

    @property
    def seats(self) -> Mapping[str, Seat]:
        return self._dialogue.seats

    @property
    def played(self) -> int:
        return self._dialogue.memory.played.get(self._game, 0)
