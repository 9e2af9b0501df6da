"""Tells what the rules say happened, and notices streaks, near misses and comebacks."""

from collections.abc import Sequence

from voice_game.games.keybit import board, rules
from voice_game.games.keybit.rules import BottleMoved, DoctorMoved, Happening, State, WrongKey
from voice_game.host.dialogue import Dialogue
from voice_game.host.questions import Line, line
from voice_game.host.stage import Stage
from voice_game.players import GHOST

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


def tell(talk: Dialogue, before: State, after: State, happenings: Sequence[Happening]) -> None:
    stage = talk.stage
    match happenings:
        case [WrongKey(player, key, forgiven)]:
            stage.log("wrong_key", player=player, key=key, forgiven=forgiven)
            stage.play("no")
            stage.tell(_wrong_line(player, key, forgiven))
        case [DoctorMoved() as move]:
            _moved(talk, before, after, move, None)
        case [DoctorMoved() as move, BottleMoved() as bottle]:
            _moved(talk, before, after, move, bottle)


def _wrong_line(player: str, key: str, forgiven: bool) -> Line:
    if player == GHOST:
        return line("keybit.ghost_wrong", key=key)
    return line("keybit.forgiven" if forgiven else "keybit.wrong", player=player, key=key)


def move_line(before: State, player: str, room: str) -> Line:
    if room == rules.goal(before, player):
        return line("keybit.found", player=player, flavour=rules.wants(before, player), room=room)
    return line("keybit.moved", player=player, room=room)


def _moved(
    talk: Dialogue, before: State, after: State, move: DoctorMoved, bottle: BottleMoved | None
) -> None:
    stage = talk.stage
    stage.log("moved", player=move.player, room=move.room, way=move.way, helpful=move.helpful)
    brief = "brief" in stage.wordings.moods
    if move.room in board.by_staircase(before.doctor):
        stage.play("staircase")
    else:
        stage.play("door")
        if len(after.moves) % 4 == 1 and not (brief or bottle or after.clock):  # time is short
            stage.play("footsteps")
    stage.tell(move_line(before, move.player, move.room))
    if move.found:
        stage.log("scored", player=move.player, flavour=move.found, score=len(after.seat(move.player).won))
        stage.play("found_it")
    if bottle:
        stage.log("bottle", flavour=bottle.flavour, room=bottle.room)
    if rules.winners(after) is not None:
        return
    if (left := rules.rounds_left(after)) is not None:
        stage.log("clock", left=left)
        stage.play("chime")
        if left in CLOCK_WARNINGS:
            stage.aside("keybit.clock", count=left)
    if move.found:
        if after.mode != "box":  # there the next secret takes the time
            _cheer(stage, before, after, move.player)
    elif bottle:
        if not after.clock:
            stage.play("elixir")
        stage.aside("keybit.bottle", flavour=bottle.flavour, room=bottle.room)
    elif not _noticed(talk, after, move) and not (brief and len(after.moves) % 2):
        stage.joke(f"keybit.joke_{move.room}")


def _cheer(stage: Stage, before: State, after: State, player: str) -> None:
    if after.mode == "team":
        stage.aside("keybit.team_count", count=rules.team_score(after))
        return
    score = len(after.seat(player).won)
    lead = max(len(seat.won) for seat in before.seats if seat.name != player)
    if score == after.cards_to_win - 1:
        stage.aside("keybit.one_more", player=player)
    elif lead >= 2 and lead >= score:
        stage.aside("keybit.comeback", player=player)
    else:
        stage.aside("keybit.count", player=player, count=score)


def _noticed(talk: Dialogue, state: State, move: DoctorMoved) -> bool:
    movers = [earlier.player for earlier in state.moves[-STREAK - 1 :]]
    if movers[-STREAK:] == [move.player] * STREAK and movers.count(move.player) == STREAK:
        return talk.stage.aside("keybit.streak", player=move.player)
    if not move.helpful and move.player != GHOST and talk.teach("keybit.teach_oops"):
        return True
    # With secret cards this would give one away; said every time, it would crowd out the jokes.
    if (
        state.mode != "box"
        and len(state.moves) % 3 == 0
        and board.distance(move.room, rules.goal(state, move.player)) == 1
    ):
        return talk.stage.aside("keybit.near", player=move.player)
    return False


def ending(stage: Stage, state: State, winners: list[str]) -> None:
    stage.play("tune_win" if winners and winners != [GHOST] else "chime")
    if state.mode == "team":
        stage.say("keybit.team_wins" if winners else "keybit.clock_wins")
    elif winners == [GHOST]:
        stage.say("keybit.ghost_wins")
    else:
        stage.say("keybit.wins", player=winners[0])


def where(stage: Stage, state: State) -> None:
    here = state.doctor
    stage.say("keybit.where", room=here)
    doors = board.next_door(here)
    stage.say(f"keybit.doors_{len(doors)}", **dict(zip(("room", "room2", "room3"), doors, strict=False)))
    nearest = sorted(state.bottles, key=lambda flavour: board.distance(here, state.bottles[flavour]))
    stage.say("keybit.nearest", flavour=nearest[0], flavour2=nearest[1])


def score(stage: Stage, state: State) -> None:
    if state.mode == "team":
        stage.say("keybit.team_has", count=rules.team_score(state))
        stage.say("keybit.clock", count=rules.rounds_left(state) or 0)
        return
    for seat in state.seats:
        stage.say("keybit.has", player=seat.name, count=len(seat.won))
