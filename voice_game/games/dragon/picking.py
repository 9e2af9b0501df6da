"""One child's turn: the news from the hiding places, the pick, and laying the tile."""

from dataclasses import replace

from voice_game.api import Script
from voice_game.games.dragon import hiding, planner, questions, rules, view
from voice_game.games.dragon.board import BOOTS_PLACE, SWEET_PLACE
from voice_game.games.dragon.rules import HIDING_PLACES, Placement
from voice_game.games.dragon.table import Table
from voice_game.games.dragon.telling import News

TREAT_LESSONS = {SWEET_PLACE: "dragon.teach_sweet", BOOTS_PLACE: "dragon.teach_boots"}
PETS = ("squirrel", "frog")


def pick(table: Table, colour: str) -> Script[None]:
    host, news = table.host, _tell_news(table, colour)
    while True:
        state, new = table.state, not host.knows("dragon.pick_first", colour)
        host.learn("dragon.pick_first", colour)
        # A snore that was told a moment ago is no puzzle yet.
        puzzle = bool(set(state.snoring) - set(news.snores))
        question = questions.pick(state, host.seats[colour], news.shown(), new=new, puzzle=puzzle)
        chosen = yield from table.choose(question, HIDING_PLACES, hiding.safest(state))
        if chosen == questions.BY_HAND:
            table.commit(replace(state, by_hand=True))
            continue
        place = hiding.any_place(state) if chosen == "knock" else chosen
        remembered = puzzle and chosen != "knock"
        if remembered:
            host.record_answer(colour, right=place not in state.snoring)
        if place not in state.snoring or not rules.can_help(state, "squirrel"):
            _turn_over(table, colour, place, remembered=remembered)
            return
        news = _squirrel_warns(table, place)


def _tell_news(table: Table, colour: str) -> News:
    tell = table.tell
    if table.child.answers_by == "voice":
        return _lessons_and_clues(table, colour, to_come=1)
    # Their question takes two sentences. The report makes way, or clappers would never hear a snore.
    report = tell.drop_report()
    news = _lessons_and_clues(table, colour, to_come=2)
    if report:
        tell.report(report.key, **report.values)
    return news


def _lessons_and_clues(table: Table, colour: str, to_come: int) -> News:
    state, tell = table.state, table.tell
    threat = ["dragon.teach_dragon"] if rules.dragon(state) and rules.steps_left(state) > 1 else []
    for lesson in ("dragon.teach_pick", "dragon.teach_paths", *threat):
        if tell.is_new(lesson) and tell.room(to_come) > 0:
            tell.teach(lesson, count=rules.steps_left(state))
    to_remind, table.to_remind = table.to_remind, False
    if to_remind and state.snoring:
        table.commit(replace(state, stirred=True))
        return tell.remind(state)
    if state.stirred:
        return News()
    state, news = tell.stir(state, table.host.difficulty(colour), to_come)
    if not news.gust and not news.snores and tell.room(to_come) > 0 and not _teach_one_more(table):
        state = tell.twinkle(state)
    table.commit(state)
    return news


def _teach_one_more(table: Table) -> bool:
    """What isn't needed at once is taught in a quiet moment, one thing at a time."""
    state = table.state
    talkers = any(one.answers_by == "voice" for seat in table.host.seats.values() for one in seat.members)
    due = [("dragon.teach_quiet_dragon", "")] if not table.tell.is_new("dragon.teach_snore") else []
    due += [("dragon.teach_sweetie", "")] if rules.can_use_sweet(state) and talkers else []
    due += [(f"dragon.teach_{pet}", pet) for pet in PETS if rules.can_help(state, pet)]
    due += [(TREAT_LESSONS[place], "") for place in rules.treats(state) if len(state.turns) > 2]
    for key, pet in due:
        if table.tell.is_new(key):
            table.tell.teach(key, **({"pet": table.host.pet_name(pet)} if pet else {}))
            return True
    return False


def _squirrel_warns(table: Table, place: str) -> News:
    table.commit(replace(table.state, helped=(*table.state.helped, "squirrel")))
    table.out.log("helped", extra="squirrel")
    table.out.log("snore", place=place)
    table.out.play("squirrel")
    table.tell.say("dragon.squirrel_warns", pet=table.host.pet_name("squirrel"), hiding=place)
    return News(snores=(place,))


def _turn_over(table: Table, colour: str, place: str, *, remembered: bool) -> None:
    state = table.state
    after = rules.pick(state, place)
    table.before = replace(state, taken_back=place)
    table.commit(replace(after, dodged=remembered) if after.hand else after)
    table.out.log("tile", player=colour, face=after.hand or "dragon", under=place)
    table.shown = {"found": {"under": place, "face": after.hand or "dragon"}}
    if not after.hand:
        how = "woken" if place in state.snoring else "scales" if place == state.twinkling else "step"
        table.tell.dragon_advanced(after, f"dragon.{how}")
        table.end_turn(colour)
    elif place == state.twinkling:
        table.out.play("twinkle")
        table.tell.report("dragon.double")


def lay(table: Table, placement: Placement) -> None:
    before = table.state
    assert before.player
    table.commit(rules.lay(before, placement))
    table.tell.laid(before, table.state)
    table.end_turn(before.player)


def lay_free_tile(table: Table) -> None:
    before = rules.take_free_tile(table.state)
    table.commit(rules.lay_free_tile(before, planner.placement(before)))
    table.out.log("tile", player=before.player, face=before.hand, under=None)
    table.tell.laid(before, table.state)


def lay_by_hand(table: Table, colour: str) -> Script[None]:
    """Only a touch lays the tile, unless the child asks the host to."""
    state, spots, silent = table.state, view.spots(table.state), False
    while True:
        reply = yield from table.ask(questions.lay(colour, list(spots), stuck=silent))
        if reply.answer:
            table.before = state
            lay(table, spots.get(reply.answer) or planner.placement(state))
            return
        if silent := reply.kind == "silence":
            yield from table.host.silent_turn()
