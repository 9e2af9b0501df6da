"""Tells what has happened in Doctor Key-Bit, and answers the children's questions from the state."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from voice_game.api import Aside, Description, Lesson, Line, Play, Query, Told, line, shuffled
from voice_game.games.keybit import bag, board
from voice_game.games.keybit import events as e
from voice_game.games.keybit.state import FLAVOURS, GHOST, State

# fmt: off
EFFECTS = (
    "tiny", "giant", "jelly", "bubbles", "chicken", "floating", "beard", "dancing", "bouncy",
    "sleepy", "hat", "tail",
)
# fmt: on
COMPANY_EVERY = 3  # doors, at which a pet or a dragon has the joke
JOKE_EVERY = 4  # doors, at which the joke does not give way, or a big table would hear none


def opening(state: State, *, first_time: bool) -> list[Told]:
    told: list[Told] = [
        line("keybit.this_is_the_doctor" if first_time else "keybit.here_he_is"),
        Play("sneeze"),
    ]
    told += (
        [line("keybit.teach_game"), line("keybit.teach_trouble")]
        if first_time
        else [line("keybit.doctor_hello")]
    )
    if state.mode == "team":
        told += [
            line("keybit.start_team", count=state.cards_to_win),
            line("keybit.teach_clock", count=state.clock or 0),
        ]
    else:
        told += [line("keybit.ghost_joins"), line("keybit.ghosts_rule")] if state.has_ghost else []
        told.append(line("keybit.start", count=state.cards_to_win))
    told += [Lesson(line(f"keybit.{pet}_comes", pet=pet)) for pet in state.pets]
    if state.rooms != board.SIZES[0]:
        told.append(Lesson(line(f"keybit.house_of_{min(state.rooms, board.BOX_ROOMS)}")))
    return [*told, *where(state), Lesson(line("keybit.keys_rule"))]


def reminders(answers_by: Mapping[str, str]) -> list[Line]:
    """How each child takes a key, for a table that has played before."""
    others = [
        line(f"keybit.remember_{how}", player=name) for name, how in answers_by.items() if how != "voice"
    ]
    return [line("keybit.remember")] * (len(others) < len(answers_by)) + others


def narrate(events: Sequence[e.Event], state: State) -> list[Told]:
    """`state` is the one after all the events."""
    return [told for event in events for told in _tell(event, state)]


def _tell(event: e.Event, state: State) -> list[Told]:
    match event:
        case e.KeyFitted():
            return [_key_fitted(event)]
        case e.WrongKey(player, key, forgiven=True):
            return [Play("lock"), line("keybit.forgiven", player=player, key=key)]
        case e.WrongKey(player, key) if state.has_ghost or player in state.searching:
            return [Play("lock"), line("keybit.misfit", player=player, key=key)]
        case e.WrongKey(player, key):
            said = line("keybit.wrong", player=player, key=key)
            return [Play("lock"), said, Lesson(line("keybit.not_me_rule"), (player,))]
        case e.FalseGrab(key, colours_only):
            return [line("keybit.no_door", key=key), *[line("keybit.colours_only")] * colours_only]
        case e.AllBackIn():
            return [line("keybit.all_back_in")]
        case e.GhostPulled(key):
            return [line("keybit.ghost_right", key=key)]
        case e.DoctorTried(key):
            return [line("keybit.doctor_tries", key=key)]
        case e.Walked():
            return _walked(event, state)
        case e.Found():
            return [_found(event, state)]
        case e.Scored():
            return _scored(event, state)
        case e.Drank(number):
            effect = shuffled(EFFECTS, state.seed, "effects")[number % len(EFFECTS)]
            says = line(f"keybit.says_{effect}")
            several = len(state.moves[-1].found) > 1  # then there is much else to tell
            return [Play("elixir"), line(f"keybit.drink_{effect}"), Aside(says) if several else says]
        case e.BottleHopped(flavour, room):
            name = "bottle_again" if flavour in state.moves[-1].found.values() else "bottle"
            return [line(f"keybit.{name}", flavour=flavour, room=room)]
        case e.BedtimeNears(doors_left):
            return [Play("chime"), line("keybit.clock", count=doors_left)]
        case e.Ended(winners):
            return _ended(winners, state)


def numbered(kind: str, things: Iterable[str]) -> dict[str, str]:
    """Values for a line's `{room}`, `{room2}`, `{room3}` and so on."""
    return {f"{kind}{number if number > 1 else ''}": thing for number, thing in enumerate(things, 1)}


