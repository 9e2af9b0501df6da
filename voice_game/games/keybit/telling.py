"""Tells what the rules say happened, and notices streaks, near misses and comebacks."""

from collections.abc import Sequence

from voice_game.api import Context, Line, Output, line
from voice_game.games.keybit import board, rules
from voice_game.games.keybit.rules import GHOST, BottleMoved, DoctorMoved, Happening, State, WrongKey

STREAK = 3
CLOCK_WARNINGS = (5, 3, 1)


def first_line(state: State, player: str, key: str) -> Line:
    """What would be said first if this player pulled this key."""
    rooms = board.opened_by(state.doctor, key)
    if len(rooms) == 1:
        return move_line(state, player, rooms[0])
    if rooms:
        return line("keybit.choose_staircase", player=player)
    seat = state.seat(player)
    return _wrong_line(player, key, seat.size == "little" and not seat.forgiven and state.mode != "box")


def tell(host: Context, before: State, after: State, happenings: Sequence[Happening]) -> None:
    out = host.out
    match happenings:
        case [WrongKey(player, key, forgiven)]:
            out.log("wrong_key", player=player, key=key, forgiven=forgiven)
            out.play("no")
            out.tell(_wrong_line(player, key, forgiven))
        case [DoctorMoved() as move]:
            _moved(host, before, after, move, None)
        case [DoctorMoved() as move, BottleMoved() as bottle]:
            _moved(host, before, after, move, bottle)


def _wrong_line(player: str, key: str, forgiven: bool) -> Line:
    if player == GHOST:
        return line("keybit.ghost_wrong", key=key)
    return line("keybit.forgiven" if forgiven else "keybit.wrong", player=player, key=key)


def move_line(before: State, player: str, room: str) -> Line:
    if room == rules.goal(before, player):
        return line("keybit.found", player=player, flavour=rules.wants(before, player), room=room)
    return line("keybit.moved", player=player, room=room)


def _moved(host: Context, before: State, after: State, move: DoctorMoved, bottle: BottleMoved | None) -> None:
    out = host.out
    out.log("moved", player=move.player, room=move.room, way=move.way, helpful=move.helpful)
    brief = "brief" in out.moods
    if move.room in board.by_staircase(before.doctor):
        out.play("staircase")
    else:
        out.play("door")
        if len(after.moves) % 4 == 1 and not (brief or bottle or after.clock):  # time is short
            out.play("footsteps")
    out.tell(move_line(before, move.player, move.room))
    if move.found:
        out.log("scored", player=move.player, flavour=move.found, score=len(after.seat(move.player).won))
        out.play("found_it")
    if bottle:
        out.log("bottle", flavour=bottle.flavour, room=bottle.room)
    if rules.winners(after) is not None:
        return
    if (left := rules.rounds_left(after)) is not None:
        out.log("clock", left=left)
        out.play("chime")
        if left in CLOCK_WARNINGS:
            out.aside("keybit.clock", count=left)
    if move.found:
        if after.mode != "box":  # there the next secret takes the time
            _cheer(out, before, after, move.player)
    elif bottle:
        if not after.clock:
            out.play("elixir")
        out.aside("keybit.bottle", flavour=bottle.flavour, room=bottle.room)
    elif not _noticed(host, after, move) and not (brief and len(after.moves) % 2):
        out.joke(f"keybit.joke_{move.room}")


def _cheer(out: Output, before: State, after: State, player: str) -> None:
    if after.mode == "team":
        out.aside("keybit.team_count", count=rules.team_score(after))
        return
    score = len(after.seat(player).won)
    lead = max(len(seat.won) for seat in before.seats if seat.name != player)
    if score == after.cards_to_win - 1:
        out.aside("keybit.one_more", player=player)
    elif lead >= 2 and lead >= score:
        out.aside("keybit.comeback", player=player)
    else:
        out.aside("keybit.count", player=player, count=score)


def _noticed(host: Context, state: State, move: DoctorMoved) -> bool:
    movers = [earlier.player for earlier in state.moves[-STREAK - 1 :]]
    if movers[-STREAK:] == [move.player] * STREAK and movers.count(move.player) == STREAK:
        return host.out.aside("keybit.streak", player=move.player)
    if not move.helpful and move.player != GHOST and host.teach("keybit.teach_oops"):
        return True
    # With secret cards this would give one away; said every time, it would crowd out the jokes.
    if (
        state.mode != "box"
        and len(state.moves) % 3 == 0
        and board.distance(move.room, rules.goal(state, move.player)) == 1
    ):
        return host.out.aside("keybit.near", player=move.player)
    return False


def ending(out: Output, state: State, winners: list[str]) -> None:
    out.play("tune_win" if winners and winners != [GHOST] else "chime")
    if state.mode == "team":
        out.say("keybit.team_wins" if winners else "keybit.clock_wins")
    elif winners == [GHOST]:
        out.say("keybit.ghost_wins")
    else:
        out.say("keybit.wins", player=winners[0])


def where(out: Output, state: State) -> None:
    here = state.doctor
    out.say("keybit.where", room=here)
    doors = board.next_door(here)
    out.say(f"keybit.doors_{len(doors)}", **dict(zip(("room", "room2", "room3"), doors, strict=False)))
    nearest = sorted(state.bottles, key=lambda flavour: board.distance(here, state.bottles[flavour]))
    out.say("keybit.nearest", flavour=nearest[0], flavour2=nearest[1])


def score(out: Output, state: State) -> None:
    if state.mode == "team":
        out.say("keybit.team_has", count=rules.team_score(state))
        out.say("keybit.clock", count=rules.rounds_left(state) or 0)
        return
    for seat in state.seats:
        out.say("keybit.has", player=seat.name, count=len(seat.won))
