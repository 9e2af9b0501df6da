"""Where the drinks are put, and which one a player wants next."""

from dataclasses import replace

from voice_game.api import shuffled
from voice_game.games.keybit import board
from voice_game.games.keybit.state import BOX_FLAVOURS, DRINK_CARDS, FLAVOURS, GHOST, State

ROOMS_AWAY = 2
ROOMS_APART = 2
TRAILING_BY = 2  # drinks; such a child's next one is next door


def lay_out(state: State) -> State:
    if state.mode == "box":
        rooms = shuffled(board.ROOM_CARDS, state.seed, "rooms")
        placed, pile = rooms[: len(BOX_FLAVOURS)], rooms[len(BOX_FLAVOURS) :]
        bottles = dict(zip(BOX_FLAVOURS, placed, strict=True))
        cards = shuffled(DRINK_CARDS, state.seed, "drinks")
        state = replace(state, bottles=bottles, room_pile=pile, room_discards=placed, drink_pile=cards)
    # Whoever draws first may get the better room. The Ghost draws last, to keep out of the child's way.
    for seat in sorted(shuffled(state.seats, state.seed, "deal"), key=lambda seat: seat.name == GHOST):
        state = draw(state, seat.name)
    return state


def draw(state: State, player: str) -> State:
    """The player's next drink: a secret card from the pile, or else a bottle of their own."""
    seat = state.seat(player)
    if state.mode == "box":
        return replace(state, drink_pile=state.drink_pile[1:]).with_seat(
            replace(seat, card=state.drink_pile[0])
        )
    others = {
        other.card: state.bottles[other.card] for other in state.seats if other.card and other.name != player
    }
    flavours = shuffled(FLAVOURS, state.seed, "flavour", state.round, player)
    flavour = min((one for one in flavours if one not in others), key=seat.won.count)
    bottles = others | {flavour: _room_for(state, player, {*others.values()})}
    return replace(state, bottles=bottles).with_seat(replace(seat, card=flavour))


def hop(state: State, flavour: str) -> State:
    """In secrets, a bottle leaves the Doctor's room for the next empty one in the pile."""
    pile, discards = state.room_pile, state.room_discards
    while True:
        if not pile:
            pile, discards = shuffled(discards, state.seed, "rooms", state.round), ()
        room, pile = pile[0], pile[1:]
        discards += (room,)
        if room not in state.bottles.values():  # the Doctor's own room still holds this very bottle
            bottles = state.bottles | {flavour: room}
            return replace(state, bottles=bottles, room_pile=pile, room_discards=discards)


def _room_for(state: State, player: str, taken: set[str]) -> str:
    house, here = state.house, state.doctor
    behind = max(len(seat.won) for seat in state.seats) - len(state.seat(player).won)
    away = 1 if state.mode == "race" and behind >= TRAILING_BY and player != GHOST else ROOMS_AWAY
    ghost_could_win = state.has_ghost and len(state.seat(GHOST).won) == state.cards_to_win - 1

    def faults(room: str) -> tuple[int, ...]:
        # A lone child's right moves must never lead to the Ghost's last drink.
        pairs = ((room, other) if player == GHOST else (other, room) for other in taken)
        loses = ghost_could_win and any(house.is_on_the_way(here, ghosts, childs) for ghosts, childs in pairs)
        # In a big house the drinks keep together, or some child would wait for many doors.
        apart = sum(max(house.distance(room, other) - ROOMS_APART, 0) for other in taken)
        # A lone child has nobody to tug against, so going back would only be dull.
        back = len(state.children) == 1 and house.is_on_the_way(here, state.came_from or room, room)
        return loses, abs(house.distance(here, room) - away), apart, back, room in taken

    rooms = shuffled(house.rooms, state.seed, "room", state.round, player)
    return min((room for room in rooms if room != here), key=faults)
