"""The story of a game of Doctor Key-Bit, made only of its own moves."""

from collections import Counter

from voice_game.api import Line, line
from voice_game.games.keybit import board, rules
from voice_game.games.keybit.rules import State


def true_story(state: State) -> list[Line]:
    facts = [line("keybit.story_began")]
    moments = {seat.name: _moment(state, seat.name) for seat in state.seats}
    facts += [moment for _, moment in sorted(moments.values(), key=lambda dated: dated[0])]
    for room, visits in Counter(move.room for move in state.moves).most_common(1):
        if visits > 1:
            facts.append(line("keybit.story_favourite", room=room, count=visits))
    winners = rules.winners(state)
    if state.mode == "team":
        facts.append(line("keybit.story_together", count=rules.team_score(state)))
    elif winners:
        facts.append(line("keybit.story_won", player=winners[0], count=state.cards_to_win))
    if winners is not None:
        facts.append(line("keybit.story_slept", room=state.doctor))
    return facts


def _moment(state: State, player: str) -> tuple[int, Line]:
    """The best thing that this player did, and in which round."""
    own = [(number, move) for number, move in enumerate(state.moves) if move.player == player]
    for number, move in own:
        if move.found:
            return number, line("keybit.story_found", player=player, flavour=move.found, room=move.room)
    for number, move in own:
        if number and move.room in board.by_staircase(state.moves[number - 1].room):
            return number, line("keybit.story_slid", player=player, room=move.room)
    for number, move in own:
        return number, line("keybit.story_opened", player=player, room=move.room)
    return -1, line("keybit.story_searched", player=player)
