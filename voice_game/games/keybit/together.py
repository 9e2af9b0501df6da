"""Things for everyone at once, so that at a crowded table nobody waits long."""

from collections.abc import Sequence

from voice_game.api import Challenge, Cue, Expect, Hints, Prompt, Question, Script, line, shuffled
from voice_game.games.keybit import board, rules
from voice_game.games.keybit.news import Rank
from voice_game.games.keybit.table import Table

CROWD = 4  # children
MOST_LONE_TURNS = 3
CALL_SECONDS = 4.0
CHALLENGES: tuple[Challenge, ...] = ("roar", "claps", "whisper", "animals", "still")


def is_crowd(game: Table) -> bool:
    return sum(len(seat.members) for seat in game.host.seats.values()) >= CROWD


def is_due(game: Table) -> bool:
    return is_crowd(game) and game.lone_turns >= MOST_LONE_TURNS


def call_out(game: Table, riddle: Sequence[Cue], animals: Sequence[str]) -> Script[str | None]:
    """Everyone may answer the riddle."""
    others = tuple(animal for animal in board.ANIMALS if animal not in animals)
    expect = Expect(tuple(sorted(animals)), None, game.host.stretched(CALL_SECONDS), "gap", others, sounds=())
    prompt = Prompt((*riddle, line("keybit.call_out")), help=(line("keybit.help_call_out"),))
    shown = Hints(board={"riddle": {"key": rules.lock(game.state), "answered": False}})
    return (yield from game.ask(Question("animal", prompt, expect, shown, "puzzle"))).answer


def challenge(game: Table, name: Challenge, lead: Cue) -> Script[bool]:
    game.news.tell(to_come=3)  # the lead, the task, and perhaps a lesson between them
    game.lone_turns = 0
    return game.host.challenge(name, lead=(lead,))


def stuck_door(game: Table) -> Script[None]:
    """The door opens either way: the children only decide who gets the credit."""
    state = game.state
    name = shuffled(CHALLENGES, state.seed, "stuck")[state.round % len(CHALLENGES)]
    if not (yield from challenge(game, name, line(f"keybit.stuck_{name}"))):
        game.news.say(Rank.NEWS, line("keybit.unstuck"))
