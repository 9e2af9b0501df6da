"""Children who join late, leave, and come back."""

from collections.abc import Callable
from dataclasses import replace

from voice_game.api import Expect, Hints, Player, Prompt, Question, Reply, Restart, Script, Seat, line
from voice_game.api.players import MOST_CHILDREN
from voice_game.host import undo
from voice_game.host.asking import confirm
from voice_game.host.dialogue import Dialogue
from voice_game.host.identifying_children import age_of, ask_age
from voice_game.host.party import add_child, head_count
from voice_game.host.profiles import remember_team, team_restorer


def absent(dialogue: Dialogue) -> tuple[str, ...]:
    """The colours that are away, or that have a child away."""
    gone = (colour for colour, _ in dialogue.gone) if dialogue.playing else ()
    return tuple(dict.fromkeys((*dialogue.away(), *gone)))


def join(dialogue: Dialogue) -> Script[None]:
    """Answers "Can I play?". Once the team is made, a newcomer shares the colour with the fewest children."""
    if dialogue.gathering:
        dialogue.on_reply(Reply("answer", "can_i_play"))
        dialogue.newcomer = True
        dialogue.out.say("host.of_course")
        raise Restart
    if not dialogue.seats:
        dialogue.out.say("host.everyone_plays")
        return
    if not absent(dialogue) and _is_full(dialogue):
        dialogue.out.say("host.full")
        return
    dialogue.out.say("host.of_course")
    was_playing = player = None
    with undo.cancellable(dialogue):
        asked = line("host.were_you_playing")
        was_playing = absent(dialogue) and (yield from confirm(dialogue, "before", asked, about="back"))
        if not was_playing:
            player = yield from ask_newcomer(dialogue)
    if was_playing:
        yield from come_back(dialogue)
    elif player:
        add_newcomer(dialogue, player)


def ask_newcomer(dialogue: Dialogue) -> Script[Player | None]:
    if _is_full(dialogue):
        dialogue.out.say("host.full")
        return None
    return (yield from ask_age(dialogue, None, Player(guest=True)))


def add_newcomer(dialogue: Dialogue, player: Player) -> None:
    _remember(dialogue, team_restorer(dialogue.memory))
    colour = add_child(dialogue, player)
    team = remember_team(dialogue.memory, dialogue.seats.values(), dialogue.settings)
    dialogue.seats = {seat.colour: seat for seat in team}
    dialogue.save()
    dialogue.out.say("host.joined_late", player=colour)


def leave(dialogue: Dialogue) -> Script[bool]:
    """One child goes, and their team plays on. False if nobody would be left."""
    here = {name: seat for name, seat in dialogue.seats.items() if name not in dialogue.away()}
    if head_count(here.values()) <= 1:
        return False
    colour = child = None
    with undo.cancellable(dialogue):
        colour = yield from _who(dialogue, "host.who_leaves", tuple(here), about="bye")
        child = (yield from _leaver(dialogue, here[colour])) if colour else None
    if colour is None or child is None:
        return True
    _remember(dialogue)
    members = list(dialogue.seats[colour].members)
    if len(members) == 1:
        _set_away(dialogue, colour, away=True)
        dialogue.out.say("host.left", player=colour)
    else:
        dialogue.gone = (*dialogue.gone, (colour, members.pop(child)))
        dialogue.seats[colour] = Seat(colour, tuple(members))
        dialogue.save()
        dialogue.out.log("team_mate_left", player=colour)
        dialogue.out.say("host.left_team", player=colour)
    raise Restart


def come_back(dialogue: Dialogue) -> Script[None]:
    colour = None
    with undo.cancellable(dialogue):
        colour = yield from _who(dialogue, "host.who_is_back", absent(dialogue), about="back")
    if colour:
        welcome_back(dialogue, colour)


def welcome_back(dialogue: Dialogue, colour: str) -> None:
    _remember(dialogue)
    if colour in dialogue.away():
        _set_away(dialogue, colour, away=False)
    else:
        gone = list(dialogue.gone)
        _, child = gone.pop([one for one, _ in gone].index(colour))
        seat, dialogue.gone = dialogue.seats[colour], tuple(gone)
        dialogue.seats[colour] = replace(seat, members=(*seat.members, child))
        dialogue.save()
        dialogue.out.log("team_mate_returned", player=colour)
    dialogue.out.say("host.returned", player=colour)
    raise Restart


def _is_full(dialogue: Dialogue) -> bool:
    return head_count(dialogue.seats.values()) + len(dialogue.gone) >= MOST_CHILDREN


def _leaver(dialogue: Dialogue, seat: Seat) -> Script[int]:
    """Their place in the team. Children of a team have no names, so only an age tells them apart."""
    places = range(len(seat.members))
    talkers = [place for place in places if seat.members[place].answers_by == "voice"] or list(places)
    age = 0
    if len({seat.members[place].size for place in talkers}) > 1:
        age = age_of((yield from ask_age(dialogue, None, Player(), "host.how_old_leaving")))

    def doubt(place: int) -> tuple[int, bool]:
        child = seat.members[place]
        return (abs(age_of(child) - age) if age else 0, not child.guest)

    return min(reversed(talkers), key=doubt)


def _who(dialogue: Dialogue, key: str, names: tuple[str, ...], *, about: str) -> Script[str | None]:
    if len(names) == 1:
        return names[0]
    prompt = Prompt((line(key),), help=(line("host.help_who"),))
    for _ in range(2):
        reply = yield from dialogue.ask(Question("who", prompt, Expect((*names, "no")), Hints(about)))
        if reply.kind in ("answer", "press"):
            return reply.meaning if reply.meaning in names else None
    return None


def _set_away(dialogue: Dialogue, colour: str, *, away: bool) -> None:
    assert dialogue.game
    dialogue.game.set_away(colour, away)
    dialogue.out.log("left" if away else "returned", player=colour)


def _remember(dialogue: Dialogue, restore_memory: Callable[[], None] = lambda: None) -> None:
    """Lets "oops" put back who is here."""
    seats, gone, away = dict(dialogue.seats), dialogue.gone, dialogue.away()
    game = dialogue.game if dialogue.playing else None
    state = game and game.state

    def restore() -> None:
        restore_memory()
        dialogue.seats, dialogue.gone = seats, gone
        for colour in sorted({*away} ^ {*dialogue.away()}):
            _set_away(dialogue, colour, away=colour in away)
        dialogue.save()
        if game:
            game.commit(state)
            raise Restart

    undo.remember(dialogue, restore)
