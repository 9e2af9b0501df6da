"""Tells what the rules say happened."""

from collections.abc import Sequence
from functools import partial

from voice_game.api import Context, Line, Output, line
from voice_game.games.keybit import board, handfuls, rules
from voice_game.games.keybit.news import News, Rank
from voice_game.games.keybit.state import (
    GHOST,
    BottleMoved,
    DoctorMoved,
    Happening,
    Helped,
    PresentPicked,
    State,
    WrongKey,
    empty_handed,
    goal,
    rounds_left,
    team_score,
    wants,
    winners,
)

CLOCK_WARNINGS = (3, 1)
JOKE_EVERY = 2  # drinks


def egg(state: State) -> str:
    """Who sleeps in the secret room. By the party, the egg has hatched."""
    return "baby" if "party" in state.extras else "egg"


def goal_line(state: State, player: str) -> Line:
    key = "keybit.team_goal" if state.mode == "team" else "keybit.goal"
    return line(key, player=player, flavour=wants(state, player), room=goal(state, player))


def doors(state: State, kind: str = "doors") -> Line:
    rooms = board.next_door(state.doctor)
    return line(f"keybit.{kind}_{len(rooms)}", **dict(zip(("room", "room2", "room3"), rooms, strict=False)))


def move_line(before: State, player: str, room: str) -> Line:
    if room == goal(before, player):
        return line("keybit.found", player=player, flavour=wants(before, player), room=room)
    return line("keybit.moved", player=player, room=room)


def after_pull(state: State, player: str, key: str) -> Line:
    """What would most likely be said first if this player pulled this key."""
    if not rules.fits(state, key):
        forgiven = state.seat(player).size == "little" and state.mode != "box"
        return line("keybit.forgiven" if forgiven else "keybit.wrong", player=player, key=key)
    if state.mode != "box":
        return line("keybit.right", player=player, key=key)
    room, *others = board.opened_by(state.doctor, key)
    return line("keybit.choose_staircase", player=player) if others else move_line(state, player, room)


def right_key(news: News, state: State, player: str) -> None:
    key = rules.lock(state)
    news.play(f"key_{key}")
    if player == GHOST:
        news.say(Rank.VITAL, line("keybit.ghost_right", key=key))
    elif not news.teach(line("keybit.teach_walk", player=player, key=key), [player]):
        news.say(Rank.NEWS, line("keybit.right", player=player, key=key))


def tell(host: Context, news: News, before: State, after: State, happenings: Sequence[Happening]) -> None:
    for happening in happenings:
        match happening:
            case WrongKey():
                _wrong_key(host, news, after, happening)
            case DoctorMoved():
                _moved(news, before, after, happening)
            case BottleMoved():
                _bottle(news, after, happening)
            case PresentPicked(player, present):
                news.log("present", player=player, present=present)
                news.play(present)
                if present != "magnet" or after.bottles == before.bottles:  # or the bottle's move is the news
                    news.say(Rank.NEWS, line(f"keybit.picked_{present}"))
                if present == "lucky_key" and after.clock:
                    news.log("clock", left=rounds_left(after))
            case Helped(player, by):
                news.log("helped", player=player, by=by)
                news.play({"puppy": "key_dog", "party": "sneeze"}.get(by, by))
                pet = {"pet": host.pet_name(by)} if by == "puppy" else {}
                news.say(
                    Rank.NEWS if by == "skates" else Rank.VITAL,
                    line(f"keybit.{by}_helps", player=player, **pet),
                )
    if after.round > before.round:
        walked = after.mode != "box" and winners(after) is None
        if after.dry_rounds and not (walked and news.teach(line("keybit.teach_stop"), host.seats)):
            chose_it = any(isinstance(happening, PresentPicked) for happening in happenings[:1])
            rank = Rank.VITAL if after.mode == "box" else Rank.DETAIL if chose_it else Rank.NEWS
            news.say(rank, line("keybit.moved", player=after.leaders[-1], room=after.doctor))
        _round_over(host, news, before, after)


def _wrong_key(host: Context, news: News, after: State, wrong: WrongKey) -> None:
    player, key = wrong.player, wrong.key
    news.log("wrong_key", player=player, key=key, forgiven=wrong.forgiven)
    news.play("no")
    if wrong.by_kitten:
        news.log("helped", player=player, by="kitten")
        news.play("key_cat")
        said = line("keybit.kitten_helps", player=player, pet=host.pet_name("kitten"))
    elif player == GHOST:
        said = line("keybit.ghost_wrong", key=key)
    elif after.walk:
        said = line("keybit.handed_over", player=after.walk.player, key=rules.lock(after))
    else:
        said = line("keybit.forgiven" if wrong.forgiven else "keybit.wrong", player=player, key=key)
    news.say(Rank.VITAL, said)


