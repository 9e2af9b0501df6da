"""Whose bag shows which key, and when. This is what keeps the race fair between ages."""

from collections.abc import Collection

from voice_game.api import shuffled, stream
from voice_game.games.keybit import board, rules
from voice_game.games.keybit.rules import State

HANDFUL = {"little": 3, "middle": 4, "big": 5}
CATCH_UP = 2  # more keys for each helpful move that a child is ahead of the table's mean
SMALLEST, LARGEST = 2, 7
LONG_WAIT = 4  # rounds without a move, after which the helpful key comes first


def helpful_key(state: State, player: str) -> str:
    return board.key_towards(state.doctor, rules.goal(state, player))


def rounds_waited(state: State, player: str) -> int:
    moves = reversed(state.moves)
    return next((rounds for rounds, move in enumerate(moves) if move.player == player), len(state.moves))


def turn_order(state: State) -> tuple[str, ...]:
    """Round the table, from whoever has waited longest for a move."""
    here = [seat.name for seat in state.seats if not seat.away]
    first = here.index(max(here, key=lambda name: rounds_waited(state, name)))
    return (*here[first:], *here[:first])


def handful_size(state: State, player: str) -> int:
    helpful = {seat.name: 0 for seat in state.seats if not seat.away}
    for move in state.moves:
        if move.helpful and move.player in helpful:
            helpful[move.player] += 1
    ahead = helpful[player] - sum(helpful.values()) / len(helpful)
    return min(max(HANDFUL[state.seat(player).size] + round(CATCH_UP * ahead), SMALLEST), LARGEST)


def handful(state: State, player: str, *, beginners: Collection[str] = ()) -> tuple[str, ...]:
    """The keys that this bag cycles through in this round."""
    chance = stream(state.seed, "handful", len(state.moves), player)
    helpful = helpful_key(state, player)
    keys = chance.sample([key for key in board.KEYS if key != helpful], handful_size(state, player) - 1)
    place = chance.randint(0, len(keys))
    keys.insert(0 if player in beginners or rounds_waited(state, player) >= LONG_WAIT else place, helpful)
    return tuple(keys)


def calling_order(state: State) -> tuple[str, ...]:
    """The box's rules: all twelve keys, called for all bags at once."""
    return shuffled(board.KEYS, state.seed, "calls", len(state.moves))
