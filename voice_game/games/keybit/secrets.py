"""In secrets, each child learns their card alone: in a whisper, or by a peek at a screen with no sound."""

from voice_game.api import Expect, Game, Hints, Prompt, Question, Script, line
from voice_game.games.keybit import board, narration
from voice_game.games.keybit.briefing import house_lesson
from voice_game.games.keybit.state import State


def brief(game: Game[State], new: set[str]) -> Script[None]:
    """`new` are the children who have yet to learn their card."""
    state = game.state
    for seat in state.children:
        if seat.name in new:
            yield from share_card(game, seat.name)
    knows = all(game.host.knows(house_lesson(state), seat.name) for seat in state.children)
    game.host.tell(*([narration.ways_out(state)] if knows else narration.doors(state)))
    game.host.teach("keybit.secrets_rule")
    for flavour, goal in state.bottles.items():  # for the log alone: the children must work it out
        room = min(state.house.neighbours[state.doctor], key=lambda room: state.house.distance(room, goal))
        game.out.log("hint", flavour=flavour, key=board.key_between(state.doctor, room))


def share_card(game: Game[State], player: str) -> Script[None]:
    card = {"player": player, "flavour": game.state.seat(player).card or "", "room": game.state.goal(player)}
    game.out.say("keybit.cover_ears", player=player)
    prompt = Prompt((line("keybit.say_colour", player=player),), help=(line("keybit.help_secret"),))
    question = Question("secret", prompt, Expect((player,), player), kind="ritual")
    yield from game.host.wait_for(question, check_doubt=False)
    if game.out.by_touch:
        prompt = Prompt((line("keybit.peek", player=player),))
        shown = Hints(board={"peek": card})
        yield from game.host.ask(Question("peek", prompt, Expect(("ready",), player), shown, "ritual"))
    game.out.whisper("keybit.secret", **card)
    game.out.play("chime")
    game.out.say("keybit.ears_open")


def ask_who_forgot(game: Game[State]) -> Script[None]:
    names = tuple(seat.name for seat in game.state.children)
    reply = yield from game.host.ask(
        Question("secret", Prompt((line("keybit.whose_secret"),)), Expect(names))
    )
    if reply.meaning in names:
        yield from share_card(game, reply.meaning)
