"""The commands that work everywhere."""

from voice_game.api import Expect, Hints, Prompt, Question, Restart, Script, line
from voice_game.host.dialogue import BackToOldGame, Commands, Dialogue, Goodbye
from voice_game.host.grammar import is_quick
from voice_game.host.messages import Adjust

IN_A_GAP = ("again", "wait", "stop")  # a longer grammar hears worse
EVERYWHERE = (*IN_A_GAP, "help", "oops", "slower", "faster", "louder", "quieter", "where", "score", "story")
SPEED_STEP, SLOWEST, FASTEST = 0.15, 0.7, 1.3
VOLUME_STEP, QUIETEST = 20, 10


def available(dialogue: Dialogue, question: Question) -> tuple[str, ...]:
    if is_quick(question.expect):
        return IN_A_GAP
    if dialogue.game and dialogue.playing:
        return (*EVERYWHERE, "bye", *(("back",) if dialogue.away() else ()), *dialogue.game.commands)
    return EVERYWHERE


def carry_out(dialogue: Dialogue, command: str, question: Question) -> Script[None]:
    out, game = dialogue.out, dialogue.game
    match command:
        case "again":
            if not is_quick(question.expect):
                out.repeat()
        case "help" if question.prompt.help:
            out.tell(*question.prompt.help)
        case "help":
            own = f"{game.name}.help" if game and dialogue.playing else ""
            out.say(own if own in out.language.lines else "host.help")
            out.aside("host.help_more" if dialogue.playing else "lobby.help")
        case "wait":
            if question.expect.mode != "standby":
                yield from dialogue.pause()
        case "stop":
            yield from _stop(dialogue)
        case "slower" | "faster" | "louder" | "quieter":
            _adjust(dialogue, command)
        case "oops":
            _undo(dialogue)
        case "bye":
            yield from _leave(dialogue)
        case "back":
            if name := (yield from _who(dialogue, "host.who_is_back", dialogue.away())):
                _welcome_back(dialogue, name)
        case _ if command.startswith("back:"):  # by their own switch
            _welcome_back(dialogue, command.removeprefix("back:"))
        case _ if game is None:
            out.say("host.no_game")
        case "where":
            game.tell_where()
        case "score":
            game.tell_score()
        case "story":
            tell_story(dialogue, finished=not dialogue.playing)
        case _:
            game.command(command)


def tell_story(dialogue: Dialogue, *, finished: bool) -> None:
    assert dialogue.game
    facts = dialogue.game.story()
    dialogue.out.log("story", facts=[{"fact": fact.key, **fact.values} for fact in facts])
    dialogue.out.tell(line("story.opening"), *facts, line("story.the_end" if finished else "story.so_far"))


def _welcome_back(dialogue: Dialogue, name: str) -> None:
    _set_away(dialogue, name, away=False)
    dialogue.out.say("host.returned", player=name)
    raise Restart


def _set_away(dialogue: Dialogue, name: str, *, away: bool) -> None:
    assert dialogue.game
    dialogue.game.before = None
    dialogue.game.set_away(name, away)
    dialogue.out.log("left" if away else "returned", player=name)


def _leave(dialogue: Dialogue) -> Script[None]:
    here = tuple(name for name in dialogue.seats if name not in dialogue.away())
    if len(here) == 1:
        yield from _stop(dialogue)
    elif name := (yield from _who(dialogue, "host.who_leaves", here)):
        _set_away(dialogue, name, away=True)
        dialogue.out.say("host.left", player=name)
        raise Restart


def _who(dialogue: Dialogue, key: str, names: tuple[str, ...]) -> Script[str | None]:
    if len(names) == 1:
        return names[0]
    for _ in range(2):
        reply = yield from dialogue.ask(Question("who", Prompt((line(key),)), Expect((*names, "no"))))
        if reply.kind in ("answer", "press"):
            return reply.meaning if reply.meaning in names else None
    return None


def _stop(dialogue: Dialogue) -> Script[None]:
    question = Question("stop", Prompt((line("host.stop"),)), Expect(("yes", "no"), sounds=()), Hints("stop"))
    for _ in range(2):
        reply = yield from dialogue.ask(question)
        if reply.answer == "yes":
            raise Goodbye
        if reply.kind not in ("miss", "unsure"):
            break
    dialogue.out.say("host.play_on")


def _undo(dialogue: Dialogue) -> None:
    game = dialogue.game
    if dialogue.just_replaced:
        raise BackToOldGame
    if game is None or not dialogue.playing or game.before is None:
        dialogue.out.say("host.nothing_to_undo")
        return
    game.commit(game.before)
    game.before = None
    dialogue.out.log("undone")
    dialogue.out.say("host.undone")
    raise Restart


def _adjust(dialogue: Dialogue, command: str) -> None:
    before = (dialogue.speed, dialogue.volume)
    if command in ("slower", "faster"):
        step = SPEED_STEP if command == "faster" else -SPEED_STEP
        dialogue.speed = round(min(max(dialogue.speed + step, SLOWEST), FASTEST), 2)
    else:
        step = VOLUME_STEP if command == "louder" else -VOLUME_STEP
        dialogue.volume = min(max(dialogue.volume + step, QUIETEST), dialogue.settings.top_volume)
    dialogue.out.request(Adjust(dialogue.volume / 100, dialogue.speed))
    dialogue.out.say("host.no_further" if before == (dialogue.speed, dialogue.volume) else f"host.{command}")


COMMANDS = Commands(available, carry_out)
