"""Sets a new game up: the house, how many drinks win, and how long a team has."""

from collections.abc import Sequence

from voice_game.api import Options, VoiceGameError
from voice_game.api import Seat as Children
from voice_game.games.keybit import board, drinks
from voice_game.games.keybit.state import DRINK_CARDS, GHOST, Mode, Seat, State

ROOMS_BY_EXTRA = {"seven_rooms": 7, "ten_rooms": 10, "whole_house": 14}
ROOMS_BY_COLOURS = {4: 7, 5: 10}
DRINKS, DRINKS_FOR_FIVE = 4, 3
TEAM_DRINKS = {1: 4, 2: 5, 3: 6, 4: 7, 5: 8}  # by colours
TEAM_DOORS_A_DRINK = {1: 2.25, 2: 2.0, 3: 1.7, 4: 1.7, 5: 1.6}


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
    usual = (
        TEAM_DRINKS[colours]
        if mode == "team"
        else DRINKS_FOR_FIVE
        if (mode, colours) == ("race", 5)
        else DRINKS
    )
    cards = usual if options["cards"] is None else options["cards"]
    most = len(DRINK_CARDS) // (2 if mode == "team" else len(seats))
    if not 1 <= cards <= most:
        raise VoiceGameError(f"--cards {cards} can't be dealt at this table. Choose from 1 to {most}.")
    extras = tuple(sorted(options["extras"]))
    opened = (ROOMS_BY_EXTRA.get(extra, 0) for extra in extras)
    rooms = (
        len(board.ROOMS) if mode == "box" else max(ROOMS_BY_COLOURS.get(colours, board.SIZES[0]), 0, *opened)
    )
    clock = _doors_until_bedtime(cards, colours, rooms, options["difficulty"]) if mode == "team" else None
    state = State(seed, mode, rooms, cards, clock, seats, extras=extras, pieces=bool(options.get("pieces")))
    return drinks.lay_out(state)


def _doors_until_bedtime(cards: int, colours: int, rooms: int, difficulty: int) -> int:
    spare = (board.SIZES.index(rooms) + 1) // 2 * (colours > 1) - difficulty * (2 if difficulty < 0 else 1)
    return max(round(TEAM_DOORS_A_DRINK[colours] * cards) + spare, drinks.ROOMS_AWAY * min(cards, 4))
