"""The gap after a key is called: what both ways of searching share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from voice_game.games.keybit import board, rules, telling
from voice_game.host.asking import was_it
from voice_game.host.dialogue import NO_CLOCK_SECONDS
from voice_game.host.questions import Line, Reply, Script, line
from voice_game.players import Player

if TYPE_CHECKING:
    from voice_game.games.keybit.hosting import KeyBit

GAP_SECONDS = 1.8
LITTLE_GAP_SECONDS = 3.0
LAPS_UNTIL_HINTS = 2
LAPS_UNTIL_PAUSE = 3


class Gaps:
    def __init__(self, game: KeyBit) -> None:
        self.game = game
        self.talk = game.talk
        self.stage = game.stage
        self.round = len(game.state.moves)
        self._silent_keys = 0

    @property
    def over(self) -> bool:
        return len(self.game.state.moves) > self.round or self.game.state.choice is not None

    def fits(self, key: str) -> bool:
        return bool(board.opened_by(self.game.state.doctor, key))

    def seconds(self, player: Player) -> float:
        if player.no_clock:
            return NO_CLOCK_SECONDS
        return self.talk.stretched(
            player.gap or (LITTLE_GAP_SECONDS if player.size == "little" else GAP_SECONDS)
        )

    def pull(self, player: str, key: str) -> None:
        game = self.game
        if self.fits(key):
            game.before = game.state
        self.stage.log("pulled", player=player, key=key)
        game.apply(*rules.pull(game.state, player, key))
        if player in self.talk.players:
            game.put_out = player if game.state.seat(player).wrong_key else None

    def outcome(self, player: str, key: str) -> Line:
        return telling.first_line(self.game.state, player, key)

    def was_it(self, player: str, word: str) -> Script[bool]:
        return was_it(self.talk, line("ask.was_that_you", player=player), word, player)

    def count_silence(self, reply: Reply, keys_in_a_lap: int) -> Script[bool]:
        """Pause when the table has gone quiet. True when the hints are due again."""
        if reply.kind in ("miss", "unsure"):  # it may have been table talk, or a child
            return False
        self._silent_keys = self._silent_keys + 1 if reply.kind == "silence" else 0
        if self._silent_keys < LAPS_UNTIL_PAUSE * keys_in_a_lap:
            return self._silent_keys == LAPS_UNTIL_HINTS * keys_in_a_lap
        self._silent_keys = 0
        yield from self.talk.pause()
        return True
