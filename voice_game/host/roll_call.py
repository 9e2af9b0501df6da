"""Asks who plays: the same team, or how many children, and a colour for each."""

from dataclasses import dataclass, replace
from functools import partial

from voice_game.api import Expect, Hints, Prompt, Question, Reply, Script, Seat, call, line
from voice_game.api.players import MOST_CHILDREN, NAMES, AnswersBy, Player
from voice_game.host.asking import MISSES, SILENCES, checked, confirm
from voice_game.host.dialogue import Dialogue, Goodbye
from voice_game.host.identifying_children import welcome
from voice_game.host.party import Party, head_count
from voice_game.host.profiles import last_team, with_settings
from voice_game.host.step_history import Step, Then

COUNTS = tuple(str(count) for count in range(1, MOST_CHILDREN + 1))
EAGER = ("me", "can_i_play", "other_colour")  # a child who wants to play, and has named no colour of ours
_COUNTS_SHOWN = 10  # on the screen at a time


def voiceless_colour(dialogue: Dialogue) -> str | None:
    """Whom to ask for a yes or a no, where nobody can say "no" and so keeping still has to mean it."""
    voiceless = all(seat.player.answers_by != "voice" for seat in dialogue.seats.values())
    return next(iter(dialogue.seats), None) if voiceless else None


