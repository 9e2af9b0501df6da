"""The script of a whole evening: greeting, games, stories and goodbye."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from voice_game.api import Game, Options, Script, Seat, line, stream
from voice_game.host import attendance, undo
from voice_game.host.adventure import Adventure, Chapter
from voice_game.host.asking import confirm
from voice_game.host.closing import praise_the_others, remember_moment, tell_record, tell_story
from voice_game.host.commands import COMMANDS
from voice_game.host.context import GameContext
from voice_game.host.dialogue import LAST_CALL_SECONDS, AnotherGame, Dialogue, Goodbye, OutOfTime
from voice_game.host.difficulty import board_shift, note_game
from voice_game.host.greeting import greet, greet_players
from voice_game.host.lobby import choose_game, introduce_games
from voice_game.host.memory import Record, SavedGame, Snapshot
from voice_game.host.messages import Adjust, Request
from voice_game.host.outbox import Outbox
from voice_game.host.profiles import (
    as_last_time,
    as_resumed,
    remember_team,
    team_restorer,
    with_changed_settings,
)
from voice_game.host.remarks import offer_tour
from voice_game.host.roll_call import RollCall
from voice_game.host.steps import Step, Steps
from voice_game.host.unfinished import UnfinishedGames
from voice_game.host.view import Ending, evening_view
from voice_game.language.model import Language
from voice_game.settings.values import Settings

Games = Mapping[str, type[Game[Any]]]

GAMES_UNTIL_BRIEF = 2


class _BackToOldGame(Exception):
    """The children didn't mean to replace their saved game."""


@dataclass(frozen=True)
class Plan:
    """What the command line has settled. With no game and nothing to `resume`, the lobby asks."""

    seed: int
    game: str | None = None
    seats: tuple[Seat, ...] = ()
    options: Options = field(default_factory=dict)
    resume: SavedGame | None = None
    time_limit: float | None = None  # seconds
    save_set_aside: bool = False
    recording: bool = False  # a parent keeps the answers, which the children must be told
    family: bool = True  # not bots, for whom nothing adapts
    chapters: tuple[Chapter, ...] = ()


def deal(
    kind: type[Game[Any]], seats: tuple[Seat, ...], options: Options, settings: Settings, seed: int
) -> Any:
    """What was asked for comes before a parent's settings, and those before the defaults."""
    defaults = {"extras": frozenset(), "difficulty": 0} | {one.name: one.default for one in kind.options}
    chosen = settings.options(kind.name, [seat.colour for seat in seats])
    return kind.deal(seats, {**defaults, **chosen, **options}, seed)


