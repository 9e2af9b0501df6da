"""The gap after a key is called: what both ways of searching share."""

from collections.abc import Sequence

from voice_game.api import NO_CLOCK_SECONDS, Context, Game, Line, Player, Reply, Script, line
from voice_game.games.keybit import board, rules, telling
from voice_game.games.keybit.rules import GHOST, Happening, State

GAP_SECONDS = 1.8
LITTLE_GAP_SECONDS = 3.0
LAPS_UNTIL_HINTS = 2
LAPS_UNTIL_PAUSE = 3


class KeyHunt(Game[State]):
    """The part of the game that a search works on."""

    def __init__(self, host: Context, state: State) -> None:
        super().__init__(host, state)
        self.goals_told: dict[str, object] = {}
        self.put_out: str | None = None  # who can still say "not me"

    def apply(self, state: State, happenings: Sequence[Happening]) -> None:
        before = self.state
        self.commit(state)
        telling.tell(self.host, before, state, happenings)

    def not_me(self) -> None:
        assert self.put_out
        if self.state.seat(self.put_out).wrong_key:
            self.commit(rules.put_key_back(self.state, self.put_out))
        elif self.before:  # the Ghost has made his free move already
            self.commit(self.before)
            self.before = None
            self.out.log("undone")
        self.out.log("back_in", player=self.put_out)
        self.out.say("keybit.back_in", player=self.put_out)
        self.put_out = None


class Gaps:
    def __init__(self, game: KeyHunt) -> None:
        self.game = game
        self.host = game.host
        self.out = game.out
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
        return self.host.stretched(
            player.gap or (LITTLE_GAP_SECONDS if player.size == "little" else GAP_SECONDS)
        )

    def pull(self, player: str, key: str) -> None:
        game = self.game
        if player != GHOST and (self.fits(key) or GHOST in game.seated()):
            game.before = game.state
        self.out.log("pulled", player=player, key=key)
        game.apply(*rules.pull(game.state, player, key))
        if player != GHOST:
            game.put_out = player if game.state.seat(player).wrong_key else None
        elif self.fits(key):  # taking his move back would only bring it again
            game.before = game.put_out = None

    def outcome(self, player: str, key: str) -> Line:
        return telling.first_line(self.game.state, player, key)

    def was_it(self, player: str, word: str) -> Script[bool]:
        return self.host.was_it(line("ask.was_that_you", player=player), word, player)

    def count_silence(self, reply: Reply, keys_in_a_lap: int) -> Script[bool]:
        """Pause when the table has gone quiet. True when the hints are due again."""
        if reply.kind in ("miss", "unsure"):  # it may have been table host, or a child
            return False
        self._silent_keys = self._silent_keys + 1 if reply.kind == "silence" else 0
        if self._silent_keys < LAPS_UNTIL_PAUSE * keys_in_a_lap:
            return self._silent_keys == LAPS_UNTIL_HINTS * keys_in_a_lap
        self._silent_keys = 0
        yield from self.host.pause()
        return True
