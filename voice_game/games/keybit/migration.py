"""Brings a game that an earlier release saved into today's shape. It goes on in the whole house."""

from typing import Any

from voice_game.games.keybit import board
from voice_game.games.keybit.state import FLAVOURS, GHOST

DOORS_A_TURN = 3  # a team's old turn was a walk of up to three rooms
Data = dict[str, Any]


def migrate(old: Data, version: int) -> Data:
    if version == 1:
        old = old | {"leaders": [move["player"] for move in old.get("moves", ())]}
    moves = [_move(move) for move in old.get("moves", ())]
    doctor, box = moves[-1]["room"] if moves else board.START, old["mode"] == "box"
    seats = [_seat(seat, box=box) for seat in old["seats"]]
    bottles = (
        old["bottles"] if box else _own_bottles(seats, old["bottles"], doctor, team=old["mode"] == "team")
    )
    state = {
        "seed": old["seed"],
        "mode": old["mode"],
        "rooms": board.BOX_ROOMS,
        "cards_to_win": old["cards_to_win"],
        "clock": old["clock"] and len(moves) + DOORS_A_TURN * (old["clock"] - len(old["leaders"])),
        "seats": seats,
        "bottles": bottles,
        "moves": moves,
        "choices": _choices(old, {seat["name"] for seat in seats if not seat["away"]} - {GHOST}),
        "extras": old.get("extras", ()),
    }
    piles = {
        "room_pile": old["room_pile"],
        "room_discards": old["room_discards"],
        "drink_pile": old["elixir_pile"],
    }
    return state | piles if box else state


def _move(old: Data) -> Data:
    """The secret room lay over the library, and a balloon flew the Doctor."""
    return {
        "player": old["player"],
        "room": "library" if old["room"] == "secret_room" else old["room"],
        "way": "present" if old["way"] == "balloon" else old["way"],
        "found": {old["player"]: old["found"]} if old.get("found") else {},
    }


def _seat(old: Data, *, box: bool) -> Data:
    kept = {name: old[name] for name in ("name", "size", "card", "won")}
    return kept | {"away": old.get("away", False), "resting": box and bool(old.get("wrong_key"))}


def _own_bottles(seats: list[Data], bottles: dict[str, str], doctor: str, *, team: bool) -> dict[str, str]:
    """A team shared one card, so each of the others now takes one of the other bottles."""
    for seat in seats:
        if team and not seat["card"] and seat["name"] != GHOST:
            seat["card"] = next(one for one in FLAVOURS if one not in [other["card"] for other in seats])
    next_door = board.house(board.BOX_ROOMS).neighbours[doctor][0]
    rooms = {seat["card"]: bottles.get(seat["card"], next_door) for seat in seats if seat["card"]}
    return {flavour: next_door if room == doctor else room for flavour, room in rooms.items()}


def _choices(old: Data, here: set[str]) -> list[Data]:
    """Each room of an unfinished walk, and each present in hand, was worth one room: now a free door."""
    walk, players = old.get("walk"), []
    if walk:
        players += [walk["player"]] * (min(walk["rooms_left"], len(board.ROOMS)) + bool(walk.get("waiting")))
    players += [
        seat["name"] for seat in old["seats"] for _ in range(min(seat.get("skates", 0), len(board.ROOMS)))
    ]
    players += [old.get("lucky")]
    choices = [*filter(None, [old.get("choice")]), *({"player": name, "way": "present"} for name in players)]
    return [choice for choice in choices if choice["player"] in here]
