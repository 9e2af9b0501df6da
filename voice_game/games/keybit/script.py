"""Hosts Doctor Key-Bit: it asks the children, applies their moves, and has the narrator tell of them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voice_game.api import (
    Context,
    Expect,
    Game,
    Hints,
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
)
from voice_game.games.keybit import (
    bag,
    board,
    briefing,
    dealing,
    events,
    migration,
    narration,
    rules,
    secrets,
)
from voice_game.games.keybit.bots import KeyBitBots
from voice_game.games.keybit.briefing import HAS_PULLED
from voice_game.games.keybit.pieces import PrintedBoard
from voice_game.games.keybit.search import Search
from voice_game.games.keybit.state import GHOST, PETS, State, check
from voice_game.games.keybit.view import board_view

KNOWS_THE_DOCTOR = "keybit.met_the_doctor"
COLOURS_FOR_TOGETHER = 5  # so many do better to play together, since in a race someone may find no drink


class KeyBit(Game[State]):
    name = "keybit"
    summary = "Doctor Key-Bit: shout for your key, and walk the Doctor to his magic drinks"
    state_type = State
    version = 3
    bots = KeyBitBots
    minutes = 7.0
    options = (
        Option("cards", "how many drinks win", range(1, 100)),
        Option("rules", "box: secrets, the boxed game's own race, for big children", ("voice", "box")),
        Option("team", "all play together against the Doctor's bedtime", bool),
        Option(
            "pieces", "call every piece for the printed board, and wait for it", bool, False, setting=True
        ),
    )
    extras = (*PETS, *dealing.ROOMS_BY_EXTRA, "trick_riddles", "party")
    commands = ("peek",)

    def __init__(self, host: Context, state: State) -> None:
        super().__init__(host, state)
        self._board = PrintedBoard(host)
        self._search = Search(self, self._apply)
        self._drinks_told: dict[str, int] = {}  # for each player, how many they had when told of the next
        self._keys_told: set[str] = set()  # the children who have been told their key for this door
        self._began = self._forgot_card = False

    @classmethod
    def ask_options(cls, host: Context) -> Script[Options]:
        crowded = len(host.seats) >= COLOURS_FOR_TOGETHER
        if not host.played:
            return {"team": True, "difficulty": -1}  # a family's first game should be won
        if host.played == 1 and not crowded:
            return {}
        sizes = {seat.player.size for seat in host.seats.values()}
        box = ("box",) if len(host.seats) > 1 else ()
        offered = box if "big" in sizes and "little" not in sizes else ()
        explained = tuple(line(f"keybit.about_{way}") for way in ("race", "team", *offered))
        if offered:
            host.teach("keybit.new_way")
        asking = line("keybit.which_of_three" if offered else "keybit.which_of_two")
        prompt = Prompt((line("keybit.better_together"),) * crowded, (asking,), help=explained)
        question = Question("mode", prompt, Expect(unlisted=box))
        way = yield from host.choose(
            question, ("race", "team", *offered), default="team" if crowded else "race"
        )
        return {"rules": "box"} if way == "box" else {"team": way == "team"}

    @classmethod
    def deal(cls, seats: Sequence[Seat], options: Options, seed: int) -> State:
        return dealing.deal(seats, options, seed)

    @classmethod
    def migrate(cls, state: Any, version: int) -> Any:
        return migration.migrate(state, version)

    @classmethod
    def check(cls, state: State, seats: Sequence[Seat]) -> None:
        names = [seat.colour for seat in seats]
        alone = len(names) == 1
        allowed = {
            "race": [[*names, *[GHOST] * alone]],
            "team": [names, [*names, GHOST]],
            "box": [names] * (not alone),
        }
        if [seat.name for seat in state.seats] not in allowed[state.mode] or not state.children:
            raise ValueError("its players don't match its drinks")
        check(state)

    def introduce(self) -> None:
        first_time = not all(self.host.knows(KNOWS_THE_DOCTOR, colour) for colour in self.host.seats)
        self.host.tell(*narration.opening(self.state, first_time=first_time))
        if not first_time and self.state.mode != "box":
            ways = {colour: seat.player.answers_by for colour, seat in self.host.seats.items()}
            self.host.tell(*narration.reminders(ways))
        self._learn(KNOWS_THE_DOCTOR)
        self._tell_bottles()

    def recap(self) -> None:
        self.host.tell(line("keybit.recap", room=self.state.doctor), *narration.score(self.state))
        self._tell_bottles()

    def play(self) -> Script[list[str]]:
        if self._began and not self._forgot_card:  # after "oops", or when a child has come or gone
            self.host.tell(*narration.where(self.state))
        self._began, searched = True, None
        while True:
            yield from self._board.follow(self.state)
            if (winners := self.state.winners) is not None:
                break
            if self._forgot_card:
                self._forgot_card = False
                yield from secrets.ask_who_forgot(self)
            if self.state.choices:
                yield from self._choose_room()
            elif searched != self.state.round:
                yield from self._begin_search(afresh=searched is None)
                searched = self.state.round
            else:
                yield from self._search.call_a_key()
        self._learn(briefing.house_lesson(self.state))
        self._apply(rules.end(self.state))
        return winners

    def _apply(self, outcome: rules.Outcome) -> None:
        (state, happened), doors = outcome, self.state.round
        if state.round != doors:
            self._keys_told = set()
        self.commit(state)
        logs = (log for event in happened for log in events.logged(event))
        self.host.tell(*logs, *narration.narrate(happened, state))
        if state.round < doors:  # "not me" has taken the Ghost's move back
            self.host.tell(*narration.where(state))

    def _begin_search(self, *, afresh: bool) -> Script[None]:
        state = self.state
        first = bag.queue(state)[0] if state.mode != "box" else state.children[0].name
        self.out.log("round", number=state.round + 1, first=first, keys=[*state.house.keys(state.doctor)])
        new = self._log_new_drinks()
        if state.mode == "box":
            yield from secrets.brief(self, new)
        else:
            self._keys_told = yield from briefing.brief(self, new, afresh=afresh)
        self._drinks_told |= {name: len(state.seat(name).won) for name in new}
        yield from self._lets_go(afresh=afresh)

    def _log_new_drinks(self) -> set[str]:
        """Returns the players who have yet to hear of theirs."""
        state = self.state
        seats = [one for one in state.seats if one.card and not one.away]
        new = [seat for seat in seats if self._drinks_told.get(seat.name) != len(seat.won)]
        for seat in new:
            if state.mode == "box":
                self.out.log("goal", player=seat.name, flavour=seat.card, secret=True)
            else:
                self.out.log("bottle", flavour=seat.card, room=state.goal(seat.name))
                self.out.log("goal", player=seat.name, flavour=seat.card, room=state.goal(seat.name))
        return {seat.name for seat in new}

    def _lets_go(self, *, afresh: bool) -> Script[None]:
        """Everybody shouts. Children who clap or press get their turns at starting the search."""
        here = [seat.name for seat in self.state.children]
        starter = here[self.state.round % len(here)]
        known = all(self.host.knows(HAS_PULLED, name) for name in here)
        self.out.moods = ("brief",) if known and not (afresh or self.out.by_touch) else ()
        again, helping = (line("keybit.lets_go_again"),), (line("keybit.help_lets_go"),)
        prompt = Prompt((line("keybit.lets_go", player=starter),), again, help=helping)
        if self.host.seats[starter].player.answers_by == "voice":
            answered = yield from self._chorus(
                Question("lets_go", prompt, Expect(("lets_go",)), kind="ritual")
            )
        else:
            question = Question("lets_go", Prompt(help=helping), Expect(("lets_go",), starter), kind="ritual")
            answered = (yield from self.host.wait_for(question, check_doubt=False)) is not None
        if answered:
            self.before = self.state
        self._search = Search(self, self._apply)

    def _chorus(self, question: Question) -> Script[bool]:
        """Any shout but "no" will do, since a chorus is seldom one clear phrase. False if none comes."""
        doubted = ("not_me",) if self._search.accused and self.before else ()
        question = replace(question, expect=replace(question.expect, unlisted=("yes", "no", *doubted)))
        while True:
            reply = yield from self.host.ask(question)
            if reply.answer == "not_me":
                self._search.take_back()
                raise Restart
            if reply.meaning == "no":
                yield from self.host.pause()
            if reply.meaning == "doubt":  # perhaps it was "stop"
                continue
            if reply.kind != "silence":
                return True
            if not (prompt := question.prompt).reminder:
                return (yield from self.host.silent_turn())
            question = replace(question, prompt=replace(prompt, cues=prompt.reminder, reminder=()))

    def _choose_room(self) -> Script[None]:
        state = self.state
        player, way = state.choices[0].player, state.choices[0].way
        ranked, secret = rules.rooms_to_choose(state), state.mode == "box"
        if secret and self._drinks_told.get(player) != len(state.seat(player).won):
            self.out.log("goal", player=player, flavour=state.seat(player).card, secret=True)
            yield from secrets.share_card(self, player)
            self._drinks_told[player] = len(state.seat(player).won)
        rooms = sorted(ranked if secret or way == "staircase" else ranked[:2], key=board.ROOMS.index)
        self.out.log("choice", player=player, options=rooms, best=ranked[0])
        lead = [line(f"keybit.choose_{way}", player=player)]
        if not secret:
            lead.append(line("keybit.your_goal", room=state.goal(player)))
            if briefing.help_for(self.host, state, player) == "told" and ranked[0] != state.goal(player):
                lead.append(line("keybit.on_the_way", room=ranked[0]))
        named = narration.numbered("room", rooms)
        prompt = Prompt(
            (call(player), *lead),
            (line(f"keybit.which_{len(rooms)}", **named),),
            help=(line("keybit.help_room"),),
        )
        doubted = ("not_me",) if way == "last_searcher" and self._search.accused and self.before else ()
        aliases = {board.ANIMAL_OF[room]: room for room in ranked if room not in board.TOWERS}
        expect = Expect(
            doubted, player, unlisted=tuple(room for room in ranked if room not in rooms), aliases=aliases
        )
        room = yield from self.host.choose(
            Question("room", prompt, expect, Hints(), "choice"), rooms, default=ranked[0]
        )
        if room == "not_me":
            self._search.take_back()
            return
        self.before, self._search.accused = state, None
        self._apply(rules.choose_room(state, room))
        if self.state.winners is None:
            self.host.next_child(player)

    def _tell_bottles(self) -> None:
        if self.state.mode == "box" and not self.state.pieces:
            self.host.tell(*narration.bottles(self.state))

    def _learn(self, lesson: str) -> None:
        for seat in self.state.children:
            self.host.learn(lesson, seat.name)

    def command(self, name: str) -> None:
        if self.state.mode != "box":
            self.host.tell(*self.answer(Query("goal"), None))
            return
        self._forgot_card = True
        raise Restart

    def can_use(self, command: str) -> bool:
        return self.state.mode == "box"

    def answer(self, query: Query, asker: str | None) -> Sequence[Told]:
        return narration.answer(query, self.state, asker)

    def story(self) -> list[Line]:
        return narration.story(self.state)

    def seated(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.state.seats)

    def away(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.state.seats if seat.away)

    def set_away(self, colour: str, away: bool) -> None:
        self._drinks_told.pop(colour, None)
        self._search.accused = None
        self.commit(rules.set_away(self.state, colour, away))

    def view(self) -> dict[str, Any]:
        return board_view(self.state, self.out, self._keys_told)
