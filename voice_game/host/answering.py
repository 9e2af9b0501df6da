"""Answers a child's question: from the game's state, from its lines, or from what the host itself knows."""

from collections.abc import Iterator, Sequence

from voice_game.api import Query, Question, Told, line
from voice_game.host.dialogue import Dialogue
from voice_game.language.topics import Topics

# What a game is asked next, if it has no answer to a question.
_WIDER = {"nearer": "how_far", "farther": "how_far", "how_far": "where", "goal": "where", "tour": "where"}
_OF_THE_STATE = (*_WIDER, "where", "score")


def speaker(dialogue: Dialogue, question: Question, named: str | None = None) -> str | None:
    """The colour that a remark is likeliest to concern. One microphone can't tell who spoke."""
    here = [colour for colour in dialogue.seats if colour not in dialogue.away()]
    if named in dialogue.seats:
        return named
    return question.expect.player or (here[0] if len(here) == 1 else None)


def answer(dialogue: Dialogue, query: Query, question: Question, named: str | None = None) -> None:
    asker = speaker(dialogue, question, named)
    dialogue.out.log("asked", about=query.about, thing=query.thing, player=asker)
    if query.about == "options":
        return  # the question comes again, and names them
    if told := next(filter(None, _answers(dialogue, query, question, asker)), None):
        dialogue.tell(*told)
    elif query.about in _OF_THE_STATE and dialogue.game is None:
        dialogue.out.say("host.no_game")
    elif not (query.about in _OF_THE_STATE and _tells_state(dialogue, query)):
        _admit(dialogue, query, question)


def _answers(
    dialogue: Dialogue, query: Query, question: Question, asker: str | None
) -> Iterator[Sequence[Told]]:
    """The best first. Most are empty."""
    game, lines, expect = dialogue.game, dialogue.out.language.lines, question.expect
    about, thing = query.about, query.thing

    def written(key: str | None) -> list[Told]:
        return [line(key)] if key in lines and key else []

    if about in ("what_is", "why") and thing in expect.options and not dialogue.playing:
        yield written(Topics(dialogue.out.language).description(thing))  # one of the lobby's games
    if game:
        yield game.answer(query, asker)
    topics, own = Topics(dialogue.out.language, dialogue.out.game), f"{dialogue.out.game}.answer_{about}"
    if about == "why":
        yield written(topics.description(thing, "why"))
    yield written(own)
    if about in ("what_is", "why"):
        yield written(topics.description(thing or (dialogue.out.game if about == "what_is" else None)))
    if option := expect.aliases.get(about) if about in ("nearer", "farther") else None:
        yield [line(f"talk.answer_{about}", option=option)]
    elif about == "advice":
        best = expect.aliases.get("nearer") or next(iter(expect.options), None)
        # A puzzle's first option may well be wrong, and its help gives a fair hint.
        guessing = best and question.kind != "puzzle" and not best.isdigit()
        yield [line("talk.answer_advice", option=best)] if best and guessing else question.prompt.help
    elif about == "my_colour":
        yield [line("talk.answer_my_colour", player=asker) if asker else line("talk.any_colour")]
    elif about not in ("nearer", "farther"):
        yield written(f"talk.answer_{about}")
    while game and about in _OF_THE_STATE:
        yield game.answer(Query(about), asker)
        about = _WIDER.get(about, "")


def _tells_state(dialogue: Dialogue, query: Query) -> bool:
    """For a game that has only `tell_where` and `tell_score`."""
    assert dialogue.game
    before = dialogue.out.pending
    (dialogue.game.tell_score if query.about == "score" else dialogue.game.tell_where)()
    return dialogue.out.pending > before


def _admit(dialogue: Dialogue, query: Query, question: Question) -> None:
    """The host has no answer, but may know something near it."""
    out = dialogue.out
    if query.about in ("why", "goal") and question.prompt.help:
        out.tell(*question.prompt.help)
        return
    out.say("talk.unknown")
    if query.thing and (key := Topics(out.language, out.game).description(query.thing)):
        out.say(key)


def has_tour(dialogue: Dialogue) -> bool:
    written = f"{dialogue.out.game}.answer_tour" in dialogue.out.language.lines
    return written or bool(dialogue.game and dialogue.game.answer(Query("tour"), None))
