"""The kinds of question, each with its time-outs and its ladder for a child who isn't understood."""

from collections.abc import Sequence
from dataclasses import replace

from voice_game.api import Cue, Expect, Hints, Line, Prompt, Question, Reply, Script, call, line
from voice_game.host.dialogue import Dialogue
from voice_game.players import AnswersBy

MISSES = 2  # then the question gets easier
SILENCES = 2  # the first brings the question again, the second a kind choice
SIGNAL_SECONDS = 4.0  # for a clap or a press, where keeping still is an answer too


def _signal_seconds(dialogue: Dialogue, colour: str | None) -> float:
    player = dialogue.player(colour)
    return dialogue.patience(colour) if player.gap or player.no_clock else dialogue.stretched(SIGNAL_SECONDS)


def _meaning(reply: Reply) -> str | None:
    """For yes or no, a doubtful word is good enough: asking about it would be the same question."""
    return reply.meaning if reply.kind in ("answer", "unsure") else None


def confirm(
    dialogue: Dialogue, topic: str, prompt: Line, colour: str | None = None, *, about: str
) -> Script[bool | None]:
    """Yes or no. A clap or a press is a yes. None if nobody answers."""
    how = dialogue.player(colour).answers_by
    misses = silences = 0
    while silences < SILENCES and misses <= MISSES:
        cues: tuple[Cue, ...] = (prompt,)
        if how != "voice":
            cues += (line(f"ask.by_{how}", option="yes"),)
        elif misses:
            cues += (line("ask.yes_or_no"),)
        reply = yield from dialogue.ask(
            Question(topic, Prompt(cues), Expect(("yes", "no"), colour), Hints(about))
        )
        if reply.wordless or _meaning(reply):
            return _meaning(reply) != "no"
        if reply.kind == "silence" and how != "voice":
            return False
        silences += reply.kind == "silence"
        misses += reply.kind == "miss"
        if misses == MISSES and how == "voice":
            how = "clap"
    return None


def was_it(dialogue: Dialogue, prompt: Line, word: str, colour: str | None) -> Script[bool]:
    expect = Expect(("yes", "no", word), colour, _signal_seconds(dialogue, colour), "gap")
    reply = yield from dialogue.ask(Question("was_it", Prompt((prompt,)), expect, Hints(word)))
    return reply.wordless or _meaning(reply) in ("yes", word)


def wait_for(dialogue: Dialogue, question: Question, *, check_doubt: bool = True) -> Script[str | None]:
    colour, first = question.expect.player or "", question.expect.answers[0]
    if colour in dialogue.away():
        return None
    player, cues = dialogue.player(colour), question.prompt.cues
    if player.answers_by != "voice":
        cues = (line(f"ask.go_by_{player.answers_by}", player=colour),)
    question = replace(question, prompt=replace(question.prompt, cues=(call(colour), *cues)))
    misses = silences = 0
    while True:
        reply = yield from dialogue.ask(question)
        if reply.kind == "unsure" and check_doubt:
            if (yield from was_it(dialogue, line("ask.was_that_you", player=colour), reply.meaning, colour)):
                return reply.meaning
        elif reply.wordless or _meaning(reply):
            return _meaning(reply) or first
        if reply.kind != "silence":
            misses += 1
            if misses < MISSES:
                dialogue.out.say("ask.missed")
                continue
            misses = 0
            if (yield from confirm(dialogue, "ready", line("ask.ready"), colour, about=first)):
                return first
        silences += 1
        if silences < SILENCES:
            dialogue.teach("host.teach_help")
        else:
            silences = 0
            if not (yield from dialogue.silent_turn()) and not player.no_clock:
                dialogue.out.say("ask.done_for_you")
                return None


def choose(dialogue: Dialogue, question: Question, options: Sequence[str], *, default: str) -> Script[str]:
    colour = question.expect.player
    if colour in dialogue.away():
        return default
    while not (chosen := (yield from offer(dialogue, question, options))):
        if not (yield from dialogue.silent_turn()) and not dialogue.player(colour).no_clock:
            dialogue.out.say("ask.chosen_for_you", option=default)
            return default
    return chosen


def offer(dialogue: Dialogue, question: Question, options: Sequence[str]) -> Script[str | None]:
    """The options two at a time, and then one by one. None if nobody chooses."""
    how: AnswersBy | None = dialogue.player(question.expect.player).answers_by
    chosen = None
    if how == "voice":
        chosen, how = yield from _by_name(dialogue, question, options)
    else:
        dialogue.out.tell(*question.prompt.cues)
    if how and not chosen:
        chosen = yield from _one_by_one(dialogue, question, options, how)
    return chosen


def _pair(options: Sequence[str], page: int) -> Line:
    pair = options[page : page + 2]
    if len(pair) == 1:
        return line("ask.last_one", option=pair[0])
    return line("ask.either_or_more" if len(options) > 2 else "ask.either", option=pair[0], option2=pair[1])


def _by_name(
    dialogue: Dialogue, question: Question, options: Sequence[str]
) -> Script[tuple[str | None, AnswersBy | None]]:
    """The choice, or else the easier way of asking to try next."""
    prompt, colour = question.prompt, question.expect.player
    paged = len(options) > 2 and not prompt.reminder
    expect = replace(
        question.expect, answers=(*options, *(("next",) if paged else ()), *question.expect.answers)
    )
    lead = prompt.cues
    page = misses = silences = 0
    while silences < SILENCES:
        cues = (*lead, *(prompt.reminder or (_pair(options, page),)))
        reply = yield from dialogue.ask(
            replace(question, prompt=replace(prompt, cues=cues, reminder=()), expect=expect)
        )
        lead, chosen = (), reply.answer
        if reply.kind == "unsure":
            check = line("ask.did_you_say", option=reply.meaning)
            chosen = reply.meaning if (yield from was_it(dialogue, check, reply.meaning, colour)) else None
        if chosen == "next":
            page = page + 2 if page + 2 < len(options) else 0
        elif chosen:
            return chosen, None
        elif reply.wordless:
            return None, "clap" if reply.kind == "clap" else "switch"
        elif reply.kind == "silence":
            silences += 1
        elif (misses := misses + 1) < MISSES:
            lead = (line("ask.missed"),)
        else:
            return None, "voice"
    return None, None


def _one_by_one(
    dialogue: Dialogue, question: Question, options: Sequence[str], how: AnswersBy
) -> Script[str | None]:
    """Each option in turn, twice round: by yes and no, or by a clap or a press."""
    misses = 0
    for option in (*options, *options):
        for _ in range(MISSES + 1):
            expect = replace(question.expect, answers=("yes", "no", option, *question.expect.answers))
            if how != "voice":
                expect = replace(expect, seconds=_signal_seconds(dialogue, expect.player), mode="signal")
            prompt = replace(question.prompt, cues=(line(f"ask.by_{how}", option=option),), reminder=())
            hints = replace(question.screen, about=option, buttons=tuple(o for o in options if o != option))
            reply = yield from dialogue.ask(replace(question, prompt=prompt, expect=expect, screen=hints))
            if reply.wordless or _meaning(reply) == "yes":
                return option
            if reply.answer and reply.answer != "no":
                return reply.answer
            if reply.kind != "miss":
                break
            if (misses := misses + 1) >= MISSES:
                how = "clap"
    return None
