"""The story of a game of Doctor Key-Bit, made only of what happened in it."""

from voice_game.api import Line, line
from voice_game.games.keybit import board
from voice_game.games.keybit.state import State, empty_handed, team_score, winners


def true_story(state: State) -> list[Line]:
    moments = sorted((_moment(state, seat.name) for seat in state.seats), key=lambda dated: dated[0])
    facts = [line("keybit.story_began"), *(moment for _, moment in moments)]
    if any(move.room == board.SECRET_ROOM for move in state.moves):
        facts.append(line("keybit.story_secret"))
    elif lucky := max(
        (seat for seat in state.seats if seat.presents), key=lambda s: -len(s.won), default=None
    ):
        facts.append(line("keybit.story_present", player=lucky.name, present=lucky.presents[0]))
    if (won := winners(state)) is None:
        return facts
    if state.mode == "team":
        facts.append(line("keybit.story_together", count=team_score(state)))
    else:
        facts.append(line("keybit.story_won", player=won[0], count=state.cards_to_win))
    facts += (line("keybit.story_thanked", player=name) for name in empty_handed(state))
    return [*facts, line("keybit.story_slept", room=state.doctor)]


def _moment(state: State, player: str) -> tuple[int, Line]:
    """The best thing that this player did, and at which move."""
    own = [(number, move) for number, move in enumerate(state.moves) if move.player == player]
    for number, move in own:
        if move.found:
            return number, line("keybit.story_found", player=player, flavour=move.found, room=move.room)
    for number, move in own:
        if number and move.way != "balloon" and move.room in board.by_staircase(state.moves[number - 1].room):
            return number, line("keybit.story_slid", player=player, room=move.room)
    for number, move in own:
        return number, line("keybit.story_opened", player=player, room=move.room)
    return -1, line("keybit.story_searched", player=player)