def _key_fitted(event: e.KeyFitted) -> Line:
    player, key, credited = event.player, event.key, event.credited
    if not credited:
        return line("keybit.wrong_way", player=player, key=key)
    if len(credited) > 1:
        return line(f"keybit.right_for_{len(credited)}", key=key, **numbered("player", credited))
    if credited != (player,):
        return line("keybit.right_for_another", player=player, player2=credited[0], key=key)
    return line("keybit.right", player=player, key=key)


def _move_line(event: e.Walked) -> Line:
    first = "moved_to_an_owl" if event.room in board.TOWERS else "moved_first"
    name = "slid" if event.by_slide else first if event.first_visit else "moved"
    return line(f"keybit.{name}", player=event.player, room=event.room, key=board.ANIMAL_OF[event.room])


def _walked(event: e.Walked, state: State) -> list[Told]:
    told: list[Told] = [
        Play("staircase" if event.by_slide else "door"),
        _move_line(event),
        *_arrival(event.room),
    ]
    if state.moves[-1].found:
        return told
    company = [line(f"keybit.joke_{pet}", pet=pet) for pet in state.pets]
    company += [line("keybit.joke_party")] * ("party" in state.extras)
    turn, rest = divmod(state.round, COMPANY_EVERY)
    joke = company[turn % len(company)] if company and not rest else line(f"keybit.joke_{event.room}")
    kept = state.round % JOKE_EVERY == 1 and event.first_visit and state.mode != "box"
    return [*told, joke if kept else Aside(joke, once=True)]


def _arrival(room: str) -> list[Told]:
    return [Play(f"room_{room}"), Description(line(f"keybit.about_{room}"))]


def _found(event: e.Found, state: State) -> Line:
    player, room, first = event.player, event.room, next(iter(state.moves[-1].found))
    name = "found_by_ghost" if player == GHOST else "found" if player == first else "found_too"
    spot = f"{room}_spot_{1 + state.visited.count(room) % 2}"
    return line(f"keybit.{name}", player=player, flavour=event.flavour, spot=spot, room=room)


def _scored(event: e.Scored, state: State) -> list[Told]:
    if state.mode != "team":
        name = "one_more" if 1 < event.score == state.cards_to_win - 1 else "count"
        level = [_who(one) for one in state.moves[-1].found if len(state.seat(one).won) == event.score]
        if len(level) == 2:  # both are told in one sentence
            return [line(f"keybit.{name}_each", count=event.score, **numbered("player", level))] * (
                _who(event.player) == level[0]
            )
        return [line(f"keybit.{name}", player=_who(event.player), count=event.score)]
    if event.player != [*state.moves[-1].found][-1]:  # a team counts once for the whole room
        return []
    left = state.cards_to_win - state.team_score
    name = "team_count" if left > 1 else "team_one_more" if left == 1 else "team_has_all"
    return [line(f"keybit.{name}", count=state.team_score, count2=left)]


def _who(player: str) -> str:
    return "the_ghost" if player == GHOST else player


def _ended(winners: Sequence[str], state: State) -> list[Told]:
    if not winners:
        found = (
            line("keybit.nearly_cured", count=state.team_score)
            if state.team_score
            else line("keybit.no_cure")
        )
        return [Play("chime"), line("keybit.clock_wins"), found]
    children = [name for name in winners if name != GHOST]
    if state.mode == "team":
        cheer = line("keybit.team_wins" if len(state.children) > 1 else "keybit.wins_alone")
    elif len(children) > 1:
        cheer = line(f"keybit.win_for_{len(children)}", **numbered("player", children))
    else:
        cheer = line("keybit.wins", player=children[0]) if children else line("keybit.ghost_wins")
    others = [_praise(state, seat.name) for seat in state.children if seat.name not in winners]
    return [line("keybit.cured"), Play("tune_win"), cheer, *others]


