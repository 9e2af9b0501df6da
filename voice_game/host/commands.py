"""The commands that work everywhere."""

from __future__ import annotations

from typing import TYPE_CHECKING

from voice_game.host.messages import Adjust
from voice_game.host.questions import Goodbye, Question, Restart, Script, line

if TYPE_CHECKING:
    from voice_game.host.dialogue import Dialogue

IN_A_GAP = ("again", "wait", "stop")  # a longer grammar hears worse
EVERYWHERE = (*IN_A_GAP, "help", "oops", "slower", "faster", "louder", "quieter", "where", "score", "story")
SPEED_STEP, SLOWEST, FASTEST = 0.15, 0.7, 1.3
VOLUME_STEP, QUIETEST = 20, 10


def available(talk: Dialogue, question: Question) -> tuple[str, ...]:
    if question.quick:
        return IN_A_GAP
    if talk.game and talk.playing:
        return (*EVERYWHERE, "bye", *(("back",) if talk.away() else ()), *talk.game.commands)
    return EVERYWHERE


def carry_out(talk: Dialogue, command: str, question: Question) -> Script[None]:
    stage, game = talk.stage, talk.game
    match command:
        case "again":
            if not question.quick:
                stage.repeat()
        case "help":
            stage.say(f"{game.name}.help" if game and talk.playing else "host.help")
            stage.aside("host.help_more" if talk.playing else "lobby.help")
        case "wait":
            if question.topic != "pause":
                yield from talk.pause()
        case "stop":
            yield from _stop(talk)
        case "slower" | "faster" | "louder" | "quieter":
            _adjust(talk, command)
        case "oops":
            _undo(talk)
        case "bye":
            yield from _leave(talk)
        case "back":
            if name := (yield from _who(talk, "host.who_is_back", talk.away())):
                welcome_back(talk, name)
        case _ if game is None:
            stage.say("host.no_game")
        case "where":
            game.tell_where()
        case "score":
            game.tell_score()
        case "story":
            tell_story(talk, finished=not talk.playing)
        case _:
            game.command(command)


def tell_story(talk: Dialogue, *, finished: bool) -> None:
    assert talk.game
    facts = talk.game.story()
    talk.stage.log("story", facts=[{"fact": fact.key, **fact.values} for fact in facts])
    talk.stage.tell(line("story.opening"), *facts, line("story.the_end" if finished else "story.so_far"))


def welcome_back(talk: Dialogue, name: str) -> None:
    _set_away(talk, name, away=False)
    talk.stage.say("host.returned", player=name)
    raise Restart


def _set_away(talk: Dialogue, name: str, *, away: bool) -> None:
    assert talk.game
    talk.game.before = None
    talk.game.set_away(name, away)
    talk.stage.log("left" if away else "returned", player=name)


def _leave(talk: Dialogue) -> Script[None]:
    here = tuple(name for name in talk.players if name not in talk.away())
    if len(here) == 1:
        yield from _stop(talk)
    elif name := (yield from _who(talk, "host.who_leaves", here)):
        _set_away(talk, name, away=True)
        talk.stage.say("host.left", player=name)
        raise Restart


def _who(talk: Dialogue, key: str, names: tuple[str, ...]) -> Script[str | None]:
    if len(names) == 1:
        return names[0]
    for _ in range(2):
        reply = yield from talk.ask(Question("who", (line(key),), (*names, "no"), talk.patience(None)))
        if reply.kind in ("answer", "press"):
            return reply.meaning if reply.meaning in names else None
    return None


def _stop(talk: Dialogue) -> Script[None]:
    question = Question(
        "stop", (line("host.stop"),), ("yes", "no"), talk.patience(None), about="stop", claps=False
    )
    for _ in range(2):
        reply = yield from talk.ask(question)
        if reply.answer == "yes":
            raise Goodbye
        if reply.kind not in ("miss", "unsure"):
            break
    talk.stage.say("host.play_on")


def _undo(talk: Dialogue) -> None:
    game = talk.game
    if game is None or not talk.playing or game.before is None:
        talk.stage.say("host.nothing_to_undo")
        return
    game.commit(game.before)
    game.before = None
    talk.stage.log("undone")
    talk.stage.say("host.undone")
    raise Restart


def _adjust(talk: Dialogue, command: str) -> None:
    before = (talk.speed, talk.volume)
    if command in ("slower", "faster"):
        step = SPEED_STEP if command == "faster" else -SPEED_STEP
        talk.speed = round(min(max(talk.speed + step, SLOWEST), FASTEST), 2)
    else:
        step = VOLUME_STEP if command == "louder" else -VOLUME_STEP
        talk.volume = min(max(talk.volume + step, QUIETEST), talk.settings.top_volume)
    talk.stage.request(Adjust(talk.volume / 100, talk.speed))
    talk.stage.say("host.no_further" if before == (talk.speed, talk.volume) else f"host.{command}")
