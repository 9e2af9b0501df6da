"""Hosts Sleeping Dragon: a dance, a freeze, and something else between."""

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
    Question,
    Script,
    Seat,
    line,
    stream,
)
from voice_game.games.statues import music, rules
from voice_game.games.statues.bots import StatueBots
from voice_game.games.statues.rules import State
from voice_game.games.statues.story import true_story

EVERYONE = "everyone"
FREEZE_SECONDS = 4.0


class SleepingDragon(Game[State]):
    name = "statues"
    summary = "Sleeping Dragon: musical statues for 1 to 30 children"
    seats = range(0, 6)
    state_type = State
    bots = StatueBots
    minutes = 4.0
    extras = ("mouse", "bird", "animal_dances", "baby_dragon", "party")
    options = (
        Option("seated", "only moves that need no legs, and little strength", bool, False, setting=True),
        Option("earmuffs", "nobody has to keep quiet or whisper", bool, False, setting=True),
    )

    def __init__(self, host: Context, state: State) -> None:
        super().__init__(host, state)
        moods = {"seated": state.seated, "earmuffs": state.earmuffs, "party": "party" in state.extras}
        self.out.moods = (*(mood for mood, on in moods.items() if on), *self.out.moods)
        self._shown: tuple[str, ...] = ()  # the moves, or whatever the children have met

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
        self.out.play("snore")
        self.out.say("statues.start")
        if not self._teach("statues.teach_freeze"):
            self.out.say("statues.get_ready")

    def recap(self) -> None:
        self.out.say("statues.help")

    def play(self) -> Script[list[str]]:
        while self.state.stage != "over":
            self._shown = ()
            self.out.log("crept", steps_left=rules.STEPS - self.state.steps, snores=self.state.snores)
            match self.state.stage:
                case "dance":
                    yield from self._dance()
                case "pick":
                    move = yield from self._choose("move", rules.moves_offered(self.state))
                    self._move_on(rules.with_pick(self.state, move))
                case "fork":
                    yield from self._fork()
                case "helper":
                    yield from self._try(rules.helper(self.state))
                case "silly":
                    self._be_silly()
                case "prize":
                    yield from self._take_prize()
        yield from self._finish()
        return (list(self.host.seats) or [EVERYONE]) if rules.won(self.state) else []

    def _move_on(self, state: State) -> None:
        self.before = self.state
        self.commit(state)

    def _teach(self, key: str, **values: str | int) -> bool:
        """Always said when it is due: the music between the lines leaves room for it."""
        pupils = [colour for colour in self.host.seats or [EVERYONE] if not self.host.knows(key, colour)]
        if pupils:
            self.out.say(key, **values)
        for colour in pupils:
            self.host.learn(key, colour)
        return bool(pupils)

    def _play_music(self, move: str) -> None:
        """Now and then a long dance has a twist in the middle."""
        chance = stream(self.state.seed, "music", self.state.dances)
        phrases = music.phrases(
            move, chance.choice((2, 3, 4, 5, 5, 6, 7)) if self.state.dances else 4, chance
        )
        self._shown = (move,)
        self.out.log("dance", move=move, phrases=len(phrases))
        self.out.say(f"statues.move_{move}")
        for place, phrase in enumerate(phrases):
            if place == 3 and len(phrases) > 4:
                self.out.say("statues.twist")
            self.out.play(phrase)

    def _dance(self) -> Script[None]:
        state = self.state
        self._mention_company()
        self._play_music(rules.next_move(state))
        if rules.baby_roars(state):
            self.out.play("baby")
            passed = yield from self.host.challenge("roar", lead=(line("statues.baby_roars"),))
        elif state.earmuffs:
            self.out.play("snort")
            expect = Expect(seconds=FREEZE_SECONDS, mode="passing", sounds=())
            prompt, hints = Prompt((line("statues.freeze"),)), Hints(buttons=("statues",))
            yield from self.host.ask(Question("freeze", prompt, expect, hints, kind="group"))
            passed = True
        else:
            self.out.play("snort")
            passed = yield from self.host.challenge("still", harder=rules.is_near(state))
        self._move_on(rules.after_dance(state, passed=passed))
        if rules.baby_roars(state):
            self.out.say("statues.baby_glad" if passed else "statues.baby_sleepy")
        elif passed:
            self._tell_step()
        elif self.state.snores == state.snores:
            self.out.play("squeak")
            self.out.say("statues.mouse_helps", pet=self.host.pet_name("mouse"))
        else:
            self._tell_stir()

    def _mention_company(self) -> None:
        """One at a time, before the first few dances."""
        company = [one for one in self.state.extras if one != "party"]
        if 0 < self.state.dances <= len(company):
            extra = sorted(company, key=lambda one: one != "baby_dragon")[self.state.dances - 1]
            if extra in ("mouse", "bird"):
                self.out.say(f"statues.with_{extra}", pet=self.host.pet_name(extra))
            else:
                self._teach(f"statues.teach_{extra}")

    def _tell_step(self) -> None:
        left = rules.STEPS - self.state.steps
        self.out.play("snore")
        if not left or self._teach("statues.teach_step"):
            return
        if self.state.dances % 2 and not rules.is_near(self.state):
            self.out.say("statues.asleep")
        else:
            self.out.say("statues.steps", count=left)

    def _tell_stir(self) -> None:
        if self.state.snores:
            self.out.play("yawn")
            if not self._teach("statues.teach_snores"):
                self.out.say("statues.stirs")
            self.out.say("statues.snores", count=self.state.snores)

    def _choose(self, topic: str, options: Sequence[str], *lead: Line) -> Script[str]:
        self._shown = tuple(options)
        self.out.log("offered", options=list(options))
        values = dict(zip(("option", "option2", "option3"), options, strict=False))
        offer = self.out.fixed(line(f"statues.which_{topic}", **values))
        prompt = Prompt(lead, reminder=(offer,), help=(line(f"statues.help_{topic}"),))
        question = Question(topic, prompt, Expect(), kind="choice")
        return (yield from self.host.choose(question, options, default=options[0]))

    def _fork(self) -> Script[None]:
        ways = rules.ways(self.state)
        if "teddy" in ways:
            chosen = yield from self._choose("teddy", ways, line("statues.fork_teddy", way=ways[0]))
        else:
            chosen = yield from self._choose("way", ways, line("statues.fork"))
        yield from self._try(chosen)

    def _try(self, thing: str) -> Script[None]:
        self._shown = (thing,)
        name = rules.challenge_of(self.state, thing)
        passed = yield from self.host.challenge(name, lead=(line(f"statues.meet_{thing}"),))
        state = self.state
        if not passed and rules.has_help(state, "bird"):
            self.out.play("tweet")
            again = line("statues.bird_helps", pet=self.host.pet_name("bird"))
            passed = yield from self.host.challenge(name, lead=(again,))
            state = rules.with_second_try(state)
        self._move_on(rules.after_challenge(state, thing, passed=passed))
        if not passed and state.earmuffs:
            self._tell_stir()
        elif not passed:
            self.out.say("statues.never_mind")
        elif thing == "teddy":
            self.out.say("statues.teddy_given")
        elif thing in rules.HELPERS:
            self.out.say("statues.helped", helper=thing)
        elif not rules.won(self.state):
            self.out.say("statues.balloons_caught" if thing == "balloons" else "statues.short_cut")

    def _be_silly(self) -> None:
        self.out.say("statues.silly")
        self.out.play("wiggle")
        self.commit(replace(self.state, stage="dance"))

    def _take_prize(self) -> Script[None]:
        self.out.play("found_it")
        self.out.say("statues.arrived")
        prize = yield from self._choose("prize", rules.PRIZES)
        self._move_on(replace(self.state, stage="over", prize=prize))

    def _finish(self) -> Script[None]:
        self._shown = ()
        if self.state.prize:
            self.out.say(f"statues.prize_{self.state.prize}")
        else:
            self.out.play("yawn")
            self.out.say("statues.woke")
        if "party" in self.state.extras:
            yield from self.host.challenge("roar", lead=(line("statues.surprise"),))
            self.out.say("statues.party_dance")
            self._play_music(rules.next_move(self.state))
        else:
            self.out.say("statues.dragon_won" if self.state.prize else "statues.dragon_woke")
        if self.state.prize:
            self.out.play("tune_win")

    def tell_score(self) -> None:
        if self.state.stage in ("prize", "over"):
            self.out.say("statues.arrived" if rules.won(self.state) else "statues.woke")
        else:
            self.out.say("statues.steps", count=rules.STEPS - self.state.steps)
            self.out.say("statues.snores", count=self.state.snores)

    def story(self) -> list[Line]:
        return true_story(self.state, self.host)

    def view(self) -> dict[str, Any]:
        state = self.state
        return {
            "steps": state.steps,
            "goal": rules.STEPS,
            "snores": state.snores,
            "most_snores": state.most_snores,
            "dancing": state.stage == "dance",
            "shown": list(self._shown),
            "earmuffs": state.earmuffs,
            "teddy": "teddy" in state.deeds,
            "extras": list(state.extras),
            "prize": state.prize,
        }
