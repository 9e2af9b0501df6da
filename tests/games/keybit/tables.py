"""Tables set up for a test."""

from dataclasses import replace

from tests.support.evening import Played, old_hands
from voice_game.games.keybit import board, rules, walks
from voice_game.games.keybit.state import Walk, check, wants
from voice_game.host.memory import Snapshot
from voice_game.players import COLOURS


def table(*sizes, mode="race", cards=4, clock=None, seed=0, extras=()):
    return rules.deal(list(zip(COLOURS, sizes, strict=False)), mode, cards, clock, seed, extras)


def walking(state, drink, presents=(), rooms_left=walks.ROOMS):
    """Red leads the Doctor from the hall, and the other bottles are out of the way."""
    spare = [room for room in ("sun_tower", "rain_tower", "lab", "library") if room != drink]
    wanted = wants(state, "red")
    bottles = {flavour: drink if flavour == wanted else spare.pop() for flavour in state.bottles}
    state = replace(state, bottles=bottles, presents=presents, walk=Walk("red", rooms_left))
    check(state)
    return state


def wrong_key(state):
    return next(key for key in board.ANIMALS if not rules.fits(state, key))


def resumed(change, players="red,blue", lessons=(), **options):
    """A hosted game that goes on from a changed deal, with "let's go" said."""
    memory = old_hands()
    for profile in memory.profiles.values():
        profile.lessons.update(lessons)
    kept = Played("keybit", players, kept=Snapshot(memory=memory), **options).host.snapshot()
    saved = replace(kept.games[-1], state=change(kept.games[-1].state))
    game = Played(kept=replace(kept, games=(saved,)), resume=True)
    if not game.signal("/press red" if "red:switch" in players else "/clap" if "red:clap" in players else ""):
        game.say("let's go")
    return game
