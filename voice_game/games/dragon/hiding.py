"""What happens at the three hiding places between picks: snores, gusts and twinkles."""

from dataclasses import replace

from voice_game.api import Size, shuffled, stream
from voice_game.games.dragon.rules import HIDING_PLACES, State, spare_paths

# Chances at each pick, by how many places snore already. Never all three, so there is something to pick.
SNORES = (1.0, 0.3, 0.0)  # that a quiet dragon begins
BLOWS = (0.0, 0.04, 0.25)  # that a gust blows all three tiles back
TWINKLES = (1.0, 0.45, 0.0)  # that a quiet place twinkles, if nothing else has happened
SWAPS: dict[Size, float] = {"little": 0.0, "middle": 0.2, "big": 0.35}  # by the puzzle that suits the picker
SCALES = 3  # how many times likelier a dragon is to twinkle


def snore(state: State) -> tuple[State, str | None]:
    """The hiding place that begins to snore, if one does. It always holds a dragon."""
    quiet = [
        place
        for place, face in zip(HIDING_PLACES, state.pile, strict=False)
        if face == "dragon" and place not in state.snoring
    ]
    if not quiet:
        return state, None
    dice = stream(state.seed, "snore", len(state.turns))
    if dice.random() >= SNORES[len(state.snoring)]:
        return state, None
    place = dice.choice(quiet)
    return replace(state, snoring=(*state.snoring, place)), place


def gust(state: State, size: Size) -> tuple[State, tuple[str, ...]]:
    """The hiding places that a gust blows at: two swap their tiles, and all three get new ones."""
    if not state.snoring:
        return state, ()
    dice = stream(state.seed, "gust", len(state.turns))
    if dice.random() < BLOWS[len(state.snoring)]:
        pile = shuffled(state.pile, state.seed, "blown", len(state.turns))
        return replace(state, pile=pile, snoring=()), HIDING_PLACES
    if dice.random() >= SWAPS[size]:
        return state, ()
    old, new = dice.choice(state.snoring), dice.choice(quiet_places(state))
    tiles, one, other = list(state.pile), HIDING_PLACES.index(old), HIDING_PLACES.index(new)
    tiles[one], tiles[other] = tiles[other], tiles[one]
    snoring = tuple(new if place == old else place for place in state.snoring)
    # In their usual order, which doesn't give away where the snore went.
    swapped = tuple(place for place in HIDING_PLACES if place in (old, new))
    return replace(state, pile=tuple(tiles), snoring=snoring), swapped


def twinkle(state: State) -> State:
    """A quiet place may twinkle. Dragon scales do so more often than paths."""
    dice = stream(state.seed, "twinkle", len(state.turns))
    if not state.turns or dice.random() >= TWINKLES[len(state.snoring)] or not spare_paths(state):
        return state
    quiet = quiet_places(state)
    weights = [SCALES if state.pile[HIDING_PLACES.index(place)] == "dragon" else 1 for place in quiet]
    return replace(state, twinkling=dice.choices(quiet, weights)[0])


def quiet_places(state: State) -> list[str]:
    return [place for place in HIDING_PLACES if place not in state.snoring]


def safest(state: State) -> str:
    """For a child who doesn't answer. It goes only by what the table has heard."""
    return min(quiet_places(state), key=lambda place: place == state.twinkling)


def any_place(state: State) -> str:
    """For "knock knock". It may snore, or knocking would be better than remembering."""
    return stream(state.seed, "knock", len(state.turns)).choice(HIDING_PLACES)
