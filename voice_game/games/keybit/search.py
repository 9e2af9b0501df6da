"""One round's search: the lock asks a riddle, and the bags take quick turns, each showing one key."""

from itertools import count

from voice_game.api import (
    NO_CLOCK_SECONDS,
    PICTURE_NAMES,
    Cue,
    Expect,
    Hints,
    Line,
    Log,
    Prompt,
    Question,
    Reply,
    Script,
    call,
    line,
    stream,
)
from voice_game.games.keybit import board, handfuls, riddles, rules, telling, together
from voice_game.games.keybit.news import Rank
from voice_game.games.keybit.state import GHOST, searching
from voice_game.games.keybit.table import GAP_SECONDS, LAPS_UNTIL_PAUSE, Table

GHOST_PULLS_RIGHT, GHOST_PULLS_WRONG = 0.8, 0.15
LITTLE_GAP_SECONDS, PRACTICE_SECONDS = 3.0, 4.0
THINKING_SECONDS = 1.5  # more, for the key that comes straight after a riddle
PRACTISED = "keybit.pull"


class Search:
    def __init__(self, game: Table) -> None:
        self.game, self.host, self.news, state = game, game.host, game.news, game.state
        self._lock = rules.lock(state)
        beginners = [name for name in handfuls.children(state) if not self.host.knows(PRACTISED, name)]
        self._first = handfuls.first_look(state, beginners)
        self._practice = self._first in beginners
        self._pitched_at = handfuls.children(state)[0] if self._first == GHOST else self._first
        kind = "little" if self._practice else riddles.kind_of(state, self.host.difficulty(self._pitched_at))
        self._riddle = riddles.pose(game.out, state, kind)
        self._fresh = True  # no key has been shown since the riddle
        self._answered = False  # the answer has been said aloud
        self._recorded = self._practice
        self._heard = False
        self._ruled_out: set[str] = set()  # the host has said that these don't fit
        self._last_keys: dict[str, str] = {}  # what a late shout would claim

    def run(self) -> Script[None]:
        state, silent_laps = self.game.state, 0
        self._ask_riddle()
        for number in count():
            self._heard = False
            turns = handfuls.lap(state, self._first, number, at_once=self._practice and number == 0)
            for place, (name, key) in enumerate(turns):
                if key in self._ruled_out:
                    continue
                if name == GHOST and name in searching(self.game.state):
                    self._ghost_turn(key, number)
                elif name != GHOST:
                    yield from self._child_turn(name, key, turns[place + 1 : place + 2])
                if self.game.state.walk:
                    return
            silent_laps = 0 if self._heard else silent_laps + 1
            if silent_laps == LAPS_UNTIL_PAUSE:
                silent_laps = 0
                self.news.tell(to_come=2)
                yield from self.host.pause()
            self._give_answer(self._pitched_at)

    def _ask_riddle(self) -> None:
        children = handfuls.children(self.game.state)
        self.news.teach(line("keybit.teach_riddle"), children)
        if self._riddle.kind in ("sound", "trick"):
            self.news.teach(line(f"keybit.teach_{self._riddle.kind}"), children)
        self.news.log("riddle", player=self._pitched_at, key=self._lock, kind=self._riddle.kind)
        for name in children:
            self.news.log("hint", player=name, key=self._lock)
        self.news.play("lock")
        self.news.say(Rank.VITAL, *self._riddle.cues)

    def _give_answer(self, name: str) -> None:
        self._answered = True
        self.news.log("answered", key=self._lock)
        said = line("keybit.hint", player=name, key=self._lock)
        self.news.say(Rank.VITAL, said if len(searching(self.game.state)) == 1 else self._answer())
        self.news.play(f"key_{self._lock}")

    def _answer(self) -> Line:
        return line("keybit.answer", key=self._lock)

    def _ghost_turn(self, key: str, lap: int) -> None:
        state, right = self.game.state, key == self._lock
        self.news.log("offer", player=GHOST, key=key)
        eagerness = GHOST_PULLS_RIGHT if right else GHOST_PULLS_WRONG
        if stream(state.seed, "ghost", state.round, lap, key).random() < eagerness:
            self._pull(GHOST, key)
        else:
            self.news.say(
                Rank.DETAIL, line("keybit.ghost_drops") if right else line("keybit.ghost_passes", key=key)
            )

    def _child_turn(self, name: str, key: str, coming: handfuls.Lap) -> Script[None]:
        practice = self._practice and name == self._first and key == self._lock
        if practice:
            self._practice = False
            self.host.learn(PRACTISED, name)
            self.news.log("practice", player=name, key=key)
        while name in searching(self.game.state) and not self.game.state.walk:
            if together.is_due(self.game) and not self._answered:
                yield from self._ask_everyone()
            self._last_keys[name] = key
            reply = yield from self.game.ask(self._offer(name, key, coming, practice=practice))
            self._heard |= reply.kind != "silence"
            if reply.kind == "silence" and self.host.seats[name].player.no_clock:
                yield from self.host.silent_turn()
                self.news.say(Rank.VITAL, *self._riddle.cues)
            elif reply.kind == "silence" and practice:
                self._coach(name)
            elif (yield from self._settle(reply, name, key)):
                if key == self._lock:
                    self._record(name, right=False)
                return
            practice = False

    def _coach(self, name: str) -> None:
        self._answered = True
        self.news.log("answered", key=self._lock)
        how = self.host.seats[name].player.answers_by
        self.news.say(Rank.VITAL, line("keybit.practice", player=name))
        self.news.say(Rank.VITAL, line(f"keybit.practice_{how}", player=name, key=self._lock))

    def _ask_everyone(self) -> Script[None]:
        animals = (self._lock, *handfuls.wrong_keys(self.game.state)[:2])
        again = () if self._fresh else self._riddle.cues
        called = yield from together.call_out(self.game, again, animals)
        if called == self._lock:
            self._called_out()
        elif called:
            self._no_door(called)

    def _called_out(self) -> None:
        self._answered = True
        self.news.log("answered", key=self._lock)
        self.news.play("yes")
        self.news.say(Rank.VITAL, line("keybit.called_out", key=self._lock))

    def _settle(self, reply: Reply, name: str, key: str) -> Script[bool]:
        """Act on what came in the gap. False if this child's key must be shown once more."""
        game, right, meaning = self.game, key == self._lock, reply.meaning
        self._fresh = False
        if reply.answer == "oops":
            game.oops()
        if meaning == "not_me":
            game.not_me()
            return False
        if not game.put_out or not game.state.seat(game.put_out).wrong_key:
            game.before = game.put_out = None
        if reply.kind in ("unsure", "miss"):
            who = meaning if self._last_keys.get(meaning) == self._lock else name
            if self._last_keys[who] != self._lock and meaning != name:
                return meaning != "next"
            if not (yield from game.was_it(who)):
                return who == name
            self._pull(who, self._last_keys[who])
            return True
        if meaning in ("no", "next") or reply.kind == "silence":
            return True
        if meaning == "dont_know":
            self._give_clue(name)
        elif meaning == name and (right or not reply.early):  # not a press before the key was even named
            self._pull(name, key)
            return True
        elif self._last_keys.get(meaning) == self._lock:
            self._pull(meaning, self._lock)
        elif meaning in self.host.seats:
            if not reply.early:
                self.news.say(Rank.NEWS, line("keybit.not_your_key", player=meaning))
        elif meaning == self._lock and not right:
            self._called_out()
            return True
        elif meaning != key and meaning in board.ANIMALS:
            self._no_door(meaning)
        elif right:  # a yes, a clap or the animal's name has no owner, so it can pull but never put out
            self._pull(name, key)
        else:
            self._no_door(key)
            return not reply.early
        return False

    def _no_door(self, key: str) -> None:
        self._ruled_out.add(key)
        self.news.say(Rank.NEWS, line("keybit.no_door", key=key))
        self.news.say(Rank.VITAL, *self._riddle.cues)

    def _give_clue(self, name: str) -> None:
        self._record(name, right=False)
        if self._riddle.kind == "little":
            self._give_answer(name)
        else:
            self._riddle = riddles.pose(self.game.out, self.game.state, "little")
            self.news.log("riddle", player=name, key=self._lock, kind="little")
            self.news.say(Rank.VITAL, *self._riddle.cues)

    def _record(self, name: str, *, right: bool) -> None:
        if name == self._first and name != GHOST and not self._recorded and not self._answered:
            self._recorded = True
            self.host.record_answer(name, right=right)

    def _pull(self, name: str, key: str) -> None:
        self._record(name, right=key == self._lock)
        self._last_keys.clear()
        self._ruled_out.add(key)
        self.game.pull(name, key)
        if not self.game.state.walk and not self._answered:
            self.news.say(Rank.NEWS, *self._riddle.cues)

    def _seconds(self, name: str, *, practice: bool) -> float:
        player = self.host.seats[name].player
        if player.no_clock:
            return NO_CLOCK_SECONDS
        gap = player.gap or (LITTLE_GAP_SECONDS if player.size == "little" else GAP_SECONDS)
        gap += THINKING_SECONDS * self._fresh
        return self.host.stretched(max(gap, PRACTICE_SECONDS) if practice else gap)

    def _teach_passing(self, name: str) -> None:
        if self.host.seats[name].player.no_clock:
            self.news.teach(line("keybit.teach_next", player=name), [name])
        elif self.game.speaks(name):
            self.news.teach(line("keybit.teach_no"), filter(self.game.speaks, self.host.seats), Rank.VITAL)
        else:
            self.news.teach(line("keybit.teach_quiet"), [name], Rank.VITAL)

    def _offer(self, name: str, key: str, coming: handfuls.Lap, *, practice: bool) -> Question:
        game, player, right = self.game, self.host.seats[name].player, key == self._lock
        if not right:
            self._teach_passing(name)
        wording = f"keybit.first_key_{player.answers_by}" if practice else "keybit.offer"
        offer: tuple[Cue, ...] = (
            *((call(name),) if name in PICTURE_NAMES else ()),
            Log("offer", {"player": name, "key": key, "fits": right, "helpful": right}),
            line(wording, player=name, key=key),
        )
        clue = (self._answer(),) if self._answered else self._riddle.cues
        likely = (
            telling.after_pull(game.state, name, key),
            *(line("keybit.offer", player=other, key=shown) for other, shown in coming if other != GHOST),
        )
        how = line(f"keybit.help_{player.answers_by}", player=name)
        late = tuple(other for other in self._last_keys if other != name)
        doubted = ("not_me",) if game.can_doubt else ()
        passing = "next" if player.no_clock else "no"
        undo = ("oops",) if game.before else ()
        ownerless = ("yes", "me") if "moon" in self.host.seats else ("yes", "me", "mine")  # too like "moon"
        expect = Expect(
            (name, *late, passing),
            name,
            self._seconds(name, practice=practice),
            # A shout that nobody understood must not cost the key that matters.
            "gap" if right else "passing",
            unlisted=(*ownerless, *board.ANIMALS, "no", "dont_know", *doubted, *undo),
            overheard=tuple(self.host.seats),
        )
        shown = {
            "offer": {"player": name, "key": key},
            "riddle": {"key": self._lock, "answered": self._answered},
        }
        return Question(
            "key",
            Prompt(offer, (*clue, *offer), likely, help=(how,)),
            expect,
            Hints(buttons=doubted, places=(*self.host.seats, passing), board=shown),
            "ritual" if practice or self._answered else "puzzle",
        )