def _praise(state: State, player: str) -> Line:
    if drinks := len(state.seat(player).won):
        return line("keybit.praise_drinks", player=player, count=drinks)
    if doors := sum(move.player == player for move in state.moves):
        return line("keybit.praise_doors", player=player, count=doors)
    return line("keybit.praise_search", player=player)


def where(state: State) -> list[Told]:
    return [line("keybit.where", room=state.doctor), *_arrival(state.doctor)]


def where_we_are(state: State) -> list[Told]:
    """The Doctor's room, its doors and the drinks."""
    if state.winners is not None:
        return where(state)[:2]
    wanted = goals(state, [seat.name for seat in state.children], ())
    return [*where(state)[:2], *doors(state), *(bottles(state) if state.mode == "box" else wanted)]


def goal(state: State, player: str, *, new: bool) -> Line:
    """Where this player's drink is."""
    seat, room = state.seat(player), state.goal(player)
    if player == GHOST:
        name = "ghosts_next_goal" if seat.won else "ghosts_goal"
    elif new:
        name = "next_goal" if seat.won else "goal"
    else:
        name = "goal_next_door" if is_next_door(state, room) else "goal_of"
    return line(f"keybit.{name}", player=player, room=room, flavour=seat.card or "")


def goals(state: State, players: Sequence[str], new: Collection[str]) -> list[Line]:
    """`new` have yet to hear of their drink."""
    told, before = [], None
    for name in sorted(players, key=lambda name: [*map(state.goal, players)].index(state.goal(name))):
        room = state.goal(name)
        too = line("keybit.goal_too", player=name, room=room)
        told.append(too if room == before else goal(state, name, new=name in new))
        before = room
    return told


def is_next_door(state: State, room: str) -> bool:
    return (
        room in state.house.neighbours[state.doctor] and board.key_between(state.doctor, room) != board.SLIDE
    )


def _rooms_next_door(state: State) -> list[str]:
    return [room for room in state.house.neighbours[state.doctor] if is_next_door(state, room)]


def need(state: State, player: str, *, why: bool) -> Line:
    """Which key this player needs, just after they have been told where their drink is."""
    key, there = bag.next_key(state, player), bag.ways(state, player)[0] == state.goal(player)
    reasons = (
        ("need_slide_first", "need_slide") if key == board.SLIDE else ("need_on_the_way", "need_next_door")
    )
    return line(f"keybit.{reasons[there] if why else 'need'}", key=key)


def shared_need(state: State, players: Sequence[str]) -> Line:
    """The one key that all of these players need."""
    everyone = len(players) == len(state.children) > 1
    who = ("both" if len(players) == 2 else "all") if everyone else len(players)
    return line(f"keybit.key_for_{who}", key=bag.next_key(state, players[0]), **numbered("player", players))


def ways_out(state: State) -> Line:
    """The rooms next door, for a child who knows their animals."""
    rooms = _rooms_next_door(state)
    name = "ways_from_a_tower" if state.doctor in board.TOWERS else "ways"
    return line(f"keybit.{name}_{len(rooms)}", **numbered("room", rooms))


def doors(state: State) -> list[Line]:
    """Each way out of the Doctor's room, with its key."""
    rooms = _rooms_next_door(state)
    values = numbered("room", rooms) | numbered("key", (board.ANIMAL_OF[room] for room in rooms))
    told = [line(f"keybit.doors_{len(rooms)}", **values)]
    if len(towers := state.house.opened_by(state.doctor, board.SLIDE)) == 1:
        told.append(line("keybit.slide_to", room=towers[0]))
    elif towers:
        told.append(line("keybit.slide_to_any"))
    return told


def bottles(state: State) -> list[Line]:
    return [line("keybit.bottle_is", flavour=flavour, room=room) for flavour, room in state.bottles.items()]


