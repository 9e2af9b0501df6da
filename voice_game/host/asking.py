"""The kinds of question, each with its time-outs and its ladder for a child who isn't understood."""

from collections.abc import Sequence
from dataclasses import replace

from voice_game.host.dialogue import Dialogue, call
from voice_game.host.questions import Cue, Line, Question, Reply, Script, line
from voice_game.players import AnswersBy, Player

MISSES = 2  # then the question gets easier
SILENCES = 2  # the first brings the question again, the second a kind choice
SIGNAL_SECONDS = 4.0  # for a clap or a press, where keeping still is an answer too


def _signal_seconds(talk: Dialogue, player: Player | None) -> float:
    return (
        talk.patience(player)
        if player and (player.gap or player.no_clock)
        else talk.stretched(SIGNAL_SECONDS)
    )


def _meaning(reply: Reply) -> str | None:
    """For yes or no, a doubtful word is good enough: asking about it would be the same question."""
    return reply.meaning if reply.kind in ("answer", "unsure") else None


def confirm(
    talk: Dialogue, topic: str, prompt: Line, player: Player | None = None, *, about: str
) -> Script[bool | None]:
    """Yes or no. A clap or a press is a yes. None if nobody answers."""
    how = player.answers_by if player else "voice"
    misses = silences = 0
    while silences < SILENCES and misses <= MISSES:
        cues: tuple[Cue, ...] = (prompt,)
        if how != "voice":
            cues += (line(f"ask.by_{how}", option="yes"),)
        elif misses:
            cues += (line("ask.yes_or_no"),)
        name = player.name if player else None
        reply = yield from talk.ask(Question(topic, cues, ("yes", "no"), talk.patience(player), name, about))
        if reply.wordless or _meaning(reply):
            return _meaning(reply) != "no"
        if reply.kind == "silence" and how != "voice":
            return False
        silences += reply.kind == "silence"
        misses += reply.kind == "miss"
        if misses == MISSES and how == "voice":
            how = "clap"
    return None


def was_it(talk: Dialogue, prompt: Line, word: str, player: str | None) -> Script[bool]:
    """Check a doubtful word, once and briefly. Saying it again is a yes."""
    seconds = _signal_seconds(talk, talk.players.get(player or ""))
    reply = yield from talk.ask(
        Question("was_it", (prompt,), ("yes", "no", word), seconds, player, word, quick=True)
    )
    return reply.wordless or _meaning(reply) in ("yes", word)


def wait_for(talk: Dialogue, question: Question, *, check_doubt: bool = True) -> Script[str | None]:
    """Wait for a child to start their turn. Returns what they answered; None if the host went on for them."""
    player = talk.players[question.player or ""]
    if player.answers_by != "voice":
        question = replace(question, prompt=(line(f"ask.go_by_{player.answers_by}", player=player.name),))
    question = replace(question, prompt=(call(player.name), *question.prompt))
    misses = silences = 0
    while True:
        reply = yield from talk.ask(replace(question, seconds=talk.patience(player)))
        if reply.kind == "unsure" and check_doubt:
            check = line("ask.was_that_you", player=player.name)
            if (yield from was_it(talk, check, reply.meaning, player.name)):
                return reply.meaning
        elif reply.wordless or _meaning(reply):
            return _meaning(reply) or question.answers[0]
        if reply.kind != "silence":
            misses += 1
            if misses < MISSES:
                talk.stage.say("ask.missed")
                continue
            misses, ready = (
                0,
                (yield from confirm(talk, "ready", line("ask.ready"), player, about=question.answers[0])),
            )
            if ready:
                return question.answers[0]
        silences += 1
        if silences < SILENCES:
            talk.teach("host.teach_help")
        else:
            silences = 0
            if not (yield from talk.silent_turn()) and not player.no_clock:
                talk.stage.say("ask.done_for_you")
                return None


def choose(talk: Dialogue, question: Question, options: Sequence[str], *, default: str) -> Script[str]:
    """Offer the options two at a time.

    The question's prompt leads in, and its `reminder`, if it has one, stands in for the usual offer. Its own
    answers and spots are accepted too.
    """
    player = talk.players.get(question.player or "")
    if question.player in talk.away():
        return default
    while True:
        how: AnswersBy | None = player.answers_by if player else "voice"
        chosen = None
        if how == "voice":
            chosen, how = yield from _by_name(talk, question, options, player)
        else:
            talk.stage.tell(*question.prompt)
        if how and not chosen:
            chosen = yield from _one_by_one(talk, question, options, player, how)
        if chosen:
            return chosen
        if not (yield from talk.silent_turn()) and not (player and player.no_clock):
            talk.stage.say("ask.chosen_for_you", option=default)
            return default


def _offer(options: Sequence[str], page: int) -> Line:
    pair = options[page : page + 2]
    if len(pair) == 1:
        return line("ask.last_one", option=pair[0])
    return line("ask.either_or_more" if len(options) > 2 else "ask.either", option=pair[0], option2=pair[1])


def _by_name(
    talk: Dialogue, question: Question, options: Sequence[str], player: Player | None
) -> Script[tuple[str | None, AnswersBy | None]]:
    """The choice, or else the easier way of asking to try next."""
    paged = len(options) > 2 and not question.reminder
    answers = (*options, *(("next",) if paged else ()), *question.answers)
    lead = question.prompt
    page = misses = silences = 0
    while silences < SILENCES:
        offer = question.reminder or (_offer(options, page),)
        seconds = talk.patience(player)
        asked = replace(question, prompt=(*lead, *offer), reminder=(), answers=answers, seconds=seconds)
        reply = yield from talk.ask(asked)
        lead, chosen = (), reply.answer
        if reply.kind == "unsure":
            check = line("ask.did_you_say", option=reply.meaning)
            chosen = (
                reply.meaning if (yield from was_it(talk, check, reply.meaning, question.player)) else None
            )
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
    talk: Dialogue, question: Question, options: Sequence[str], player: Player | None, how: AnswersBy
) -> Script[str | None]:
    """Each option in turn, twice round: by yes and no, or by a clap or a press."""
    misses = 0
    for option in (*options, *options):
        for _ in range(MISSES + 1):
            asked = replace(
                question,
                prompt=(line(f"ask.by_{how}", option=option),),
                about=option,
                reminder=(),
                answers=("yes", "no", option, *question.answers),
                buttons=tuple(other for other in options if other != option),
                seconds=talk.patience(player) if how == "voice" else _signal_seconds(talk, player),
                misses=how == "voice",
            )
            reply = yield from talk.ask(asked)
            if reply.wordless or _meaning(reply) == "yes":
                return option
            if reply.answer and reply.answer != "no":
                return reply.answer
            if reply.kind != "miss":
                break
            if (misses := misses + 1) >= MISSES:
                how = "clap"
    return None