class Evening:
    def __init__(
        self, plan: Plan, games: Games, language: Language, settings: Settings, kept: Snapshot
    ) -> None:
        self.out = Outbox(language, plan.seed, kept.memory.heard)
        self.out.joke_places = kept.memory.joke_places
        self.began = 0.0
        self.can_save = True
        self.recording = plan.recording
        self._plan = plan
        self._games = games
        self._dialogue = Dialogue(self.out, kept.memory, settings, COMMANDS)
        self._steps = Steps(self._dialogue)
        self._adventure = Adventure(self._steps, plan.chapters)
        self._saved = UnfinishedGames(kept.games)
        self._ending: Ending | None = None  # of the game that has just finished
        self._offered: Game[Any] | None = None  # the saved game that the lobby asks about
        self._dealt = 0
        self._tour_due = False

    def script(self) -> Script[None]:
        dialogue, out, plan = self._dialogue, self.out, self._plan
        if plan.time_limit is not None:
            dialogue.deadline = self.began + plan.time_limit
        out.request(Adjust(dialogue.volume / 100, dialogue.speed))
        out.play("tune_open")
        if plan.recording:
            out.say("host.recording")
        if plan.save_set_aside:
            out.say("host.save_set_aside")
        try:
            yield from self._steps.run(self._first_step())
        except OutOfTime:
            dialogue.last_game = True
            if dialogue.playing:
                tell_story(dialogue, finished=False)
        except Goodbye:
            dialogue.last_game = False
        if dialogue.playing:
            out.say("host.saved" if self.can_save else "host.not_saved")
        dialogue.save()
        out.log("goodbye")
        self._adventure.hint()
        out.say("host.goodnight" if dialogue.last_game else "host.goodbye")
        if dialogue.last_game:
            out.play("tune_goodnight")

    def change_settings(self, new: Settings, time_left: float | None) -> list[Request]:
        """A child's "louder" or "slower" stands, unless a parent has changed that very setting."""
        dialogue = self._dialogue
        old, dialogue.settings = dialogue.settings, new
        for colour, seat in dialogue.seats.items():
            dialogue.seats[colour] = with_changed_settings(seat, old, new)
        dialogue.volume = min(dialogue.volume if new.volume == old.volume else new.volume, new.top_volume)
        dialogue.speed = dialogue.speed if new.speed == old.speed else new.speed
        if (new.play_minutes, new.quiet_hours) != (old.play_minutes, old.quiet_hours):
            left = float("inf") if time_left is None else time_left
            if left > max(dialogue.deadline - self.out.now, LAST_CALL_SECONDS):
                dialogue.last_game = False
            dialogue.deadline = self.out.now + left
        return [Adjust(dialogue.volume / 100, dialogue.speed)]

    def choose_volume(self, volume: int) -> list[Request]:
        """A child's "louder" goes on from here."""
        self._dialogue.volume = min(volume, self._dialogue.settings.top_volume)
        return [Adjust(self._dialogue.volume / 100, self._dialogue.speed)]

    def snapshot(self) -> Snapshot:
        dialogue, games = self._dialogue, list(self._saved.games)
        if dialogue.game and dialogue.playing:
            games.append(self._as_saved(dialogue.game))
        return Snapshot(memory=dialogue.memory, games=tuple(games), playing=dialogue.playing)

    def take_up(self, kept: Snapshot) -> None:
        """Go on from what a parent or another copy has stored since the last step."""
        self._dialogue.memory.take_up(kept.memory)
        self._saved.games = list(kept.games)

    def _as_saved(self, game: Game[Any]) -> SavedGame:
        seats = tuple(self._dialogue.seats.values())
        return SavedGame(game.name, game.version, seats, game.state, self.out.jokes_told)

    def view(self) -> dict[str, Any]:
        dialogue = self._dialogue
        game = dialogue.game if dialogue.playing or self._ending else self._offered
        return evening_view(dialogue, game, self._adventure.shown, self._ending)

    def _first_step(self) -> Step:
        dialogue, plan = self._dialogue, self._plan
        if plan.resume:
            return self._resume(plan.resume)
        if plan.game and plan.seats:
            dialogue.seats = {seat.colour: seat for seat in as_last_time(dialogue.memory, plan.seats)}
            return self._team_is_made(plan.game)
        dialogue.gathering = True
        if plan.game:
            return self._gather(plan.game)
        greet(dialogue)
        saved = self._saved.latest()
        return partial(self._offer, saved) if saved else self._open_lobby()

    def _offer(self, saved: SavedGame) -> Script[Step | None]:
        dialogue = self._dialogue
        dialogue.seats = {seat.colour: seat for seat in saved.seats}
        self.out.game = saved.game
        self._offered = self._games[saved.game](GameContext(dialogue, saved.game, adapts=False), saved.state)
        go_on = yield from confirm(dialogue, "go_on", line("lobby.go_on"), about=saved.game)
        self.out.game, self._offered = "", None
        if go_on is None:
            return None
        return self._resume(saved) if go_on else self._open_lobby()

    def _open_lobby(self) -> Step:
        introduce_games(self._dialogue, self._games)
        return self._choose

    def _choose(self) -> Script[Step]:
        self._dialogue.only_claps = True
        return self._gather((yield from choose_game(self._dialogue, [*self._games])))

    def _another(self) -> Script[Step | None]:
        dialogue = self._dialogue
        asked = line("lobby.another")
        if not (dialogue.newcomer or (yield from confirm(dialogue, "another", asked, about="game"))):
            return None
        self._steps.on_undo(partial(setattr, self, "_ending", self._ending))
        self._ending = None
        return self._choose

    def _gather(self, name: str) -> Step:
        return RollCall(self._dialogue, self._games[name].seats, partial(self._team_is_made, name)).begin()

    def _team_is_made(self, name: str) -> Step:
        dialogue = self._dialogue
        # A cough or a knock must not put a game aside.
        if (unfinished := self._saved.latest(name)) and dialogue.only_claps:
            return self._resume(unfinished)
        self._seat(self._games[name], tuple(dialogue.seats.values()))
        if self._plan.family and self._plan.game:
            greet_players(dialogue)
        return self._adventure.tell_if_due(lambda: partial(self._ask_options, name))

    def _ask_options(self, name: str) -> Script[Step]:
        options = self._plan.options
        if not self._plan.game:
            context = GameContext(self._dialogue, name, adapts=self._plan.family)
            options = yield from self._games[name].ask_options(context)
        return self._start(name, options)

    def _start(self, name: str, options: Options) -> Step:
        dialogue, kind, plan = self._dialogue, self._games[name], self._plan
        seed = stream(plan.seed, "game", self._dealt).getrandbits(32) if self._dealt else plan.seed
        self._steps.on_undo(partial(setattr, self, "_dealt", self._dealt))  # the luck stays the same
        self._dealt += 1
        if plan.family:
            extras = self._adventure.extras().intersection(kind.extras)
            options = {"difficulty": board_shift(dialogue.everyone(), name), "extras": extras, **options}
        state = deal(kind, tuple(dialogue.seats.values()), options, dialogue.settings, seed)
        old = self._saved.set_aside(name)
        game = self._begin(kind, state, jokes_told={})
        self._log_start("start", game, seed=seed)
        if old:
            self._steps.forget()
            undo.remember(dialogue, _back_to_old_game)
            self.out.log("replaced", game=name)
            self.out.say("host.replaced")
        game.introduce()
        self._tour_due = True
        return partial(self._play, game, old)

    def _resume(self, saved: SavedGame) -> Step:
        kind = self._games[saved.game]
        self._saved.take(saved)
        self._steps.on_undo(lambda: self._saved.games.append(saved))
        self._seat(
            kind,
            tuple(as_resumed(self._dialogue.memory, seat, self._dialogue.settings) for seat in saved.seats),
        )
        game = self._begin(kind, saved.state, dict(saved.jokes_told))
        self._log_start("resumed", game)
        self.out.say("host.resumed")
        game.recap()
        return partial(self._play, game, None)

    def _seat(self, kind: type[Game[Any]], seats: tuple[Seat, ...]) -> None:
        dialogue = self._dialogue
        self._steps.on_undo(dialogue.save)
        self._steps.on_undo(team_restorer(dialogue.memory))
        dialogue.seats = {
            seat.colour: seat for seat in remember_team(dialogue.memory, seats, dialogue.settings)
        }
        dialogue.gathering, dialogue.gone = False, ()
        self.out.game, self.out.module = kind.name, kind.__module__

    def _begin(self, kind: type[Game[Any]], state: Any, jokes_told: dict[str, int]) -> Game[Any]:
        dialogue, last = self._dialogue, self._dialogue.game

        def put_away() -> None:
            dialogue.game, dialogue.playing = last, False
            dialogue.save()

        self._steps.on_undo(put_away)
        context = GameContext(dialogue, kind.name, adapts=self._plan.family)
        self.out.jokes_told = jokes_told
        self.out.moods = ("brief",) if context.played >= GAMES_UNTIL_BRIEF else ()
        dialogue.game, dialogue.playing = kind(context, state), True
        dialogue.save()
        if dialogue.deadline - self.out.now < 2 * kind.minutes * 60 and not dialogue.last_game:
            dialogue.announce_last_game()
        return dialogue.game

    def _log_start(self, event: str, game: Game[Any], **more: int) -> None:
        players = [
            {
                "name": seat.colour,
                "size": seat.player.size,
                "answers_by": seat.player.answers_by,
                "children": len(seat.members),
            }
            for seat in self._dialogue.seats.values()
        ]
        self.out.log(event, game=game.name, players=players, **more)

    def _play(self, game: Game[Any], replaced: SavedGame | None) -> Script[Step | None]:
        """A command that raises `Restart` has this step run afresh."""
        dialogue = self._dialogue
        try:
            if dialogue.newcomer:
                dialogue.newcomer = False
                if dialogue.seats:
                    yield from attendance.add_newcomer(dialogue)
            if self._tour_due:
                self._tour_due = False
                yield from offer_tour(dialogue)
            winners = yield from game.play()
        except AnotherGame:
            return self._leave_for_the_lobby(game)
        except _BackToOldGame:
            assert replaced
            return self._resume(replaced)
        self._finish(game, winners)
        dialogue.gathering = True
        return None if dialogue.last_game or self._plan.game or self._plan.resume else self._another

    def _leave_for_the_lobby(self, game: Game[Any]) -> Step:
        dialogue = self._dialogue
        self._saved.games.append(self._as_saved(game))
        self._steps.forget()
        self._plan = replace(self._plan, game=None, resume=None, options={})
        dialogue.game, dialogue.playing, dialogue.gathering = None, False, True
        self.out.game, self.out.moods = "", ()
        self.out.say("host.saved" if self.can_save else "host.not_saved")
        dialogue.save()
        return self._choose

    def _finish(self, game: Game[Any], winners: list[str]) -> None:
        dialogue = self._dialogue
        self._steps.forget()
        dialogue.playing = False
        dialogue.memory.played[game.name] = dialogue.memory.played.get(game.name, 0) + 1
        for colour in dialogue.seats:
            for profile in dialogue.profiles(colour):
                note_game(profile.record.setdefault(game.name, Record()), colour in winners)
        if self._plan.family:
            self._adventure.count_game()
            remember_moment(dialogue, game.story())
        dialogue.save()
        self.out.log("end", game=game.name, winners=winners)
        praise_the_others(dialogue, winners, game.story())
        self._ending = Ending(winners, tell_story(dialogue, finished=True))
        if self._plan.family:
            tell_record(dialogue, winners)


def _back_to_old_game() -> None:
    raise _BackToOldGame
