"""Hosts the dragon race: the roar contest, each turn and its choice, and the sweet."""

from collections.abc import Sequence
from typing import Any

from voice_game.api import (
    NO_CLOCK_SECONDS,
    Context,
    Expect,
    Game,
    Hints,
    Line,
    Option,
    Options,
    Prompt,
    Question,
    Restart,
    Script,
    Seat,
    call,
    line,
)
from voice_game.games.dragon import planner, rules, telling
from voice_game.games.dragon.board import CHEST, FORESTS, SWEET_PLACE
from voice_game.games.dragon.bots import DragonBots
from voice_game.games.dragon.rules import Placement, State
from voice_game.games.dragon.story import true_story

TURNS_UNTIL_BRIEF = 10


class DragonRace(Game[State]):
    name = "dragon"
    summary = "The dragon race: a path built together through a forest"
    state_type = State
    bots = DragonBots
    minutes = 5.0
    commands = ("sweetie",)
    options = (
        Option("level", "the size of the forest", tuple(FORESTS), "normal", setting=True),
        Option("gentle_dragon", "a sleepy dragon who only wants the sweets", bool, False, setting=True),
    )

    def __init__(self, host: Context, state: State) -> None:
        super().__init__(host, state)
        if state.gentle:
            self.out.moods = ("gentle", *self.out.moods)

    @classmethod
    def deal(cls, seats: Sequence[Seat], options: Options, seed: int) -> State:
        colours = [seat.colour for seat in seats]
        return rules.set_up(colours, options["level"], bool(options["gentle_dragon"]), seed)

    @classmethod
    def check(cls, state: State, seats: Sequence[Seat]) -> None:
        if state.players != tuple(seat.colour for seat in seats):
            raise ValueError("its players don't match its turns")
        rules.check(state)

    def introduce(self) -> None:
        self.out.say("dragon.start")
        self.out.aside("dragon.hello")

    def play(self) -> Script[list[str]]:
        if self.state.player is None:
            yield from self._roar_contest()
        while (won := rules.won(self.state)) is None:
            if len(self.state.turns) == TURNS_UNTIL_BRIEF:
                self.out.moods += ("brief",)
            assert self.state.player
            if self.state.hand:
                yield from self._lay(self.state.player, by_hand=False)
            else:
                yield from self._turn(self.state.player)
        telling.ending(self.out, self.state, won)
        return list(self.state.players) if won else []

    def _roar_contest(self) -> Script[None]:
        roarers = []
        for name, seat in self.host.seats.items():
            player = seat.player
            if name in self.state.away:
                continue
            key = "dragon.roar" if player.answers_by == "voice" else f"ask.go_by_{player.answers_by}"
            prompt = (call(name), line(key, player=name))
            question = Question("roar", Prompt(prompt), Expect(("roar",), name, sounds=("clap", "roar")))
            reply = yield from self.host.ask(question)
            if reply.kind != "silence":
                roarers.append(name)
                if self.state.gentle:
                    self.out.play("dragon_snore")
                elif reply.kind == "roar":
                    self.out.play_roar()
                else:
                    self.out.play("dragon")
        self.commit(rules.draw_starter(self.state, roarers))
        assert self.state.player
        self.out.log("starter", player=self.state.player, roarers=roarers)
        self.out.say("dragon.starter", player=self.state.player)

    def _turn(self, player: str) -> Script[None]:
        self.host.teach("dragon.teach_knock")
        question = Question(
            "knock",
            Prompt((line("dragon.knock", player=player),), likely=telling.coming(self.state)),
            Expect(("knock",), player, unlisted=(player, "lets_go"), overheard=self.state.players),
            Hints(buttons=("knock_and_lay",)),
        )
        answer = yield from self.host.wait_for(question)
        self.before = self.state
        state, _ = rules.turn_over(self.state)
        self.commit(state)
        self.out.log("tile", player=player, face=state.hand or "dragon")
        if state.hand:
            yield from self._lay(player, by_hand=answer == "knock_and_lay")
            return
        telling.dragon_advanced(self.out, state)
        if not self._rescue():
            telling.race_stands(self.host, state)

    def _lay(self, player: str, *, by_hand: bool) -> Script[None]:
        state = self.state
        headings = planner.headings(state)
        spots = {f"lay:{p.cell[0]},{p.cell[1]},{p.edges}": p for p in rules.legal_placements(state)}
        shown = {"placements": [{"id": spot, **_drawn(placement)} for spot, placement in spots.items()]}
        hints = Hints(spots=(*spots,), board=shown)
        places = tuple(heading.place for heading in headings)
        chosen = places[0]
        if by_hand:
            prompt = (line("dragon.lay_it", player=player),)
            question = Question("lay", Prompt(prompt), Expect(places, player, NO_CLOCK_SECONDS), hints)
            chosen = (yield from self.host.ask(question)).answer or chosen
        elif len(headings) > 1:
            offered = planner.in_offered_order(state, headings)
            self.out.log("choice", player=player, options={h.place: h.steps for h in offered}, best=chosen)
            likely = tuple(telling.laid_line(state, h.placement, h) for h in offered)
            distances = telling.distances(offered)
            question = Question("place", Prompt(distances, likely=likely), Expect(player=player), hints)
            chosen = yield from self.host.choose(question, [h.place for h in offered], default=chosen)
        heading = next((heading for heading in headings if heading.place == chosen), None)
        placement = heading.placement if heading else spots[chosen]
        after, happenings = rules.lay(state, placement)
        self.commit(after)
        self.out.log("laid", player=player, **_drawn(placement))
        telling.laid(self.out, state, after, placement, heading, happenings)
        if not self._rescue():
            telling.remark(self.host, state, after, happenings)

    def _rescue(self) -> bool:
        """With the dragon one step from the chest, the host uses the sweet for the children."""
        state = self.state
        due = (
            rules.holds_sweet(state)
            and rules.dragon(state) == rules.DRAGON_STEPS - 1
            and rules.won(state) is None
        )
        if due:
            self._lure("dragon.rescue")
        return due

    def _lure(self, key: str) -> None:
        self.commit(rules.use_sweet(self.state))
        self.out.log("lured", steps=rules.dragon(self.state))
        self.out.play("sweet")
        self.out.say(key)

    def command(self, name: str) -> None:
        if not rules.holds_sweet(self.state):
            self.out.say("dragon.sweet_gone" if self.state.sweet_used else "dragon.no_sweet")
        elif rules.dragon(self.state) == 0:
            self.out.say("dragon.keep_sweet")
        else:
            self.before = self.state
            self._lure("dragon.lured")
            raise Restart

    def away(self) -> tuple[str, ...]:
        return self.state.away

    def set_away(self, colour: str, away: bool) -> None:
        self.commit(rules.set_away(self.state, colour, away))

    def recap(self) -> None:
        self.out.say("dragon.recap", count=rules.keys(self.state))

    def tell_where(self) -> None:
        if rules.won(self.state) is None:
            place, steps = planner.nearest(self.state)
            self.out.say("dragon.distance", place=place, count=steps)
        self.tell_score()

    def tell_score(self) -> None:
        self.out.say("dragon.keys", count=rules.keys(self.state))
        self.out.aside("dragon.needs", count=rules.DRAGON_STEPS - rules.dragon(self.state))

    def story(self) -> list[Line]:
        return true_story(self.state)

    def view(self) -> dict[str, Any]:
        state, found = self.state, rules.reached(self.state)
        holds = {CHEST: None, SWEET_PLACE: "sweet", **dict.fromkeys(found)}
        return {
            "rows": FORESTS[state.level][0],
            "columns": FORESTS[state.level][1],
            "tiles": [_drawn(Placement(cell, edges)) for cell, edges in rules.path(state).items()],
            "places": {
                place: {"row": row, "column": column, "holds": holds.get(place, "key")}
                for place, (row, column) in state.places.items()
            },
            "keys": rules.keys(state),
            "sweet": "used" if state.sweet_used else "held" if SWEET_PLACE in found else "waiting",
            "dragon": rules.dragon(state),
            "gentle": state.gentle,
            "tile": state.hand,
            "placements": [],
        }


def _drawn(placement: Placement) -> dict[str, Any]:
    return {"row": placement.cell[0], "column": placement.cell[1], "edges": placement.edges}
