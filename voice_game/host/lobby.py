"""Asks by voice who plays."""

from dataclasses import replace
from typing import cast

from voice_game.api import Expect, Player, Prompt, Question, Reply, Script, Seat, Size, call, line
from voice_game.host.asking import MISSES, SILENCES, choose, confirm, was_it
from voice_game.host.dialogue import Dialogue, Goodbye
from voice_game.host.profiles import last_team, with_settings
from voice_game.players import NAMES, SIZES, AnswersBy


def gather_team(dialogue: Dialogue, seats: range) -> Script[tuple[Seat, ...]]:
    known = tuple(with_settings(seat, dialogue.settings) for seat in last_team(dialogue.memory))
    if known and len(known) in seats:
        # With nobody who can say "no", keeping still has to mean it.
        voiceless = all(seat.player.answers_by != "voice" for seat in known)
        if voiceless:
            dialogue.seats = {seat.colour: seat for seat in known}
        colour = known[0].colour if voiceless else None
        same = yield from confirm(dialogue, "same_team", line("lobby.same_team"), colour, about="team")
        if same is None:
            raise Goodbye
        if same:
            return known
    dialogue.seats = {}
    fruitless = 0
    while len(dialogue.seats) < max(seats):
        enough = len(dialogue.seats) in seats
        reply = yield from _next_child(dialogue, again=fruitless > 0, enough=enough)
        if reply.answer == "lets_go" or (reply.kind == "silence" and enough):
            break
        if reply.answer == "oops":
            dialogue.out.log("left", player=dialogue.seats.popitem()[0])
            dialogue.out.say("host.undone")
        elif seat := _newcomer(dialogue, reply):
            fruitless = 0
            yield from _welcome(dialogue, seat, named_by_host=not reply.meaning)
        elif reply.kind == "press" and enough:
            break  # a child who has joined presses again: that is their "let's go"
        elif reply.answer:
            dialogue.out.say("lobby.taken", player=reply.meaning, player2=_free_names(dialogue)[0])
        elif (fruitless := fruitless + 1) > (SILENCES if reply.kind == "silence" else MISSES + 1):
            if not enough:
                raise Goodbye
            break
    return tuple(dialogue.seats.values())


def _free_names(dialogue: Dialogue) -> tuple[str, ...]:
    return tuple(name for name in NAMES if name not in dialogue.seats)


def _next_child(dialogue: Dialogue, *, again: bool, enough: bool) -> Script[Reply]:
    free, taken = _free_names(dialogue), tuple(dialogue.seats)
    key = ("lobby.who_else" if enough else "lobby.who") + ("_again" if again else "")
    prompt = Prompt((line(key),), likely=tuple(line("lobby.joined", player=name) for name in free))
    expect = Expect((*free, "lets_go") if enough else free, unlisted=(*taken, "oops") if taken else ())
    reply = yield from dialogue.ask(Question("team", prompt, expect))
    if reply.kind == "unsure":
        sure = yield from was_it(dialogue, line("ask.did_you_say", option=reply.meaning), reply.meaning, None)
        return Reply("answer", reply.meaning) if sure else Reply("miss")
    return reply


def _newcomer(dialogue: Dialogue, reply: Reply) -> Seat | None:
    free = _free_names(dialogue)
    if reply.answer in free:
        return Seat(reply.meaning)
    if not reply.wordless or reply.meaning in dialogue.seats:
        return None
    how: AnswersBy = "clap" if reply.kind == "clap" else "switch"
    children = dialogue.settings.children
    theirs = [name for name in free if name in children and children[name].answers_by == how]
    return Seat(reply.meaning if reply.meaning in free else (*theirs, *free)[0], (Player(answers_by=how),))


def _welcome(dialogue: Dialogue, seat: Seat, *, named_by_host: bool) -> Script[None]:
    colour, out = seat.colour, dialogue.out
    dialogue.seats[colour] = seat = with_settings(seat, dialogue.settings)
    out.log("joined", player=colour)
    out.tell(call(colour), line("lobby.given_name" if named_by_host else "lobby.joined", player=colour))
    child = dialogue.settings.children.get(colour)
    if child and child.size:
        return
    question = Question(
        "size", Prompt(reminder=(line("lobby.size"),)), Expect(player=colour, unlisted=("oops",))
    )
    size = yield from choose(dialogue, question, SIZES, default="little")
    if size == "oops":
        del dialogue.seats[colour]
        out.log("left", player=colour)
        out.say("host.undone")
    else:
        dialogue.seats[colour] = Seat(colour, (replace(seat.player, size=cast(Size, size)),))
