"""Sees one game after another through: seats the children, deals or resumes, plays, and records the end."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from voice_game.api import Game, Options, Script, Seat, stream
from voice_game.host import attendance
from voice_game.host.adventure import Adventure
from voice_game.host.closing_story import praise_the_others, remember_moment, tell_record, tell_story
from voice_game.host.context import GameContext
from voice_game.host.difficulty import board_shift, note_game
from voice_game.host.memory import Record, SavedGame
from voice_game.host.plan import Games, Plan
from voice_game.host.profiles import as_resumed, remember_team, team_restorer
from voice_game.host.remarks import offer_tour
from voice_game.host.step_history import Steps
from voice_game.host.unfinished_games import UnfinishedGames
from voice_game.host.view import Ending
from voice_game.settings.values import Settings

GAMES_UNTIL_BRIEF = 2


def deal(
    kind: type[Game[Any]], seats: tuple[Seat, ...], options: Options, settings: Settings, seed: int
) -> Any:
    """What was asked for comes before a parent's settings, and those before the defaults."""
    defaults = {"extras": frozenset(), "difficulty": 0} | {one.name: one.default for one in kind.options}
    chosen = settings.options(kind.name, [seat.colour for seat in seats])
    return kind.deal(seats, {**defaults, **chosen, **options}, seed)


class GameRunner:
    def __init__(
        self, steps: Steps, plan: Plan, games: Games, saved: Iterable[SavedGame], adventure: Adventure
    ) -> None:
        self.unfinished = UnfinishedGames(saved)
        self.ending: Ending | None = None  # of the game that has just finished
        self.can_save = True
        self._steps = steps
        self._dialogue = steps.dialogue
        self._out = steps.dialogue.out
        self._plan = plan
        self._games = games
        self._adventure = adventure
        self._dealt = 0
        self._tour_due = False

    def seat(self, name: str, seats: tuple[Seat, ...]) -> None:
        dialogue = self._dialogue
        self._steps.on_undo(dialogue.save)
        self._steps.on_undo(team_restorer(dialogue.memory))
        team = remember_team(dialogue.memory, seats, dialogue.settings)
        dialogue.seats = {seat.colour: seat for seat in team}
        dialogue.gathering, dialogue.gone = False, ()
        self._out.game, self._out.module = name, self._games[name].__module__

    def deal(self, name: str, options: Options) -> tuple[Game[Any], SavedGame | None]:
        """Returns the new game, and the unfinished one that it replaces."""
        dialogue, kind, plan = self._dialogue, self._games[name], self._plan
        seed = stream(plan.seed, "game", self._dealt).getrandbits(32) if self._dealt else plan.seed
        self._steps.on_undo(partial(setattr, self, "_dealt", self._dealt))  # the luck stays the same
        self._dealt += 1
        if plan.family:
            extras = self._adventure.extras().intersection(kind.extras)
            options = {"difficulty": board_shift(dialogue.everyone(), name), "extras": extras, **options}
        state = deal(kind, tuple(dialogue.seats.values()), options, dialogue.settings, seed)
        old = self.unfinished.set_aside(name)
        game = self._begin(kind, state, jokes_told={})
        self._log_start("start", name, seed=seed)
        if old:
            self._steps.on_undo(partial(self.unfinished.bring_back, old))
            self._out.log("replaced", game=name)
        self._tour_due = True
        return game, old

    def resume(self, saved: SavedGame) -> None:
        memory, settings = self._dialogue.memory, self._dialogue.settings
        place = self.unfinished.take(saved)
        self._steps.on_undo(lambda: self.unfinished.games.insert(place, saved))
        self.seat(saved.game, tuple(as_resumed(memory, seat, settings) for seat in saved.seats))
        game = self._begin(self._games[saved.game], saved.state, dict(saved.jokes_told))
        self._log_start("resumed", saved.game)
        self._out.say("host.resumed")
        self._tour_due = False
        game.recap()

    def play(self) -> Script[None]:
        dialogue, game = self._dialogue, self._dialogue.game
        assert game
        if dialogue.newcomer:
            dialogue.newcomer = False
            if dialogue.seats and (player := (yield from attendance.ask_newcomer(dialogue))):
                attendance.add_newcomer(dialogue, player)
        if self._tour_due:
            self._tour_due = False
            yield from offer_tour(dialogue)
        self._finish(game, (yield from game.play()))

    def put_aside(self) -> None:
        """The children would rather play something else."""
        dialogue = self._dialogue
        self.unfinished.games = list(self.saved_games())
        self._steps.forget()
        dialogue.game, dialogue.playing, dialogue.gathering = None, False, True
        self._out.game, self._out.moods = "", ()
        self.tell_saved()
        dialogue.save()

    def tell_saved(self) -> None:
        self._out.say("host.saved" if self.can_save else "host.not_saved")

    def clear_ending(self) -> None:
        self._steps.on_undo(partial(setattr, self, "ending", self.ending))
        self.ending = None

    def saved_games(self) -> tuple[SavedGame, ...]:
        """The one that is being played comes last."""
        dialogue, game = self._dialogue, self._dialogue.game
        if not (game and dialogue.playing):
            return tuple(self.unfinished.games)
        seats = tuple(dialogue.seats.values())
        return (
            *self.unfinished.games,
            SavedGame(game.name, game.version, seats, game.state, self._out.jokes_told),
        )

    def _begin(self, kind: type[Game[Any]], state: Any, jokes_told: dict[str, int]) -> Game[Any]:
        dialogue, last = self._dialogue, self._dialogue.game

        def put_away() -> None:
            dialogue.game, dialogue.playing = last, False
            dialogue.save()

        self._steps.on_undo(put_away)
        context = GameContext(dialogue, kind.name, adapts=self._plan.family)
        self._out.jokes_told, self._out.pets = jokes_told, self._adventure.progress.pets
        self._out.moods = ("brief",) if context.played >= GAMES_UNTIL_BRIEF else ()
        dialogue.game, dialogue.playing = kind(context, state), True
        dialogue.save()
        if dialogue.deadline - self._out.now < 2 * kind.minutes * 60 and not dialogue.last_game:
            dialogue.announce_last_game()
        return dialogue.game

    def _log_start(self, event: str, name: str, **more: int) -> None:
        players = [
            {
                "name": seat.colour,
                "size": seat.player.size,
                "answers_by": seat.player.answers_by,
                "children": len(seat.members),
            }
            for seat in self._dialogue.seats.values()
        ]
        self._out.log(event, game=name, players=players, **more)

    def _finish(self, game: Game[Any], winners: list[str]) -> None:
        dialogue = self._dialogue
        self._steps.forget()
        dialogue.playing, dialogue.gathering = False, True
        dialogue.memory.played[game.name] = dialogue.memory.played.get(game.name, 0) + 1
        for colour in dialogue.seats:
            for profile in dialogue.profiles(colour):
                note_game(profile.record.setdefault(game.name, Record()), colour in winners)
        if self._plan.family:
            self._adventure.count_game()
            remember_moment(dialogue, game.story())
        dialogue.save()
        self._out.log("end", game=game.name, winners=winners)
        praise_the_others(dialogue, winners, game.story())
        self.ending = Ending(winners, tell_story(dialogue, finished=True))
        if self._plan.family:
            tell_record(dialogue, winners)
