"""One round's search: the bags take quick turns, each showing one key."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from voice_game.api import (
    PICTURE_NAMES,
    Cue,
    Expect,
    Hints,
    Line,
    Log,
    Play,
    Prompt,
    Question,
    Reply,
    Script,
    call,
    line,
    stream,
)
from voice_game.games.keybit import rules
from voice_game.games.keybit.gap import Gaps, KeyHunt
from voice_game.games.keybit.handfuls import handful, helpful_key, turn_order
from voice_game.games.keybit.rules import GHOST

GHOST_PULLS_RIGHT, GHOST_PULLS_WRONG = 0.7, 0.08
PRACTICE_SECONDS = 4.0


class Search(Gaps):
    def __init__(self, game: KeyHunt) -> None:
        super().__init__(game)
        self._order = turn_order(game.state)
        self._beginners = [name for name in self.host.seats if not self.host.knows("keybit.pull", name)]
        self._handfuls = {name: handful(game.state, name, beginners=self._beginners) for name in self._order}
        self._helpful = {name: helpful_key(game.state, name) for name in self._order}
        self._hinted: set[str] = set()
        self._last_keys: dict[str, str] = {}  # what a late shout would claim
        self._ownerless = ("me",) if "moon" in self.host.seats else ("me", "mine")  # too like "moon"

    def get_ready(self) -> Script[None]:
        yield from ()

    def run(self) -> Script[None]:
        for turn, name in self._turns():
            key = self._key(name, turn)
            if name == GHOST:
                self._ghost_turn(key, turn)
            else:
                yield from self._child_turn(name, key, turn)
            if self.over:
                return

    def _turns(self) -> Iterator[tuple[int, str]]:
        for turn in count():
            yield from ((turn, name) for name in self._order if name in rules.searching(self.game.state))

    def _key(self, name: str, turn: int) -> str:
        return self._handfuls[name][turn % len(self._handfuls[name])]

    def _ghost_turn(self, key: str, turn: int) -> None:
        eagerness = GHOST_PULLS_RIGHT if key == self._helpful[GHOST] else GHOST_PULLS_WRONG
        self.out.log("offer", player=GHOST, key=key)
        if stream(self.game.state.seed, "ghost", self.round, turn).random() < eagerness:
            self._last_keys.clear()
            self.pull(GHOST, key)
        else:
            self.out.aside("keybit.ghost_passes", to_come=2, key=key)

    def _child_turn(self, name: str, key: str, turn: int) -> Script[None]:
        player = self.host.seats[name].player
        if not self.host.knows("keybit.pull", name):
            self.host.learn("keybit.pull", name)
            if (yield from self._practise(name, key)):
                return
        while not self.over and name in rules.searching(self.game.state):
            self._last_keys[name] = key
            reply = yield from self.host.ask(self._offer(name, key, turn))
            if reply.kind == "silence" and player.no_clock:
                self._hinted.discard(name)
                yield from self.host.silent_turn()
                continue
            children = [other for other in rules.searching(self.game.state) if other != GHOST]
            lap = max(len(self._handfuls[other]) for other in children) * len(children)
            if (yield from self.count_silence(reply, lap)):
                self._hinted.clear()
            if (yield from self._settle(reply, name, key)):
                return

    def _settle(self, reply: Reply, name: str, key: str) -> Script[bool]:
        """Act on what came in the gap. False if this child's key must be shown once more."""
        who = reply.meaning if reply.meaning in self._last_keys else None
        if reply.meaning == "not_me":
            self.game.not_me()
            return False
        if reply.meaning == "next":
            return reply.kind == "answer"
        if reply.kind in ("unsure", "miss"):
            if not (yield from self.was_it(who or name, who or name)):
                return who in (None, name)
            who = who or name
        elif who and reply.early and not self.fits(self._last_keys[who]):
            return False  # a press before the key was even named
        elif who is None:
            if reply.answer in self._ownerless or (reply.wordless and not reply.meaning):
                self._ownerless_pull(name, key)
            return not reply.early or self.over
        claimed = self._last_keys[who]
        self._last_keys.clear()
        self.pull(who, claimed)
        return who == name

    def _ownerless_pull(self, name: str, key: str) -> None:
        if self.fits(key):
            self.pull(name, key)
        else:
            self.out.say("keybit.no_door", key=key)

    def _hint(self, name: str) -> tuple[Cue, ...]:
        key = self._helpful[name]
        return (
            Log("hint", {"player": name, "key": key}),
            line("keybit.hint", player=name, key=key),
            Play(f"key_{key}"),
        )

    def _offer(self, name: str, key: str, turn: int) -> Question:
        player, helpful = self.host.seats[name].player, self._helpful[name]
        logged = Log("offer", {"player": name, "key": key, "fits": self.fits(key), "helpful": key == helpful})
        offer = (
            *((call(name),) if name in PICTURE_NAMES else ()),
            logged,
            line("keybit.offer", player=name, key=key),
        )
        if name not in self._hinted:
            self._hinted.add(name)
            self._tell_goal(name)
            self.out.tell(*self._hint(name))
        if key != helpful:
            self.host.teach("keybit.teach_quiet")
        doubted = ("not_me",) if self.game.put_out else ()
        late = tuple(other for other in self._last_keys if other != name)
        expect = Expect(
            (name, *late, *(("next",) if player.no_clock else ())),
            name,
            self.seconds(player),
            # A shout that nobody understood must not cost the key that matters.
            "gap" if key == helpful else "passing",
            unlisted=self._ownerless + doubted,
            overheard=tuple(self.host.seats),
        )
        shown = {"offer": {"player": name, "key": key}, "hint": {"player": name, "key": helpful}}
        return Question(
            "key",
            Prompt(offer, (*self._hint(name), *offer), (self.outcome(name, key), *self._coming(name, turn))),
            expect,
            Hints(buttons=doubted if player.no_clock else ("next", *doubted), board=shown),
        )

    def _coming(self, name: str, turn: int) -> list[Line]:
        """What is said next if this key is let pass."""
        searching = [other for other in self._order if other in rules.searching(self.game.state)]
        laps, place = divmod(searching.index(name) + 1, len(searching))
        return self._turn_lines(searching[place], turn + laps)

    def opening(self) -> list[Line]:
        return self._turn_lines(self._order[0], 0)

    def _turn_lines(self, name: str, turn: int) -> list[Line]:
        key = self._key(name, turn)
        if name in self._beginners and name not in self._hinted:
            how = self.host.seats[name].player.answers_by
            return [*self._new_goal(name), line(f"keybit.practice_{how}", player=name, key=key)]
        if name == GHOST:
            return [line("keybit.ghost_passes", key=key), self.outcome(GHOST, key)]
        offer = line("keybit.offer", player=name, key=key)
        if name in self._hinted:
            return [offer]
        return [*self._new_goal(name), line("keybit.hint", player=name, key=self._helpful[name]), offer]

    def _new_goal(self, name: str) -> list[Line]:
        state = self.game.state
        flavour, room = rules.wants(state, name), rules.goal(state, name)
        team = state.mode == "team"
        if self.game.goals_told.get("" if team else name) == (flavour, room):
            return []
        return [line("keybit.team_goal" if team else "keybit.goal", player=name, flavour=flavour, room=room)]

    def _tell_goal(self, name: str) -> None:
        if self.host.seats[name].player.no_clock:
            self.host.teach("keybit.teach_next", to_come=2, player=name)
        for goal in self._new_goal(name):
            if self.out.aside(goal.key, to_come=2, **goal.values):
                owner = "" if self.game.state.mode == "team" else name
                self.game.goals_told[owner] = (goal.values["flavour"], goal.values["room"])
                self.out.log("goal", **goal.values)

    def _practise(self, name: str, key: str) -> Script[bool]:
        """A child's very first key is the helpful one, with more time and a second try. It can't go wrong."""
        player = self.host.seats[name].player
        self._hinted.add(name)
        self._tell_goal(name)
        self.out.log("practice", player=name, key=key)
        self.out.log("hint", player=name, key=key)
        self.out.say(f"keybit.practice_{player.answers_by}", player=name, key=key)
        self._last_keys[name] = key
        offer = self._offer(name, key, 0)
        expect = replace(offer.expect, seconds=max(self.seconds(player), PRACTICE_SECONDS))
        reply = yield from self.host.ask(replace(offer, expect=expect))
        if reply.kind != "silence":
            return (yield from self._settle(reply, name, key))
        self.out.say("keybit.practice", player=name)
        self.out.say(f"keybit.practice_{player.answers_by}", player=name, key=key)
        return False
