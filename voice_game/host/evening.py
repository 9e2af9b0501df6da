"""The script of a whole evening: greeting, games, stories and goodbye."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

from voice_game.api import Game, Options, Restart, Script, Seat, line, stream
from voice_game.host.adventure import Adventure, Chapter
from voice_game.host.asking import confirm
from voice_game.host.commands import COMMANDS, buttons, tell_story
from voice_game.host.context import GameContext
from voice_game.host.dialogue import LAST_CALL_SECONDS, BackToOldGame, Dialogue, Goodbye, OutOfTime, StepBack
from voice_game.host.difficulty import board_shift, note_game
from voice_game.host.greeting import greet, greet_players, remember_moment, tell_record
from voice_game.host.lobby import amend_team, choose_game, gather_team
from voice_game.host.memory import Record, SavedGame, Snapshot
from voice_game.host.messages import Adjust, Request
from voice_game.host.outbox import Outbox
from voice_game.host.profiles import (
    as_last_time,
    last_team,
    remember_team,
    with_changed_settings,
    with_settings,
)
from voice_game.language.model import Language
from voice_game.settings.values import Settings

Games = Mapping[str, type[Game[Any]]]

GAMES_UNTIL_BRIEF = 2
MOST_REPLACED = 20  # games that are kept after a new one took their place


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
        self._adventure = Adventure(self._dialogue, plan.chapters)
        self._saved = list(kept.games)
        self._winners: list[str] | None = None
        self._offered: Game[Any] | None = None  # the saved game that the lobby asks about
        self._dealt = 0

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
            if plan.resume:
                yield from self._resume(plan.resume)
            elif plan.game:
                yield from self._new_game(plan.game, plan.seats, plan.options)
            else:
                yield from self._lobby()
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

    def snapshot(self) -> Snapshot:
        dialogue, games = self._dialogue, list(self._saved)
        if (game := dialogue.game) and dialogue.playing:
            seats = tuple(dialogue.seats.values())
            games.append(SavedGame(game.name, game.version, seats, game.state, self.out.jokes_told))
        return Snapshot(memory=dialogue.memory, games=tuple(games))

    def view(self) -> dict[str, Any]:
        dialogue, chapter = self._dialogue, self._adventure.shown
        game = dialogue.game if dialogue.playing or self._winners is not None else self._offered
        return {
            "game": game.name if game else chapter and "adventure",
            "board": game.view() if game else chapter and {**chapter},
            "players": [self._card(name) for name in (game.seated() if game else dialogue.seats)],
            "winners": self._winners,
            "commands": [{"id": one, "label": self.out.name(one)} for one in buttons(dialogue)],
        }

    def _card(self, name: str) -> dict[str, Any]:
        """The children of a colour stand in a fixed order, and `child` is the one whose turn it is."""
        seat = self._dialogue.seats.get(name)
        children = sorted(seat.members, key=lambda one: one.profile) if seat else []
        return {
            "name": name,
            "away": name in self._dialogue.away(),
            "children": [child.size for child in children],
            "child": children.index(seat.player) if seat else 0,
        }

    def _lobby(self) -> Script[None]:
        dialogue = self._dialogue
        greet(dialogue)
        unfinished = next((saved for saved in reversed(self._saved) if not saved.replaced), None)
        go_on: bool | None = False
        if unfinished:
            go_on = yield from self._offer(unfinished)
        while go_on is not None:
            if go_on and unfinished:
                yield from self._resume(unfinished)
            else:
                yield from self._choose_and_play()
            if dialogue.last_game:
                return
            if not (yield from confirm(dialogue, "another", line("lobby.another"), about="game")):
                return
            go_on, self._winners = False, None

    def _offer(self, saved: SavedGame) -> Script[bool | None]:
        dialogue = self._dialogue
        dialogue.seats = {seat.colour: seat for seat in saved.seats}
        self.out.game = saved.game
        self._offered = self._games[saved.game](GameContext(dialogue, saved.game, adapts=False), saved.state)
        go_on = yield from confirm(dialogue, "go_on", line("lobby.go_on"), about=saved.game)
        self.out.game, self._offered = "", None
        return go_on

    def _choose_and_play(self) -> Script[None]:
        dialogue = self._dialogue
        while True:
            dialogue.only_claps, dialogue.gathering = True, False
            name = yield from choose_game(dialogue, [*self._games])
            try:
                return (yield from self._gather_and_play(name))
            except StepBack:
                self.out.say("host.undone")

    def _gather_and_play(self, name: str) -> Script[None]:
        """Until the next answer, "oops" takes out the last child to join, or else takes back the game."""
        dialogue, memory, seats = self._dialogue, self._dialogue.memory, self._games[name].seats
        same_team = tuple(with_settings(seat, dialogue.settings) for seat in last_team(memory))
        dialogue.gathering = True
        team = yield from gather_team(dialogue, seats)
        while True:
            known = deepcopy((memory.profiles, memory.owners, memory.team, memory.groups))
            dialogue.gathering, dialogue.just_gathered = False, True
            try:
                return (yield from self._start(name, team))
            except StepBack:
                memory.profiles, memory.owners, memory.team, memory.groups = known
                dialogue.game, dialogue.playing, self._adventure.shown = None, False, None
                dialogue.seats = {seat.colour: seat for seat in team}
                dialogue.gathering, dialogue.just_gathered = True, False
                dialogue.save()
                if not team or team == same_team or len(team[-1].members) > 1:
                    raise
                team = yield from amend_team(dialogue, seats)

    def _new_game(self, name: str, seats: tuple[Seat, ...], options: Options) -> Script[None]:
        dialogue = self._dialogue
        team = as_last_time(dialogue.memory, seats) or (
            yield from gather_team(dialogue, self._games[name].seats)
        )
        yield from self._start(name, team, options)

    def _start(self, name: str, team: tuple[Seat, ...], options: Options | None = None) -> Script[None]:
        dialogue, kind = self._dialogue, self._games[name]
        unfinished = [saved for saved in self._saved if saved.game == name and not saved.replaced]
        if unfinished and dialogue.only_claps:  # a cough or a knock must not put a game aside
            yield from self._resume(unfinished[-1])
            return
        self._seat(kind, team)
        if self._plan.family and self._plan.game:
            greet_players(dialogue)
        yield from self._adventure.tell_if_due()
        if options is None:
            options = yield from kind.ask_options(GameContext(dialogue, name, adapts=self._plan.family))
        seed = (
            stream(self._plan.seed, "game", self._dealt).getrandbits(32) if self._dealt else self._plan.seed
        )
        self._dealt += 1
        if self._plan.family:
            extras = self._adventure.extras().intersection(kind.extras)
            options = {"difficulty": board_shift(dialogue.everyone(), name), "extras": extras, **options}
        state = deal(kind, tuple(dialogue.seats.values()), options, dialogue.settings, seed)
        old = self._replace(name)
        game = self._begin(kind, state, jokes_told={})
        self._log_start("start", game, seed=seed)
        if old:
            dialogue.just_replaced = True
            self.out.log("replaced", game=name)
            self.out.say("host.replaced")
        game.introduce()
        try:
            yield from self._play(game)
        except BackToOldGame:
            assert old
            self.out.log("undone")
            yield from self._resume(old)

    def _replace(self, name: str) -> SavedGame | None:
        """Keep the unfinished games of this kind out of the lobby's way. Returns the latest."""
        old = None
        for place, saved in enumerate(self._saved):
            if saved.game == name and not saved.replaced:
                old = self._saved[place] = replace(saved, replaced=True)
        for oldest in [saved for saved in self._saved if saved.replaced and saved is not old][
            : 1 - MOST_REPLACED
        ]:
            self._saved.remove(oldest)
        return old

    def _resume(self, saved: SavedGame) -> Script[None]:
        kind = self._games[saved.game]
        self._saved.remove(saved)
        self._dialogue.just_gathered = False
        self._seat(kind, tuple(with_settings(seat, self._dialogue.settings) for seat in saved.seats))
        game = self._begin(kind, saved.state, dict(saved.jokes_told))
        self._log_start("resumed", game)
        self.out.say("host.resumed")
        game.recap()
        yield from self._play(game)

    def _seat(self, kind: type[Game[Any]], seats: tuple[Seat, ...]) -> None:
        dialogue = self._dialogue
        dialogue.seats = {
            seat.colour: seat for seat in remember_team(dialogue.memory, seats, dialogue.settings)
        }
        self.out.game, self.out.module = kind.name, kind.__module__

    def _begin(self, kind: type[Game[Any]], state: Any, jokes_told: dict[str, int]) -> Game[Any]:
        dialogue = self._dialogue
        context = GameContext(dialogue, kind.name, adapts=self._plan.family)
        self.out.jokes_told = jokes_told
        self.out.moods = ("brief",) if context.played >= GAMES_UNTIL_BRIEF else ()
        dialogue.game, dialogue.playing, dialogue.just_replaced = kind(context, state), True, False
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

    def _play(self, game: Game[Any]) -> Script[None]:
        dialogue = self._dialogue
        while self._winners is None:
            try:
                self._winners = yield from game.play()
            except Restart:
                continue
        dialogue.playing = dialogue.just_replaced = False
        dialogue.memory.played[game.name] = dialogue.memory.played.get(game.name, 0) + 1
        for colour in dialogue.seats:
            for profile in dialogue.profiles(colour):
                note_game(profile.record.setdefault(game.name, Record()), colour in self._winners)
        if self._plan.family:
            self._adventure.count_game()
            remember_moment(dialogue, game.story())
        dialogue.save()
        self.out.log("end", game=game.name, winners=self._winners)
        tell_story(dialogue, finished=True)
        if self._plan.family:
            tell_record(dialogue, self._winners)
