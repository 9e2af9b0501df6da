"""Sets a new game up: the house, how many drinks win, and how long a team has."""

from collections.abc import Sequence

from voice_game.api import Options, VoiceGameError
from voice_game.api import Seat as Children
from voice_game.games.keybit import board, drinks
from voice_game.games.keybit.state import DRINK_CARDS, GHOST, Mode, Seat, State

ROOMS_BY_EXTRA = {"seven_rooms": 7, "ten_rooms": 10, "whole_house": len(board.ROOMS)}
ROOMS_BY_COLOURS = {4: 7, 5: 10}
DRINKS = 4
DRINKS_IN_A_LONG_RACE = 3  # with three colours or a bigger house, where four take over eight minutes
TEAM_DRINKS = {1: 4, 2: 5, 3: 6, 4: 7, 5: 8}  # by colours
TEAM_DOORS_A_DRINK = {1: 2.25, 2: 1.6, 3: 1.2, 4: 1.15, 5: 0.9}  # by colours
SPARE_DOORS = {5: 0, 7: 2, 10: 3, 14: 4}  # for a team, by rooms


def deal(children: Sequence[Children], options: Options, seed: int) -> State:
    mode: Mode = "box" if options.get("rules") == "box" else "team" if options.get("team") else "race"
    colours = len(children)
    if mode == "box" and (options.get("team") or colours < 2):
        raise VoiceGameError(
            "--rules box is a race for 2 to 5 children. Leave it out, or name more --players."
        )
    seats = tuple(Seat(one.colour, one.player.size) for one in children)
    if mode == "race" and colours == 1:
        seats += (Seat(GHOST, "big"),)
    extras = tuple(sorted(options["extras"]))
    rooms = _rooms(mode, colours, extras)
    cards = _drinks_to_win(mode, colours, rooms) if options["cards"] is None else options["cards"]
    most = len(DRINK_CARDS) // (2 if mode == "team" else len(seats))
    if not 1 <= cards <= most:
        raise VoiceGameError(f"--cards {cards} can't be dealt at this table. Choose from 1 to {most}.")
    clock = _doors_until_bedtime(cards, colours, rooms, options["difficulty"]) if mode == "team" else None
    state = State(seed, mode, rooms, cards, clock, seats, extras=extras, pieces=bool(options.get("pieces")))
    return drinks.lay_out(state)


def _rooms(mode: Mode, colours: int, extras: Sequence[str]) -> int:
    if mode == "box":
        return board.BOX_ROOMS
    opened = [ROOMS_BY_EXTRA[extra] for extra in extras if extra in ROOMS_BY_EXTRA]
    return max([ROOMS_BY_COLOURS.get(colours, board.SIZES[0]), *opened])


def _drinks_to_win(mode: Mode, colours: int, rooms: int) -> int:
    if mode == "team":
        return TEAM_DRINKS[colours]
    long = colours > 2 or (colours == 2 and rooms > board.SIZES[0])
    return DRINKS_IN_A_LONG_RACE if mode == "race" and long else DRINKS


def _doors_until_bedtime(cards: int, colours: int, rooms: int, difficulty: int) -> int:
    spare = SPARE_DOORS[min(rooms, board.BOX_ROOMS)] * (colours > 1)
    spare -= difficulty * (2 if difficulty < 0 else 1)
    return max(round(TEAM_DOORS_A_DRINK[colours] * cards) + spare, drinks.ROOMS_AWAY * min(cards, DRINKS))
