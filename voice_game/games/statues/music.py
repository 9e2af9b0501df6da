"""Chains short phrases into music that is never quite the same, and whose end can't be foreseen."""

from random import Random

from voice_game.games.statues.rules import ANIMAL_MOVES, MOVES

PHRASES = 4  # of each tune; any can follow any other


def phrases(move: str, count: int, chance: Random) -> list[str]:
    """The names of so many sounds, with none twice running."""
    tune, number, names = (MOVES | ANIMAL_MOVES)[move], chance.randrange(PHRASES), []
    for _ in range(count):
        number = (number + chance.randrange(1, PHRASES)) % PHRASES
        names.append(f"music_{tune}_{number + 1}")
    return names
