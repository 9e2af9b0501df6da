"""The story of a dragon race, made only of its own turns."""

from voice_game.api import Line, line
from voice_game.games.dragon import rules
from voice_game.games.dragon.board import CHEST, KEY_PLACES, SWEET_PLACE
from voice_game.games.dragon.rules import State


def true_story(state: State) -> list[Line]:
    place_at = {cell: place for place, cell in state.places.items()}
    finds = [
        (turn.player, place_at[turn.laid.cell])
        for turn in state.turns
        if turn.laid and turn.laid.cell in place_at
    ]
    finders = {player for player, _ in finds}
    facts = [line("dragon.story_began")]
    facts += [_moment(state, player) for player in state.players if player not in finders]
    for player, place in finds:
        if place in KEY_PLACES:
            facts.append(line("dragon.story_key", player=player, place=place))
        elif place == SWEET_PLACE:
            facts.append(line("dragon.story_sweet", player=player))
    if state.tunnels:
        facts.append(line("dragon.story_mole"))
    if state.sweet_used:
        facts.append(line("dragon.story_lured"))
    if rules.won(state) is False:
        return [*facts, line("dragon.story_lost")]
    facts.append(line("dragon.story_dragon", count=rules.DRAGON_STEPS - rules.dragon(state)))
    return facts + [line("dragon.story_chest", player=player) for player, place in finds if place == CHEST]


def _moment(state: State, player: str) -> Line:
    own = [turn for turn in state.turns if turn.player == player]
    if laid := sum(turn.laid is not None for turn in own):
        return line("dragon.story_laid", player=player, count=laid)
    return line("dragon.story_spotted" if own else "dragon.story_came", player=player)
