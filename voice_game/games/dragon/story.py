"""The story of a dragon race, made only of its own turns."""

from voice_game.api import Line, line
from voice_game.games.dragon import rules
from voice_game.games.dragon.board import BOOTS_PLACE, CHEST, KEY_PLACES, SWEET_PLACE
from voice_game.games.dragon.rules import State

_TREATS = {SWEET_PLACE: "dragon.story_sweet", BOOTS_PLACE: "dragon.story_boots"}
MOST_ASIDES = 2  # or the story outlasts a child's patience


def true_story(state: State, pets: dict[str, str]) -> list[Line]:
    finds: list[Line] = []
    finders, opener, keys = set(), None, 0
    for turn in state.turns:
        place = rules.place_at(state, turn.laid.cell) if turn.laid else None
        if place in KEY_PLACES and keys < rules.keys(state):
            finds += [] if keys else [line(f"dragon.story_guard_{place}")]
            keys += 1
            finds.append(line("dragon.story_key", player=turn.player, place=place))
        elif place in _TREATS:
            finds.append(line(_TREATS[place], player=turn.player))
        elif place == CHEST and not state.guard:
            opener = turn.player
        else:
            continue
        finders.add(turn.player)
    moments = [_moment(state, player) for player in state.players if player not in finders]
    facts = [line("dragon.story_began"), *moments, *finds, *_asides(state, pets)[:MOST_ASIDES]]
    if rules.won(state) is False:
        return [*facts, line("dragon.story_lost")]
    facts.append(line("dragon.story_dragon", count=rules.steps_left(state)))
    return [*facts, line("dragon.story_chest", player=opener)] if opener else facts


def _asides(state: State, pets: dict[str, str]) -> list[Line]:
    """The rarest first."""
    asides = [line(f"dragon.story_{pet}", pet=name) for pet, name in pets.items() if pet in state.helped]
    crossed = {crossing.way for crossing in state.crossings if crossing.outcome == "crossed"}
    happened = {
        "golden": state.dazzled > 0,
        "baby": "party" in state.helped,
        "stones": "stepping_stones" in crossed,
        "lured": state.sweet_used,
        "slipped": any(crossing.outcome == "slipped" for crossing in state.crossings),
        "bridge": "bridge" in crossed,
        "mole": bool(state.tunnels),
    }
    return asides + [line(f"dragon.story_{what}") for what, did in happened.items() if did]


def _moment(state: State, player: str) -> Line:
    """One true thing that a child who found nothing did well."""
    own = [turn for turn in state.turns if turn.player == player]
    if any(turn.dodged for turn in own):
        return line("dragon.story_dodged", player=player)
    if laid := sum(turn.laid is not None for turn in own):
        return line("dragon.story_laid", player=player, count=laid)
    return line("dragon.story_spotted" if own else "dragon.story_came", player=player)
