"""Hosts Doctor Key-Bit: the deal, the start of each round, free moves and the end."""

import random
from collections.abc import Sequence
from typing import Any

from voice_game.errors import VoiceGameError
from voice_game.games.keybit import board as mansion
from voice_game.games.keybit import rules, telling
from voice_game.games.keybit.bots import KeyBitBots
from voice_game.games.keybit.box_search import BoxSearch
from voice_game.games.keybit.handfuls import turn_order
from voice_game.games.keybit.rules import Happening, Mode, State
from voice_game.games.keybit.search import Search
from voice_game.games.keybit.story import true_story
from voice_game.host.asking import choose, wait_for
from voice_game.host.dialogue import Dialogue, call
from voice_game.host.hosted import GameBots, HostedGame, Options, Skill
from voice_game.host.questions import Line, Question, Script, line
from voice_game.options import Option
from voice_game.players import GHOST, Player, Size
from voice_game.settings.values import Settings

TEAM_ROUNDS_PER_CARD, TEAM_SPARE_ROUNDS = 2, 2
MOVES_UNTIL_BRIEF = 8


class KeyBit(HostedGame[State]):
    name = "keybit"
    state_type = State
    minutes = 9.0
    options = (
        Option("cards", "how many elixirs win", range(1, 100)),
        Option("rules", "box: the boxed game's own race, for big children", ("voice", "box")),
        Option("team", "all play together against the clock", bool),
    )

    def __init__(self, talk: Dialogue, state: State) -> None:
        super().__init__(talk, state)
        self.goals_told: dict[str, object] = {}
        self.put_out: str | None = None  # who can still say "not me"

    @classmethod
    def ask_options(cls, talk: Dialogue, players: Sequence[Player]) -> Script[Options]:
        if not talk.memory.played.get(cls.name):
            return {}
        question = Question("mode", (line("keybit.which_way"),), (), 0)
        return {"team": (yield from choose(talk, question, ("race", "team"), default="race")) == "team"}

    @classmethod
    def deal(cls, players: Sequence[Player], options: Options, settings: Settings, seed: int) -> State:
        mode: Mode = "box" if options.get("rules") == "box" else "team" if options.get("team") else "race"
        if mode == "box" and (options.get("team") or len(players) < 2):
            raise VoiceGameError(
                "--rules box is a race for 2 to 5 children. Leave it out, or name more --players."
            )
        seats: list[tuple[str, Size]] = [(player.name, player.size) for player in players]
        if len(seats) == 1:
            seats.append((GHOST, "big"))
        shorter = mode == "race" and (len(seats) > 3 or any(size == "little" for _, size in seats))
        cards = options.get("cards", 3 if shorter else 4)
        most = len(rules.ELIXIR_CARDS) // len(seats)
        if not 1 <= cards <= most:
            raise VoiceGameError(f"--cards {cards} can't be dealt at this table. Choose from 1 to {most}.")
        clock = TEAM_ROUNDS_PER_CARD * cards + TEAM_SPARE_ROUNDS if mode == "team" else None
        return rules.deal(seats, mode, cards, clock, seed)

    @classmethod
    def check(cls, state: State, players: Sequence[Player]) -> None:
        names = [player.name for player in players]
        seats = state.seats
        if [seat.name for seat in seats] != (names if len(names) > 1 else [*names, GHOST]):
            raise ValueError("its players don't match its bags")
        if all(seat.away for seat in seats[: len(names)]) or (state.mode == "box" and len(names) < 2):
            raise ValueError("it has too few players")
        rules.check(state)

    @classmethod
    def bots(cls, chance: random.Random, skill: Skill) -> GameBots:
        return KeyBitBots(chance, skill)

    def introduce(self) -> None:
        state = self.state
        if state.mode == "team":
            self.stage.say("keybit.start_team", count=state.cards_to_win)
        else:
            self.stage.say("keybit.start", count=state.cards_to_win)
        if state.mode != "box":  # there the secrets take the time
            self.stage.aside("keybit.ghost_joins" if GHOST in self.seated() else "keybit.doctor_hello")

    def play(self) -> Script[list[str]]:
        while (winners := rules.winners(self.state)) is None:
            if len(self.state.moves) >= MOVES_UNTIL_BRIEF:
                self.stage.wordings.moods = ("brief",)
            if not self.state.choice:
                search = self._search()
                yield from search.get_ready()
                yield from self._lets_go(search.opening())
                yield from search.run()
            while self.state.choice:
                if not (yield from self._choose_room(self.state.choice)):
                    yield from self._search().run()
        telling.ending(self.stage, self.state, winners)
        return winners

    def apply(self, state: State, happenings: Sequence[Happening]) -> None:
        before = self.state
        self.commit(state)
        telling.tell(self.talk, before, state, happenings)

    def not_me(self) -> None:
        assert self.put_out
        self.commit(rules.put_key_back(self.state, self.put_out))
        self.stage.log("back_in", player=self.put_out)
        self.stage.say("keybit.back_in", player=self.put_out)
        self.put_out = None

    def _search(self) -> Search | BoxSearch:
        return BoxSearch(self) if self.state.mode == "box" else Search(self)

    def _lets_go(self, likely: Sequence[Line]) -> Script[None]:
        caller = next(name for name in turn_order(self.state) if name != GHOST)
        prompt = (line("keybit.lets_go", player=caller),)
        question = Question("lets_go", prompt, ("lets_go",), 0, caller, likely=tuple(likely))
        self.put_out = None
        yield from wait_for(self.talk, question, check_doubt=False)
        self.before = None
        self.stage.log("round", number=len(self.state.moves) + 1, first=caller)

    def _choose_room(self, choice: rules.Choice) -> Script[bool]:
        """False if "not me" put a child back in the round instead."""
        state, player = self.state, choice.player
        goal = rules.goal(state, player)
        rooms = sorted(rules.rooms_to_choose(state), key=lambda room: mansion.distance(room, goal))
        room = best = rooms[0]
        if state.mode == "box":
            rooms.sort()  # the most useful first would give the secret card away
        if player != GHOST:
            self.stage.log("choice", player=player, options=rooms, best=best)
            lead = (call(player), line(f"keybit.choose_{choice.way}", player=player))
            doubted = ("not_me",) if self.put_out and choice.way == "last_searcher" else ()
            likely = tuple(telling.move_line(state, player, room) for room in rooms)
            question = Question("room", lead, doubted, 0, player, likely=likely)
            room = yield from choose(self.talk, question, rooms, default=best)
        if room == "not_me":
            self.not_me()
            return False
        if choice.way == "last_searcher":
            self.before = state
        self.put_out = None
        self.apply(*rules.choose_room(state, room))
        return True

    def seated(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.state.seats)

    def away(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.state.seats if seat.away)

    def set_away(self, player: str, away: bool) -> None:
        self.put_out = None
        self.commit(rules.set_away(self.state, player, away))

    def recap(self) -> None:
        self.stage.say("keybit.recap", room=self.state.doctor)

    def tell_where(self) -> None:
        telling.where(self.stage, self.state)

    def tell_score(self) -> None:
        telling.score(self.stage, self.state)

    def story(self) -> list[Line]:
        return true_story(self.state)

    def board(self) -> dict[str, Any]:
        state, name = self.state, self.stage.language.name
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
