"""The rules of the dragon race. Each move takes a state, and returns the next one with what happened."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from voice_game.api import shuffled, stream
from voice_game.games.dragon import board, routes
from voice_game.games.dragon import events as e
from voice_game.games.dragon.board import CHEST, HIDING_PLACES, KEYS_TO_WIN, SWEET_PLACE, Cell
from voice_game.games.dragon.state import EXTRAS, Luck, Phase, Placement, Rumble, State, Turn

Move = tuple[State, list[e.Event]]


@dataclass(frozen=True)
class Forest:
    size: Cell
    walk: int  # the fewest tiles that win
    trail: int  # the dragon's steps
    paths: int  # in two handfuls of the pile, each of which has `FOOTPRINTS`


FORESTS = {
    "easy": Forest((4, 4), walk=9, trail=5, paths=16),
    "normal": Forest((5, 5), walk=9, trail=5, paths=13),
    "hard": Forest((5, 6), walk=12, trail=6, paths=11),
}
BIG_FORESTS = {
    "easy": Forest((5, 5), walk=11, trail=6, paths=15),
    "normal": Forest((6, 6), walk=11, trail=6, paths=12),
    "hard": Forest((6, 7), walk=14, trail=7, paths=11),
}
FOOTPRINTS = 3
CLOSE = 2  # the dragon's last steps
SWEET_STEPS, SWEET_DETOUR = 3, 2  # the sweet is not offered from farther off, nor for more extra tiles
RUMBLE_CHANCE, RUMBLE_LOOKS = 0.25, 3
MOST_BRIDGES, TURNS_BETWEEN_BRIDGES = 2, 4
LEAST_SAVED, MOST_SAVED = 2, 3


class IllegalMove(ValueError):
    pass


def deal(
    players: Sequence[str],
    seed: int,
    level: str = "normal",
    extras: Collection[str] = (),
    difficulty: int = 0,
) -> State:
    forest = (BIG_FORESTS if "big_forest" in extras else FORESTS)[level]
    places = board.lay_out(forest.size, forest.walk, stream(seed, "dice"))
    # Bridges save steps, so there are fewer paths to find.
    pile = shuffle_pile(seed, forest.size, forest.paths - 2 * difficulty - ("bridges" in extras))
    open_extras = tuple(extra for extra in EXTRAS if extra in extras)
    return State(
        seed, forest.size, tuple(players), places, pile, forest.trail, forest.trail, extras=open_extras
    )


def shuffle_pile(seed: int, size: Cell, paths: int) -> tuple[Luck, ...]:
    """Enough to fill the forest. It is shuffled a handful at a time, so that no race is over at once."""
    pile: list[Luck] = []
    for n in range(2 * size[0] * size[1] // paths + 2):
        handful: list[Luck] = ["path"] * ((paths + 1 - n % 2) // 2)
        handful += ["footprint"] * FOOTPRINTS
        pile += shuffled(handful, seed, "pile", n)
    return tuple(pile)


def next_to_roar(state: State) -> str | None:
    return next((name for name in state.here if name not in dict(state.roars)), None)


def roar(state: State, *, roared: bool) -> Move:
    """A roarer starts: by lot and not by loudness, or the oldest always would."""
    _expect(state, "roar")
    if name := next_to_roar(state):
        state = replace(state, roars=(*state.roars, (name, roared)))
    if next_to_roar(state):
        return state, []
    roarers = tuple(name for name, did in state.roars if did and name in state.here)
    starter = stream(state.seed, "starter").choice(roarers or state.here)
    return replace(state, player=starter, chooser=_after(state, starter)), [e.Started(starter, roarers)]


def choose_keeper(state: State, place: str) -> Move:
    _expect(state, "goal")
    away = routes.steps(state)
    if place not in state.needed or place not in away:
        raise IllegalMove(f"the team can't head for the {place}")
    return _go_on(replace(_decided(state), goal=place), [e.SetOff(place, away[place], "chosen")])


def choose_detour(state: State, *, fetch: bool) -> Move:
    _expect(state, "detour")
    state = replace(_decided(state), detour=fetch)
    assert state.heading
    return state, [e.SetOff(state.heading, routes.steps_to_go(state), "chosen")]


def look(state: State, under: str) -> Move:
    """The luck is the same in every quiet place, so that taking a look back can't change it.

    A path has a shape that brings the team one step nearer, so that the steps they were told stay true.
    """
    _expect(state, "look")
    assert state.player
    player, rumble = state.player, state.rumble
    rumbling = rumble is not None and rumble.place == under and rumble.looks > 0
    if rumble:
        state = replace(state, rumble=None if rumbling else replace(rumble, looks=rumble.looks - 1))
    luck = "footprint" if rumbling else state.pile[0]
    state = replace(state, pile=state.pile if rumbling else state.pile[1:])
    if luck == "footprint":
        state, step = _dragon_steps(_end_turn(state, Turn(player)))
        return _go_on(state, [e.Looked(player, under, "dragon", rumbling), step])
    tile = routes.best_placements(state, board.TURNS)[0]
    state, found = replace(state, held=tile), e.Looked(player, under, board.SHAPES[tile.edges])
    if state.by_hand or (state.pieces and len(useful_spaces(state)) > 1):
        return state, [found]
    state, laid = _lay(state, tile)
    return _go_on(_end_turn(state), [found, *laid])


def lay_by_hand(state: State) -> Move:
    _expect(state, "look")
    return replace(state, by_hand=True), []


def legal_placements(state: State) -> list[Placement]:
    return routes.placements(state, [board.SHAPES[state.held.edges]]) if state.held else []


def useful_spaces(state: State) -> list[Placement]:
    """For the tile that is held: the best way to lay it, and another that is as near, if there is one."""
    assert state.held
    return routes.best_placements(state, [board.SHAPES[state.held.edges]])[:2]


def hold(state: State, tile: Placement) -> Move:
    """Move or turn the tile without laying it."""
    if tile not in legal_placements(state):
        raise IllegalMove(f"the tile can't lie at {tile}")
    return replace(state, held=tile), []


def lay(state: State, tile: Placement) -> Move:
    _expect(state, "lay")
    state, laid = _lay(hold(state, tile)[0], tile)
    return _go_on(_end_turn(state), laid)


def try_for_key(state: State, *, passed: bool) -> Move:
    """A keeper gives in after two tries: a microphone must never cost the game."""
    _expect(state, "keeper")
    place = state.keeper
    assert place
    if not passed and not state.tried:
        return replace(state, tried=True), [e.Missed(place)]
    state = replace(state, keeper=None, tried=False)
    return _go_on(state, [e.WonKey(state.turns[-1].player, place, state.keys, given=not passed)])


def bridge_saves(state: State) -> int:
    """A bridge stops short of the goal, so that its challenge is not followed at once by a keeper's."""
    return min(routes.steps_to_go(state) - 1, MOST_SAVED)


