"""What the scripts of the dragon race share: its state, its talk, and its ways of asking."""

from collections.abc import Sequence
from typing import Any

from voice_game.api import Challenge, Context, Game, Line, Player, Question, Reply, Script
from voice_game.games.dragon.rules import State
from voice_game.games.dragon.telling import Teller


class Table(Game[State]):
    def __init__(self, host: Context, state: State) -> None:
        super().__init__(host, state)
        self.tell = Teller(host)
        self.shown: dict[str, Any] = {}  # for the screen: what the last answer led to, or what is asked
        self.to_remind = False  # the children are back, and have not yet heard the snores again
        self._passed_on: tuple[str, int] | None = None  # the last team to swap, and after how many turns

    @property
    def child(self) -> Player:
        """The one whose turn it is."""
        assert self.state.player
        return self.host.seats[self.state.player].player

    def spokesman(self) -> str | None:
        """Anyone may answer for the team, unless it is the turn of a child whom the talkers would outrun."""
        child = self.child
        return self.state.player if child.answers_by != "voice" or child.no_clock or child.gap else None

    def ask(self, question: Question) -> Script[Reply]:
        self.tell.before_question(1)
        return (yield from self.host.ask(question))

    def choose(self, question: Question, options: Sequence[str], default: str) -> Script[str]:
        self.tell.before_question(1 + sum(isinstance(cue, Line) for cue in question.prompt.cues))
        chosen = yield from self.host.choose(question, options, default=default)
        self.shown = {}
        return chosen

    def challenge(self, name: Challenge, lead: Line, *, harder: bool) -> Script[bool]:
        """It takes all three sentences, and "oops" can't reach back past it."""
        self.tell.before_question(3)
        self.before = None
        return (yield from self.host.challenge(name, lead=(lead,), harder=harder))

    def end_turn(self, colour: str) -> None:
        """A team hears that its next child is due when its turn comes round."""
        self.host.next_child(colour, announce=False)
        self._passed_on = (colour, len(self.state.turns))

    def give_turn_back(self) -> None:
        """After "oops", the same child of the team has the turn again."""
        if self._passed_on and self._passed_on[1] > len(self.state.turns):
            colour, self._passed_on = self._passed_on[0], None
            for _ in self.host.seats[colour].members[1:]:
                self.host.next_child(colour, announce=False)
