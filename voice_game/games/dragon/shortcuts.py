"""The short cuts: when one turns up, and what crossing it wins or costs."""

from dataclasses import dataclass, replace
from typing import Literal

from voice_game.api import Challenge, stream
from voice_game.games.dragon import rules
from voice_game.games.dragon.rules import Crossing, State

SOLO_PICKS = 2  # then it is time that everyone had something to do
BRIDGE_CHALLENGES: tuple[Challenge, ...] = ("still", "claps", "whisper")
BRIDGE_STEPS = (1, 2, 2, 3)
STONES_STEPS = 3


@dataclass(frozen=True)
class Shortcut:
    way: Literal["bridge", "stepping_stones"]
    saves: int  # free tiles
    challenge: Challenge

    @property
    def harder(self) -> bool:
        return self.saves > 1


def ahead(state: State) -> Shortcut | None:
    """The short cut that lies before this pick, if any."""
    if state.solo_picks < SOLO_PICKS or not state.goal:
        return None
    steps = rules.steps(state)[state.goal]
    if steps == 1 and state.solo_picks == SOLO_PICKS:
        return None  # its challenge would come right before a guard's
    most = min(steps, len(rules.spare_paths(state)))
    tried = [crossing.way for crossing in state.crossings]
    if "stepping_stones" in state.extras and most >= STONES_STEPS and "stepping_stones" not in tried:
        return Shortcut("stepping_stones", STONES_STEPS, "animals")
    saves = stream(state.seed, "bridge", len(state.turns)).choice(BRIDGE_STEPS)
    challenge = BRIDGE_CHALLENGES[(state.seed + len(tried)) % len(BRIDGE_CHALLENGES)]
    return Shortcut("bridge", min(saves, most), challenge) if most else None


def go_round(state: State) -> State:
    return replace(state, solo_picks=0)


def cross(state: State, shortcut: Shortcut, *, passed: bool) -> State:
    """Crossing wins free tiles. A slip lets the dragon take a step, unless the frog catches them."""
    if passed:
        crossing = Crossing(shortcut.way, "crossed")
        state = replace(state, free_tiles=state.free_tiles + shortcut.saves)
    elif rules.can_help(state, "frog"):
        crossing = Crossing(shortcut.way, "caught")
        state = replace(state, helped=(*state.helped, "frog"))
    else:
        crossing = Crossing(shortcut.way, "slipped")
    return replace(state, crossings=(*state.crossings, crossing), solo_picks=0)
