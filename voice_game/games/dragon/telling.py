"""Tells what the rules say happened, and keeps the race in the children's ears."""

from collections.abc import Sequence

from voice_game.api import Context, Line, Output, line
from voice_game.games.dragon import planner, rules
from voice_game.games.dragon.board import CHEST, KEY_PLACES, SWEET_PLACE
from voice_game.games.dragon.planner import Heading
from voice_game.games.dragon.rules import Happening, Placement, Reached, State, Tunnel

STREAK = 5  # path tiles with no dragon between them
CLOSE = 5  # from this step on, the dragon is close


def coming(state: State) -> tuple[Line, ...]:
    """What the next tile will bring, to be rendered ahead. Nothing else may peek at the pile."""
    state, _ = rules.turn_over(state)
    if not state.hand:
        return (line("dragon.step"),)
    headings = planner.headings(state)
    if len(headings) > 1:
        return distances(planner.in_offered_order(state, headings))
    return (laid_line(state, headings[0].placement, headings[0]),)


def distances(headings: Sequence[Heading]) -> tuple[Line, ...]:
    first, second = headings
    return (
        line("dragon.distance", place=first.place, count=first.steps),
        line("dragon.other_distance", place=second.place, count=second.steps),
    )


def dragon_advanced(out: Output, state: State) -> None:
    steps = rules.dragon(state)
    out.log("dragon", steps=steps, left=rules.DRAGON_STEPS - steps)
    out.play("dragon_snore" if state.gentle else f"dragon_step_{steps}")
    if rules.won(state) is None:
        out.say("dragon.step")


def race_stands(host: Context, state: State) -> None:
    left = rules.DRAGON_STEPS - rules.dragon(state)
    if left == 0 or (rules.holds_sweet(state) and host.teach("dragon.teach_sweetie")):
        return
    host.out.aside("dragon.needs", count=left)


def laid_line(before: State, placement: Placement, heading: Heading | None) -> Line:
    player = before.player or ""
    place = next((place for place, cell in before.places.items() if cell == placement.cell), None)
    if place == CHEST:
        return line("dragon.chest", player=player)
    if place == SWEET_PLACE:
        return line("dragon.sweet", player=player)
    if place and rules.keys(before) < rules.KEYS_TO_WIN:
        return line("dragon.key", player=player, place=place, count=rules.keys(before) + 1)
    if heading is None or heading.steps_after >= planner.WALLED_IN:
        return line("dragon.path", player=player)
    if heading.steps_after >= heading.steps:
        return line("dragon.detour", place=heading.place)
    return line("dragon.laid", place=heading.place, count=heading.steps_after)


def laid(
    out: Output,
    before: State,
    after: State,
    placement: Placement,
    heading: Heading | None,
    happenings: Sequence[Happening],
) -> None:
    out.play("tile")
    for happening in happenings:
        if isinstance(happening, Reached):
            out.log("reached", player=before.player, place=happening.place, keys=rules.keys(after))
            out.play("treasure_key" if happening.place in KEY_PLACES else "found_it")
    out.tell(laid_line(before, placement, heading))
    for happening in happenings:
        if isinstance(happening, Tunnel):
            out.log("mole", row=happening.cell[0], column=happening.cell[1], edge=happening.edge)
            out.play("mole")
            out.say("dragon.mole")


def remark(host: Context, before: State, after: State, happenings: Sequence[Happening]) -> None:
    out = host.out
    place = next((happening.place for happening in happenings if isinstance(happening, Reached)), None)
    faces = [turn.face for turn in after.turns[-STREAK - 1 :]]
    new_key = rules.keys(after) > rules.keys(before)
    if place == CHEST:
        return
    if new_key and rules.keys(after) == rules.KEYS_TO_WIN:
        out.aside("dragon.chest_opens")
    elif new_key and rules.dragon(after) >= CLOSE:
        out.aside("dragon.comeback")
    elif place == SWEET_PLACE and rules.dragon(after) and host.teach("dragon.teach_sweetie"):
        return
    elif place:
        out.joke(f"dragon.joke_{place}")
    elif "dragon" not in faces[-STREAK:] and len(faces) - faces.count("dragon") == STREAK:
        out.aside("dragon.streak")
    elif len(after.turns) % 4 == 0:
        out.joke("dragon.joke_forest")


def ending(out: Output, state: State, won: bool) -> None:
    if won:
        out.play("tune_win")
        out.say("dragon.won_just" if rules.dragon(state) == rules.DRAGON_STEPS - 1 else "dragon.won")
    else:
        out.say("dragon.lost")
        out.say("dragon.lost_just" if planner.nearest(state) == (CHEST, 1) else "dragon.next_time")
