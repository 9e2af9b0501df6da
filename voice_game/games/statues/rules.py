"""The rules of Sleeping Dragon: steps to the treasure, against the dragon's snores."""

from dataclasses import dataclass, replace
from typing import Literal

from voice_game.api import Challenge, shuffled, stream
from voice_game.games.statues import events as e

STEPS = 10
SNORES = 3
NEAR = 2  # this close to the dragon, the children must keep still for longer
SHORT_CUT = 2  # steps

# Each way to move, and its tune.
MOVES = {
    "snail": "creep",
    "spider": "creep",
    "frog": "bounce",
    "robot": "bounce",
    "butterfly": "float",
    "fish": "float",
}
ANIMAL_MOVES = dict.fromkeys(("monkey", "duck", "snake", "lion"), "jungle")
SHORT_CUTS: dict[str, Challenge] = {"door": "claps", "waterfall": "roar", "bridge": "animals"}
HELPERS: dict[str, Challenge] = {"bat": "animals", "mole": "claps", "troll": "whisper"}
PRIZES = ("crown", "cake", "drum")
PETS = ("mouse", "bird")

Stage = Literal["dance", "pick", "fork", "helper", "silly", "prize", "over"]
_BETWEEN_DANCES: tuple[Stage, ...] = ("pick", "fork", "silly", "helper", "pick", "fork", "helper")


@dataclass(frozen=True)
class State:
    seed: int
    most_snores: int
    snores: int
    seated: bool = False
    earmuffs: bool = False
    extras: tuple[str, ...] = ()
    stage: Stage = "dance"
    steps: int = 0
    dances: int = 0
    picked: tuple[str, ...] = ()  # the moves that the children chose
    deeds: tuple[str, ...] = ()  # what went well, in order
    prize: str | None = None
    way: str | None = None  # chosen at a fork, and not yet tried


Outcome = tuple[State, list[e.Event]]


def set_up(seed: int, difficulty: int, *, seated: bool, earmuffs: bool, extras: tuple[str, ...]) -> State:
    snores = SNORES - difficulty
    return State(seed, snores, snores, seated, earmuffs, extras)


def check(state: State) -> None:
    if not (0 <= state.steps <= STEPS and 0 <= state.snores <= state.most_snores <= SNORES + 1):
        raise ValueError("its steps or snores are out of range")
    if state.dances < 0 or {*state.picked} - {*MOVES, *ANIMAL_MOVES} or state.prize not in (None, *PRIZES):
        raise ValueError("it has a dance or a prize that doesn't exist")
    if state.stage != _settled(state, state.stage).stage or (state.stage == "prize" and not won(state)):
        raise ValueError("its stage doesn't match its steps")
    if state.way and (state.stage != "fork" or state.way not in ways(state)):
        raise ValueError("it has a short cut that is not on offer")


def won(state: State) -> bool:
    return state.steps == STEPS


def is_near(state: State) -> bool:
    return steps_left(state) <= NEAR


def steps_left(state: State) -> int:
    return STEPS - state.steps


def moves(state: State) -> list[str]:
    """All the moves, in the order in which they are now due."""
    known = [*MOVES, *(ANIMAL_MOVES if "animal_dances" in state.extras else ())]
    order = list(shuffled(known, state.seed, "moves"))
    first = state.dances % len(order)
    return order[first:] + order[:first]


def next_move(state: State) -> str:
    was_picked = state.dances and _between(state.dances) == "pick" and state.picked
    return state.picked[-1] if was_picked else moves(state)[0]


def moves_offered(state: State) -> tuple[str, str]:
    """The next move, and one that is not due for a while."""
    due = moves(state)
    return due[0], due[len(due) // 2]


def baby_roars(state: State) -> bool:
    """At one stop in three, the baby dragon wants a roar in place of a freeze. It is never the first."""
    place = stream(state.seed, "baby", state.dances // 3).choice((1, 2))
    return "baby_dragon" in state.extras and state.dances % 3 == place


def ways(state: State) -> tuple[str, str]:
    """A short cut, and the teddy. While the dragon sleeps as deeply as he can, two short cuts."""
    one, other, *_ = shuffled(SHORT_CUTS, state.seed, "ways", state.dances)
    return one, "teddy" if state.snores < state.most_snores else other


def helper(state: State) -> str:
    met = [name for name in HELPERS if not (state.earmuffs and HELPERS[name] == "whisper")]
    order = shuffled(met, state.seed, "helpers")
    number = sum(_between(dance) == "helper" for dance in range(1, state.dances))
    return "balloons" if "party" in state.extras and number % 2 == 0 else order[number % len(order)]


def options(state: State) -> tuple[str, ...]:
    """What the children may choose from at this stage."""
    offered = {"pick": moves_offered(state), "fork": ways(state), "prize": PRIZES}
    return offered.get(state.stage, ())


def thing_met(state: State) -> str | None:
    """Whatever has a challenge for the children just now."""
    return helper(state) if state.stage == "helper" else state.way


def challenge_of(state: State, thing: str) -> Challenge:
    if thing == "teddy":
        return "animals" if state.earmuffs else "whisper"
    return {**SHORT_CUTS, **HELPERS}.get(thing, "claps")


def end_dance(state: State, *, passed: bool) -> Outcome:
    baby = baby_roars(state)
    after = replace(state, dances=state.dances + 1)
    if passed:
        after = _gain(after, "baby" if baby else "freeze", steps=1)
    elif not baby:
        after = replace(after, snores=state.snores - 1)
    event = e.RoaredWithBaby(passed) if baby else e.Froze(passed)
    return _outcome(state, _settled(after, _between(after.dances)), event)


def end_challenge(state: State, *, passed: bool) -> Outcome:
    thing, after = thing_met(state), replace(state, way=None)
    assert thing
    if passed and thing == "teddy":
        after = replace(_gain(after, thing), snores=state.snores + 1)
    elif passed:
        after = _gain(after, thing, steps=SHORT_CUT if thing in SHORT_CUTS else 1)
    elif state.earmuffs:  # no freeze can wake him, so something else must
        after = replace(after, snores=state.snores - 1)
    return _outcome(state, _settled(after, "dance"), e.Tried(thing, passed))


def pick_move(state: State, move: str) -> Outcome:
    return replace(state, picked=(*state.picked, move), stage="dance"), []


def pick_way(state: State, way: str) -> Outcome:
    return replace(state, way=way), []


def pick_prize(state: State, prize: str) -> Outcome:
    return replace(state, stage="over", prize=prize), [e.PrizeChosen(prize)]


def wiggle(state: State) -> Outcome:
    return replace(state, stage="dance"), [e.Wiggled()]


def _outcome(before: State, after: State, event: e.Event) -> Outcome:
    """The event, and what it has done to the steps and the snores."""
    if after.steps > before.steps:
        return after, [event, e.Arrived() if won(after) else e.Crept(steps_left(after))]
    if after.snores < before.snores:
        return after, [event, e.Stirred(after.snores) if after.snores else e.Woke()]
    if after.snores > before.snores:
        return after, [event, e.SleptDeeper(after.snores)]
    return after, [event]


def _between(dances: int) -> Stage:
    return _BETWEEN_DANCES[(dances - 1) % len(_BETWEEN_DANCES)]


def _gain(state: State, deed: str, steps: int = 0) -> State:
    return replace(state, steps=min(STEPS, state.steps + steps), deeds=(*state.deeds, deed))


def _settled(state: State, otherwise: Stage) -> State:
    if won(state):
        return replace(state, stage="over" if state.prize else "prize")
    return replace(state, stage=otherwise if state.snores else "over")
