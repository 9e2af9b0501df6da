"""Leads the children from one stage of the evening to the next. `lobby_states` has the order."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from voice_game.api import Game, Options, Script, line
from voice_game.host import undo
from voice_game.host.adventure import Adventure
from voice_game.host.asking import confirm, yes_no_or
from voice_game.host.context import GameContext
from voice_game.host.dialogue import AnotherGame
from voice_game.host.game_choice import choose_game, introduce_games
from voice_game.host.game_runner import GameRunner
from voice_game.host.greeting import greet, greet_players
from voice_game.host.lobby_states import TRANSITIONS, Outcome, Stage
from voice_game.host.memory import SavedGame
from voice_game.host.plan import Games, Plan
from voice_game.host.profiles import as_last_time
from voice_game.host.roll_call import RollCall, voiceless_colour
from voice_game.host.step_history import Step, Steps


class _BackToOldGame(Exception):
    """The children didn't mean to replace their saved game."""


@dataclass(frozen=True)
class _Settled:
    """What is known of the next game. Each step carries its own, so "oops" takes it back too."""

    game: str = ""
    options: Options = field(default_factory=dict)
    saved: SavedGame | None = None  # which has been offered, or is to be played
    by_flags: bool = False  # the command line named it, and the evening ends with it


class Lobby:
    def __init__(
        self, steps: Steps, plan: Plan, games: Games, runner: GameRunner, adventure: Adventure
    ) -> None:
        self.offered: Game[Any] | None = None  # the saved game that is being asked about, for the screen
        self._steps = steps
        self._dialogue = steps.dialogue
        self._plan = plan
        self._games = games
        self._runner = runner
        self._adventure = adventure

    def start(self) -> Step | None:
        dialogue, plan = self._dialogue, self._plan
        leave = partial(self._leave, Stage.START)
        flags = _Settled(plan.game or "", plan.options, plan.resume, by_flags=True)
        if plan.resume:
            return leave(Outcome.RESUME, flags)
        if plan.game and plan.seats:
            dialogue.seats = {seat.colour: seat for seat in as_last_time(dialogue.memory, plan.seats)}
            return leave(Outcome.TEAM_KNOWN, flags)
        dialogue.gathering = True
        if plan.game:
            return leave(Outcome.GAME_KNOWN, flags)
        greet(dialogue)
        if saved := self._runner.unfinished.latest():
            return leave(Outcome.UNFINISHED, _Settled(saved=saved))
        introduce_games(dialogue, self._games)
        return leave(Outcome.DONE, _Settled())

    def _leave(self, stage: Stage, outcome: Outcome, settled: _Settled) -> Step | None:
        """The one place where the stage changes. Returns the first step of the next."""
        match TRANSITIONS[stage, outcome]:
            case Stage.OFFER_SAVED:
                return partial(self._offer_saved, settled)
            case Stage.CHOOSE_GAME:
                return partial(self._choose_game, settled)
            case Stage.ROLL_CALL:
                seats = self._games[settled.game].seats
                return RollCall(self._dialogue, seats, partial(self._team_is_made, settled)).begin()
            case Stage.CHAPTER:
                return self._chapter(settled)
            case Stage.OPTIONS:
                return partial(self._ask_options, settled)
            case Stage.NEW_GAME:
                return self._new_game(settled)
            case Stage.SAVED_GAME:
                assert settled.saved
                self._runner.resume(settled.saved)
                return partial(self._play, Stage.SAVED_GAME, settled)
            case Stage.OFFER_ANOTHER:
                return self._offer_another
            case Stage.START | Stage.GOODBYE:
                return None

    def _offer_saved(self, settled: _Settled) -> Script[Step | None]:
        dialogue, saved = self._dialogue, settled.saved
        assert saved
        dialogue.seats = {seat.colour: seat for seat in saved.seats}
        dialogue.out.game = saved.game
        self.offered = self._games[saved.game](GameContext(dialogue, saved.game, adapts=False), saved.state)
        asked = line("lobby.go_on_with_chosen" if settled.game else "lobby.go_on")
        try:
            go_on = yield from confirm(dialogue, "go_on", asked, voiceless_colour(dialogue), about=saved.game)
        finally:
            dialogue.out.game, self.offered = "", None
        if go_on is not False:
            return self._leave(Stage.OFFER_SAVED, Outcome.YES if go_on else Outcome.NO_ANSWER, settled)
        if not settled.game:
            introduce_games(dialogue, self._games)
        return self._leave(Stage.OFFER_SAVED, Outcome.GAME_KNOWN if settled.game else Outcome.NO, settled)

    def _choose_game(self, settled: _Settled) -> Script[Step | None]:
        self._dialogue.only_claps = not settled.game
        name = settled.game or (yield from choose_game(self._dialogue, [*self._games]))
        saved = self._runner.unfinished.latest(name)
        outcome = Outcome.GAME_KNOWN if saved in (None, settled.saved) else Outcome.UNFINISHED
        return self._leave(Stage.CHOOSE_GAME, outcome, _Settled(name, saved=saved))

    def _team_is_made(self, settled: _Settled) -> Step | None:
        by_accident = settled.saved and self._dialogue.only_claps  # a cough must not put a game aside
        return self._leave(Stage.ROLL_CALL, Outcome.RESUME if by_accident else Outcome.DONE, settled)

    def _chapter(self, settled: _Settled) -> Step | None:
        self._runner.seat(settled.game, tuple(self._dialogue.seats.values()))
        if self._plan.family and settled.by_flags:
            greet_players(self._dialogue)
        return self._adventure.tell_if_due(partial(self._leave, Stage.CHAPTER, Outcome.DONE, settled))

    def _ask_options(self, settled: _Settled) -> Script[Step | None]:
        if not settled.by_flags:
            context = GameContext(self._dialogue, settled.game, adapts=self._plan.family)
            settled = replace(settled, options=(yield from self._games[settled.game].ask_options(context)))
        return self._leave(Stage.OPTIONS, Outcome.DONE, settled)

    def _new_game(self, settled: _Settled) -> Step:
        """Children who were not asked about the game that this one replaces can have it back by "oops"."""
        game, old = self._runner.deal(settled.game, settled.options)
        if old and settled.by_flags:
            self._steps.forget()
            undo.remember(self._dialogue, _back_to_old_game)
            self._dialogue.out.say("host.replaced")
        game.introduce()
        return partial(self._play, Stage.NEW_GAME, replace(settled, saved=old))

    def _play(self, stage: Stage, settled: _Settled) -> Script[Step | None]:
        """A command that raises `Restart` has this step run afresh."""
        try:
            yield from self._runner.play()
        except AnotherGame:
            self._runner.put_aside()
            return self._leave(stage, Outcome.BORED, _Settled())
        except _BackToOldGame:
            return self._leave(stage, Outcome.RESUME, settled)
        last = self._dialogue.last_game or settled.by_flags
        return self._leave(stage, Outcome.LAST if last else Outcome.DONE, _Settled())

    def _offer_another(self) -> Script[Step | None]:
        dialogue, asked = self._dialogue, line("lobby.another")
        answer: str | None = "yes"
        if not dialogue.newcomer:
            answer = yield from yes_no_or(dialogue, "another", asked, about="game", also=[*self._games])
        if answer is None or answer == "no":
            return self._leave(Stage.OFFER_ANOTHER, Outcome.NO if answer else Outcome.NO_ANSWER, _Settled())
        self._runner.clear_ending()
        return self._leave(
            Stage.OFFER_ANOTHER, Outcome.YES, _Settled(answer if answer in self._games else "")
        )


def _back_to_old_game() -> None:
    raise _BackToOldGame
