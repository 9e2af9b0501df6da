"""Finds out who a child is: one whom the host knows, or a new one, and how old."""

from dataclasses import replace
from functools import partial

from voice_game.api import Expect, Player, Prompt, Question, Script, Seat, call, line
from voice_game.api.players import SIZES, size_at
from voice_game.host.asking import choose, confirm
from voice_game.host.dialogue import Dialogue
from voice_game.host.profiles import with_settings
from voice_game.host.step_history import Step, Then

AGES = ("4", "5", "6", "7", "8")
_OTHER_AGES = ("2", "3", "9", "10", "11", "12")


def welcome(dialogue: Dialogue, seat: Seat, greeting: str, then: Then) -> Step | None:
    colour = seat.colour
    _seat(dialogue, colour, seat.player)
    dialogue.out.log("joined", player=colour)
    dialogue.out.tell(call(colour), line(greeting, player=colour))
    if _earlier(dialogue, colour):
        return partial(_been_before, dialogue, colour, seat.player, then)
    return _as_new(dialogue, colour, seat.player, then)


def ask_age(dialogue: Dialogue, colour: str | None, player: Player, key: str = "lobby.age") -> Script[Player]:
    prompt = Prompt(reminder=(line(key),), help=(line("lobby.help_age"),))
    expect = Expect(player=colour, unlisted=(*_OTHER_AGES, *SIZES))
    answer = yield from choose(dialogue, Question("size", prompt, expect), AGES, default="4")
    if answer.isdigit():
        return replace(player, size=size_at(int(answer)), age=int(answer))
    return replace(player, size=next(size for size in SIZES if size == answer))


def age_of(player: Player) -> int:
    return player.age or {"little": 4, "middle": 6, "big": 8}[player.size]


def _as_new(dialogue: Dialogue, colour: str, player: Player, then: Then) -> Step | None:
    child = dialogue.settings.children.get(colour)
    return then() if child and (child.size or child.age) else partial(_age, dialogue, colour, player, then)


def _age(dialogue: Dialogue, colour: str, player: Player, then: Then) -> Script[Step | None]:
    _seat(dialogue, colour, (yield from ask_age(dialogue, colour, player)))
    return then()


def _been_before(dialogue: Dialogue, colour: str, player: Player, then: Then) -> Script[Step | None]:
    child = dialogue.settings.children.get(colour)
    named = child.name if child else None
    asked = line("lobby.are_you", name=named) if named else line("lobby.before", player=colour)
    if not (yield from confirm(dialogue, "before", asked, colour, about=colour)):
        return partial(_age, dialogue, colour, replace(player, guest=True), then)
    earlier, owner = _earlier(dialogue, colour), dialogue.memory.owners.get(colour)
    if named and not owner:  # only visitors have had her colour
        return _as_new(dialogue, colour, player, then)
    if len(earlier) > 1 and not named:
        return partial(_which_of_them, dialogue, colour, player, then)
    _seat_as(dialogue, colour, player, owner or next(iter(earlier)))
    return then()


def _which_of_them(dialogue: Dialogue, colour: str, player: Player, then: Then) -> Script[Step | None]:
    age = age_of((yield from ask_age(dialogue, colour, player)))
    earlier, owner = _earlier(dialogue, colour), dialogue.memory.owners.get(colour)
    name = min(earlier, key=lambda one: (abs(age_of(earlier[one]) - age), one != owner))
    _seat_as(dialogue, colour, player, name)
    return then()


def _earlier(dialogue: Dialogue, colour: str) -> dict[str, Player]:
    """By profile, the children who have had this colour."""
    return {name: one.player for name, one in dialogue.memory.profiles.items() if one.colour == colour}


def _seat_as(dialogue: Dialogue, colour: str, player: Player, profile: str) -> None:
    known = dialogue.memory.profiles[profile].player
    how = known.answers_by if player.answers_by == "voice" else player.answers_by
    _seat(dialogue, colour, replace(known, answers_by=how, profile=profile))


def _seat(dialogue: Dialogue, colour: str, player: Player) -> None:
    dialogue.seats[colour] = with_settings(Seat(colour, (player,)), dialogue.settings)
