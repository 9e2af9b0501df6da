"""The story of one creep to the treasure, made only of what happened."""

from voice_game.api import Context, Line, line
from voice_game.games.statues import rules
from voice_game.games.statues.rules import State

MOST_DEEDS = 2  # besides the freezes: children who have danced for minutes want a short story


def true_story(state: State, host: Context) -> list[Line]:
    facts = [line("statues.story_began")]
    if state.picked:
        facts.append(line("statues.story_danced", move=state.picked[-1]))
    if freezes := state.deeds.count("freeze"):
        facts.append(line("statues.story_froze", count=freezes))
    for deed in [deed for deed in dict.fromkeys(state.deeds) if deed != "freeze"][:MOST_DEEDS]:
        if deed in ("mouse", "bird"):
            facts.append(line("statues.story_pet", pet=host.pet_name(deed)))
        elif deed in rules.SHORT_CUTS:
            facts.append(line("statues.story_way", way=deed))
        elif deed in rules.HELPERS:
            facts.append(line("statues.story_helper", helper=deed))
        elif deed in ("teddy", "baby", "balloons"):
            facts.append(line(f"statues.story_{deed}"))
    if state.prize:
        facts.append(line("statues.story_won", prize=state.prize))
    elif not state.snores:
        facts.append(line("statues.story_woke"))
    return facts
