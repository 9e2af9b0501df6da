"""More children than colours: they share them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil

from voice_game.api import Expect, Player, Prompt, Question, Script, Seat, call, line
from voice_game.api.players import COLOURS
from voice_game.host.asking import confirm
from voice_game.host.dialogue import Dialogue
from voice_game.host.identifying_children import ask_age
from voice_game.host.memory import Team
from voice_game.host.profiles import seats_of
from voice_game.host.step_history import Step, Then

BEST_TEAM = 3  # children
SHOUT_SECONDS = 4.0


@dataclass(frozen=True)
class Party:
    """There is no roll call: the host says how many go on each colour, and each team shouts once."""

    dialogue: Dialogue
    children: int
    seats: range
    then: Then

    def form_teams(self) -> Step | None:
        dialogue = self.dialogue
        if dialogue.seats:
            dialogue.out.say("lobby.share")
            joined = [add_child(dialogue, Player(guest=True)) for _ in range(self._unseated())]
            for colour in dict.fromkeys(joined):
                dialogue.out.say("lobby.share_colour", count=joined.count(colour), player=colour)
            return self.then()
        dialogue.out.say("lobby.teams", count=self.children)
        return self._been_before if self._earlier() else self._age

    def _unseated(self) -> int:
        return self.children - head_count(self.dialogue.seats.values())

    def _earlier(self) -> list[Team]:
        memory = self.dialogue.memory
        return [team for team in memory.groups if team != memory.team and len(team) in self.seats]

    def _been_before(self) -> Script[Step | None]:
        dialogue = self.dialogue
        if not (yield from confirm(dialogue, "before", line("lobby.group_before"), about="team")):
            return self._age
        teams = (seats_of(dialogue.memory, one) for one in reversed(self._earlier()))
        team = min(teams, key=lambda one: abs(head_count(one) - self.children))
        known = [member for seat in team for member in seat.members][: self.children]
        return self._next_team([*known, *[Player(known[0].size, guest=True)] * (self.children - len(known))])

    def _age(self) -> Script[Step | None]:
        child = yield from ask_age(self.dialogue, None, Player(guest=True), "lobby.group_age")
        return self._next_team([child] * self.children)

    def _next_team(self, players: Sequence[Player]) -> Step | None:
        dialogue, place = self.dialogue, len(self.dialogue.seats)
        teams = min(max(ceil(self.children / BEST_TEAM), min(self.seats)), max(self.seats))
        if place == teams:
            return self.then()
        colour = COLOURS[place]
        first, end = (ceil(self.children * step / teams) for step in (place, place + 1))
        dialogue.seats[colour] = Seat(colour, tuple(players[first:end]))
        dialogue.out.log("joined", player=colour)
        return partial(self._shout, colour, players)

    def _shout(self, colour: str, players: Sequence[Player]) -> Script[Step | None]:
        dialogue = self.dialogue
        key = "lobby.team_first" if len(dialogue.seats) == 1 else "lobby.team"
        cues = (
            call(colour),
            line(key, count=len(dialogue.seats[colour].members), player=colour),
            line("lobby.team_shout", player=colour),
        )
        expect = Expect((colour,), seconds=dialogue.stretched(SHOUT_SECONDS), sounds=("roar",))
        yield from dialogue.ask(Question("team_shout", Prompt(cues), expect))
        return self._next_team(players)


def add_child(dialogue: Dialogue, player: Player) -> str:
    """To the colour that is here with the fewest children, which is returned."""
    here = [seat for seat in dialogue.seats.values() if seat.colour not in dialogue.away()]
    seat = min(here, key=lambda seat: len(seat.members))
    dialogue.seats[seat.colour] = replace(seat, members=(*seat.members, player))
    dialogue.out.log("joined", player=seat.colour)
    return seat.colour


def head_count(team: Iterable[Seat]) -> int:
    return sum(len(seat.members) for seat in team)
