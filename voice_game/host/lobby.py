"""Asks by voice who plays."""

from dataclasses import replace
from typing import cast

from voice_game.host.asking import MISSES, SILENCES, choose, confirm, was_it
from voice_game.host.dialogue import Dialogue, call
from voice_game.host.questions import Goodbye, Question, Reply, Script, line
from voice_game.host.team import with_settings
from voice_game.players import MOST_PLAYERS, NAMES, SIZES, AnswersBy, Player, Size


def gather_team(talk: Dialogue) -> Script[tuple[Player, ...]]:
    known = tuple(with_settings(player, talk.settings) for player in talk.memory.team)
    if known:
        # With nobody who can say "no", keeping still has to mean it.
        speaks_for_all = None if any(player.answers_by == "voice" for player in known) else known[0]
        same = yield from confirm(talk, "same_team", line("lobby.same_team"), speaks_for_all, about="team")
        if same is None:
            yield from talk.silent_turn()
        if same is not False:
            return known
    talk.players = {}
    fruitless = 0
    while len(talk.players) < MOST_PLAYERS:
        reply = yield from _next_child(talk, again=fruitless > 0)
        if reply.answer == "lets_go" or (reply.kind == "silence" and talk.players):
            break
        if reply.answer == "oops":
            talk.stage.log("left", player=talk.players.popitem()[0])
            talk.stage.say("host.undone")
        elif player := _newcomer(talk, reply):
            fruitless = 0
            yield from _welcome(talk, player, named_by_host=not reply.meaning)
        elif reply.kind == "press":
            break  # a child who has joined presses again: that is their "let's go"
        elif reply.answer:
            talk.stage.say("lobby.taken", player=reply.meaning, player2=_free_names(talk)[0])
        elif (fruitless := fruitless + 1) > (SILENCES if reply.kind == "silence" else MISSES + 1):
            if not talk.players:
                raise Goodbye
            break
    return tuple(talk.players.values())


def _free_names(talk: Dialogue) -> tuple[str, ...]:
    return tuple(name for name in NAMES if name not in talk.players)


def _next_child(talk: Dialogue, *, again: bool) -> Script[Reply]:
    free, taken = _free_names(talk), tuple(talk.players)
    key = ("lobby.who_else" if taken else "lobby.who") + ("_again" if again else "")
    answers = (*free, "lets_go") if taken else free
    question = Question(
        "team", (line(key),), answers, talk.patience(None), unlisted=(*taken, "oops") if taken else ()
    )
    likely = tuple(line("lobby.joined", player=name) for name in free)
    reply = yield from talk.ask(replace(question, likely=likely))
    if reply.kind == "unsure":
        sure = yield from was_it(talk, line("ask.did_you_say", option=reply.meaning), reply.meaning, None)
        return Reply("answer", reply.meaning) if sure else Reply("miss")
    return reply


def _newcomer(talk: Dialogue, reply: Reply) -> Player | None:
    free = _free_names(talk)
    if reply.answer in free:
        return Player(reply.meaning)
    if not reply.wordless or reply.meaning in talk.players:
        return None
    how: AnswersBy = "clap" if reply.kind == "clap" else "switch"
    children = talk.settings.children
    theirs = [name for name in free if name in children and children[name].answers_by == how]
    name = reply.meaning if reply.meaning in free else (*theirs, *free)[0]
    return Player(name, answers_by=how)


def _welcome(talk: Dialogue, player: Player, *, named_by_host: bool) -> Script[None]:
    name = player.name
    talk.players[name] = player = with_settings(player, talk.settings)
    talk.stage.log("joined", player=name)
    talk.stage.tell(call(name), line("lobby.given_name" if named_by_host else "lobby.joined", player=name))
    child = talk.settings.children.get(name)
    if child and child.size:
        return
    question = Question("size", (), (), 0, name, reminder=(line("lobby.size"),), unlisted=("oops",))
    size = yield from choose(talk, question, SIZES, default="little")
    if size == "oops":
        del talk.players[name]
        talk.stage.log("left", player=name)
        talk.stage.say("host.undone")
    else:
        talk.players[name] = replace(player, size=cast(Size, size))
