"""Hosts the dragon race: asks what the race waits for, and makes the move."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from voice_game.api import (
    NO_CLOCK_SECONDS,
    Challenge,
    Context,
    Cue,
    Expect,
    Feeling,
    Game,
    Hints,
    Lesson,
    Line,
    Option,
    Options,
    Prompt,
    Query,
    Question,
    Restart,
    Script,
    Seat,
    Told,
    call,
    line,
    stream,
)
from voice_game.games.dragon import events, migration, narration, pieces, routes, rules, view
from voice_game.games.dragon.board import HIDING_PLACES, KEEPERS, SHAPES, SWEET_PLACE
from voice_game.games.dragon.bots import DragonBots
from voice_game.games.dragon.routes import Ways
from voice_game.games.dragon.state import EXTRAS, State, check

CHALLENGES: dict[str, Challenge] = {
    "pond": "roar",
    "beehive": "whisper",
    "windmill": "animals",
    "campfire": "claps",
}
BY_HAND = "knock_and_lay"
WAITING = "dragon.teach_waiting"
LIFTING = "dragon.lifting"  # a lesson, which a child has had once they have chosen a hiding place


class DragonRace(Game[State]):
    name = "dragon"
    summary = "The dragon race: a path built together through a forest"
    state_type = State
    version = 3
    bots = DragonBots
    minutes = 6.0
    commands = ("sweetie",)
    extras = EXTRAS
    options = (
        Option("level", "the size of the forest", tuple(rules.FORESTS), "normal", setting=True),
        Option("gentle_dragon", "a sleepy dragon who only wants the sweets", bool, False, setting=True),
        Option("pieces", "call every move for the printed board", bool, False, setting=True),
    )

    def __init__(self, host: Context, state: State) -> None:
        super().__init__(host, state)
        self._set_moods()
        self._told = state  # as the children last heard of it
        self._found: dict[str, str] | None = None  # by the last look, for the screen
        self._called: list[pieces.Piece] = []  # all that is on the printed sheets
        self._in_hand: pieces.Piece | None = None  # called, and perhaps not yet put down
        self._after_pieces: Sequence[events.Event] = ()  # told once the sheets have caught up
        self._resumed = False

    @classmethod
    def deal(cls, seats: Sequence[Seat], options: Options, seed: int) -> State:
        colours = [seat.colour for seat in seats]
        state = rules.deal(colours, seed, options["level"], options["extras"], options["difficulty"])
        return replace(state, gentle=bool(options["gentle_dragon"]), pieces=bool(options["pieces"]))

    @classmethod
    def check(cls, state: State, seats: Sequence[Seat]) -> None:
        if state.players != tuple(seat.colour for seat in seats):
            raise ValueError("its players don't match its turns")
        check(state)

    @classmethod
    def migrate(cls, state: Any, version: int) -> Any:
        return migration.migrate(state)

    def introduce(self) -> None:
        children = sum(len(seat.members) for seat in self.host.seats.values())
        self.host.tell(*narration.opening(self.state, children))

    def recap(self) -> None:
        self._resumed = True
        self.host.tell(*narration.recap(self.state))

    def play(self) -> Script[list[str]]:
        if self._told.gentle and not self.state.gentle:  # "oops" doesn't make him fierce again
            self.commit(replace(self.state, gentle=True))
        as_it_was = narration.taken_back(self._told, self.state)
        if self._told != self.state:
            if self._after_pieces and pieces.layout(self._told) != pieces.layout(self.state):
                self._after_pieces = ()
            self._told, self._found = self.state, None
        asks = {
            "roar": self._roar,
            "goal": self._choose_keeper,
            "detour": self._choose_detour,
            "look": self._look,
            "lay": self._choose_space if self.state.pieces else self._lay_by_hand,
            "keeper": self._meet_keeper,
            "bridge": self._choose_bridge,
            "crossing": self._cross_bridge,
            "throw": self._throw_sweet,
        }
        while True:
            if self.state.pieces:
                yield from self._move_pieces()
            self.host.tell(*as_it_was)
            as_it_was = []
            if self._after_pieces:
                self._tell(self._after_pieces)
                self._after_pieces = ()
            if (won := self.state.won) is not None:
                self._tell([events.Ended(won)])
                for colour in self.state.here:
                    self.host.learn(narration.COUNTING, colour)
                return list(self.state.players) if won else []
            yield from asks[self.state.phase]()

    def _apply(self, move: rules.Move, *, by_children: bool = True) -> None:
        """Only what the children do is a thing to take back. What the host does goes with what led to it."""
        before, (state, happened) = self.state, move
        self.before = before if by_children else self.before
        self.commit(state)
        at_once, self._after_pieces = pieces.around_the_hands(happened) if state.pieces else (happened, ())
        self._tell(at_once)
        ended_turn = len(state.turns) > len(before.turns) and before.phase in ("look", "lay")
        if ended_turn and before.player:
            self.host.next_child(before.player, announce=False)

    def _tell(self, happened: Sequence[events.Event]) -> None:
        logs = [log for event in happened for log in events.logged(event, self.state.keys)]
        self.host.tell(*logs, *narration.narrate(happened, self.state))
        looks = [{"under": one.under, "face": one.face} for one in happened if isinstance(one, events.Looked)]
        self._told, self._found = self.state, looks[0] if looks else None

    def _roar(self) -> Script[None]:
        colour = rules.next_to_roar(self.state)
        if colour is None:  # the last to be asked has left
            self._apply(rules.roar(self.state, roared=False), by_children=False)
            return
        how = self.host.seats[colour].player.answers_by
        own = "dragon.roar_too" if self.state.roars else "dragon.roar"
        asked = line(own if how == "voice" else f"dragon.roar_by_{how}", player=colour)
        prompt = Prompt((call(colour), asked), help=(line("dragon.help_roar"),))
        expect = Expect(("roar",), colour, sounds=("clap", "roar"))
        reply = yield from self.host.ask(Question("roar", prompt, expect, kind="ritual"))
        roared = reply.kind != "silence" and not reply.declined
        if reply.kind == "roar" and not self.state.gentle:
            self.out.play("last_roar")
        elif reply.kind == "press" and not self.state.gentle:
            self.out.play("dragon")
        if roared:
            self.out.say("dragon.roared")
        elif not reply.declined:
            self.out.say("dragon.no_roar")
        self._apply(rules.roar(self.state, roared=roared))

    def _choose_keeper(self) -> Script[None]:
        """Two are offered, but the team may have set its heart on another."""
        ways, away = routes.keepers_to_visit(self.state), routes.steps(self.state)
        if len(ways.steps) == 1:
            self._apply(rules.choose_keeper(self.state, ways.best), by_children=False)
            return
        others = {KEEPERS[place]: place for place in self.state.needed if place in away.keys() - ways.steps}
        place = yield from self._decide(ways, "which_keeper", narration.keepers_offered(ways), others)
        self._apply(rules.choose_keeper(self.state, place))

    def _choose_detour(self) -> Script[None]:
        ways, goal = routes.sweet_or_goal(self.state), self.state.goal
        assert goal
        others = {"sweetie": SWEET_PLACE, "the_key": goal}
        place = yield from self._decide(ways, "sweet_first", narration.sweet_offered(ways), others)
        self._apply(rules.choose_detour(self.state, fetch=place == SWEET_PLACE))

    def _decide(self, ways: Ways, key: str, offer: Sequence[Told], others: Mapping[str, str]) -> Script[str]:
        """A child may name the keeper, the place, or one of the `others`. Only help repeats the offer."""
        first, second = ways.steps
        names = {KEEPERS[place]: place for place in ways.steps}
        unlisted = {place: place for place in ways.steps} | dict(others)
        near, far = sorted(names, key=lambda name: ways.steps[names[name]])
        aliases = {"nearer": near, "farther": far} if ways.steps[first] != ways.steps[second] else {}
        aliases |= {"straight_on": KEEPERS[second]} if first == SWEET_PLACE else {}
        aliases |= {f"near_{ways.hint[1]}": KEEPERS[ways.hint[0]]} if ways.hint else {}
        chooser = self.state.chooser
        assert chooser
        self.out.log("choice", player=chooser, options=ways.steps, best=ways.best)
        self.host.tell(*offer)
        if self._speaks(chooser) and len(self.state.here) > 1 and not self.state.turns:
            self.out.say("dragon.all_choose")
        asked = line(f"dragon.{key}", player=chooser, keeper=KEEPERS[first], keeper2=KEEPERS[second])
        again = (line(f"dragon.help_{key}"), *(one for one in offer if isinstance(one, Line)))
        question = Question(
            "place",
            self._prompt(chooser, asked, *again),
            Expect(player=chooser, unlisted=tuple(unlisted), aliases=aliases),
            Hints(board={"goals": ways.steps}),
            "choice",
        )
        chosen = yield from self.host.choose(question, tuple(names), default=KEEPERS[ways.best])
        return (unlisted | names)[chosen]

    def _speaks(self, colour: str) -> bool:
        return self.host.seats[colour].player.answers_by == "voice"

    def _prompt(self, colour: str, asked: Line, *advice: Line, short: Line | None = None) -> Prompt:
        """A child who claps or presses is offered each option in turn, so they hear them all first."""
        if self._speaks(colour):
            return Prompt((call(colour),), (asked,), help=advice)
        first_time = () if self.host.knows(WAITING, colour) else (line(WAITING),)
        self.host.learn(WAITING, colour)
        return Prompt((call(colour), short or asked, *first_time), (asked,), help=advice)

    def _look(self) -> Script[None]:
        state, colour = self.state, self.state.player
        assert colour
        rumble, team = state.rumble, "_team" * (len(self.host.seats[colour].members) > 1)
        # A little child is told again what the others have to remember.
        old_rumble = rumble is not None and rumble.looks < rules.RUMBLE_LOOKS
        puzzle = old_rumble and self.host.difficulty(colour) != "little"
        if rumble and old_rumble and not puzzle:
            self.out.say("dragon.still_snores_none", hiding=rumble.place)
        buttons = () if state.by_hand or state.pieces else (BY_HAND,)
        shown = {"rumbling": rumble.place} if rumble and not puzzle else {}
        new = not self.host.knows(LIFTING, colour)
        asked = line(f"dragon.pick{team}{'_first' * new}", player=colour)
        short = None if new else line(f"dragon.your_pick{team}", player=colour)
        question = Question(
            "knock",
            self._prompt(colour, asked, line("dragon.help_pick"), short=short),
            Expect(player=colour, unlisted=("knock",), overheard=state.players),
            Hints(buttons=buttons, board=shown, places=(*HIDING_PLACES, BY_HAND)),
            "puzzle" if puzzle else "ritual",
        )
        quiet = [place for place in HIDING_PLACES if not rumble or place != rumble.place]
        any_quiet = stream(state.seed, "knock", len(state.turns)).choice(quiet)
        # "Clap now for leaf" sounds like an order, so it must not follow a warning against the leaf.
        offered = HIDING_PLACES if puzzle or self._speaks(colour) else quiet
        chosen = yield from self.host.choose(question, offered, default=any_quiet)
        if chosen == BY_HAND:
            self._apply(rules.lay_by_hand(self.state))
            return
        self.host.learn(LIFTING, colour)
        if puzzle and chosen != "knock":
            self.host.record_answer(colour, right=chosen in quiet)
        self._apply(rules.look(self.state, any_quiet if chosen == "knock" else chosen))

    def _lay_by_hand(self) -> Script[None]:
        """Talk and claps don't end it. The spoken way out is for a table that has lost its screen."""
        colour, way_out = self.state.player, line("dragon.lay_for_me")
        assert colour
        asked = line("dragon.lay_it", player=colour)
        cues: tuple[Cue, ...] = (asked,)
        while self.state.phase == "lay":
            spots = view.spots(self.state)
            prompt = Prompt(cues, (asked,), help=(line("dragon.help_lay"), way_out))
            expect = Expect(("lay_for_me",), colour, NO_CLOCK_SECONDS, "signal", sounds=())
            reply = yield from self.host.ask(
                Question("lay", prompt, expect, Hints(spots=tuple(spots)), "choice")
            )
            cues = ()
            if reply.answer in spots:
                move = rules.lay if reply.answer.startswith("lay:") else rules.hold
                self._apply(move(self.state, spots[reply.answer]))
            elif reply.answer:
                self._apply(rules.lay(self.state, rules.useful_spaces(self.state)[0]))
            elif reply.kind == "silence":
                yield from self.host.silent_turn()
                cues = (asked, way_out)

    def _choose_space(self) -> Script[None]:
        """Two spaces differ in their shape, their colour or both, and either will do to name one."""
        colour, tiles = self.state.player, rules.useful_spaces(self.state)
        assert colour
        one, other = (pieces.space(tile.cell) for tile in tiles)
        marks = [mark for mark in ("shape", "colour") if one[mark] != other[mark]]
        names = {pieces.space_name(tile.cell): tile for tile in tiles}
        short = {str(pieces.space(tile.cell)[mark]): tile for mark in marks for tile in tiles}
        asked = line(
            "dragon.which_space", player=colour, **one, colour2=other["colour"], shape2=other["shape"]
        )
        self.out.say("dragon.two_spaces", tile=SHAPES[tiles[0].edges])
        options, unlisted = tuple(names), tuple(short)
        prompt = self._prompt(colour, asked, line("dragon.help_space"))
        hints = Hints(board={"spaces": {name: tile.cell for name, tile in names.items()}})
        question = Question("space", prompt, Expect(player=colour, unlisted=unlisted), hints, "choice")
        chosen = yield from self.host.choose(question, options, default=options[0])
        self._apply(rules.lay(self.state, (names | short)[chosen]))

    def _meet_keeper(self) -> Script[None]:
        place, first = self.state.keeper, not self.state.tried
        assert place
        harder = first and all(self.host.difficulty(colour) == "big" for colour in self.state.here)
        lead = (line(f"dragon.guard_{place}"),) if first else ()
        passed = yield from self.host.challenge(CHALLENGES[place], lead=lead, harder=harder)
        self._apply(rules.try_for_key(self.state, passed=passed))

    def _choose_bridge(self) -> Script[None]:
        saves, chooser = rules.bridge_saves(self.state), self.state.chooser
        assert chooser
        self.out.log("shortcut", way="bridge", saves=saves, left=self.state.left)
        self.out.tell(line("dragon.bridge", count=saves), line("dragon.bridge_risk"))
        asked = line("dragon.bridge_or_round", player=chooser)
        prompt = self._prompt(chooser, asked, line("dragon.help_shortcut"))
        expect = Expect(player=chooser, aliases={"nearer": "bridge", "farther": "long_way"})
        question = Question("shortcut", prompt, expect, kind="choice")
        way = yield from self.host.choose(question, ("bridge", "long_way"), default="long_way")
        self._apply(rules.choose_bridge(self.state, cross=way == "bridge"))

    def _cross_bridge(self) -> Script[None]:
        passed = yield from self.host.challenge("still", lead=(line("dragon.cross_still"),))
        self._apply(rules.cross_bridge(self.state, passed=passed))

    def _throw_sweet(self) -> Script[None]:
        """Any sound at all throws it, so a shout that isn't understood is never lost."""
        colour = self.state.player
        assert colour
        child = self.host.seats[colour].player
        # Anyone may, unless it is the turn of a child whom the talkers would outrun.
        thrower = colour if child.answers_by != "voice" or child.no_clock or child.gap else None
        key = "dragon.throw" if child.answers_by == "voice" else f"dragon.throw_by_{child.answers_by}"
        prompt = Prompt((line(key, player=colour),), help=(line("dragon.help_throw"),))
        expect = Expect(("sweetie",), thrower, sounds=("clap", "roar"))
        reply = yield from self.host.ask(Question("sweet", prompt, expect, kind="ritual"))
        thrown = reply.kind != "silence" and not reply.declined
        self._apply(rules.throw_sweet(self.state, "children" if thrown else "host"), by_children=thrown)

    def _move_pieces(self) -> Script[None]:
        """Call one piece at a time until the sheets match the state, also after "oops" or a break."""
        if self._resumed and self.state.turns:
            asked = line("dragon.board_still_out")
            question = Question("board", Prompt((), (asked,), help=(line("ask.help_yes_or_no"),)), Expect())
            if (yield from self.host.choose(question, ("yes", "no"), default="no")) == "yes":
                self._called = pieces.settled(self.state)
                self.out.say("dragon.check_board")
        self._resumed = False
        wanted = pieces.layout(self.state)
        if self._in_hand in wanted:
            self._called.remove(self._in_hand)
        self._in_hand = None
        if not self._called:
            self.out.say("dragon.set_out")
        for piece in [piece for piece in reversed(self._called) if piece not in wanted]:
            if piece.take:
                yield from self.host.wait_for_hands(piece.take)
            self._called.remove(piece)
        for piece in [piece for piece in wanted if piece not in self._called]:
            self._called.append(piece)
            self._in_hand = piece
            if piece.lesson:
                self.host.tell(Lesson(line("dragon.teach_arrows")), Lesson(piece.lesson))
            yield from self.host.wait_for_hands(piece.put)
            self._in_hand = None

    def can_use(self, command: str) -> bool:
        return rules.can_throw_sweet(self.state)

    def command(self, name: str) -> None:
        if rules.can_throw_sweet(self.state):
            self._apply(rules.throw_sweet(self.state))
            raise Restart
        unfound = "dragon.sweet_gone" if self.state.sweet_used else "dragon.no_sweet"
        self.out.say("dragon.keep_sweet" if self.state.holds_sweet else unfound)

    def answer(self, query: Query, asker: str | None) -> Sequence[Told]:
        return narration.answer(query, self.state)

    def comfort(self, feeling: Feeling, child: str | None) -> Sequence[Told]:
        """Fear makes the dragon gentle."""
        if feeling.about != "scared":
            return ()
        told = narration.comfort(self.state)
        self.commit(replace(self.state, gentle=True))
        self._told = replace(self._told, gentle=True)
        self._set_moods()
        return told

    def tell_where(self) -> None:
        self.host.tell(*narration.answer(Query("where"), self.state))

    def tell_score(self) -> None:
        self.host.tell(*narration.answer(Query("score"), self.state))

    def away(self) -> tuple[str, ...]:
        return self.state.away

    def set_away(self, colour: str, away: bool) -> None:
        self.commit(rules.set_away(self.state, colour, away))

    def story(self) -> list[Line]:
        return narration.story(self.state)

    def view(self) -> dict[str, Any]:
        return view.view(self.state) | {"found": self._found}

    def _set_moods(self) -> None:
        self.out.moods = ("gentle",) * self.state.gentle + ("party",) * ("party" in self.state.extras)