def choose_bridge(state: State, *, cross: bool) -> Move:
    _expect(state, "bridge")
    state = _decided(state)
    if cross:
        return replace(state, offer="crossing"), []
    return replace(state, bridges=(*state.bridges, "went_round")), [e.WentRound()]


def cross_bridge(state: State, *, passed: bool) -> Move:
    _expect(state, "crossing")
    saves, state = bridge_saves(state), replace(state, offer=None)
    if passed:
        state = replace(state, bridges=(*state.bridges, "crossed"), free_tiles=state.free_tiles + saves)
        return _go_on(state, [e.Crossed(saves)])
    state, step = _dragon_steps(replace(state, bridges=(*state.bridges, "slipped")))
    return state, [e.Slipped(), step]


def can_throw_sweet(state: State) -> bool:
    return state.holds_sweet and state.left < state.trail and state.won is None


def throw_sweet(state: State, by: Literal["children", "host"] = "children") -> Move:
    if not can_throw_sweet(state):
        raise IllegalMove("the sweet can't be thrown now")
    state = replace(state, sweet_used=True, left=state.left + 1)
    return _go_on(state, [e.Lured(state.stop, state.trail - state.left, state.left, by)])


def set_away(state: State, player: str, away: bool) -> State:
    gone = {*state.away, player} if away else set(state.away) - {player}
    state = replace(state, away=tuple(sorted(gone)))
    if state.player in gone:
        state = replace(state, player=_after(state, player))
    return replace(state, chooser=_after(state, player)) if state.chooser in gone else state


def open_the_way(state: State) -> Move:
    """The mole digs if the team is cut off, and with all the keys there is only the chest to head for."""
    events: list[e.Event] = []
    while tunnel := routes.tunnel(state):
        state = replace(state, tunnels=(*state.tunnels, tunnel))
        events.append(e.Dug(tunnel))
    if state.goal is None and state.keys == KEYS_TO_WIN:
        state = replace(state, goal=CHEST, detour=False)
        events.append(e.SetOff(CHEST, routes.steps_to_go(state), "only_way"))
    return state, events


