"""What the screen is told."""

from collections.abc import Collection
from typing import Any

from voice_game.api import Output
from voice_game.games.keybit import bag, board
from voice_game.games.keybit.state import State

PETS = ("puppy", "kitten")


def board_view(state: State, out: Output, told: Collection[str]) -> dict[str, Any]:
    """`told` are the children who are told which key they need."""
    secret = state.mode == "box"
    wanted = {seat.name: seat.card for seat in state.seats if seat.card and not secret}
    bottles = state.bottles.items() if secret else ((card, state.bottles[card]) for card in wanted.values())
    by_slide = bool(state.came_from) and board.key_between(state.came_from or "", state.doctor) == board.SLIDE
    return {
        "mode": state.mode,
        "rooms": {
            room: {"label": out.name(room), "key": key, "open": room in state.house.rooms}
            for room, key in board.ANIMAL_OF.items()
        },
        "doors": board.DOORS,
        "doctor": state.doctor,
        "move": {"number": state.round, "from": state.came_from, "by_slide": by_slide},
        "bottles": dict(bottles),
        "cards_to_win": state.cards_to_win,
        "clock": {"left": state.doors_left, "total": state.clock} if state.clock else None,
        "friends": [pet for pet in PETS if pet in state.extras] + ["dragon"] * ("party" in state.extras),
        "offer": None,  # the key that is out of the bag
        "peek": None,  # one child's secret card, while the others look away
        "players": {
            seat.name: {
                "score": len(seat.won),
                "wants": wanted.get(seat.name),
                "needs": bag.next_key(state, seat.name)
                if seat.name in told and seat.name in wanted and state.winners is None
                else None,
                "out": seat.resting,
            }
            for seat in state.seats
        },
    }
