"""Hosts Doctor Key-Bit: the deal, the start of each round, free moves and the end."""

from collections.abc import Sequence
from typing import Any

from voice_game.api import (
    Context,
    Expect,
    Line,
    Option,
    Options,
    Prompt,
    Question,
    Restart,
    Script,
    Seat,
    Size,
    VoiceGameError,
    call,
    line,
)
from voice_game.games.keybit import board as mansion
from voice_game.games.keybit import rules, telling
from voice_game.games.keybit.bots import KeyBitBots
from voice_game.games.keybit.box_search import BoxSearch
from voice_game.games.keybit.gap import KeyHunt
from voice_game.games.keybit.handfuls import turn_order
from voice_game.games.keybit.rules import GHOST, Mode, State
from voice_game.games.keybit.search import Search
from voice_game.games.keybit.story import true_story

TEAM_ROUNDS_PER_CARD, TEAM_SPARE_ROUNDS = 2, 2
MOVES_UNTIL_BRIEF = 8


class KeyBit(KeyHunt):
    name = "keybit"
    summary = "Doctor Key-Bit: a race for keys through a mansion"
    state_type = State
    bots = KeyBitBots
    minutes = 9.0
    options = (
        Option("cards", "how many elixirs win", range(1, 100)),
        Option("rules", "box: the boxed game's own race, for big children", ("voice", "box")),
        Option("team", "all play together against the clock", bool),
    )

    @classmethod
    def ask_options(cls, host: Context) -> Script[Options]:
        if not host.played:
            return {}
        question = Question("mode", Prompt((line("keybit.which_way"),)), Expect())
        return {"team": (yield from host.choose(question, ("race", "team"), default="race")) == "team"}

    @classmethod
    def deal(cls, seats: Sequence[Seat], options: Options, seed: int) -> State:
        mode: Mode = "box" if options.get("rules") == "box" else "team" if options.get("team") else "race"
        if mode == "box" and (options.get("team") or len(seats) < 2):
            raise VoiceGameError(
                "--rules box is a race for 2 to 5 children. Leave it out, or name more --players."
            )
        bags: list[tuple[str, Size]] = [(seat.colour, seat.player.size) for seat in seats]
        if len(bags) == 1:
            bags.append((GHOST, "big"))
        shorter = mode == "race" and (len(bags) > 3 or any(size == "little" for _, size in bags))
        cards = (3 if shorter else 4) if options["cards"] is None else options["cards"]
        most = len(rules.ELIXIR_CARDS) // len(bags)
        if not 1 <= cards <= most:
            raise VoiceGameError(f"--cards {cards} can't be dealt at this table. Choose from 1 to {most}.")
        clock = TEAM_ROUNDS_PER_CARD * cards + TEAM_SPARE_ROUNDS if mode == "team" else None
        return rules.deal(bags, mode, cards, clock, seed)

    @classmethod
    def check(cls, state: State, seats: Sequence[Seat]) -> None:
        names = [seat.colour for seat in seats]
        if [seat.name for seat in state.seats] != (names if len(names) > 1 else [*names, GHOST]):
            raise ValueError("its players don't match its bags")
        if all(seat.away for seat in state.seats[: len(names)]) or (state.mode == "box" and len(names) < 2):
            raise ValueError("it has too few players")
        rules.check(state)

    def introduce(self) -> None:
        state = self.state
        if state.mode == "team":
            self.out.say("keybit.start_team", count=state.cards_to_win)
        else:
            self.out.say("keybit.start", count=state.cards_to_win)
        if state.mode != "box":  # there the secrets take the time
            self.out.aside("keybit.ghost_joins" if GHOST in self.seated() else "keybit.doctor_hello")

    def play(self) -> Script[list[str]]:
        while (winners := rules.winners(self.state)) is None:
            if len(self.state.moves) >= MOVES_UNTIL_BRIEF:
                self.out.moods = ("brief",)
            if not self.state.choice:
                search = self._search()
                yield from search.get_ready()
                yield from self._lets_go(search.opening())
                yield from search.run()
            while self.state.choice:
                if not (yield from self._choose_room(self.state.choice)):
                    yield from self._search().run()
        telling.ending(self.out, self.state, winners)
        return winners

    def _search(self) -> Search | BoxSearch:
        return BoxSearch(self) if self.state.mode == "box" else Search(self)

    def _lets_go(self, likely: Sequence[Line]) -> Script[None]:
        caller = next(name for name in turn_order(self.state) if name != GHOST)
        prompt = (line("keybit.lets_go", player=caller),)
        doubted = ("not_me",) if self.put_out and self.before else ()
        question = Question(
            "lets_go", Prompt(prompt, likely=tuple(likely)), Expect(("lets_go",), caller, unlisted=doubted)
        )
        if (yield from self.host.wait_for(question, check_doubt=False)) == "not_me":
            self.not_me()
            raise Restart
        self.put_out = None
        self.before = None
        self.out.log("round", number=len(self.state.moves) + 1, first=caller)

    def _choose_room(self, choice: rules.Choice) -> Script[bool]:
        """False if "not me" put a child back in the round instead."""
        state, player = self.state, choice.player
        goal = rules.goal(state, player)
        rooms = sorted(rules.rooms_to_choose(state), key=lambda room: mansion.distance(room, goal))
        room = best = rooms[0]
        if state.mode == "box":
            rooms.sort()  # the most useful first would give the secret card away
        if player != GHOST:
            self.out.log("choice", player=player, options=rooms, best=best)
            lead = (call(player), line(f"keybit.choose_{choice.way}", player=player))
            doubted = ("not_me",) if self.put_out and choice.way == "last_searcher" else ()
            likely = tuple(telling.move_line(state, player, room) for room in rooms)
            question = Question("room", Prompt(lead, likely=likely), Expect(doubted, player))
            room = yield from self.host.choose(question, rooms, default=best)
        if room == "not_me":
            self.not_me()
            return False
        if player != GHOST:  # his free move goes with the wrong key that gave it to him
            self.put_out = None
            if choice.way == "last_searcher":
                self.before = state
        self.apply(*rules.choose_room(state, room))
        return True

    def seated(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.state.seats)

    def away(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.state.seats if seat.away)

    def set_away(self, colour: str, away: bool) -> None:
        self.put_out = None
        self.commit(rules.set_away(self.state, colour, away))

    def recap(self) -> None:
        self.out.say("keybit.recap", room=self.state.doctor)

    def tell_where(self) -> None:
        telling.where(self.out, self.state)

    def tell_score(self) -> None:
        telling.score(self.out, self.state)

    def story(self) -> list[Line]:
        return true_story(self.state)

    def view(self) -> dict[str, Any]:
        state, name = self.state, self.out.name
        shows_cards = state.mode != "box" and rules.winners(state) is None
        return {
            "rooms": {room: {"label": name(room), "key": key} for room, key in mansion.ANIMAL_OF.items()},
            "doors": mansion.DOORS,
            "doctor": state.doctor,
            "bottles": state.bottles,
            "cards_to_win": state.cards_to_win,
            "clock": {"left": rules.rounds_left(state), "total": state.clock} if state.clock else None,
            "offer": None,
            "hint": None,
            "players": {
                seat.name: {
                    "score": len(seat.won),
                    "wants": rules.wants(state, seat.name) if shows_cards else None,
                    "out": seat.wrong_key is not None,
                }
                for seat in state.seats
            },
        }
