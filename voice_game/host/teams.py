"""More children than colours: they share them."""

from dataclasses import replace
from math import ceil

from voice_game.api import Expect, Player, Prompt, Question, Script, Seat, call, line
from voice_game.host.asking import confirm
from voice_game.host.dialogue import Dialogue, StepBack
from voice_game.host.joining import ask_age
from voice_game.host.profiles import remember_team, seats_of
from voice_game.players import COLOURS, MOST_CHILDREN

BEST_TEAM = 3  # children
SHOUT_SECONDS = 4.0


def form_teams(dialogue: Dialogue, children: int, seats: range) -> Script[None]:
    """No roll call: the host says how many go on each colour, and each team shouts once."""
    if dialogue.seats:
        for _ in range(children - len(dialogue.seats)):
            colour = _add(dialogue, Player("middle", guest=True))
        dialogue.out.say("lobby.share", player=colour)
        return
    dialogue.out.say("lobby.teams", count=children)
    earlier = [team for team in dialogue.memory.groups if team != dialogue.memory.team and len(team) in seats]
    team: tuple[Seat, ...] = ()
    if earlier and (yield from confirm(dialogue, "before", line("lobby.group_before"), about="team")):
        team = min(
            (seats_of(dialogue.memory, one) for one in reversed(earlier)),
            key=lambda one: abs(_count(one) - children),
        )
    players = [member for seat in team for member in seat.members][:children]
    if len(players) < children:
        new = Player(players[0].size, guest=True) if players else Player(guest=True)
        if not players:
            aged = yield from ask_age(dialogue, None, new, "lobby.group_age")
            if not aged and dialogue.gathering:
                raise StepBack
            new = aged or new
        players += [new] * (children - len(players))
    colours = COLOURS[: min(max(ceil(children / BEST_TEAM), min(seats)), max(seats))]
    for place, colour in enumerate(colours):
        first, end = (ceil(children * step / len(colours)) for step in (place, place + 1))
        dialogue.seats[colour] = Seat(colour, tuple(players[first:end]))
        dialogue.out.log("joined", player=colour)
        cues = (
            call(colour),
            line("lobby.team", count=end - first, player=colour),
            line("lobby.team_shout", player=colour),
        )
        expect = Expect((colour,), seconds=dialogue.stretched(SHOUT_SECONDS), sounds=("roar",))
        yield from dialogue.ask(Question("team_shout", Prompt(cues), expect))


def join_late(dialogue: Dialogue) -> Script[None]:
    """The board is dealt, so a latecomer shares the colour with the fewest children."""
    if _count(tuple(dialogue.seats.values())) >= MOST_CHILDREN:
        dialogue.out.say("host.full")
        return
    dialogue.out.say("host.of_course")
    if player := (yield from ask_age(dialogue, None, Player(guest=True))):
        colour = _add(dialogue, player)
        team = remember_team(dialogue.memory, dialogue.seats.values(), dialogue.settings)
        dialogue.seats = {seat.colour: seat for seat in team}
        dialogue.save()
        dialogue.out.say("host.joined_late", player=colour)


def _add(dialogue: Dialogue, player: Player) -> str:
    here = [seat for seat in dialogue.seats.values() if seat.colour not in dialogue.away()]
    seat = min(here, key=lambda seat: len(seat.members))
    dialogue.seats[seat.colour] = replace(seat, members=(*seat.members, player))
    dialogue.out.log("joined", player=seat.colour)
    return seat.colour


def _count(team: tuple[Seat, ...]) -> int:
    return sum(len(seat.members) for seat in team)
