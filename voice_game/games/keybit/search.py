"""The search: keys come out of the bag one at a time, and the host works out who wants each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from voice_game.api import (
    NO_CLOCK_SECONDS,
    Cue,
    Expect,
    Game,
    Hints,
    Line,
    Log,
    Play,
    Prompt,
    Query,
    Question,
    Reply,
    Script,
    line,
    stream,
)
from voice_game.games.keybit import bag, board, narration, rules
from voice_game.games.keybit.briefing import HAS_PULLED
from voice_game.games.keybit.state import State

FORMS = {"little": "name", "middle": "noise", "big": "riddle"}  # how a key is called, youngest first
GAP_SECONDS = {"name": 2.6, "noise": 2.2, "riddle": 3.5}
PASSES_UNTIL_NAMED = 2
SILENT_LAPS_UNTIL_PAUSE = 3  # in secrets, where the Doctor never helps
SURPRISE_EVERY = 6  # doors, at which something that is no key comes out first
HARD_RIDDLE_CHANCE, TRICK_CHANCE = 0.3, 0.25
OWNERLESS = ("me", "yes", "mine")


@dataclass(frozen=True)
class Passed:
    """The last key, which a late shout may still claim."""

    key: str
    form: str
    needers: tuple[str, ...]


class Search:
    """One door's search."""

    def __init__(self, game: Game[State], apply: Callable[[rules.Outcome], None]) -> None:
        self._game, self._host, self._apply = game, game.host, apply
        self._passed: Passed | None = None
        self._unanswered: set[str] = set()  # children who were asked by name, and said nothing
        self._silent_laps = 0
        self._called_twice = False
        self.accused: str | None = None  # whoever's wrong key "not me" would take back

    @property
    def _state(self) -> State:
        return self._game.state

    def call_a_key(self) -> Script[None]:
        state = self._state
        key, ends_lap = bag.key_called(state)
        if state.mode == "box":
            yield from self._call_in_secrets(key, ends_lap)
            return
        needers = bag.needed_by(state, key)
        if not needers and key in bag.wanted_keys(state):  # its owner is resting
            self._apply(rules.let_pass(state, key))
            return
        if not state.called and state.round % SURPRISE_EVERY == 1:
            self._game.out.tell(Play("rummage"), line("keybit.rummage"), line("keybit.surprise"))
        form, named = self._form(key, needers), [name for name in needers if self._needs_naming(name)]
        prompt = None
        if not needers or len(named) < len(needers):
            reply = yield from self._host.ask(self._call(key, form, needers))
            if self._settle(reply, key, needers):
                return
            if (
                needers
                and reply.kind != "silence"
                and reply.meaning != "next"
                and not rules.colours_only(state)
            ):
                named, prompt = [*needers], line("ask.was_that_you", player=needers[0])
            named = named or [name for name in needers if self._gets_a_second_call(name)]
        for name in named[:1] if prompt else named:
            if (yield from self._ask_by_name(name, key, needers, prompt)):
                return
        yield from self._let_pass(Passed(key, form, needers))

    def _let_pass(self, passed: Passed) -> Script[None]:
        state = self._state
        for name in passed.needers:
            self._host.record_answer(name, right=False)
        helpless = {name for name in passed.needers if self._needs_naming(name)}
        self._unanswered |= helpless
        outcome = rules.let_pass(state, passed.key, ghost_may_move=not helpless)
        if self._unanswered >= {*state.searching}:
            outcome = rules.doctor_tries(outcome[0])
        self._passed = passed
        if outcome[1]:  # nobody did this, so nobody can take it back
            self._game.before = self.accused = None
            if state.has_ghost and not helpless:
                self._game.out.say("keybit.missed_key", player=passed.needers[0], key=passed.key)
        self._apply(outcome)
        if outcome[1]:
            yield from self._host.silent_turn()

    def _needs_naming(self, name: str) -> bool:
        player = self._host.seats[name].player
        silenced = player.answers_by != "voice" and rules.colours_only(self._state)
        return bool(
            player.gap or player.no_clock or silenced or self._state.seat(name).passes >= PASSES_UNTIL_NAMED
        )

    def _gets_a_second_call(self, name: str) -> bool:
        """A beginner does, and so does a little child, though in a race only when behind."""
        state = self._state
        rivals = [len(seat.won) for seat in state.children if seat.name != name and state.mode == "race"]
        keeps_up = bool(rivals) and len(state.seat(name).won) >= max(rivals)
        little = self._host.seats[name].player.size == "little"
        return (little and not keeps_up) or not self._host.knows(HAS_PULLED, name)

    def _form(self, key: str, needers: tuple[str, ...]) -> str:
        """The youngest who needs a key decides. Another key takes any child's form, so forms tell nothing."""
        state = self._state
        forms = {
            name: FORMS[self._host.difficulty(name)] if self._host.knows(HAS_PULLED, name) else "name"
            for name in state.searching
        }
        if not needers:
            return stream(state.seed, "form", state.round, key).choice([*forms.values()])
        return min((forms[name] for name in needers), key=[*FORMS.values()].index)

    def _cues(self, key: str, form: str) -> tuple[Cue, ...]:
        state, sound = self._state, Play(f"key_{key}")
        if form != "riddle":
            room = (*state.house.opened_by(state.doctor, key), state.doctor)[0]
            named = line("keybit.call", key=key, room=room)
            return (
                line("keybit.rummage"),
                named if form == "name" else line(f"keybit.riddle_{key}_little"),
                sound,
            )
        chance = stream(state.seed, "riddle", state.round, key)
        other = chance.choice([animal for animal in board.ANIMALS if animal != key])
        trick = "trick_riddles" in state.extras and key != board.SLIDE and chance.random() < TRICK_CHANCE
        kind = "trick" if trick else "big" if chance.random() < HARD_RIDDLE_CHANCE else "middle"
        return line("keybit.rummage_riddle"), self._game.out.fixed(
            line(f"keybit.riddle_{key}_{kind}", key=other)
        )

    def _call(self, key: str, form: str, needers: tuple[str, ...]) -> Question:
        state, host = self._state, self._host
        if form != "name":
            host.teach(f"keybit.{form}_rule")
        cues = (self._offer(key, None, needers, form), Play("rummage"), *self._cues(key, form))
        solved = (
            self._passed and self._passed.form == "riddle" and line("keybit.answer", key=self._passed.key)
        )
        if state.mode == "box":
            players = [host.seats[name].player for name in state.searching]
            unhurried = [name for name in state.searching if host.seats[name].player.no_clock]
            waits = unhurried and key in state.house.keys(state.doctor)
            seconds = NO_CLOCK_SECONDS if waits else max(one.gap or GAP_SECONDS[form] for one in players)
            helping = (line("keybit.help_box"), *narration.doors(state))
            if waits:
                host.teach("keybit.next_rule", player=unhurried[0])
        else:
            seconds, helping = GAP_SECONDS[form], (line("keybit.help"), *self._needs())
        prompt = Prompt((solved, *cues) if solved else cues, cues, self._likely(key, needers), helping)
        expect = self._expect(key, state.searching, None, host.stretched(seconds))
        return Question("key", prompt, expect, self._hints(key, form, None), "puzzle")

    def _needs(self) -> list[Line]:
        return [cue for cue in narration.answer(Query("goal"), self._state, None) if isinstance(cue, Line)]

    def _offer(self, key: str, player: str | None, needers: tuple[str, ...], form: str) -> Log:
        fits = key in self._state.house.keys(self._state.doctor)
        return Log(
            "offer", {"player": player, "key": key, "fits": fits, "helpful": bool(needers), "form": form}
        )

    def _likely(self, key: str, needers: tuple[str, ...]) -> tuple[Line, ...]:
        told = []
        for name in (needers or self._state.searching)[:2]:
            state, events = rules.pull(self._state, name, key)
            told.append([cue for cue in narration.narrate(events, state) if isinstance(cue, Line)][:2])
        return (*(lines[0] for lines in told), *told[0][1:])

    def _expect(
        self, key: str, answers: tuple[str, ...], player: str | None, seconds: float | None
    ) -> Expect:
        seats = tuple(self._host.seats)
        ownerless = OWNERLESS[:-1] if "moon" in seats else OWNERLESS  # "mine" is too like "moon"
        unlisted = (*(name for name in seats if name not in answers), *ownerless, key, "next")
        # "Star" is easily heard as "stop". At Star's own key it is likelier, and a real stop is said again.
        unlisted += ("stop",) * (self._state.mode != "box" and "star" in bag.needed_by(self._state, key))
        unlisted += ("no",) * bool(player) + ("not_me",) * self._can_doubt
        return Expect(answers, player, seconds, "gap" if player else "race", unlisted)

    def _hints(self, key: str, form: str, player: str | None) -> Hints:
        offer: dict[str, Any] = {"player": player, "key": None if form == "riddle" else key, "form": form}
        buttons = ("next", *("not_me",) * self._can_doubt)
        places = (*self._host.seats, "next", "not_me")
        return Hints(buttons=buttons, spots=("me",), board={"offer": offer}, places=places)

    @property
    def _can_doubt(self) -> bool:
        return bool(self.accused and self._game.before)

    def _settle(self, reply: Reply, key: str, needers: tuple[str, ...]) -> bool:
        """Act on what came in the gap. False if the key is still to be had."""
        state, late = self._state, self._passed
        meant = "star" if reply.meaning == "stop" else reply.meaning
        colours = [name for name in (meant, *reply.others) if name in self._host.seats]
        sure = [name for name in colours if name in state.searching and reply.kind != "unsure"]
        ownerless = not colours and (reply.wordless or reply.answer in (*OWNERLESS, key))
        if reply.answer == "not_me":
            self.take_back()
        elif right := [name for name in colours if name in needers]:
            self._pull(right[0], key)
        elif (
            late
            and (reply.early or not needers)
            and (slow := [name for name in sure if name in late.needers])
        ):
            self._pull(slow[0], late.key)
        elif sure and (needers or not reply.early or rules.colours_only(state)):
            self._pull(sure[0], key)
        elif ownerless and needers and not rules.colours_only(state):
            how = {"clap": "clap", "press": "switch"}.get(reply.kind, "voice")
            self._pull(min(needers, key=lambda name: self._host.seats[name].player.answers_by != how), key)
        elif (sure or ownerless) and not rules.colours_only(state):
            self._act(rules.false_grab(state, key))
            for name in state.searching if rules.colours_only(self._state) else ():
                if self._host.seats[name].player.answers_by != "voice":
                    self._game.out.say("keybit.wait_to_be_asked", player=name)
        else:
            if colours and not needers and reply.kind != "unsure" and state.seat(colours[0]).resting:
                self._game.out.say("keybit.resting", player=colours[0])
            return False
        return True

    def _ask_by_name(self, name: str, key: str, needers: tuple[str, ...], doubt: Line | None) -> Script[bool]:
        """Any sound but "no" takes the key, since this child does need it."""
        player = self._host.seats[name].player
        how = line(f"keybit.help_{player.answers_by}", player=name)
        asked = (doubt,) if doubt else (line("keybit.offer", player=name, key=key), how)
        prompt = Prompt(
            (self._offer(key, name, needers, "name"), *asked), (), self._likely(key, (name,)), (how,)
        )
        quick = not (player.gap or player.no_clock)
        expect = self._expect(
            key, (name,), name, self._host.stretched(GAP_SECONDS["riddle"]) if quick else None
        )
        question = Question("key", prompt, expect, self._hints(key, "name", name), "ritual")
        while (reply := (yield from self._host.ask(question))).kind == "silence" and player.no_clock:
            yield from self._host.silent_turn()
        if reply.answer == "not_me":
            self.take_back()
        elif reply.kind == "silence" or reply.answer in ("no", "next"):
            return False
        else:
            self._pull(reply.meaning if reply.meaning in needers else name, key, unaided=bool(doubt))
        return True

    def _call_in_secrets(self, key: str, ends_lap: bool) -> Script[None]:
        """The first to shout has the key. Nothing here may depend on a card, or it would give that away."""
        state = self._state
        fits = key in state.house.keys(state.doctor)
        reply = yield from self._host.ask(self._call(key, "name", ()))
        how = {"clap": "clap", "press": "switch"}.get(reply.kind)
        owners = [name for name in state.searching if self._host.seats[name].player.answers_by == how]
        player = reply.meaning if reply.meaning in state.searching else None
        self._silent_laps *= reply.kind == "silence"
        if reply.answer == "not_me":
            self.take_back()
        elif player and reply.kind != "unsure" and (fits or not reply.early):
            self._pull(player, key)
        elif fits and not reply.meaning and len(owners) == 1:
            self._pull(owners[0], key)
        elif fits and reply.kind != "silence" and reply.meaning != "next" and not self._called_twice:
            self._called_twice = True
            self._game.out.say("keybit.who_was_that")
            return
        else:
            self._apply(rules.let_pass(state, key))
            self._silent_laps += ends_lap
        self._called_twice = False
        if self._silent_laps == SILENT_LAPS_UNTIL_PAUSE:
            self._silent_laps = 0
            yield from self._host.pause()

    def _pull(self, player: str, key: str, *, unaided: bool = True) -> None:
        state = self._state
        needers = () if state.mode == "box" else bag.needed_by(state, key)
        self._game.before = state
        if player in needers and unaided:
            self._host.record_answer(player, right=True)
        for name in needers:  # of two who shout at once, only one is heard
            self._host.learn(HAS_PULLED, name)
        self._act(rules.pull(state, player, key))
        if key not in state.house.keys(state.doctor):
            self.accused = player
        elif self._state.winners is None and not self._state.choices:
            self._host.next_child(player)

    def _act(self, outcome: rules.Outcome) -> None:
        self._game.before, self._passed, self.accused = self._state, None, None
        self._apply(outcome)

    def take_back(self) -> None:
        """It wasn't that child who shouted for the wrong key."""
        game, player = self._game, self.accused
        assert game.before and player
        before, game.before, self.accused = game.before, None, None
        game.out.log("back_in", player=player)
        game.out.say("keybit.back_in", player=player)
        self._apply(rules.let_pass(before, bag.key_called(before)[0]))
