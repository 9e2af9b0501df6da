"""What counts when a child speaks over the host."""

from dataclasses import replace

from voice_game.api import Cue, Prompt, Question, Reply, line
from voice_game.host.grammar import Grammar
from voice_game.host.messages import CutIn, Watch

IN_A_STORY = ("stop", "wait")
REPEAT_SECONDS = 2.5  # the same word so soon is the last answer again, and none to the next question
_SECONDS_TO_GRASP = 1.2


def may_cut_in(question: Question) -> bool:
    """A group's music, and a prompt for a clap or a roar, are never stopped: their noise is no try."""
    expect = question.expect
    wordless = expect.mode in ("signal", "standby") or "roar" in expect.sounds or not expect.answers
    return question.kind != "group" and not wordless


def watch_question(grammar: Grammar) -> Watch:
    return Watch(grammar.listen.phrases, question=True, phrasebook=grammar.listen.phrasebook)


def too_soon(meaning: str | None, cut: CutIn, asked_at: float) -> bool:
    """A yes or a no before the question can be known is a late one, for the question before."""
    return meaning in ("yes", "no") and cut.unsaid > 0 and cut.start < asked_at + _SECONDS_TO_GRASP


def after_a_miss(prompt: Prompt, cut: CutIn) -> tuple[Cue, ...]:
    """A prompt that was cut off comes again, since a child may need its end."""
    return (line("ask.missed_early"), *prompt.cues) if cut.unsaid else (line("ask.say_it_again"),)


def early_reply(reply: Reply | None, *, telling: bool) -> Reply | None:
    if reply is None or reply.kind not in ("answer", "unsure", "command"):
        return None
    return None if telling and reply.meaning not in IN_A_STORY else replace(reply, early=True)
