"""The host as one game sees it. `voice_game.api.Context` says what each part does."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from voice_game.api import Seat, Size
from voice_game.host import asking, challenges, difficulty, undo
from voice_game.host.dialogue import Dialogue


class GameContext:
    def __init__(self, dialogue: Dialogue, game: str, *, adapts: bool) -> None:
        self._dialogue = dialogue
        self._game = game
        self._adapts = adapts
        self.out = dialogue.out
        self.ask, self.pause, self.silent_turn = dialogue.ask, dialogue.pause, dialogue.silent_turn
        self.knows, self.learn, self.teach = dialogue.knows, dialogue.learn, dialogue.teach
        self.stretched, self.save = dialogue.stretched, dialogue.save
        self.choose = partial(asking.choose, dialogue)
        self.wait_for = partial(asking.wait_for, dialogue)
        self.challenge = partial(challenges.challenge, dialogue)
        self.tell = dialogue.tell
        self.wait_for_hands = partial(asking.wait_for_hands, dialogue)
        self.was_it = partial(asking.was_it, dialogue)

    @property
    def seats(self) -> Mapping[str, Seat]:
        return self._dialogue.seats

    @property
    def played(self) -> int:
        return self._dialogue.memory.played.get(self._game, 0)

    def difficulty(self, colour: str) -> Size:
        return difficulty.riddle_size(self._dialogue.profiles(colour)[0], self.seats[colour].player.size)

    def record_answer(self, colour: str, *, right: bool) -> None:
        if not self._adapts:
            return
        name, profile = self.seats[colour].player.profile, self._dialogue.profiles(colour)[0]
        before = replace(profile.riddles)

        def restore() -> None:
            if child := self._dialogue.memory.profiles.get(name):
                child.riddles = before

        undo.with_last_move(self._dialogue, restore)
        difficulty.note_answer(profile, right)

    def next_child(self, colour: str, *, announce: bool = True) -> None:
        first, *others = self.seats[colour].members
        if others:
            seat = self.seats[colour]
            undo.with_last_move(self._dialogue, lambda: self._dialogue.seats.update({colour: seat}))
            self._dialogue.seats[colour] = Seat(colour, (*others, first))
            self.out.log("next_child", player=colour)
            if not announce:
                return
            if self._dialogue.knows("host.teach_swap", colour):
                self.out.say("host.swap", player=colour)
            else:
                self._dialogue.learn("host.teach_swap", colour)
                self.out.say("host.teach_swap", player=colour)
