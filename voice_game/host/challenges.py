"""The group challenges: what is asked, and how passing and failing are told."""

from dataclasses import replace
from functools import partial
from random import Random

from voice_game.api import Challenge, Cue, Hints, Line, Prompt, Question, Script, line
from voice_game.api.chance import stream
from voice_game.host import undo
from voice_game.host.challenge_judge import NEXT_ONE_SECONDS, Task
from voice_game.host.dialogue import Dialogue

SECONDS = 6.0  # to begin in
STILL_SECONDS, LONG_STILL_SECONDS = 4.0, 6.0
ANIMALS_SHOWN = 5


def challenge(
    dialogue: Dialogue, name: Challenge, *, lead: tuple[Cue, ...] = (), harder: bool = False
) -> Script[bool]:
    out = dialogue.out
    # A second try, and one that follows "oops", asks for the same again.
    task = _task(dialogue, name, harder, stream(out.seed, "challenge", name, dialogue.challenges_passed))
    ways = {child.answers_by for seat in dialogue.seats.values() for child in seat.members} or {"voice"}
    form = "" if "voice" in ways or out.by_touch else "_by_clap" if "clap" in ways else "_by_switch"
    out.tell(*lead)
    taught = dialogue.teach(f"challenge.teach_{name}") if not form else False
    if not taught and not form and len(ways) > 1 and name != "still":
        dialogue.teach(f"challenge.teach_{name}_by_hand")
    out.log("challenge_set", name=name, words=list(task.words), count=task.count)
    helps = (
        line(f"challenge.teach_{name}"),
        *(line(f"challenge.help_{name}"),) * (name in ("still", "claps")),
    )
    prompt = Prompt((_instruction(task, form),), help=helps)
    hints = Hints(buttons=("still",) if name == "still" else ())
    reply = yield from dialogue.ask(Question(f"challenge_{name}", prompt, task, hints, kind="group"))
    passed = reply.answer == "yes"
    undo.with_last_move(dialogue, partial(setattr, dialogue, "challenges_passed", dialogue.challenges_passed))
    dialogue.challenges_passed += passed
    out.log("challenge", name=name, passed=passed)
    out.play("yes" if passed else "no")
    return passed


def _task(dialogue: Dialogue, name: Challenge, harder: bool, chance: Random) -> Task:
    things = dialogue.out.language.placeholders
    children = [child for seat in dialogue.seats.values() for child in seat.members]
    seconds = dialogue.stretched(max([SECONDS, *(2 * (child.gap or 0) for child in children)]))
    task = Task(seconds=seconds, mode="passing", name=name, pause=max(NEXT_ONE_SECONDS, seconds / 3))
    match name:
        case "roar":
            return replace(task, answers=("roar",), words=("roar",), sounds=("clap", "roar"))
        case "still":
            return replace(task, seconds=LONG_STILL_SECONDS if harder else STILL_SECONDS, count=0)
        case "whisper":
            password = (chance.choice(things["password"]),)
            return replace(task, answers=password, words=password)
        case "claps":
            count = chance.choice((4, 5) if harder else (2, 3))
            return replace(task, answers=("clap",), count=count)
        case "animals":
            shown = chance.sample(things["animal"], ANIMALS_SHOWN)
            words = tuple(shown[: chance.choice((3, 4) if harder else (2, 2, 3))])
            return replace(task, answers=tuple(sorted(shown)), words=words, count=len(words))


def _instruction(task: Task, form: str) -> Line:
    match task.name:
        case "whisper" if not form:
            return line("challenge.whisper", password=task.words[0])
        case "claps":
            return line("challenge.claps" + form.replace("_by_clap", ""), count=task.count)
        case "animals":
            animals = dict(zip(("animal", "animal2", "animal3", "animal4"), task.words, strict=False))
            return line(f"challenge.animals_{task.count}{form}", **animals)
    return line(f"challenge.{task.name}" + ("" if task.name == "still" else form))
