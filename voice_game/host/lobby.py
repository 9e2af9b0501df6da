"""Asks by voice who plays."""

from collections.abc import Sequence
from dataclasses import replace

from voice_game.api import Expect, Hints, Prompt, Question, Script, Seat, call, line
from voice_game.host.asking import MISSES, SILENCES, checked, confirm, offer
from voice_game.host.dialogue import Dialogue, Goodbye, StepBack
from voice_game.host.joining import take_out_last, welcome
from voice_game.host.profiles import last_team, with_settings
from voice_game.host.teams import form_teams
from voice_game.players import MOST_CHILDREN, NAMES, AnswersBy, Player

COUNTS = tuple(str(count) for count in range(1, MOST_CHILDREN + 1))
_EAGER = ("me", "can_i_play", "other_colour")  # a child who wants to play, and has named no colour of ours


def choose_game(dialogue: Dialogue, games: Sequence[str]) -> Script[str]:
    """Silence ends the evening, and never starts a game. A child who is talking is asked again."""
    named = dict(zip(("game", "game2", "game3"), games, strict=False))
    which = (line(f"lobby.which_of_{len(games)}", **named),) if len(games) in (2, 3) else ()
    prompt = Prompt(() if which else (line("lobby.which_game"),), which, help=(line("lobby.help_game"),))
    question = Question("game", prompt, Expect(unlisted=(*NAMES, *_EAGER)))
    while True:
        dialogue.talked = False
        chosen = yield from offer(dialogue, question, games)
        if chosen and chosen in games:
            return chosen
        if not dialogue.talked:
            raise Goodbye
        if chosen:
            dialogue.out.say("lobby.game_first")


def gather_team(dialogue: Dialogue, seats: range) -> Script[tuple[Seat, ...]]:
    known = tuple(with_settings(seat, dialogue.settings) for seat in last_team(dialogue.memory))
    if 0 in seats:  # a game that nobody has to join
        return known if len(known) in seats else ()
    if len(known) in seats and (yield from _same_team(dialogue, known)):
        return known
    dialogue.seats, dialogue.ownerless = {}, set()
    return (yield from _fill_seats(dialogue, seats))


def amend_team(dialogue: Dialogue, seats: range) -> Script[tuple[Seat, ...]]:
    """After "oops" as the game begins: the last to join leaves again, and the roll call goes on."""
    take_out_last(dialogue)
    return (yield from _fill_seats(dialogue, seats))


def _fill_seats(dialogue: Dialogue, seats: range) -> Script[tuple[Seat, ...]]:
    counted = yield from _roll_call(dialogue, seats)
    if counted is None and len(dialogue.seats) == max(seats):
        try:
            counted = yield from _any_more(dialogue)
        except StepBack:
            return (yield from amend_team(dialogue, seats))
    if counted and counted > max(seats):
        yield from form_teams(dialogue, counted, seats)
    return tuple(dialogue.seats.values())


def _same_team(dialogue: Dialogue, known: tuple[Seat, ...]) -> Script[bool]:
    dialogue.seats = {seat.colour: seat for seat in known}  # so that the screen shows them
    # With nobody who can say "no", keeping still has to mean it.
    voiceless = all(seat.player.answers_by != "voice" for seat in known)
    colour = known[0].colour if voiceless else None
    same = yield from confirm(dialogue, "same_team", line("lobby.same_team"), colour, about="team")
    if same is None:
        raise Goodbye
    return same


