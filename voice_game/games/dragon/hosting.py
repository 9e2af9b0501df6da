"""Hosts the dragon race: what comes next at each moment, and the answers to commands."""

from collections.abc import Sequence
from typing import Any

from voice_game.api import Context, Line, Option, Options, Restart, Script, Seat
from voice_game.games.dragon import checking, dealing, picking, planner, rules, shortcuts, together, view
from voice_game.games.dragon.board import FORESTS
from voice_game.games.dragon.bots import DragonBots
from voice_game.games.dragon.rules import State
from voice_game.games.dragon.shortcuts import Shortcut
from voice_game.games.dragon.story import true_story
from voice_game.games.dragon.table import Table
from voice_game.games.dragon.telling import with_keys

TURNS_UNTIL_BRIEF = 4


class DragonRace(Table):
    name = "dragon"
    summary = "The dragon race: a path built together through a forest"
    state_type = State
    version = 2  # it only added fields, so the inherited `migrate` will do
    bots = DragonBots
    minutes = 6.0
    commands = ("sweetie",)
    extras = rules.EXTRAS
    options = (
        Option("level", "the size of the forest", tuple(FORESTS), "normal", setting=True),
        Option("gentle_dragon", "a sleepy dragon who only wants the sweets", bool, False, setting=True),
    )

    def __init__(self, host: Context, state: State) -> None:
        super().__init__(host, state)
        if state.gentle:
            self.out.moods = ("gentle", *self.out.moods)
        if "party" in state.extras:
            self.out.moods = ("party", *self.out.moods)

    @classmethod
    def deal(cls, seats: Sequence[Seat], options: Options, seed: int) -> State:
        colours, gentle = [seat.colour for seat in seats], bool(options["gentle_dragon"])
        return dealing.set_up(
            colours, options["level"], gentle, seed, options["extras"], options["difficulty"]
        )

    @classmethod
    def check(cls, state: State, seats: Sequence[Seat]) -> None:
        if state.players != tuple(seat.colour for seat in seats):
            raise ValueError("its players don't match its turns")
        checking.check(state)

    def introduce(self) -> None:
        if self.tell.is_new("dragon.teach_race"):
            self.tell.teach("dragon.teach_race")
            self.tell.teach("dragon.teach_keys")
        else:
            self.tell.say("dragon.start")
        self.tell.remark("dragon.hello")

    def play(self) -> Script[list[str]]:
        self.shown = {}
        self.give_turn_back()
        if self.state.player is None:
            yield from together.roar_contest(self)
        while (won := rules.won(self.state)) is None:
            if len(self.state.turns) >= TURNS_UNTIL_BRIEF and "brief" not in self.out.moods:
                self.out.moods += ("brief",)
            yield from self._next_move(self.state)
        self.tell.ending(self.state, won)
        return list(self.state.players) if won else []

    def _next_move(self, state: State) -> Script[None]:
        """A question for the whole team waits a turn rather than make the host talk too long."""
        assert state.player
        if state.guard:
            yield from together.pass_guard(self, state.guard)
        elif rules.last_moment(state):
            yield from together.throw_sweet(self)
        elif state.hand and state.by_hand:
            yield from picking.lay_by_hand(self, state.player)
        elif not state.goal and (state.hand or self._room_for(2)):
            yield from together.choose_goal(self)
        elif state.hand:
            picking.lay(self, planner.placement(state))
        elif (
            state.free_tiles and state.goal and rules.spare_paths(state) and self.tell.is_clear()
        ):  # a guard may follow
            picking.lay_free_tile(self)
        elif rules.baby_is_due(state) and self.tell.is_clear() and not state.stirred:
            together.baby_helps(self)
        elif cut := self._shortcut():
            yield from together.offer_shortcut(self, cut)
        else:
            yield from picking.pick(self, state.player)

    def _room_for(self, sentences: int) -> bool:
        """Nothing comes between a pick and the news that it was told."""
        return not self.state.stirred and self.tell.room(sentences) >= 0

    def _shortcut(self) -> Shortcut | None:
        cut = shortcuts.ahead(self.state)
        # The first one takes a sentence more, and then the tile's sound must do for a report.
        new = self.tell.is_new("dragon.teach_shortcut")
        return cut if self._room_for(2) and (self.tell.is_clear() or not new) else None

    def can_use(self, command: str) -> bool:
        return rules.can_use_sweet(self.state)

    def command(self, name: str) -> None:
        if not rules.holds_sweet(self.state):
            self.out.say("dragon.sweet_gone" if self.state.sweet_used else "dragon.no_sweet")
        elif not rules.can_use_sweet(self.state):
            self.out.say("dragon.keep_sweet")
        else:
            self.before = self.state
            together.lure(self, by_children=True)
            raise Restart

    def away(self) -> tuple[str, ...]:
        return self.state.away

    def set_away(self, colour: str, away: bool) -> None:
        self.commit(rules.set_away(self.state, colour, away))
        self.tell.count()  # the host's goodbye or welcome

    def recap(self) -> None:
        self.to_remind = True
        self.tell.count()  # the host's own welcome
        if self.state.player is None or not self.tell.is_new(
            "dragon.teach_pick"
        ):  # else the lesson needs the room
            self.tell.report(with_keys("dragon.recap", self.state), count=rules.keys(self.state))

    def tell_where(self) -> None:
        if rules.won(self.state) is None:
            place, steps = planner.heading(self.state)
            self.out.say("dragon.distance", place=place, count=steps)
        self.tell_score()

    def tell_score(self) -> None:
        self.out.say(with_keys("dragon.keys", self.state), count=rules.keys(self.state))
        self.out.aside("dragon.needs", count=rules.steps_left(self.state))

    def story(self) -> list[Line]:
        return true_story(self.state, {pet: self.host.pet_name(pet) for pet in picking.PETS})

    def view(self) -> dict[str, Any]:
        return view.view(self.state) | self.shown
