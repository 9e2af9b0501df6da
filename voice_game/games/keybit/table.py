"""The part of the game that its searches and walks work on."""

from collections.abc import Sequence

from voice_game.api import Context, Game, Line, Question, Reply, Restart, Script, line
from voice_game.games.keybit import rules, telling
from voice_game.games.keybit.news import News, Rank
from voice_game.games.keybit.state import GHOST, Outcome, State, winners

GAP_SECONDS = 1.8
LAPS_UNTIL_PAUSE = 3


class Table(Game[State]):
    def __init__(self, host: Context, state: State) -> None:
        super().__init__(host, state)
        self.news = News(host)
        self.goals_told: dict[str, object] = {}
        self.put_out: str | None = None  # who can still say "not me"
        self.last_pull: dict[str, str] | None = None  # for the screen, until the next key has had its turn
        self.lone_turns = 0  # questions for one child, since all last had something to do

    def apply(self, outcome: Outcome) -> None:
        before, (state, happenings) = self.state, outcome
        self.commit(state)
        telling.tell(self.host, self.news, before, state, happenings)

    def pull(self, player: str, key: str) -> None:
        before = self.state
        self.news.log("pulled", player=player, key=key)
        outcome = rules.pull(before, player, key)
        if outcome[0].walk and not outcome[0].walk.free:
            telling.right_key(self.news, before, player)
        right = rules.fits(before, key)
        if player != GHOST or not self.last_pull:
            verdict = "right" if right else "wrong" if outcome[0].seat(player).wrong_key else "forgiven"
            self.last_pull = {"player": player, "key": key, "verdict": verdict}
        self.apply(outcome)
        if player != GHOST:
            self.before = before if right or self.state.walk else None
            self.put_out = player if self.state.seat(player).wrong_key else None
        elif right:  # taking his move back would only bring it again
            self.before = self.put_out = None

    @property
    def can_doubt(self) -> bool:
        """Whether "not me" has a wrong key to take back."""
        rests = self.put_out and self.state.seat(self.put_out).wrong_key and not self.state.walk
        return bool(self.put_out and (rests or self.before))

    def not_me(self) -> None:
        """Raises `Restart` if another's free walk has to be taken back too."""
        assert self.put_out
        player, self.put_out, self.last_pull = self.put_out, None, None
        walked = self.state.walk or not self.state.seat(player).wrong_key
        if not walked:
            self.commit(rules.put_key_back(self.state, player))
        elif self.before:
            self._go_back(self.before)
        self.news.log("back_in", player=player)
        self.news.say(Rank.VITAL, line("keybit.back_in", player=player))
        if walked:
            raise Restart

    def oops(self) -> None:
        """The host takes no "oops" while a key is on offer, and a walk may lead straight to the next key."""
        assert self.before
        self._go_back(self.before)
        self.news.say(Rank.VITAL, line("keybit.taken_back"))
        raise Restart

    def _go_back(self, state: State) -> None:
        self.commit(state)
        self.before = None
        self.news.log("undone")

    def ask(self, question: Question) -> Script[Reply]:
        self._lead_up_to(question, sum(isinstance(cue, Line) for cue in question.prompt.cues))
        reply = yield from self.host.ask(question)
        self.last_pull = None
        return reply

    def choose(self, question: Question, options: Sequence[str], default: str) -> Script[str]:
        prompt = question.prompt
        offer = (
            sum(isinstance(cue, Line) for cue in prompt.reminder)
            if self.speaks(question.expect.player)
            else 1
        )
        self._lead_up_to(question, sum(isinstance(cue, Line) for cue in prompt.cues) + offer)
        return self.host.choose(question, options, default=default)

    def _lead_up_to(self, question: Question, sentences: int) -> None:
        self.news.tell(to_come=sentences)
        self.lone_turns = self.lone_turns + 1 if question.expect.player else 0

    def was_it(self, player: str) -> Script[bool]:
        return self.host.was_it(line("ask.was_that_you", player=player), player, player)

    def speaks(self, player: str | None) -> bool:
        return player is None or self.host.seats[player].player.answers_by == "voice"

    def end_turn(self, player: str) -> None:
        if player != GHOST and len(self.host.seats[player].members) > 1 and winners(self.state) is None:
            self.news.add(Rank.VITAL, lambda: self.host.next_child(player))