@dataclass(frozen=True)
class RollCall:
    """What has been found out, besides the seats that the dialogue holds."""

    dialogue: Dialogue
    seats: range  # how many colours the game takes
    then: Then
    counted: int | None = None  # how many children they said there were
    ownerless: frozenset[AnswersBy] = frozenset()  # signals that a child joined by, with no key of their own

    def begin(self) -> Step | None:
        dialogue = self.dialogue
        known = [with_settings(seat, dialogue.settings) for seat in last_team(dialogue.memory)]
        dialogue.seats = {seat.colour: seat for seat in known} if len(known) in self.seats else {}
        if 0 in self.seats:  # a game that nobody has to join
            return self.then()
        return self._same_team if dialogue.seats else self._count

    def _same_team(self) -> Script[Step | None]:
        dialogue = self.dialogue
        if dialogue.newcomer:
            dialogue.newcomer = False
            return self._with_newcomer()
        colour = voiceless_colour(dialogue)
        same = yield from confirm(dialogue, "same_team", line("lobby.same_team"), colour, about="team")
        if same is None:
            raise Goodbye
        if same:
            return self.then()
        dialogue.seats = {}
        return self._count

    def _with_newcomer(self) -> Step | None:
        children = min(head_count(self.dialogue.seats.values()) + 1, MOST_CHILDREN)
        if children <= max(self.seats) and children == len(self.dialogue.seats) + 1:
            return partial(replace(self, counted=children)._colour, "lobby.who_newcomer")
        return Party(self.dialogue, children, self.seats, self.then).form_teams()

    def _next(self) -> Step | None:
        dialogue, taken, most = self.dialogue, len(self.dialogue.seats), max(self.seats)
        if self.counted and self.counted > most:
            return Party(dialogue, self.counted, self.seats, self.then).form_teams()
        if taken == most:
            return partial(self._any_more, taken)
        if taken < max(self.counted or most, min(self.seats)):
            dialogue.newcomer = False  # their turn is coming
            return self._colour
        if dialogue.newcomer:
            dialogue.newcomer = False
            return replace(self, counted=None)._colour
        return self.then()

    def _count(self, *, many: bool = False) -> Script[Step | None]:
        """A child who can't count may begin with a colour instead."""
        prompt = Prompt((line("lobby.how_many"),), help=(line("lobby.help_how_many"),))
        shown = COUNTS[_COUNTS_SHOWN:] if many else COUNTS[:_COUNTS_SHOWN]
        expect = Expect(
            shown[:5], unlisted=(*(one for one in COUNTS if one not in shown[:5]), *NAMES, *EAGER)
        )
        hints = Hints(buttons=shown[5:] if many else (*shown[5:], "more"))
        asked = yield from self.dialogue.ask(Question("count", prompt, expect, hints))
        reply = yield from checked(self.dialogue, asked)
        if reply.answer == "more":
            return partial(self._count, many=True)
        if reply.answer in COUNTS:
            return replace(self, counted=int(reply.meaning))._next()
        missed = reply.kind == "miss"
        return self._joined(reply) or partial(self._colour, misses=int(missed), silences=int(not missed))

    def _colour(self, key: str = "", misses: int = 0, silences: int = 0) -> Script[Step | None]:
        dialogue = self.dialogue
        enough = len(dialogue.seats) in self.seats
        while True:
            # While a counted child is missing, a silence or a miss brings the other ways to join.
            invite = bool(misses or silences) and (not enough or bool(self.counted))
            if invite:
                key = "lobby.who_again"
            elif enough and not self.counted:
                key = "lobby.who_else_again" if misses else "lobby.who_else"
            question = self._who(key or ("lobby.who_next" if dialogue.seats else "lobby.who"), enough=enough)
            reply = yield from checked(dialogue, (yield from dialogue.ask(question, claps=invite)))
            if step := self._joined(reply):
                return step
            # A child who has joined signals again: that is their "let's go".
            if enough and (reply.answer == "lets_go" or reply.wordless):
                return self.then()
            if reply.answer in dialogue.seats:
                dialogue.out.say("lobby.taken", player=reply.meaning, player2=self._free()[0])
            if reply.kind == "silence":
                if enough and (silences or not self.counted):
                    return self.then()
                if (silences := silences + 1) > SILENCES:
                    raise Goodbye
            else:
                misses, silences = misses + 1 if reply.kind == "miss" else 0, 0
                if misses > MISSES:
                    return self._offer_a_colour

    def _who(self, key: str, *, enough: bool) -> Question:
        free = self._free()
        likely = tuple(line("lobby.joined", player=name) for name in free)
        prompt = Prompt((line(key),), likely=likely, help=(line("lobby.help_who"),))
        expect = Expect((*free, "lets_go") if enough else free, unlisted=(*self.dialogue.seats, *EAGER))
        return Question("team", prompt, expect, Hints(places=(*NAMES, "lets_go")))

    def _offer_a_colour(self) -> Script[Step | None]:
        """The easier question, for a child who isn't understood."""
        dialogue, colour = self.dialogue, self._free()[0]
        if (yield from confirm(dialogue, "colour", line("lobby.want_colour", player=colour), about=colour)):
            return welcome(dialogue, Seat(colour), "lobby.joined", self._next)
        return self.then() if len(dialogue.seats) in self.seats else self._colour

    def _joined(self, reply: Reply) -> Step | None:
        """Seats the child who gave this reply, if it is a way to join."""
        dialogue, free = self.dialogue, self._free()
        if reply.answer in free:
            return welcome(dialogue, Seat(reply.meaning), "lobby.joined", self._next)
        if reply.answer in EAGER:
            key = "lobby.no_such_colour" if reply.answer == "other_colour" else "lobby.given_name"
            return welcome(dialogue, Seat(free[0]), key, self._next)
        if not reply.wordless:
            return None
        how: AnswersBy = "clap" if reply.kind == "clap" else "switch"
        child = (Player(answers_by=how),)
        if reply.meaning in free:  # their own switch
            return welcome(dialogue, Seat(reply.meaning, child), "lobby.joined", self._next)
        if reply.meaning or how in self.ownerless:  # with no owner, one signal can't be told from another
            return None
        children = dialogue.settings.children
        theirs = [name for name in free if name in children and children[name].answers_by == how]
        then = replace(self, ownerless=self.ownerless | {how})._next
        return welcome(dialogue, Seat((*theirs, *free)[0], child), "lobby.given_name", then)

    def _any_more(self, children: int) -> Script[Step | None]:
        """Every colour is taken, and so many children want to play."""
        dialogue = self.dialogue
        dialogue.newcomer = False
        more = (count for count in COUNTS if int(count) > len(dialogue.seats))
        expect = Expect(("yes", "no"), unlisted=("lets_go", "me", "can_i_play", *NAMES, *more))
        prompt = Prompt((line("lobby.any_more"),), help=(line("lobby.help_any_more"),))
        reply = Reply("miss")
        while reply.kind == "miss":
            asked = yield from dialogue.ask(Question("more", prompt, expect, Hints("can_i_play")))
            reply = yield from checked(dialogue, asked)
        if reply.answer in COUNTS:
            children = int(reply.meaning)
        elif reply.answer not in (None, "lets_go", "no"):
            children += 1
            dialogue.out.tell(call([*dialogue.seats][-1]), line("lobby.one_more"))
            if children < MOST_CHILDREN:
                return partial(self._any_more, children)
        if children == len(dialogue.seats):
            return self.then()
        return Party(dialogue, children, self.seats, self.then).form_teams()

    def _free(self) -> tuple[str, ...]:
        return tuple(name for name in NAMES if name not in self.dialogue.seats)