def score(state: State) -> list[Line]:
    if state.mode != "team":
        return _each_score(state)
    has = line("keybit.team_has" if state.team_score else "keybit.team_has_none", count=state.team_score)
    if state.winners is not None:
        return [has]
    left = line("keybit.team_needs", count=state.cards_to_win - state.team_score)
    return [has, left, line("keybit.doors_left", count=state.doors_left or 0)]


def _each_score(state: State) -> list[Line]:
    return [
        line("keybit.has" if seat.won else "keybit.has_none", player=_who(seat.name), count=len(seat.won))
        for seat in sorted(state.seats, key=lambda seat: -len(seat.won))
    ]


def answer(query: Query, state: State, asker: str | None) -> list[Told]:
    """In secrets, the reply is the same whoever asks and whatever their card."""
    here = [seat.name for seat in state.children]
    players = [name for name in here if name == query.thing] or ([asker] if asker and asker in here else here)
    about_drinks = query.thing in ("drink", *FLAVOURS, *here)
    match query.about:
        case "score" if state.mode != "team" and state.winners is None:
            return [*score(state), line("keybit.to_win", count=state.cards_to_win)]
        case "score":
            return [*score(state)]
        case "most":
            return [*_each_score(state), *score(state)[: state.mode == "team"]]
        case "tour":
            rooms = (
                told
                for room in state.house.rooms
                for told in (Play(f"room_{room}"), line(f"keybit.about_{room}"))
            )
            return [line("keybit.tour", count=state.rooms), *rooms, *where(state)[:1], *doors(state)]
        case "where" if query.thing in board.ANIMALS:
            homes = [room for room in state.house.rooms if board.ANIMAL_OF[room] == query.thing]
            name = "owls_live" if len(homes) > 1 else "lives" if homes else "lives_in_a_shut_room"
            return [line(f"keybit.{name}", key=query.thing or "", room=(*homes, "")[0])]
        case "where" | "how_far" if query.thing in board.ROOMS and query.thing != state.doctor:
            room = query.thing or ""
            if room not in state.house.rooms:
                return [line("keybit.shut", room=room)]
            return [line("keybit.room_is_away", room=room, count=state.house.distance(state.doctor, room))]
        case "where" if query.thing is None:
            return where_we_are(state)
        case "where" if state.winners is not None or not (about_drinks or query.thing == "key"):
            return [*where(state)[:2]]
        case "where" | "how_far" | "goal" if state.winners is not None:
            return [*score(state)]
        case "where" | "how_far" | "goal" if state.mode == "box":
            return [*(bottles(state) if about_drinks else doors(state)), line("keybit.secret_again")]
        case "how_far":
            far = {name: state.house.distance(state.doctor, state.goal(name)) for name in players}
            return [
                line("keybit.drink_is_away", player=name, room=state.goal(name), count=far[name])
                for name in far
            ]
        case "where" | "goal":
            return [
                told
                for name in players
                for told in (goal(state, name, new=False), need(state, name, why=False))
            ]
    return []


def story(state: State) -> list[Line]:
    """Only what really happened, with a moment for each player."""
    moments = sorted(
        (_moment(state, seat.name) for seat in state.seats if seat.name != GHOST), key=lambda one: one[0]
    )
    facts = [line("keybit.story_began"), *(moment for _, moment in moments)]
    if (winners := state.winners) is None:
        return facts
    if state.mode == "team" and state.team_score:
        facts.append(line("keybit.story_together", count=state.team_score))
    facts += (
        line("keybit.story_won", player=_who(name), count=state.cards_to_win)
        for name in winners
        if state.mode != "team"
    )
    return [*facts, line("keybit.story_slept", room=state.doctor)]


def _moment(state: State, player: str) -> tuple[int, Line]:
    """The best thing that this player did, and at which move."""
    for number, move in enumerate(state.moves):
        if player in move.found:
            return number, line(
                "keybit.story_found", player=player, flavour=move.found[player], room=move.room
            )
    for number, move in enumerate(state.moves):
        if move.player == player:
            name = "story_slid" if move.way == "staircase" else "story_opened"
            return number, line(f"keybit.{name}", player=player, room=move.room)
    return -1, line("keybit.story_searched", player=player)
