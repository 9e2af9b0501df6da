"""Finds out who a child is: one whom the host knows, or a new one, and how old."""

from dataclasses import replace

from voice_game.api import Expect, Player, Prompt, Question, Script, Seat, call, line
from voice_game.host.asking import choose, confirm
from voice_game.host.dialogue import Dialogue, StepBack
from voice_game.host.profiles import with_settings
from voice_game.players import SIZES, size_at

AGES = ("4", "5", "6", "7", "8")
_OTHER_AGES = ("2", "3", "9", "10", "11", "12")


def welcome(dialogue: Dialogue, seat: Seat, greeting: str) -> Script[None]:
    colour, out = seat.colour, dialogue.out
    dialogue.seats[colour] = with_settings(seat, dialogue.settings)
    out.log("joined", player=colour)
    out.tell(call(colour), line(greeting, player=colour))
    try:
        player = yield from _identify(dialogue, colour, seat.player)
    except StepBack:
        player = None
    if player:
        dialogue.seats[colour] = with_settings(Seat(colour, (player,)), dialogue.settings)
    else:
        take_out_last(dialogue)


def take_out_last(dialogue: Dialogue) -> None:
    colour, seat = dialogue.seats.popitem()
    dialogue.ownerless.discard(seat.player.answers_by)
    dialogue.out.log("left", player=colour)
    dialogue.out.say("host.undone")


def _identify(dialogue: Dialogue, colour: str, player: Player) -> Script[Player | None]:
    """None if "oops" took the child out again."""
    memory, child = dialogue.memory, dialogue.settings.children.get(colour)
    earlier = {name: one.player for name, one in memory.profiles.items() if one.colour == colour}
    if not earlier:
        is_set = child and (child.size or child.age)
        return player if is_set else (yield from ask_age(dialogue, colour, player))
    asked = (
        line("lobby.are_you", name=child.name)
        if child and child.name
        else line("lobby.before", player=colour)
    )
    if not (yield from confirm(dialogue, "before", asked, colour, about=colour)):
        return (yield from ask_age(dialogue, colour, replace(player, guest=True)))
    name = memory.owners.get(colour, next(iter(earlier)))
    if len(earlier) > 1 and not (child and child.name):
        if not (aged := (yield from ask_age(dialogue, colour, player))):
            return None
        name = min(earlier, key=lambda one: (abs(_age(earlier[one]) - _age(aged)), one != name))
    how = earlier[name].answers_by if player.answers_by == "voice" else player.answers_by
    return replace(earlier[name], answers_by=how, profile=name)


def ask_age(
    dialogue: Dialogue, colour: str | None, player: Player, key: str = "lobby.age"
) -> Script[Player | None]:
    prompt = Prompt(reminder=(line(key),), help=(line("lobby.help_age"),))
    expect = Expect(player=colour, unlisted=(*_OTHER_AGES, *SIZES, "oops"))
    answer = yield from choose(dialogue, Question("size", prompt, expect), AGES, default="4")
    if answer == "oops":
        return None
    if answer.isdigit():
        return replace(player, size=size_at(int(answer)), age=int(answer))
    return replace(player, size=next(size for size in SIZES if size == answer))


def _age(player: Player) -> int:
    return player.age or {"little": 4, "middle": 6, "big": 8}[player.size]
