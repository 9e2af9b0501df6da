"""What the screen is told."""

from typing import Any

from voice_game.api import Output
from voice_game.games.keybit import board, telling
from voice_game.games.keybit.state import State, rounds_left, wants, winners


def board_view(state: State, out: Output) -> dict[str, Any]:
    shows_cards = state.mode != "box" and winners(state) is None
    walk = state.walk
    return {
        "rooms": {room: {"label": out.name(room), "key": key} for room, key in board.ANIMAL_OF.items()},
        "doors": board.DOORS,
        "doctor": state.doctor,
        "bottles": state.bottles,
        "presents": state.presents,
        "cards_to_win": state.cards_to_win,
        "clock": {"left": rounds_left(state), "total": state.clock} if state.clock else None,
        "walk": {"player": walk.player, "rooms_left": walk.rooms_left} if walk else None,
        "friends": [extra for extra in ("puppy", "kitten") if extra in state.extras]
        + ["dragon"] * ("party" in state.spent),
        "secret_room": {"label": out.name(board.SECRET_ROOM), "sleeper": telling.egg(state)}
        if "secret_room" in state.extras
        else None,
        "offer": None,
        "riddle": None,
        "clues": None,
        "seeking": None,
        "players": {
            seat.name: {
                "score": len(seat.won),
                "wants": wants(state, seat.name) if shows_cards else None,
                "out": seat.wrong_key is not None,
                "skates": state.holder(seat.name).skates,
                "lucky": state.lucky == seat.name,
            }
            for seat in state.seats
        },
    }
