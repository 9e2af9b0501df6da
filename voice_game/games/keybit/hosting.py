"""Hosts Doctor Key-Bit: the deal, the start of each hunt, and the end."""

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
    Script,
    Seat,
    Size,
    VoiceGameError,
    line,
)
from voice_game.games.keybit import box_search, handfuls, rules, telling, together
from voice_game.games.keybit.bots import KeyBitBots
from voice_game.games.keybit.news import Rank
from voice_game.games.keybit.search import Search
from voice_game.games.keybit.state import ELIXIR_CARDS, GHOST, Mode, State, check, from_version_1, winners
from voice_game.games.keybit.steering import KNOWS_THE_GAME, Steering
from voice_game.games.keybit.story import true_story
from voice_game.games.keybit.table import Table
from voice_game.games.keybit.view import board_view

CARDS, CARDS_FOR_TWO, TEAM_CARDS = 4, 5, 8
TEAM_ROUNDS_PER_CARD = 1.25
SHORT_CUTS = {"puppy", "secret_room", "balloon", "party"}  # three of them save a team about a round
ROUNDS_UNTIL_BRIEF = 3
PETS = ("puppy", "kitten")


class KeyBit(Table):
    name = "keybit"
    summary = "Doctor Key-Bit: riddles, keys and presents in a mansion"
    state_type = State
    version = 2
    bots = KeyBitBots
    minutes = 7.0
    options = (
        Option("cards", "how many elixirs win", range(1, 100)),
        Option("rules", "box: the boxed game's own race, for big children", ("voice", "box")),
        Option("team", "all play together against the clock", bool),
    )
    extras = (*PETS, "sound_riddles", "balloon", "secret_room", "trick_riddles", "party")

    def __init__(self, host: Context, state: State) -> None:
        super().__init__(host, state)
        self._hunt: int | None = None  # the round in which "let's go" was last said

    @classmethod
    def ask_options(cls, host: Context) -> Script[Options]:
        if not host.played:
            return {"team": True, "difficulty": -1}  # a family's first game should be won
        if host.played == 1:
            return {}
        sizes = {seat.player.size for seat in host.seats.values()}
        box = ("box",) if len(host.seats) > 1 else ()
        offered = box if "big" in sizes and "little" not in sizes else ()
        explained = tuple(line(f"keybit.about_{way}") for way in ("race", "team", *offered))
        prompt = Prompt(
            reminder=(line("keybit.which_of_three" if offered else "keybit.which_of_two"),), help=explained
        )
        if offered and not all(host.knows("keybit.about_box", colour) for colour in host.seats):
            host.out.tell(line("keybit.new_way"), explained[-1])
            for colour in host.seats:
                host.learn("keybit.about_box", colour)
        question = Question("mode", prompt, Expect(unlisted=box))
        way = yield from host.choose(question, ("race", "team", *offered), default="race")
        return {"rules": "box"} if way == "box" else {"team": way == "team"}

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
        most = len(ELIXIR_CARDS) // (2 if mode == "team" else len(bags))
        usual = (
            TEAM_CARDS if mode == "team" else CARDS_FOR_TWO if mode == "race" and len(bags) == 2 else CARDS
        )
        cards = usual if options["cards"] is None else options["cards"]
        if not 1 <= cards <= most:
            raise VoiceGameError(f"--cards {cards} can't be dealt at this table. Choose from 1 to {most}.")
        extras = set(options["extras"]).intersection(cls.extras)
        clock = int(TEAM_ROUNDS_PER_CARD * cards) - options["difficulty"] - len(extras & SHORT_CUTS) // 3
        return rules.deal(bags, mode, cards, max(clock, cards + 1) if mode == "team" else None, seed, extras)

    @classmethod
    def migrate(cls, state: Any, version: int) -> Any:
        return from_version_1(state)

    @classmethod
    def check(cls, state: State, seats: Sequence[Seat]) -> None:
        names = [seat.colour for seat in seats]
        if [seat.name for seat in state.seats] != (names if len(names) > 1 else [*names, GHOST]):
            raise ValueError("its players don't match its bags")
        if all(seat.away for seat in state.seats[: len(names)]) or (state.mode == "box" and len(names) < 2):
            raise ValueError("it has too few players")
        check(state)

    def introduce(self) -> None:
        state, news, everyone = self.state, self.news, self.host.seats
        if state.mode != "box" and not news.teach(line("keybit.teach_game"), everyone):
            pets = (pet for pet in PETS if pet in state.extras)
            if not any(
                news.teach(line(f"keybit.teach_{pet}", pet=self.host.pet_name(pet)), everyone) for pet in pets
            ):
                news.say(
                    Rank.NEWS, line("keybit.ghost_joins" if GHOST in self.seated() else "keybit.doctor_hello")
                )
        start = "keybit.start_team" if state.mode == "team" else "keybit.start"
        news.say(Rank.VITAL, line(start, count=state.cards_to_win))

    def play(self) -> Script[list[str]]:
        self.last_pull = None
        while (won := winners(state := self.state)) is None:
            known = all(self.host.knows(KNOWS_THE_GAME, colour) for colour in self.host.seats)
            self.out.moods = ("brief",) if known or state.round >= ROUNDS_UNTIL_BRIEF else ()
            searches = not state.walk and not state.choice
            if state.mode == "box":
                yield from box_search.whisper_cards(self)
            if self._hunt is None or (searches and not state.dry_rounds and self._hunt != state.round):
                yield from self._lets_go()
            if state.choice:
                yield from box_search.choose_room(self, state.choice)
            elif state.walk:
                yield from Steering(self).run()
            else:
                self.news.log("round", number=state.round + 1, first=handfuls.longest_waiting(state))
                yield from (box_search.BoxSearch(self) if state.mode == "box" else Search(self)).run()
            if state.mode == "box" and self.state.round > state.round:
                self.end_turn(self.state.leaders[-1])
        for colour in self.host.seats:
            self.host.learn(KNOWS_THE_GAME, colour)
        telling.ending(self.news, self.state, won)
        return won

    def _lets_go(self) -> Script[None]:
        caller = None if together.is_crowd(self) else handfuls.longest_waiting(self.state)
        said = line("keybit.lets_go", player=caller) if caller else line("keybit.lets_go_all")
        doubted = ("not_me",) if self.can_doubt else ()
        prompt = Prompt((said,), help=(line("keybit.help_lets_go"),))
        question = Question("lets_go", prompt, Expect(("lets_go",), caller, unlisted=doubted), kind="ritual")
        if GHOST in self.seated() and self.state.round:
            self.news.teach(line("keybit.teach_ghost"), self.host.seats)
        self.news.tell(to_come=1)
        self.lone_turns = 0
        if caller:
            answer = yield from self.host.wait_for(question, check_doubt=False)
        else:  # any noise will do, since a crowd shouts no one word
            answer = (yield from self.host.ask(question)).meaning
        if answer == "not_me":
            self.not_me()
        self._hunt = self.state.round
        self.put_out = self.before = self.last_pull = None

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
        return board_view(self.state, self.out) | {"pulled": self.last_pull}
