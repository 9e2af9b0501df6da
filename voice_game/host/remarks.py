"""Replies to what a child says in place of an answer. None of it makes a move."""

from typing import cast

from voice_game.api import Expect, Feeling, Prompt, Query, Question, Reply, Script, line
from voice_game.api.queries import Emotion
from voice_game.host import undo
from voice_game.host.answering_questions import answer, has_tour, speaker
from voice_game.host.asking import confirm
from voice_game.host.dialogue import AnotherGame, Dialogue, Goodbye
from voice_game.host.grammar import Remarked
from voice_game.language.topics import Topics

_DECLINED = Reply("miss", "declined")
_REFUSALS = {
    "option": "refused",
    "wish": "not_offered",
    "all": "only_one",
    "none": "one_of_these",
    "vague": "which_one",
}


def respond(dialogue: Dialogue, said: Remarked, question: Question) -> Script[Reply | None]:
    """Returns None if the question is to be asked again."""
    out, remark, expect = dialogue.out, said.remark, question.expect
    if remark.kind == "question":
        answer(dialogue, Query(remark.about, remark.thing), question, remark.player)
        return None
    if remark.about == "oops":
        yield from dialogue.run("offer_oops", question)
        return None
    child = speaker(dialogue, question)
    kind = "chatter" if remark.kind == "command" else remark.kind  # one that doesn't work just now
    out.log("asked", about=remark.about if kind == "feeling" else kind, thing=None, player=child)
    if remark.about == "bye" and not dialogue.gathering:  # it may be one child's, so the host asks
        yield from dialogue.run("bye" if dialogue.playing else "stop", question)
        return None
    if remark.kind == "farewell":
        raise Goodbye
    about_an_option = Topics(out.language, out.game).description(remark.thing)
    if remark.about == "scared" and remark.thing in expect.options and about_an_option:
        out.tell(line("talk.scared"), line(about_an_option))
    elif remark.kind == "feeling":
        yield from _comfort(dialogue, Feeling(cast(Emotion, remark.about)), question, child)
    if remark.about == "turn" or (remark.about == "scared" and "roar" in expect.answers):
        out.say("talk.clap_instead" if question.topic == "challenge_roar" else "talk.declined")
        return None if question.kind == "group" else _DECLINED  # the others may still want to
    if remark.kind == "refusal":
        out.say(f"talk.{_REFUSALS[remark.about]}")
    elif remark.kind != "feeling":
        out.say("talk.story" if remark.about == "story" else "talk.chatter")
    return None


def _comfort(dialogue: Dialogue, feeling: Feeling, question: Question, child: str | None) -> Script[None]:
    out, game = dialogue.out, dialogue.game if dialogue.playing else None
    out.say(f"talk.{feeling.about}")
    own = f"{out.game}.comfort_{feeling.about}"
    if told := game and game.comfort(feeling, child):
        dialogue.tell(*told)
    elif game and own in out.language.lines:
        out.say(own)
    if feeling.about == "hurt":
        yield from dialogue.run("wait", question)
    elif feeling.about == "tired":
        yield from dialogue.run("stop", question)
    elif feeling.about == "bored":
        yield from dialogue.run("another_game" if game and not dialogue.last_game else "stop", question)


def offer_another_game(dialogue: Dialogue) -> Script[None]:
    wanted: bool | None = False
    with undo.cancellable(dialogue):
        wanted = yield from confirm(dialogue, "another_game", line("talk.another_game"), about="game")
    if wanted:
        raise AnotherGame
    dialogue.out.say("host.play_on")


def offer_oops(dialogue: Dialogue) -> Script[None]:
    """A sentence such as "can we swap?" may not be about the last move, so the host asks first."""
    wanted: bool | None = True
    if undo.can_take_back(dialogue):
        with undo.cancellable(dialogue):
            asked = line("talk.offer_oops")
            wanted = yield from confirm(dialogue, "oops", asked, about="oops", also=("oops",))
    if wanted:
        undo.take_back(dialogue)
    else:
        dialogue.out.say("host.play_on")


def offer_tour(dialogue: Dialogue) -> Script[None]:
    """As a game begins, where a child can't see."""
    if not (dialogue.someone_cant_see() and has_tour(dialogue)):
        return
    colour = next(one.colour for one in dialogue.seats.values() if any(c.cant_see for c in one.members))
    if (yield from confirm(dialogue, "tour", line("talk.offer_tour"), colour, about="tour")):
        answer(dialogue, Query("tour"), Question("tour", Prompt(), Expect()))
    dialogue.teach("talk.teach_tour")