def _moved(news: News, before: State, after: State, move: DoctorMoved) -> None:
    news.log("moved", player=move.player, room=move.room, way=move.way, helpful=move.helpful)
    if move.way != "balloon":
        news.play("staircase" if move.room in board.by_staircase(before.doctor) else "door")
    if move.found:
        news.say(Rank.VITAL, move_line(before, move.player, move.room))
        news.log("scored", player=move.player, flavour=move.found, score=len(after.seat(move.player).won))
        news.play("found_it")


def _bottle(news: News, after: State, bottle: BottleMoved) -> None:
    news.log("bottle", flavour=bottle.flavour, room=bottle.room)
    said = line("keybit.bottle", flavour=bottle.flavour, room=bottle.room)
    if bottle.why != "met":
        news.play("elixir")
        rank = {"curious": Rank.DETAIL, "magnet": Rank.NEWS, "egg": Rank.VITAL}[bottle.why]
        news.say(rank, line(f"keybit.nearer_{bottle.why}", flavour=bottle.flavour, egg=egg(after)))
    elif after.mode == "box" and not after.moves[-1].found:  # only there must a child keep track of it
        news.play("elixir")
        news.say(Rank.VITAL, said)


def _round_over(host: Context, news: News, before: State, after: State) -> None:
    player, found, left = after.leaders[-1], after.dry_rounds == 0, rounds_left(after)
    if left is not None:
        news.log("clock", left=left)
    if winners(after) is not None:
        return
    joke = partial(host.out.joke, f"keybit.joke_{after.doctor}")
    if left is not None:
        news.play("chime")
    if left in CLOCK_WARNINGS:
        news.say(Rank.LESSON, line("keybit.clock", count=left))
    elif left is not None and found and news.teach(line("keybit.teach_clock", count=left), host.seats):
        return
    elif after.mode == "box":
        if not found and after.round % 3 == 0:
            news.add(Rank.NEWS, joke)
    elif found and (cheer := _cheer(before, after, player)):
        news.say(Rank.NEWS, cheer)
    elif found:
        news.add(Rank.DETAIL, joke)


def _cheer(before: State, after: State, player: str) -> Line | None:
    """None when it is a joke's turn."""
    score = team_score(after) if after.mode == "team" else len(after.seat(player).won)
    if score == after.cards_to_win - 1:
        return line("keybit.team_one_more" if after.mode == "team" else "keybit.one_more", player=player)
    if score == 1 or team_score(after) % JOKE_EVERY:
        return None
    if after.mode == "team":
        return line("keybit.team_count", count=score)
    lead = max(len(seat.won) for seat in before.seats if seat.name != player)
    return line("keybit.comeback" if lead >= max(score, 2) else "keybit.count", player=player, count=score)


def ending(news: News, state: State, won: list[str]) -> None:
    news.play("tune_win" if won and won != [GHOST] else "chime")
    if state.mode == "team":
        said = line("keybit.team_wins" if won else "keybit.clock_wins")
    else:
        said = line("keybit.ghost_wins") if won == [GHOST] else line("keybit.wins", player=won[0])
    news.say(Rank.VITAL, said)
    for name in empty_handed(state):
        news.log("thanked", player=name)
    news.tell(to_come=0)


def where(out: Output, state: State) -> None:
    out.say("keybit.where", room=state.doctor)
    if state.mode == "box":  # cards are secret, so all the bottles are told
        out.tell(doors(state))
        for flavour, room in state.bottles.items():
            out.say("keybit.bottle_is", flavour=flavour, room=room)
    elif winners(state) is None:
        out.tell(doors(state))
        if state.mode == "team":
            out.tell(goal_line(state, state.seats[0].name))
            return
        for name in handfuls.children(state):  # the host can't tell who asked
            out.say("keybit.goal_of", player=name, flavour=wants(state, name), room=goal(state, name))


def score(out: Output, state: State) -> None:
    if state.mode == "team":
        out.say("keybit.team_has", count=team_score(state))
        out.say("keybit.clock", count=rounds_left(state) or 0)
        return
    for seat in state.seats:
        out.say("keybit.has", player=seat.name, count=len(seat.won))
