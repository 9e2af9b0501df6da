"""Answers a child's question: from the game's state, from its lines, or from what the host itself knows."""

from collections.abc import Iterator, Sequence
from typing import Any

from voice_game.api import Game, Query, Question, Told, line
from voice_game.host.dialogue import Dialogue
from voice_game.language.topics import Topics

# What a game is asked next, if it has no answer to a question.
_WIDER = {"nearer": "how_far", "farther": "how_far", "how_far": "where", "goal": "where", "tour": "where"}
_OPTIONS = ("option", "option2", "option3")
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
        unnamed = () if question.expect.options or question.kind != "setup" else question.expect.answers
        if len(unnamed) >= len(_OPTIONS) and not unnamed[0].isdigit():
            dialogue.out.say("talk.answer_options", **dict(zip(_OPTIONS, unnamed, strict=False)))
        return  # the question comes again
    if told := next(filter(None, _answers(dialogue, query, question, asker)), None):
        dialogue.tell(*told)
    elif query.about in _OF_THE_STATE and _game(dialogue, query) is None:
        dialogue.out.say("host.no_game")
    elif not (query.about in _OF_THE_STATE and _tells_state(dialogue, query)):
        _admit(dialogue, query, question)


def _game(dialogue: Dialogue, query: Query) -> Game[Any] | None:
    """One that is over still knows how it ended."""
    game = dialogue.game
    own = f"{dialogue.out.game}.{query.about}" in dialogue.out.language.questions
    ended = game and game.name == dialogue.out.game and (own or query.about in ("score", "where", "fault"))
    return game if dialogue.playing or ended else None


def _answers(
    dialogue: Dialogue, query: Query, question: Question, asker: str | None
) -> Iterator[Sequence[Told]]:
    """The best first. Most are empty."""
    game, lines, expect = _game(dialogue, query), dialogue.out.language.lines, question.expect
    about, thing = query.about, query.thing

    def written(key: str | None) -> list[Told]:
        return [line(key)] if key in lines and key else []

    if (
        about in ("what_is", "why", "why_else", "unknown")
        and not dialogue.playing
        and thing in expect.answers
    ):
        yield written(f"{thing}.about")  # one of the lobby's games
    if game:
        yield game.answer(query, asker)
    topics = Topics(dialogue.out.language, dialogue.out.game)
    if about == "how_long" and game:
        yield game.answer(Query("score"), asker)
    if about in ("why", "why_else") and question.kind == "setup" and question.topic != "another":
        yield question.prompt.help  # a "he" is a child here, and nobody from the last game
    if about == "why":
        yield written(topics.description(thing, "why"))
    if about in ("what_is", "why"):
        yield written(topics.description(thing))
    if about == "rules":
        yield question.prompt.help
    if about in ("why", "why_else") and question.kind == "group":
        yield [line("talk.just_because"), *question.prompt.help]
    if about == "why" and question.kind == "setup":
        yield question.prompt.help
    if dialogue.playing or about != "why":
        yield written(f"{topics.game}.answer_{about}")
    if about == "what_is":
        yield written(f"{thing}.about" if thing else topics.description(topics.game))
    if about == "nearer" and not dialogue.playing:
        yield written("talk.answer_how_long")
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
    elif query.about != "unknown" and (key := Topics(out.language, out.game).description(query.thing)):
        out.tell(line("talk.what_i_know"), line(key))
    elif query.about == "rules" and dialogue.playing and f"{out.game}.help" in out.language.lines:
        out.say(f"{out.game}.help")
    else:
        out.say("talk.unknown")


def has_tour(dialogue: Dialogue) -> bool:
    written = f"{dialogue.out.game}.answer_tour" in dialogue.out.language.lines
    return written or bool(dialogue.game and dialogue.game.answer(Query("tour"), None))
