"""The kinds of question, each with its time-outs and its ladder for a child who isn't understood."""

from collections.abc import Sequence
from dataclasses import replace

from voice_game.api import (
    NO_CLOCK_SECONDS,
    Cue,
    Expect,
    Hints,
    Line,
    Prompt,
    Question,
    Reply,
    Script,
    call,
    line,
)
from voice_game.api.players import AnswersBy
from voice_game.host.dialogue import Dialogue
from voice_game.host.grammar import Mentioned

MISSES = 2  # then the question gets easier
SILENCES = 2  # the first brings the question again, the second a kind choice


def confirm(
    dialogue: Dialogue,
    topic: str,
    prompt: Line,
    colour: str | None = None,
    *,
    about: str,
    also: Sequence[str] = (),
) -> Script[bool | None]:
    """Yes or no. A press, an invited clap or one of `also` is a yes. None if nobody answers."""
    answer = yield from yes_no_or(dialogue, topic, prompt, colour, about=about, also=also)
    return None if answer is None else answer != "no"


def yes_no_or(
    dialogue: Dialogue,
    topic: str,
    prompt: Line,
    colour: str | None = None,
    *,
    about: str,
    also: Sequence[str],
) -> Script[str | None]:
    how = dialogue.player(colour).answers_by
    expect = Expect(("yes", "no"), colour, unlisted=tuple(also))
    misses = silences = 0
    while silences < SILENCES:
        cues: tuple[Cue, ...] = (prompt,)
        claps = how == "voice" and misses >= MISSES
        if how != "voice" or claps:
            cues += (line("ask.by_clap" if claps else f"ask.by_{how}", option="yes"),)
        elif misses:
            cues += (line("ask.yes_or_no"),)
        question = Question(topic, Prompt(cues, help=(line("ask.help_yes_or_no"),)), expect, Hints(about))
        reply = yield from dialogue.ask(question, claps=claps)
        if reply.wordless or reply.answer:
            return reply.answer or "yes"
        if reply.kind == "silence" and how != "voice":
            return "no"
        silences = silences + 1 if reply.kind == "silence" else 0
        misses += reply.kind != "silence"
    return None


def was_it(dialogue: Dialogue, prompt: Line, word: str, colour: str | None) -> Script[bool]:
    expect = Expect(("yes", "no", word), colour, dialogue.signal_seconds(colour), "gap")
    cues: tuple[Cue, ...] = (prompt,)
    for _ in range(2):
        question = Question("was_it", Prompt(cues, help=(line("ask.help_yes_or_no"),)), expect, Hints(word))
        reply = yield from dialogue.ask(question)
        if reply.kind != "unsure":
            return reply.wordless or reply.answer in ("yes", word)
        cues = (line("ask.yes_or_no"),)
    return False


def checked(dialogue: Dialogue, reply: Reply, colour: str | None = None) -> Script[Reply]:
    """A doubtful word becomes an answer or a miss."""
    if reply.kind != "unsure":
        return reply
    asked = line("talk.shall_we" if isinstance(reply, Mentioned) else "ask.did_you_say", option=reply.meaning)
    sure = yield from was_it(dialogue, asked, reply.meaning, colour)
    if isinstance(reply, Mentioned) and not sure:
        return Reply("miss", "not_that")
    return Reply("answer", reply.meaning) if sure else Reply("miss")


def wait_for(dialogue: Dialogue, question: Question, *, check_doubt: bool = True) -> Script[str | None]:
    colour, answers = question.expect.player or "", question.expect.answers
    if colour in dialogue.away():
        return None
    player, asked = dialogue.player(colour), question
    cues = question.prompt.cues
    if player.answers_by != "voice":
        cues = (line(f"ask.go_by_{player.answers_by}", player=colour),)
    question = replace(question, prompt=replace(question.prompt, cues=(call(colour), *cues)))
    misses = silences = 0
    while True:
        reply = yield from dialogue.ask(question)
        if reply.kind == "unsure" and check_doubt:
            if (yield from was_it(dialogue, line("ask.was_that_you", player=colour), reply.meaning, colour)):
                return reply.meaning
        elif reply.wordless or reply.kind in ("answer", "unsure"):
            return answers[0] if reply.wordless else reply.meaning
        if reply.kind != "silence":
            misses += MISSES if reply.meaning == "dont_know" else 1
            if misses < MISSES:
                dialogue.out.say("ask.missed")
                continue
            misses = 0
            ready = line("ask.ready")
            if (
                yield from confirm(
                    dialogue, "ready", ready, colour, about=answers[0], also=(*answers, "lets_go")
                )
            ):
                return answers[0]
        silences += 1
        if silences < SILENCES:
            if player.answers_by == "voice":
                dialogue.teach("host.teach_help")
        else:
            silences = 0
            if player.answers_by != "voice" and (
                yield from dialogue.offer_more(colour, asked, player.answers_by)
            ):
                continue
            if not (yield from dialogue.silent_turn()) and not player.no_clock:
                dialogue.out.say("ask.done_for_you")
                return None


