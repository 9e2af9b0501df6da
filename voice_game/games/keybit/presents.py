"""Where the presents lie, and what is in them."""

from collections.abc import Sequence
from dataclasses import replace

from voice_game.api import shuffled
from voice_game.games.keybit import board
from voice_game.games.keybit.state import GHOST, State

IN_THE_HOUSE = 3
KINDS = ("skates", "magnet", "lucky_key")


def inside(state: State) -> tuple[str, ...]:
    """The two things to pick from, in the present that is being opened."""
    kinds: tuple[str, ...] = (*KINDS, "balloon") if "balloon" in state.extras else KINDS
    again = state.walk and state.leaders[-1:] == (state.walk.player,) and state.seats[-1].name != GHOST
    if again:  # or one child could lead round after round, while the others watch
        kinds = tuple(kind for kind in kinds if kind != "lucky_key")
    return shuffled(kinds, state.seed, "present", len(state.moves))[:2]


def lay_out(state: State, by_the_way: Sequence[str] = ()) -> State:
    """Make up the number. One goes to the first empty room `by_the_way`, so that a walk has a choice."""
    taken = (state.doctor, *state.bottles.values(), *state.presents)
    empty = [room for room in shuffled(board.ROOMS, state.seed, "presents", state.round) if room not in taken]
    lure = [] if {*by_the_way} & {*state.presents} else [room for room in by_the_way if room in empty][:1]
    spare = [room for room in empty if room not in lure]
    return replace(state, presents=(*spare, *state.presents, *lure)[-IN_THE_HOUSE:])
