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
    host, lesson = game.host, f"keybit.{name}"
    known = all(host.knows(lesson, colour) for colour in host.seats)
    all_speak = all(child.answers_by == "voice" for seat in host.seats.values() for child in seat.members)
    game.news.tell(to_come=2 if known and all_speak else 3)  # the host may put a lesson after the lead
    game.lone_turns = 0
    passed = yield from host.challenge(name, lead=(lead,))
    for colour in host.seats:
        host.learn(lesson, colour)
    return passed


def stuck_door(game: Table, player: str) -> Script[None]:
    """The door opens either way: the children only decide who gets the credit."""
    state = game.state
    name = shuffled(CHALLENGES, state.seed, "stuck")[state.round % len(CHALLENGES)]
    passed = yield from challenge(game, name, line(f"keybit.stuck_{name}"))
    game.news.say(Rank.LESSON, line("keybit.your_walk", player=player) if passed else line("keybit.unstuck"))