def wait_for_hands(dialogue: Dialogue, *cues: Cue) -> Script[None]:
    """Children talk as they move pieces, so only a sure word or a signal ends the wait."""
    expect = Expect(("ready",), seconds=NO_CLOCK_SECONDS, mode="signal", unlisted=("yes", "lets_go"))
    known = all(dialogue.knows("ask.hands", colour) for colour in dialogue.seats)
    prompt = Prompt(
        (*cues, line("ask.hands" if known else "ask.teach_hands")), help=(line("ask.help_hands"),)
    )
    while True:
        reply = yield from dialogue.ask(Question("pieces", prompt, expect, kind="ritual"), claps=True)
        if reply.answer or reply.wordless:
            break
        if reply.kind == "silence":
            yield from dialogue.silent_turn()
        again = cues if reply.kind == "silence" else ()
        prompt = replace(prompt, cues=(*again, line("ask.hands")), reminder=(*cues, line("ask.hands")))
    for colour in dialogue.seats:
        dialogue.learn("ask.hands", colour)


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
    """The options by name, and then one by one. None if nobody chooses."""
    if colour := _next_to_decide(dialogue, question):
        dialogue.out.tell(*question.prompt.cues, call(colour), line("talk.decides", player=colour))
        question = replace(question, prompt=replace(question.prompt, cues=()))
        theirs = replace(question, expect=replace(question.expect, player=colour))
        if chosen := (yield from offer(dialogue, theirs, options)):
            return chosen
    how: AnswersBy | None = dialogue.player(question.expect.player).answers_by
    if question.expect.player is None:  # anyone may answer, but perhaps nobody speaks
        ways = [
            seat.player.answers_by for seat in dialogue.seats.values() if seat.colour not in dialogue.away()
        ]
        how = ways[0] if ways and "voice" not in ways else "voice"
    chosen = None
    if how == "voice":
        chosen, how = yield from _by_name(dialogue, question, options)
    else:
        dialogue.out.tell(*question.prompt.cues)
    if how and not chosen:
        chosen = yield from _one_by_one(dialogue, question, options, how)
    return chosen


def _next_to_decide(dialogue: Dialogue, question: Question) -> str | None:
    """Talkers would outrun a child who presses or claps, so that child has turns at the team's choices."""
    here = [seat for seat in dialogue.seats.values() if seat.colour not in dialogue.away()]
    here.sort(key=lambda seat: seat.player.answers_by == "voice")
    speaks = [seat.player.answers_by == "voice" for seat in here]
    if question.expect.player or question.kind != "choice" or all(speaks) or not any(speaks):
        return None
    turn, dialogue.team_choices = dialogue.team_choices % len(here), dialogue.team_choices + 1
    return None if speaks[turn] else here[turn].colour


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
    if paged and dialogue.out.by_touch:  # every option has its button
        question = replace(
            question, expect=replace(question.expect, unlisted=(*question.expect.unlisted, "next"))
        )
        paged = False
    answers = (*options, *(("next",) if paged else ()), *question.expect.answers)
    lead = prompt.cues
    page = misses = silences = 0
    while silences < SILENCES:
        # In the lobby the host can't know yet that a child doesn't speak.
        claps = bool(silences) and not (dialogue.playing or colour)
        offered = (*(line("lobby.or_clap"),) * claps, *(prompt.reminder or (_pair(options, page),)))
        asked = replace(question, prompt=replace(prompt, cues=(*lead, *offered), reminder=offered))
        named = tuple(options[page : page + 2] if paged else options) if "yes" not in options else ()
        expect = replace(asked.expect, answers=answers, options=named)
        reply = yield from dialogue.ask(replace(asked, expect=expect), claps=claps)
        lead, reply = (), (yield from checked(dialogue, reply, colour))
        if reply.answer == "next":
            page = page + 2 if page + 2 < len(options) else 0
        elif reply.answer:
            return reply.answer, None
        elif reply.wordless:
            return None, "clap" if reply.kind == "clap" else "switch"
        elif reply.kind == "silence":
            silences += 1
        elif (misses := misses + 1) < MISSES and reply.meaning != "dont_know":
            lead = () if reply.meaning == "not_that" else (line("ask.missed"),)
        else:
            return None, "voice"
    return None, None


def _one_by_one(
    dialogue: Dialogue, question: Question, options: Sequence[str], how: AnswersBy
) -> Script[str | None]:
    """Each option in turn, twice round: by yes and no, or by a clap or a press. Any may still be named."""
    misses, colour = 0, question.expect.player
    for place, option in enumerate((*options, *options)):
        if place == len(options) and how == "switch":
            yield from dialogue.offer_more(colour, question, how)
        others = tuple(other for other in options if other != option)
        places = ("yes", "no", *options)
        for _ in range(MISSES + 1):
            expect = replace(
                question.expect,
                answers=("yes", "no", option, *question.expect.answers),
                unlisted=question.expect.unlisted + others,
            )
            if how != "voice":
                expect = replace(expect, seconds=dialogue.signal_seconds(colour), mode="signal")
            prompt = replace(question.prompt, cues=(line(f"ask.by_{how}", option=option),), reminder=())
            hints = replace(question.screen, about=option, buttons=others, places=places)
            asked = replace(question, prompt=prompt, expect=expect, screen=hints)
            reply = yield from dialogue.ask(asked, claps=how == "clap")
            if reply.wordless or reply.answer == "yes":
                return option
            if reply.answer and reply.answer != "no":
                return reply.answer
            if reply.kind not in ("miss", "unsure"):
                break
            if (misses := misses + 1) >= MISSES and how == "voice":
                how = "clap"
    return None
