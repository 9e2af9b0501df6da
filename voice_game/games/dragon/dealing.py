"""Lays out a forest and a pile that fit how the team is doing."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import permutations

from voice_game.api import shuffled, stream
from voice_game.games.dragon import board, rules
from voice_game.games.dragon.board import BOOTS_PLACE, CHEST, KEY_PLACES, START, SWEET_PLACE, Cell, Level
from voice_game.games.dragon.rules import State

WALKS: dict[Level, int] = {"easy": 14, "normal": 18, "hard": 22}  # steps, past three keys to the chest
EASIER_STEPS = 2  # those walks are about the longest that fit, so a harder game only has more dragons
ROLLS = 400
DRAGONS = 18  # the box has ten, but there they don't snore
DIFFICULTY_DRAGONS = 3


def set_up(
    players: Sequence[str],
    level: Level,
    gentle: bool,
    seed: int,
    extras: Collection[str] = (),
    difficulty: int = 0,
) -> State:
    size, dice = rules.size(level, extras), stream(seed, "dice")
    names = (*KEY_PLACES, SWEET_PLACE, *([BOOTS_PLACE] if "big_forest" in extras else []))
    wanted = WALKS[level] - EASIER_STEPS * (difficulty < 0)
    places = {CHEST: (size[0] - 1, size[1] - 1)}
    spaces = sorted(board.cells(size) - {START, places[CHEST]})
    places |= zip(names, dice.sample(spaces, len(names)), strict=True)
    miss = abs(walk(places) - wanted)
    for _ in range(ROLLS):
        if not miss:
            break
        # One key is rolled for again, and moves if that makes the walk no further from what is wanted.
        moved = places | {dice.choice(KEY_PLACES): dice.choice(spaces)}
        if len(set(moved.values())) == len(moved) and (new_miss := abs(walk(moved) - wanted)) <= miss:
            places, miss = moved, new_miss
    dragons = DRAGONS + DIFFICULTY_DRAGONS * difficulty
    pile = shuffled(Counter({**rules.PATHS, "dragon": dragons}).elements(), seed, "pile")
    open_extras = tuple(extra for extra in rules.EXTRAS if extra in extras)
    return State(seed, level, gentle, tuple(players), places, pile, extras=open_extras)


def walk(places: dict[str, Cell]) -> int:
    """The shortest way from the start, past enough keys, to the chest."""
    keys = [places[place] for place in KEY_PLACES]
    first, last = ([board.distance(key, end) for key in keys] for end in (START, places[CHEST]))
    apart = [[board.distance(key, other) for other in keys] for key in keys]
    orders = permutations(range(len(keys)), rules.KEYS_TO_WIN)
    return min(first[a] + apart[a][b] + apart[b][c] + last[c] for a, b, c in orders)
