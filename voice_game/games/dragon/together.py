"""What the whole team does: roaring, choosing a goal, guards, short cuts and throwing the sweet."""

from dataclasses import replace

from voice_game.api import Challenge, Script, line
from voice_game.games.dragon import planner, questions, rules, shortcuts
from voice_game.games.dragon.board import CHEST
from voice_game.games.dragon.picking import TREAT_LESSONS
from voice_game.games.dragon.shortcuts import Shortcut
from voice_game.games.dragon.table import Table

GUARDS: dict[str, Challenge] = {
    "pond": "roar",
    "beehive": "whisper",
    "windmill": "animals",
    "campfire": "claps",
    "chest": "roar",
}


def roar_contest(table: Table) -> Script[None]:
    state, out, roarers = table.state, table.out, []
    for colour in [colour for colour in state.players if colour not in state.away]:
        reply = yield from table.ask(questions.roar(colour, table.host.seats[colour].player))
        if reply.kind != "silence":
            roarers.append(colour)
            if state.gentle:
                out.play("dragon_snore")
            elif reply.kind == "roar":
                out.play_roar()
            else:
                out.play("dragon")
    table.commit(rules.draw_starter(state, roarers))
    out.log("starter", player=table.state.player, roarers=roarers)


def choose_goal(table: Table) -> Script[None]:
    """With nothing to weigh, the team is told where it heads and isn't asked."""
    state, tell = table.state, table.tell
    known = [place for place in rules.treats(state) if not tell.is_new(TREAT_LESSONS[place])]
    offer = planner.offer(state, known, gold=not tell.is_new("dragon.teach_golden") or tell.room(2) > 0)
    chosen = offer.best
    if len(offer.steps) > 1:
        if offer.golden and tell.is_new("dragon.teach_golden"):
            tell.teach("dragon.teach_golden")
        table.out.log("choice", player=state.player, options=offer.steps, best=offer.best)
        chosen = yield from table.choose(questions.goal(table.spokesman(), offer), [*offer.steps], offer.best)
        chosen = questions.nicknames(offer).get(chosen, chosen)
        table.before, state = state, replace(state, solo_picks=0)
    golden = chosen == offer.golden
    table.commit(rules.set_goal(state, chosen, golden=golden))
    table.out.log("goal_set", place=chosen, steps=offer.steps[chosen], golden=golden)
    if state.hand:
        return
    if len(offer.steps) == 1:
        tell.report(
            "dragon.on_to" if chosen == CHEST else "dragon.on_to_key", place=chosen, count=offer.steps[chosen]
        )
    elif not state.turns and state.player:
        tell.remark("dragon.starter", player=state.player)


def pass_guard(table: Table, place: str) -> Script[None]:
    """There is a second try, and after that the guard gives in: a microphone must never cost the game."""
    harder = all(table.host.difficulty(colour) == "big" for colour in table.host.seats)
    table.out.log("guard", place=place)
    passed = yield from table.challenge(GUARDS[place], line(f"dragon.guard_{place}"), harder=harder)
    if not passed:
        passed = yield from table.challenge(GUARDS[place], line("dragon.try_again"), harder=False)
    before = table.state
    table.commit(rules.pass_guard(before))
    table.shown = {}
    table.tell.guard_passed(before, table.state, given=not passed)


def offer_shortcut(table: Table, cut: Shortcut) -> Script[None]:
    state, tell = table.state, table.tell
    lesson = [line("dragon.teach_shortcut")] if tell.is_new("dragon.teach_shortcut") else []
    tell.learn("dragon.teach_shortcut")
    if rules.steps_left(state) <= 2:
        tell.remark("dragon.needs", count=rules.steps_left(state))
    table.out.log("shortcut", way=cut.way, saves=cut.saves)
    table.shown = {"shortcut": {"way": cut.way, "saves": cut.saves}}
    question = questions.shortcut(table.spokesman(), cut, lesson)
    if (yield from table.choose(question, (cut.way, "long_way"), "long_way")) == "long_way":
        table.before = state
        table.commit(shortcuts.go_round(state))
        table.out.log("crossed", way="long_way", outcome="crossed")
    else:
        yield from _cross(table, cut)


def _cross(table: Table, cut: Shortcut) -> Script[None]:
    out, tell = table.out, table.tell
    table.shown = {"shortcut": {"way": cut.way, "saves": cut.saves}}
    lead = line(f"dragon.cross_{cut.challenge}")
    passed = yield from table.challenge(cut.challenge, lead, harder=cut.harder)
    table.commit(shortcuts.cross(table.state, cut, passed=passed))
    outcome = table.state.crossings[-1].outcome
    out.log("crossed", way=cut.way, outcome=outcome)
    table.shown = {"crossed": {"way": cut.way, "outcome": outcome}}
    if outcome == "slipped":
        out.play("splash")
        tell.dragon_advanced(table.state, f"dragon.slipped_{cut.challenge}")
    elif outcome == "caught":
        out.log("helped", extra="frog")
        out.play("frog")
        tell.say("dragon.frog_catches", pet=table.host.pet_name("frog"))
    else:
        tell.report("dragon.crossed")


def baby_helps(table: Table) -> None:
    state = table.state
    table.commit(replace(state, helped=(*state.helped, "party"), free_tiles=state.free_tiles + 1))
    table.out.log("helped", extra="party")
    table.tell.drop_report()
    table.out.play("hiccup")
    table.tell.report("dragon.baby_helps")


def throw_sweet(table: Table) -> Script[None]:
    """Any sound at all throws it, so a shout that isn't understood is never lost."""
    table.tell.remark("dragon.needs", count=1)
    reply = yield from table.ask(questions.throw(table.spokesman(), table.child))
    lure(table, by_children=reply.kind != "silence")


def lure(table: Table, *, by_children: bool) -> None:
    table.commit(rules.use_sweet(table.state))
    table.shown = {}
    table.out.log("lured", steps=rules.dragon(table.state), by="children" if by_children else "host")
    table.out.play("sweet")
    table.tell.say("dragon.lured" if by_children else "dragon.rescue")
