"""Which riddle a lock asks."""

from dataclasses import dataclass

from voice_game.api import Cue, Line, Output, Play, Size, line
from voice_game.games.keybit import handfuls, rules
from voice_game.games.keybit.state import State

EVERY = 4  # rounds, for each kind that the adventure has opened
_PLACES = {"sound_riddles": 1, "trick_riddles": 3}


@dataclass(frozen=True)
class Riddle:
    kind: str  # a size, "sound" or "trick"
    cues: tuple[Cue, ...]


def kind_of(state: State, size: Size) -> str:
    special = (extra for extra, place in _PLACES.items() if state.round % EVERY == place)
    return next((extra.removesuffix("_riddles") for extra in special if extra in state.extras), size)


def pose(out: Output, state: State, kind: str) -> Riddle:
    key = rules.lock(state)
    if kind == "sound":
        return Riddle(kind, (out.fixed(line("keybit.sound_riddle")), Play(f"key_{key}"), Play(f"key_{key}")))
    # A trick names the animal that the bags show first.
    values = {"key": handfuls.wrong_keys(state)[0]} if kind == "trick" else {}
    return Riddle(kind, (out.fixed(Line(f"keybit.riddle_{key}_{kind}", values)),))
