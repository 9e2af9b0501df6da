"""The commands that work everywhere."""

from voice_game.api import Expect, Hints, Prompt, Query, Question, Script, line
from voice_game.host import attendance, remarks, undo
from voice_game.host.answering_questions import answer
from voice_game.host.closing_story import tell_story
from voice_game.host.dialogue import Commands, Dialogue, Goodbye
from voice_game.host.difficulty import shift
from voice_game.host.grammar import is_quick
from voice_game.host.memory import Form, Record
from voice_game.host.messages import Adjust

# A longer grammar hears worse.
IN_A_GAP = ("again", "wait", "stop", "help", "what", "toilet", "how_to_play", "dont_know", "whose_turn")
EVERYWHERE = (
    *IN_A_GAP,
    *("oops", "slower", "faster", "louder", "quieter", "where", "score", "story"),
    *("not_fair", "can_i_play", "easier", "harder"),
)
SECOND_NAMES = ("what", "toilet", "how_to_play", "dont_know")  # for again, wait and help: they get no button
SPEED_STEP, SLOWEST, FASTEST = 0.15, 0.7, 1.3
VOLUME_STEP, QUIETEST = 20, 10


def available(dialogue: Dialogue, question: Question) -> tuple[str, ...]:
    back = ("back",) if attendance.absent(dialogue) else ()
    if is_quick(question.expect):
        return (*IN_A_GAP, *back, "oops") if undo.can_take_back(dialogue) else (*IN_A_GAP, *back)
    if dialogue.game and dialogue.playing:
        return (*EVERYWHERE, "bye", *back, *dialogue.game.commands)
    return EVERYWHERE


def buttons(dialogue: Dialogue) -> tuple[str, ...]:
    """Every command that the screen keeps a place for, whether or not it works just now."""
    own = filter(dialogue.game.can_use, dialogue.game.commands) if dialogue.game and dialogue.playing else ()
    return tuple(command for command in (*EVERYWHERE, "bye", "back", *own) if command not in SECOND_NAMES)


def carry_out(dialogue: Dialogue, command: str, question: Question) -> Script[None]:
    out, game = dialogue.out, dialogue.game
    match command:
        case "retell":  # "again", from the commands that a switch is offered
            out.tell(*question.prompt.cues[:-1])
            _help(dialogue, command, question)
        case "again" | "what":
            if not is_quick(question.expect):
                out.repeat()
        case "help" | "how_to_play" | "dont_know":
            _help(dialogue, command, question)
        case "whose_turn":
            colour = question.expect.player
            out.tell(line("host.whose_turn", player=colour) if colour else line("host.anyones_turn"))
        case "not_fair":
            out.say("host.not_fair")
            if game and dialogue.playing:
                out.say("host.not_fair_easier" if game.before is None else "host.not_fair_oops")
        case "can_i_play":
            yield from attendance.join(dialogue)
        case "easier" | "harder":
            _change_difficulty(dialogue, command)
        case "wait" | "toilet":
            if question.expect.mode != "standby":
                yield from dialogue.pause(unasked=False)
        case "stop":
            yield from _stop(dialogue)
        case "slower" | "faster" | "louder" | "quieter":
            _adjust(dialogue, command)
        case "oops":
            undo.take_back(dialogue)
        case "change":  # "red... no, blue"
            out.say("talk.changed")
            undo.take_back(dialogue, silently=True)
        case "another_game":
            yield from remarks.offer_another_game(dialogue)
        case "offer_oops":
            yield from remarks.offer_oops(dialogue)
        case "bye":
            if not (yield from attendance.leave(dialogue)):
                yield from _stop(dialogue)
        case "back":
            yield from attendance.come_back(dialogue)
        case _ if command.startswith("back:"):  # by their own switch
            attendance.welcome_back(dialogue, command.removeprefix("back:"))
        case "where" | "score":
            answer(dialogue, Query(command), question)
        case _ if game is None:
            out.say("host.no_game")
        case "story":
            tell_story(dialogue, finished=not dialogue.playing)
        case _:
            game.command(command)


def _help(dialogue: Dialogue, command: str, question: Question) -> None:
    out, game = dialogue.out, dialogue.game
    own = f"{game.name}.help" if game and dialogue.playing else ""
    if command == "dont_know":
        out.say("host.dont_know")
    if question.expect.mode == "standby":
        return  # its prompt says all that there is to say
    out.tell(*question.prompt.help or (line(own if own in out.language.lines else "host.help"),))
    if command == "help" and not is_quick(question.expect):
        out.say("host.help_more" if dialogue.playing else "host.help")


def _change_difficulty(dialogue: Dialogue, command: str) -> None:
    if dialogue.game is None:
        dialogue.out.say("host.no_game")
        return
    name = dialogue.game.name

    def forms() -> list[Form]:
        children = dialogue.everyone()
        return [
            form for one in children for form in (one.riddles, one.record.setdefault(name, Record()).form)
        ]

    before = [(form.run, form.shift) for form in forms()]

    def restore() -> None:
        for form, was in zip(forms(), before, strict=True):
            form.run, form.shift = was
        dialogue.save()

    undo.remember(dialogue, restore)
    changed = [shift(form, 1 if command == "harder" else -1) for form in forms()]
    dialogue.save()
    dialogue.out.say(f"host.{command}" if any(changed) else "host.no_further")


def _stop(dialogue: Dialogue) -> Script[None]:
    switch = any(one.answers_by == "switch" for seat in dialogue.seats.values() for one in seat.members)
    cues = (line("host.stop"), line("ask.by_switch", option="yes")) if switch else (line("host.stop"),)
    prompt = Prompt(cues, help=(line("ask.help_yes_or_no"),))
    question = Question("stop", prompt, Expect(("yes", "no"), sounds=()), Hints("stop"))
    with undo.cancellable(dialogue):
        for _ in range(2):
            reply = yield from dialogue.ask(question)
            if reply.answer == "yes" or (switch and reply.kind == "press"):
                raise Goodbye
            if reply.kind not in ("miss", "unsure"):
                break
        dialogue.out.say("host.play_on")


def _adjust(dialogue: Dialogue, command: str) -> None:
    before = (dialogue.speed, dialogue.volume)

    def restore() -> None:
        dialogue.speed, dialogue.volume = before[0], min(before[1], dialogue.settings.top_volume)
        dialogue.out.request(Adjust(dialogue.volume / 100, dialogue.speed))

    undo.remember(dialogue, restore)
    if command in ("slower", "faster"):
        step = SPEED_STEP if command == "faster" else -SPEED_STEP
        dialogue.speed = round(min(max(dialogue.speed + step, SLOWEST), FASTEST), 2)
    else:
        step = VOLUME_STEP if command == "louder" else -VOLUME_STEP
        dialogue.volume = min(max(dialogue.volume + step, QUIETEST), dialogue.settings.top_volume)
    dialogue.out.request(Adjust(dialogue.volume / 100, dialogue.speed))
    dialogue.out.say("host.no_further" if before == (dialogue.speed, dialogue.volume) else f"host.{command}")


COMMANDS = Commands(available, carry_out, remarks.respond)
