"""Tells what the rules say happened, and keeps the race in the children's ears."""

from collections.abc import Sequence

from voice_game.games.dragon import planner, rules
from voice_game.games.dragon.board import CHEST, KEY_PLACES, SWEET_PLACE
from voice_game.games.dragon.planner import Heading
from voice_game.games.dragon.rules import Happening, Placement, Reached, State, Tunnel
from voice_game.host.dialogue import Dialogue
from voice_game.host.questions import Line, line
from voice_game.host.stage import Stage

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


def dragon_advanced(stage: Stage, state: State) -> None:
    steps = rules.dragon(state)
    stage.log("dragon", steps=steps, left=rules.DRAGON_STEPS - steps)
    stage.play("dragon_snore" if state.gentle else f"dragon_step_{steps}")
    if rules.won(state) is None:
        stage.say("dragon.step")


def race_stands(talk: Dialogue, state: State) -> None:
    left = rules.DRAGON_STEPS - rules.dragon(state)
    if left == 0 or (rules.holds_sweet(state) and talk.teach("dragon.teach_sweetie")):
        return
    talk.stage.aside("dragon.needs", count=left)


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
    stage: Stage,
    before: State,
    after: State,
    placement: Placement,
    heading: Heading | None,
    happenings: Sequence[Happening],
) -> None:
    stage.play("tile")
    for happening in happenings:
        if isinstance(happening, Reached):
            stage.log("reached", player=before.player, place=happening.place, keys=rules.keys(after))
            stage.play("treasure_key" if happening.place in KEY_PLACES else "found_it")
    stage.tell(laid_line(before, placement, heading))
    for happening in happenings:
        if isinstance(happening, Tunnel):
            stage.log("mole", row=happening.cell[0], column=happening.cell[1], edge=happening.edge)
            stage.play("mole")
            stage.say("dragon.mole")


def remark(talk: Dialogue, before: State, after: State, happenings: Sequence[Happening]) -> None:
    stage = talk.stage
    place = next((happening.place for happening in happenings if isinstance(happening, Reached)), None)
    faces = [turn.face for turn in after.turns[-STREAK - 1 :]]
    new_key = rules.keys(after) > rules.keys(before)
    if place == CHEST:
        return
    if new_key and rules.keys(after) == rules.KEYS_TO_WIN:
        stage.aside("dragon.chest_opens")
    elif new_key and rules.dragon(after) >= CLOSE:
        stage.aside("dragon.comeback")
    elif place == SWEET_PLACE and rules.dragon(after) and talk.teach("dragon.teach_sweetie"):
        return
    elif place:
        stage.joke(f"dragon.joke_{place}")
    elif "dragon" not in faces[-STREAK:] and len(faces) - faces.count("dragon") == STREAK:
        stage.aside("dragon.streak")
    elif len(after.turns) % 4 == 0:
        stage.joke("dragon.joke_forest")


def ending(stage: Stage, state: State, won: bool) -> None:
    if won:
        stage.play("tune_win")
        stage.say("dragon.won_just" if rules.dragon(state) == rules.DRAGON_STEPS - 1 else "dragon.won")
    else:
        stage.say("dragon.lost")
        stage.say("dragon.lost_just" if planner.nearest(state) == (CHEST, 1) else "dragon.next_time")
