"""What the screen is told."""

from collections.abc import Collection
from typing import Any

from voice_game.api import Output
from voice_game.games.keybit import bag, board, rules
from voice_game.games.keybit.state import State


def board_view(state: State, out: Output, told: Collection[str]) -> dict[str, Any]:
    """`told` are the children who are told which key they need."""
    secret = state.mode == "box"
    wanted = {seat.name: seat.card for seat in state.seats if seat.card and not seat.away and not secret}
    needs = {name: bag.next_key(state, name) for name in told if name in wanted and state.winners is None}
    return {
        "mode": state.mode,
        "rooms": {
            room: {"label": out.name(room), "key": key, "open": room in state.house.rooms}
            for room, key in board.ANIMAL_OF.items()
        },
        "doors": board.DOORS,
        "doctor": state.doctor,
        "move": _last_move(state),
        "bottles": dict(state.bottles) if secret else {card: state.bottles[card] for card in wanted.values()},
        "cards_to_win": state.cards_to_win,
        "clock": {"left": state.doors_left, "total": state.clock} if state.clock else None,
        "friends": [*state.pets] + ["dragon"] * ("party" in state.extras),
        "colours_only": rules.colours_only(state),
        "offer": None,  # the key that is out of the bag
        "peek": None,  # one child's secret card, while the others look away
        "players": {
            seat.name: {
                "score": len(seat.won),
                "wants": wanted.get(seat.name),
                "needs": needs.get(seat.name),
                "out": seat.resting,
            }
            for seat in state.seats
        },
    }


def _last_move(state: State) -> dict[str, Any]:
    came_from = state.came_from
    return {
        "number": state.round,
        "from": came_from,
        "by_slide": came_from is not None and board.key_between(came_from, state.doctor) == board.SLIDE,
        "found": state.moves[-1].found if state.moves and state.mode != "box" else {},
    }