def _roll_call(dialogue: Dialogue, seats: range) -> Script[int | None]:
    """Each child takes a colour. Returns how many said they were, at once if that is too many for this."""
    counted: int | None = None
    misses = silences = 0
    first = not dialogue.seats
    while len(dialogue.seats) < min(max(seats), max(counted or MOST_CHILDREN, min(seats))):
        enough = len(dialogue.seats) in seats
        # While a counted child is missing, a silence or a miss brings the other ways to join.
        invite = bool(misses or silences) and (not enough or bool(counted))
        if first:
            question = _how_many(_free(dialogue))
        elif invite:
            question = _who(dialogue, "lobby.who_again", enough)
        elif enough and not counted:
            question = _who(dialogue, "lobby.who_else_again" if misses else "lobby.who_else", enough)
        else:
            question = _who(dialogue, "lobby.who_next" if dialogue.seats else "lobby.who", enough)
        reply = yield from checked(dialogue, (yield from dialogue.ask(question, claps=invite)))
        if reply.answer in COUNTS:
            counted = int(reply.meaning)
            if counted > max(seats):
                break
        elif reply.answer == "lets_go" and enough:
            break
        elif reply.answer == "oops" and dialogue.seats:
            take_out_last(dialogue)
        elif reply.answer == "oops":
            dialogue.out.say("host.undone")
            return (yield from _roll_call(dialogue, seats))  # it was the count that was wrong
        elif reply.answer in dialogue.seats:
            dialogue.out.say("lobby.taken", player=reply.meaning, player2=_free(dialogue)[0])
        elif reply.answer in NAMES:
            yield from welcome(dialogue, Seat(reply.meaning), "lobby.joined")
        elif reply.answer in _EAGER:
            key = "lobby.no_such_colour" if reply.answer == "other_colour" else "lobby.given_name"
            yield from welcome(dialogue, Seat(_free(dialogue)[0]), key)
        elif reply.wordless:
            if seat := _signaller(dialogue, "clap" if reply.kind == "clap" else "switch", reply.meaning):
                yield from welcome(dialogue, seat, "lobby.joined" if reply.meaning else "lobby.given_name")
            elif enough:
                break  # a child who has joined signals again: that is their "let's go"
        elif reply.kind == "silence":
            if enough and (silences or not counted):
                break
            if (silences := silences + 1) > SILENCES:
                raise Goodbye
        elif (misses := misses + 1) > MISSES and (yield from _offer_a_colour(dialogue, enough=enough)):
            break
        first = False
        if reply.kind != "silence":
            silences = 0
        if reply.kind not in ("silence", "miss") or misses > MISSES:
            misses = 0
    return counted


def _free(dialogue: Dialogue) -> tuple[str, ...]:
    return tuple(name for name in NAMES if name not in dialogue.seats)


def _how_many(free: tuple[str, ...]) -> Question:
    prompt = Prompt((line("lobby.how_many"),), help=(line("lobby.help_how_many"),))
    expect = Expect(COUNTS[:5], unlisted=(*COUNTS[5:], *free, *_EAGER))
    return Question("count", prompt, expect, Hints(buttons=COUNTS[5:10]))


def _who(dialogue: Dialogue, key: str, enough: bool) -> Question:
    free, taken = _free(dialogue), tuple(dialogue.seats)
    likely = tuple(line("lobby.joined", player=name) for name in free)
    prompt = Prompt((line(key),), likely=likely, help=(line("lobby.help_who"),))
    expect = Expect((*free, "lets_go") if enough else free, unlisted=(*taken, *_EAGER, "oops"))
    return Question("team", prompt, expect, Hints(places=(*NAMES, "lets_go")))


def _offer_a_colour(dialogue: Dialogue, *, enough: bool) -> Script[bool]:
    """The easier question, for a child who isn't understood. True if nobody else wants to play."""
    colour = _free(dialogue)[0]
    wanted = yield from confirm(dialogue, "colour", line("lobby.want_colour", player=colour), about=colour)
    if wanted:
        yield from welcome(dialogue, Seat(colour), "lobby.joined")
    return enough and not wanted


def _signaller(dialogue: Dialogue, how: AnswersBy, owner: str) -> Seat | None:
    """A seat for a child who claps or presses. With no owner, one signal can't be told from another."""
    free, children = _free(dialogue), dialogue.settings.children
    if owner:
        return Seat(owner, (Player(answers_by=how),)) if owner in free else None
    if how in dialogue.ownerless:
        return None
    dialogue.ownerless.add(how)
    theirs = [name for name in free if name in children and children[name].answers_by == how]
    return Seat((*theirs, *free)[0], (Player(answers_by=how),))


def _any_more(dialogue: Dialogue) -> Script[int | None]:
    """Every colour is taken. Returns how many children there are in all, if more want to play."""
    last = [*dialogue.seats][-1]
    expect = Expect(("lets_go", "me"), unlisted=("yes", "no", "can_i_play", *NAMES, *COUNTS[5:]))
    prompt = Prompt((line("lobby.any_more"),), help=(line("lobby.help_any_more"),))
    count = len(dialogue.seats)
    while count < MOST_CHILDREN:
        taken_back = ("oops",) if count > len(dialogue.seats) else ()  # else it takes out a colour
        question = Question("more", prompt, replace(expect, unlisted=expect.unlisted + taken_back))
        reply = yield from checked(dialogue, (yield from dialogue.ask(question)))
        if reply.answer in COUNTS:
            return int(reply.meaning)
        if reply.kind != "miss" and reply.answer in (None, "lets_go", "no"):
            break
        if reply.answer == "oops":
            count -= 1
            dialogue.out.say("host.undone")
        elif reply.answer:
            count += 1
            dialogue.out.tell(call(last), line("lobby.one_more"))
    return count
