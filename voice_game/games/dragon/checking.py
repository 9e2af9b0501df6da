"""Whether a saved dragon race is one that play could have reached."""

from collections import Counter

from voice_game.games.dragon import board, rules
from voice_game.games.dragon.board import BOOTS_PLACE, CHEST, KEY_PLACES, START, SWEET_PLACE, Cell
from voice_game.games.dragon.rules import DRAGON_STEPS, EXTRAS, HIDING_PLACES, KEYS_TO_WIN, PATHS, State, Turn


def check(state: State) -> None:
    """Raise ValueError if a tile is lost or doubled, or the path is broken."""
    forest = board.cells(rules.size(state.level, state.extras))
    faces = [*state.pile, *(turn.face for turn in state.turns), *([state.hand] if state.hand else [])]
    laid = [turn.laid.cell for turn in state.turns if turn.laid]
    here = set(state.players) - set(state.away)
    sound = (
        Counter(face for face in faces if face != "dragon") == PATHS
        and faces.count("dragon") >= DRAGON_STEPS + len(HIDING_PLACES)
        and set(state.places) - {BOOTS_PLACE} == {*KEY_PLACES, SWEET_PLACE, CHEST}
        and len(set(state.places.values()) & forest - {START}) == len(state.places)
        and all(turn.player in state.players and _lies_as_printed(turn) for turn in state.turns)
        and len(set(laid) & forest) == len(laid)
        and all(tunnel.cell in laid and tunnel.edge in board.OPPOSITE for tunnel in state.tunnels)
        and _joined(rules.path(state))
        and set(state.away) < set(state.players)
        and (state.player in here or (state.player is None and not state.turns and not state.hand))
        and 0 <= rules.dragon(state) <= DRAGON_STEPS
        and set(state.helped) <= set(state.extras) <= set(EXTRAS)
        and state.goal in (None, *rules.needed(state), *rules.treats(state))
        and state.guard in (None, *{*KEY_PLACES, CHEST}.intersection(rules.reached(state)))
        and {state.taken_back, state.twinkling} <= {None, *HIDING_PLACES}
        and len(set(state.snoring)) == len(state.snoring) < len(HIDING_PLACES)
        and all(state.pile[HIDING_PLACES.index(one)] == "dragon" for one in state.snoring)
        and min(state.free_tiles, state.dazzled) >= 0
        and state.golden in (None, *KEY_PLACES)
        and (
            rules.keys(state) == KEYS_TO_WIN
            if CHEST in rules.reached(state)
            else not laid or rules.mole(state) is None
        )
    )
    if not sound:
        raise ValueError("its tiles don't make a path")


def _lies_as_printed(turn: Turn) -> bool:
    if turn.face == "dragon":
        return turn.laid is None
    return turn.laid is not None and turn.laid.edges in board.TURNS[turn.face]


def _joined(openings: dict[Cell, str]) -> bool:
    walked = [START] if START in openings else []
    for cell in walked:
        for edge in openings[cell]:
            other = board.beside(cell, edge)
            if other not in walked and board.OPPOSITE[edge] in openings.get(other, ""):
                walked.append(other)
    return len(walked) == len(openings)
