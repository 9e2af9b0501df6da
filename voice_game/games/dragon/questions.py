"""The questions of the dragon race, each with its kind and its own help."""

from collections.abc import Mapping, Sequence
from typing import Any

from voice_game.api import (
    NO_CLOCK_SECONDS,
    Cue,
    Expect,
    Hints,
    Line,
    Player,
    Prompt,
    Question,
    Seat,
    call,
    line,
)
from voice_game.games.dragon.board import BOOTS_PLACE, CHEST, SWEET_PLACE
from voice_game.games.dragon.planner import FARTHER, Offer
from voice_game.games.dragon.rules import HIDING_PLACES, State
from voice_game.games.dragon.shortcuts import Shortcut

BY_HAND = "knock_and_lay"
NEAR = 3  # steps
_PRIZES = {SWEET_PLACE: "sweetie", BOOTS_PLACE: "boots", CHEST: "box"}


def roar(colour: str, child: Player) -> Question:
    key = "dragon.roar" if child.answers_by == "voice" else f"ask.go_by_{child.answers_by}"
    prompt = Prompt((call(colour), line(key, player=colour)), help=(line("dragon.help_roar"),))
    return Question("roar", prompt, Expect(("roar",), colour, sounds=("clap", "roar")), kind="ritual")


def pick(state: State, seat: Seat, shown: Mapping[str, Any], *, new: bool, puzzle: bool) -> Question:
    """`shown` is the snore or the gust that has just been told: the screen doesn't repeat it either."""
    colour, team = seat.colour, len(seat.members) > 1
    cues: tuple[Cue, ...] = (call(colour),)
    if seat.player.answers_by != "voice":
        cues += (line("dragon.your_pick_team" if team else "dragon.your_pick", player=colour),)
    offer = line("dragon.pick" + "_team" * team + "_first" * new, player=colour)
    help_ = line("dragon.help_twinkle" if state.twinkling else "dragon.help_pick")
    buttons = () if state.by_hand else (BY_HAND,)
    return Question(
        "knock",
        Prompt(cues, (offer,), help=(help_,)),
        Expect(player=colour, unlisted=("knock",), overheard=state.players),
        Hints(buttons=buttons, board=shown, places=(*HIDING_PLACES, BY_HAND)),
        "choice" if state.twinkling else "puzzle" if puzzle else "ritual",
    )


def nicknames(offer: Offer) -> dict[str, str]:
    """A child may name what lies at a goal, and not its place."""
    if offer.golden:
        return {"golden_key": offer.golden}
    return {prize: place for place in offer.steps if (prize := _prize(place)) in ("the_key", "sweetie")}


def _prize(place: str) -> str:
    return _PRIZES.get(place, "the_key")


def goal(colour: str | None, offer: Offer) -> Question:
    near, far = sorted(offer.steps, key=lambda place: offer.steps[place])
    if offer.steps[far] - offer.steps[near] >= FARTHER:
        how_far = "dragon.far_is_golden" if offer.golden and colour else "dragon.near_and_far"
    else:
        how_far = "dragon.both_near" if offer.steps[near] <= NEAR else "dragon.both_far"
    first, second = offer.steps
    which = line("dragon.which_way", place=first, prize=_prize(first), place2=second, prize2=_prize(second))
    treat = next((place for place in offer.steps if place in (SWEET_PLACE, BOOTS_PLACE)), "golden")
    prompt = Prompt(
        (line(how_far, place=near, place2=far),),
        (line("dragon.which_key", place=near, place2=far) if offer.golden else which,),
        help=(line(f"dragon.help_{treat}"),),
    )
    hints = Hints(board={"goals": offer.steps, "golden": offer.golden})
    return Question("place", prompt, Expect(player=colour, unlisted=(*nicknames(offer),)), hints, "choice")


def shortcut(colour: str | None, cut: Shortcut, lesson: Sequence[Line]) -> Question:
    prompt = Prompt(
        (line(f"dragon.{cut.way}", count=cut.saves), *lesson),
        (line(f"dragon.{cut.way}_or_round"),),
        help=(line("dragon.help_shortcut"),),
    )
    return Question("shortcut", prompt, Expect(player=colour), kind="choice")


def throw(colour: str | None, child: Player) -> Question:
    key = "dragon.throw" if child.answers_by == "voice" else f"dragon.throw_by_{child.answers_by}"
    prompt = Prompt((line(key),), help=(line("dragon.help_throw"),))
    return Question("sweet", prompt, Expect(("sweetie",), colour, sounds=("clap", "roar")), kind="ritual")


def lay(colour: str, spots: Sequence[str], *, stuck: bool) -> Question:
    """Talk and claps don't end it. The spoken way out is for a table that has lost its screen."""
    way_out = line("dragon.lay_for_me")
    cues = (line("dragon.lay_it", player=colour), *([way_out] if stuck else []))
    expect = Expect(("lay_for_me",), colour, NO_CLOCK_SECONDS, "signal", sounds=())
    prompt = Prompt(cues, help=(line("dragon.help_lay"), way_out))
    return Question("lay", prompt, expect, Hints(spots=tuple(spots)), "choice")
