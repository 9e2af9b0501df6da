"""Before each search, the children hear what they want, with as much help as each of them needs."""

from typing import Literal

from voice_game.api import Context, Expect, Game, Hints, Lesson, Play, Prompt, Question, Script, call, line
from voice_game.games.keybit import bag, board, narration, rules
from voice_game.games.keybit.state import GHOST, State

HAS_PULLED = "keybit.pulled_a_key"  # the lesson that a child learns by taking their first key
GAMES_TO_KNOW_THE_MAP = 2

Help = Literal["doors", "asked", "told"]  # for a big, a middle and a little child


def house_lesson(state: State) -> str:
    """Learnt by finishing a game in a house of this size."""
    return f"keybit.played_in_{state.rooms}_rooms"


def help_for(host: Context, state: State, colour: str) -> Help:
    sizes = {host.seats[colour].player.size, host.difficulty(colour)}
    if "little" in sizes or state.seat(colour).passes or not host.knows(house_lesson(state), colour):
        return "told"
    return "asked" if "middle" in sizes else "doors"


def brief(game: Game[State], new: set[str], *, afresh: bool) -> Script[set[str]]:
    """`new` have yet to hear of their drink. `afresh` follows a break or "oops".

    Returns the children who were told their key.
    """
    host, state = game.host, game.state
    helps = {seat.name: help_for(host, state, seat.name) for seat in state.children}
    if state.has_ghost and GHOST in new:
        host.tell(narration.goal(state, GHOST, new=True))
    big = [name for name in helps if helps[name] == "doors"]
    # After a find there is much to hear, so those who know where their drink is are told only their key.
    after_a_find = bool(state.moves and state.moves[-1].found) and not afresh
    told = sorted((name for name in helps if name not in big), key=lambda name: name not in new)
    reminded = [name for name in told if name in new or not after_a_find or not host.knows(HAS_PULLED, name)]
    askable = (
        name for name in told if name in new and helps[name] == "asked" and _two_ways(host, state, name)
    )
    if state.round % 2 == 0 and (asked := next(askable, None)):  # one question at every other door is enough
        host.tell(narration.goal(state, asked, new=True))
        yield from _ask_the_way(game, asked, _two_ways(host, state, asked))
        reminded.remove(asked)
        told.sort(key=lambda name: name != asked)
    _tell_keys(host, game.state, told, reminded, new)
    host.tell(*narration.goals(state, big, new))
    if not all(narration.is_next_door(state, state.goal(name)) for name in big):
        host.tell(narration.ways_out(state))
    if new.intersection(big):
        host.tell(line("keybit.work_it_out"), Lesson(line("keybit.if_stuck"), tuple(big)))
    for name in helps:
        game.out.log("hint", player=name, key=bag.next_key(game.state, name), told=name not in big)
    return helps.keys() - big


def _tell_keys(host: Context, state: State, players: list[str], reminded: list[str], new: set[str]) -> None:
    """Key by key, so that each is named once, straight after the drinks that it leads to."""
    for key in dict.fromkeys(bag.next_key(state, name) for name in players):
        names = [name for name in players if bag.next_key(state, name) == key]
        host.tell(*narration.goals(state, [name for name in names if name in reminded], new))
        if len(names) == 1 and names[0] in reminded:
            why = names[0] in new and not host.knows(house_lesson(state), names[0])
            host.tell(narration.need(state, names[0], why=why))
        else:
            host.tell(narration.shared_need(state, names))
        host.tell(Play(f"key_{key}"))  # a voice can blur "pig key", and this also teaches the key's noise
        for name in names:
            how = host.seats[name].player.answers_by
            first = f"first_key_{how}" if len(names) == 1 else f"first_shared_key_{how}"
            host.tell(Lesson(line(f"keybit.{first}", player=name, key=key), (name,), until=HAS_PULLED))


def _two_ways(host: Context, state: State, player: str) -> list[str]:
    """Two doors that both lead to the drink without turning back, if the child can be expected to know."""
    house, goal, ways = state.house, state.goal(player), bag.ways(state, player)[:2]
    seen = goal in state.visited or host.played >= GAMES_TO_KNOW_THE_MAP
    sensible = goal not in ways and house.distance(ways[1], goal) <= house.distance(state.doctor, goal)
    return sorted(ways) if seen and sensible and host.seats[player].player.answers_by == "voice" else []


def _ask_the_way(game: Game[State], player: str, ways: list[str]) -> Script[None]:
    state = game.state
    best = bag.ways(state, player)[0]
    game.out.log("choice", player=player, options=ways, best=best)
    aliases = {board.key_between(state.doctor, room): room for room in ways}
    asking = line("keybit.which_door", player=player, room=ways[0], room2=ways[1])
    prompt = Prompt((call(player), asking), help=(line("keybit.help_door", room=ways[0], room2=ways[1]),))
    expect = Expect(tuple(ways), player, unlisted=("dont_know",), options=tuple(ways), aliases=aliases)
    reply = yield from game.host.ask(Question("room", prompt, expect, Hints(), "puzzle"))
    if reply.answer not in ways:  # a child who is unsure, or unclear, is simply helped
        game.out.say("keybit.way_shown", room=best)
        return
    game.before = state
    game.commit(rules.head_for(state, player, reply.meaning))
    right = bag.helps(state, player, reply.meaning)
    game.out.say("keybit.way_right" if right else "keybit.way_longer", room=reply.meaning if right else best)
