"""Chains short phrases into music that is never quite the same, and whose end can't be foreseen."""

from voice_game.api import stream
from voice_game.games.statues.rules import ANIMAL_MOVES, MOVES, State, next_move

PHRASES = 4  # of each tune; any can follow any other
FIRST_LENGTH, LENGTHS = 4, (2, 3, 4, 5, 5, 6, 7)  # of a dance, in phrases


def phrases(state: State) -> list[str]:
    """The sounds of the next dance, with none twice running."""
    move, chance = next_move(state), stream(state.seed, "music", state.dances)
    count = chance.choice(LENGTHS) if state.dances else FIRST_LENGTH
    tune, number, names = (MOVES | ANIMAL_MOVES)[move], chance.randrange(PHRASES), []
    for _ in range(count):
        number = (number + chance.randrange(1, PHRASES)) % PHRASES
        names.append(f"music_{tune}_{number + 1}")
    return names