def _go_on(state: State, events: list[e.Event]) -> Move:
    """All that follows from a move, up to the next thing that the children do."""
    if state.won is not None or state.keeper:
        return state, events
    state, opened = open_the_way(state)
    events = [*events, *opened]
    latest = next((one for one in reversed(events) if isinstance(one, e.Laid | e.SetOff)), None)
    held_up = (
        bool(latest.reached or opened) if isinstance(latest, e.Laid) else isinstance(events[0], e.WonKey)
    )
    if state.heading and held_up and not isinstance(latest, e.SetOff):
        events.append(e.SetOff(state.heading, routes.steps_to_go(state), "as_before"))
    if state.phase != "look":
        return state, events
    if state.free_tiles:
        tile = routes.best_placements(state, board.TURNS)[0]
        state, laid = _lay(replace(state, free_tiles=state.free_tiles - 1), tile, free=True)
        return _go_on(state, [*events, *laid])
    if state.rumble and state.rumble.looks <= 0:
        return replace(state, rumble=None), [*events, e.FellQuiet(state.rumble.place)]
    if _sweet_is_near(state, latest):
        return replace(state, offer="detour", detour_offered=True), events
    if _bridge_is_near(state):
        return replace(state, offer="bridge", bridge_turn=len(state.turns)), events
    if place := _rumbles(state):
        return replace(state, rumble=Rumble(place, RUMBLE_LOOKS)), [*events, e.Rumbled(place)]
    return state, events


def _lay(state: State, tile: Placement, *, free: bool = False) -> Move:
    assert state.player and state.heading
    player, heading, before = state.player, state.heading, routes.steps_to_go(state)
    place = state.place_at(tile.cell)
    reached = place if place in (*state.needed, SWEET_PLACE) else None
    state = replace(state, turns=(*state.turns, Turn(player, tile)), held=None)
    if reached == SWEET_PLACE:
        state = replace(state, detour=False)
    elif reached:
        state = replace(state, keeper=None if reached == CHEST else reached, goal=None)
    steps = 0 if reached == heading else routes.steps(state).get(heading, routes.WALLED_IN)
    return state, [
        e.Laid(player, tile, board.SHAPES[tile.edges], heading, steps, steps < before, reached, free)
    ]


def _dragon_steps(state: State) -> tuple[State, e.Stepped]:
    state = replace(state, left=state.left - 1)
    return state, e.Stepped(state.stop, state.trail - state.left, state.left)


def _sweet_is_near(state: State, latest: e.Event | None) -> bool:
    """It is offered once, after the first key, and not straight after a decision or at a keeper's door.

    A team with all three keys is not turned aside until the dragon is close.
    """
    just_decided = isinstance(latest, e.SetOff) and latest.why == "chosen"
    return (
        not (state.detour_offered or state.detour or just_decided)
        and state.keys > 0
        and routes.steps_to_go(state) > 1
        and (state.goal != CHEST or state.left <= CLOSE)
        and routes.steps(state).get(SWEET_PLACE, routes.WALLED_IN) <= SWEET_STEPS
        and routes.sweet_or_goal(state).detour <= SWEET_DETOUR
    )


def _bridge_is_near(state: State) -> bool:
    """Never at the dragon's last step, where a slip that the microphone misjudged would lose the race."""
    return (
        "bridges" in state.extras
        and len(state.bridges) < MOST_BRIDGES
        and len(state.turns) - state.bridge_turn >= TURNS_BETWEEN_BRIDGES
        and state.left > 1
        and bridge_saves(state) >= LEAST_SAVED
    )


def _rumbles(state: State) -> str | None:
    """Only when a path comes next, so that the first child to keep away is rewarded."""
    if "rumbles" not in state.extras or state.rumble or not state.turns or state.pile[0] != "path":
        return None
    dice = stream(state.seed, "rumble", len(state.turns))
    return dice.choice(HIDING_PLACES) if dice.random() < RUMBLE_CHANCE else None


def _expect(state: State, phase: Phase) -> None:
    if state.phase != phase:
        raise IllegalMove(f"the race waits for {state.phase}, and not for {phase}")


def _after(state: State, player: str) -> str:
    seat = state.players.index(player) + 1
    return next(name for name in state.players[seat:] + state.players[:seat] if name not in state.away)


def _decided(state: State) -> State:
    assert state.chooser
    return replace(state, offer=None, chooser=_after(state, state.chooser))


def _end_turn(state: State, *footprint: Turn) -> State:
    assert state.player
    return replace(state, turns=(*state.turns, *footprint), player=_after(state, state.player), by_hand=False)
