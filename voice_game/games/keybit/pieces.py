"""Keeps the printed board in step with the game, one piece at a time."""

from voice_game.api import Context, Line, Script, line
from voice_game.games.keybit.state import GHOST, State

DOCTOR = "doctor"


def positions(state: State) -> dict[str, str]:
    """The room of each piece. A bottle goes by its owner's colour, or in secrets by its flavour."""
    own = {seat.name: state.goal(seat.name) for seat in state.seats if seat.card}
    return {DOCTOR: state.doctor, **(state.bottles if state.mode == "box" else own)}


class PrintedBoard:
    def __init__(self, host: Context) -> None:
        self._host = host
        self._placed: dict[str, str] = {}

    def follow(self, state: State) -> Script[None]:
        """Call every piece that is not yet where it should be: at the start, after a move or after "oops"."""
        if not state.pieces:
            return
        if not self._placed:
            self._host.out.say("keybit.get_the_board")
        for piece, room in positions(state).items():
            if self._placed.get(piece) != room:
                self._placed.pop(piece, None)  # an "oops" may come when it has been moved, or when it hasn't
                yield from self._host.wait_for_hands(_instruction(state, piece, room))
                self._placed[piece] = room


def _instruction(state: State, piece: str, room: str) -> Line:
    if piece in (DOCTOR, GHOST):
        name = f"put_{piece}"
    else:
        name = "put_flavour" if state.mode == "box" else "put_bottle"
    return line(f"keybit.{name}", player=piece, flavour=piece, room=room, sign=f"{room}_sign")
