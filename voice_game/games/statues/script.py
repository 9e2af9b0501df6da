"""Hosts Sleeping Dragon: a dance, a freeze, and something else between."""

from collections.abc import Sequence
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
    Script,
    Seat,
    Told,
    line,
)
from voice_game.games.statues import music, narration, rules, view
from voice_game.games.statues.bots import StatueBots
from voice_game.games.statues.rules import State

EVERYONE = "everyone"
FREEZE_SECONDS = 4.0


class SleepingDragon(Game[State]):
    name = "statues"
    summary = "Sleeping Dragon: musical statues for 1 to 30 children"
    seats = range(0, 6)
    state_type = State
    version = 2
    bots = StatueBots
    minutes = 5.0
    extras = (*rules.PETS, "animal_dances", "baby_dragon", "party")
    options = (
        Option("seated", "only moves that need no legs, and little strength", bool, False, setting=True),
        Option("earmuffs", "nobody has to keep quiet or whisper", bool, False, setting=True),
    )

    def __init__(self, host: Context, state: State) -> None:
        super().__init__(host, state)
        moods = {"seated": state.seated, "earmuffs": state.earmuffs, "party": "party" in state.extras}
        self.out.moods = (*(mood for mood, on in moods.items() if on), *self.out.moods)
        self._told = state  # as the children last heard of it

    @classmethod
    def deal(cls, seats: Sequence[Seat], options: Options, seed: int) -> State:
        return rules.set_up(
            seed,
            options["difficulty"],
            seated=bool(options["seated"]),
            earmuffs=bool(options["earmuffs"]),
            extras=tuple(sorted(options["extras"])),
        )

    @classmethod
    def check(cls, state: State, seats: Sequence[Seat]) -> None:
        rules.check(state)

    def introduce(self) -> None:
        self.host.tell(*narration.opening(self.state))

    def recap(self) -> None:
        self.host.tell(*narration.answer(Query("goal"), self.state))

    def play(self) -> Script[list[str]]:
        if narration.standing(self._told) != narration.standing(self.state):  # after "oops"
            self.tell_score()
        self._told = self.state
        while (state := self.state).stage != "over":
            self.out.log("crept", steps_left=rules.steps_left(state), snores=state.snores)
            if thing := rules.thing_met(state):
                yield from self._try(thing)
            elif state.stage == "dance":
                yield from self._dance()
            elif state.stage == "pick":
                self._apply(rules.pick_move(state, (yield from self._choose("move"))))
            elif state.stage == "fork":
                yield from self._fork()
            elif state.stage == "prize":
                self._apply(rules.pick_prize(state, (yield from self._choose("prize"))))
            else:
                self._apply(rules.wiggle(state), by_children=False)
        yield from self._finish()
        return (list(self.host.seats) or [EVERYONE]) if rules.won(self.state) else []

    def _apply(self, outcome: rules.Outcome, *, by_children: bool = True) -> None:
        state, happened = outcome
        self.before = self.state if by_children else self.before
        self.commit(state)
        self.host.tell(*narration.narrate(happened, state))
        self._told = state

    def _play_music(self) -> None:
        phrases = music.phrases(self.state)
        self.out.log("dance", move=rules.next_move(self.state), phrases=len(phrases))
        self.host.tell(*narration.dance(self.state, phrases))

    def _dance(self) -> Script[None]:
        state, lead = self.state, narration.music_stops(self.state)
        self._play_music()
        if rules.baby_roars(state):
            passed = yield from self.host.challenge("roar", lead=lead)
        elif state.earmuffs:
            self.host.tell(*lead)
            expect = Expect(seconds=FREEZE_SECONDS, mode="passing", sounds=())
            prompt, hints = Prompt((line("statues.freeze"),)), Hints(buttons=("statues",))
            yield from self.host.ask(Question("freeze", prompt, expect, hints, kind="group"))
            passed = True
        else:
            passed = yield from self.host.challenge("still", lead=lead, harder=rules.is_near(state))
        self._apply(rules.end_dance(state, passed=passed))

    def _choose(self, topic: str, *lead: Line) -> Script[str]:
        options = rules.options(self.state)
        self.out.log("offered", options=list(options))
        values = dict(zip(("option", "option2", "option3"), options, strict=False))
        offer = self.out.fixed(line(f"statues.which_{topic}", **values))
        prompt = Prompt(lead, reminder=(offer,), help=(line(f"statues.help_{topic}"),))
        question = Question(topic, prompt, Expect(), kind="choice")
        return (yield from self.host.choose(question, options, default=options[0]))

    def _fork(self) -> Script[None]:
        short_cut, other = rules.ways(self.state)
        if other == "teddy":
            way = yield from self._choose("teddy", line("statues.fork_teddy", way=short_cut))
        else:
            way = yield from self._choose("way", line("statues.fork"))
        self._apply(rules.pick_way(self.state, way))

    def _try(self, thing: str) -> Script[None]:
        name = rules.challenge_of(self.state, thing)
        passed = yield from self.host.challenge(name, lead=(line(f"statues.meet_{thing}"),))
        self._apply(rules.end_challenge(self.state, passed=passed))

    def _finish(self) -> Script[None]:
        party = "party" in self.state.extras
        if party:
            yield from self.host.challenge("roar", lead=(line("statues.surprise"),))
        self.host.tell(*narration.ending(self.state))
        if party:
            self._play_music()
        if self.state.prize:
            self.out.play("tune_win")

    def answer(self, query: Query, asker: str | None) -> Sequence[Told]:
        return narration.answer(query, self.state)

    def tell_where(self) -> None:
        self.host.tell(*narration.answer(Query("where"), self.state))

    def tell_score(self) -> None:
        self.host.tell(*narration.standing(self.state))

    def story(self) -> list[Line]:
        return narration.story(self.state)

    def view(self) -> dict[str, Any]:
        return view.view(self.state)
