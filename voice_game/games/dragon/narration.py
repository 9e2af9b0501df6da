"""Puts the race into words: what has just happened, how things stand, and its story afterwards."""

from collections.abc import Sequence

from voice_game.api import Aside, Cue, Description, Lesson, Line, Play, Query, Told, line
from voice_game.games.dragon import events as e
from voice_game.games.dragon import routes
from voice_game.games.dragon.board import CHEST, KEEPERS, KEY_PLACES, KEYS_TO_WIN, SWEET_PLACE, TRAIL
from voice_game.games.dragon.routes import Ways
from voice_game.games.dragon.rules import CLOSE
from voice_game.games.dragon.state import PETS, State

FINGERS = 5
CROWD = 4  # colours, whose deeds alone make the story long enough
JOKE_EVERY = 4  # paths
COUNTING = "dragon.counting"  # a lesson, which a child has had once they have finished a race
_PLACES = {keeper: place for place, keeper in KEEPERS.items()} | {place: place for place in KEEPERS}


def opening(state: State, children: int) -> list[Told]:
    told: list[Told] = [line("dragon.goblins", count=children), line("dragon.start")]
    told += [Play("dragon_snore" if state.gentle else "dragon"), line("dragon.hello")]
    for pet in _pets(state):
        told += [Play(pet), line(f"dragon.{pet}_comes", pet=pet)]
    return told


def narrate(events: Sequence[e.Event], state: State) -> list[Told]:
    """`state` is the one that the events led to."""
    told: list[Told] = []
    for at, event in enumerate(events):
        if isinstance(event, e.Laid):
            told += _laid(event, events[:at], events[at + 1 :], state)
        else:
            told += _tell(event, state)
    return told


def _tell(event: e.Event, state: State) -> list[Told]:
    match event:
        case e.Started():
            return [line("dragon.in_cave", count=state.left), *_fingers(state, "teach_counting")]
        case e.SetOff():
            return _set_off(event, state)
        case e.Looked(player, under, face, rumbling):
            found = "woken" if rumbling else "footprint" if face == "dragon" else "path"
            lifted = line("dragon.lifted", hiding=under)
            lesson = [Lesson(line("dragon.teach_footprint"))] if face == "dragon" else []
            return [lifted, Play(f"lift_{under}"), line(f"dragon.{found}", player=player), *lesson]
        case e.Dug():
            return [Play("mole"), line("dragon.mole")]
        case e.Stepped():
            return _stepped(event, state)
        case e.Lured(stop, _, left, by):
            thrown = line("dragon.thrown" if by == "children" else "dragon.rescue")
            back = line("dragon.runs_back", stop=stop)
            return [thrown, Play("sweet"), line("dragon.lured"), back, line("dragon.needs", count=left)]
        case e.Missed(place):
            return [line(f"dragon.missed_{place}"), line("dragon.try_again")]
        case e.WonKey(player, place, keys, given):
            values = _towards(place, keys) | {"player": player}
            how = Line("dragon.key_given" if given else f"dragon.key_from_{place}", values)
            return [how, Play("treasure_key"), Line(f"dragon.key{'_last' * (keys == KEYS_TO_WIN)}", values)]
        case e.Rumbled(place):
            return [Play("rumble"), line("dragon.snore", hiding=place), line("dragon.keep_away")]
        case e.FellQuiet(place):
            return [line("dragon.fell_quiet", hiding=place)]
        case e.Crossed():
            return [line("dragon.crossed")]
        case e.Slipped():
            return [Play("splash"), line("dragon.slipped")]
        case e.WentRound():
            return [line("dragon.went_round"), *_our_way(state)]
        case e.Ended(won):
            return _won(state) if won else _lost(state)
    raise NotImplementedError(event)


def _set_off(event: e.SetOff, state: State) -> list[Told]:
    values = _towards(event.place, event.steps)
    if event.why == "only_way":
        return [line("dragon.chest_opens"), Line("dragon.distance", values)]
    if event.why == "as_before":
        return [Line("dragon.distance", values)]
    told: list[Told] = [Line("dragon.off_we_go", values)]
    if event.place == SWEET_PLACE:  # its offer gave only the detour
        told.append(Line("dragon.distance", values))
    if state.player and not state.turns:
        alone = len(state.here) == 1
        told.append(
            Lesson(line("dragon.teach_looking")) if alone else line("dragon.starter", player=state.player)
        )
        told += [Lesson(line("dragon.teach_pretend"))] if state.pieces else []
    return told


def _laid(event: e.Laid, earlier: Sequence[e.Event], later: Sequence[e.Event], state: State) -> list[Told]:
    told: list[Told] = [Play("tile")]
    if event.free and not any(isinstance(one, e.Crossed | e.Laid) for one in earlier):
        told.append(line("dragon.spare_path"))
    if event.reached:
        return told + _arrived(event, event.reached, state)
    if not event.nearer:
        told.append(line("dragon.detour", place=event.heading, keeper=KEEPERS[event.heading]))
    if any(isinstance(one, e.Laid | e.SetOff) for one in later):
        return told  # they tell how far is left
    if len(state.path) % JOKE_EVERY == JOKE_EVERY - 1 and state.left > CLOSE and not state.pieces:
        told.append(_joke(state))
    return [*told, Line("dragon.laid", _towards(event.heading, event.steps))]


def _joke(state: State) -> Aside:
    jokers = [*_pets(state), *["baby"] * ("party" in state.extras), "forest"]
    joker = jokers[len(state.path) // JOKE_EVERY % len(jokers)]
    return Aside(Line(f"dragon.joke_{joker}", {"pet": joker} if joker in PETS else {}), once=True)


def _arrived(event: e.Laid, place: str, state: State) -> list[Told]:
    if place == CHEST:
        return [line("dragon.arrived_chest")]
    key = "dragon.arrived" if place == event.heading else "dragon.passing"
    told: list[Told] = [line(key, **_home(place))]
    told += [Play(KEEPERS[place]), Description(line(f"dragon.about_{place}"))]
    if place == SWEET_PLACE:
        told += [line("dragon.sweet", player=event.player), Lesson(line("dragon.teach_sweet"))]
        told += [] if state.phase == "throw" else [line("dragon.keep_it")]
    return told


def _stepped(event: e.Stepped, state: State) -> list[Told]:
    """His footsteps are louder, the nearer he is."""
    steps = Play("dragon_snore" if state.gentle else f"dragon_step_{len(TRAIL) - 1 - event.left}")
    if not event.left:
        return [steps, line("dragon.last_step")]
    told: list[Told] = [
        steps,
        line("dragon.first_step" if event.taken == 1 else "dragon.step", stop=event.stop),
    ]
    if event.left > CLOSE:
        told += [Aside(line(f"dragon.at_{event.stop}"), once=True), line("dragon.needs", count=event.left)]
        return [*told, *_fingers(state, "teach_fingers")]
    told += [line("dragon.needs", count=event.left)]
    told += [] if state.gentle else [Play("warning")]
    told += [line("dragon.warning", count=event.left)]
    return told if state.phase == "throw" else [*told, *_our_way(state, "and_us")]


def _fingers(state: State, key: str) -> list[Told]:
    """With pieces, the trail does the counting."""
    if state.pieces or state.left > FINGERS:
        return []
    return [Lesson(line(f"dragon.{key}", count=state.left), until=COUNTING)]


def _won(state: State) -> list[Told]:
    opened: list[Told] = [
        line("dragon.chest", player=state.turns[-1].player),
        Play("found_it"),
        line("dragon.prize"),
    ]
    cheer = line("dragon.won_just" if state.left == 1 else "dragon.won")
    return [*opened, Play("tune_win"), cheer, line("dragon.runner_up")]


def _lost(state: State) -> list[Told]:
    just = state.heading == CHEST and routes.steps_to_go(state) == 1
    return [line("dragon.lost"), line("dragon.lost_just" if just else "dragon.next_time")]


def keepers_offered(ways: Ways) -> list[Cue]:
    told: list[Cue] = []
    for key, (place, steps) in zip(("has_key", "has_key_too"), ways.steps.items(), strict=True):
        told += [Play(KEEPERS[place]), Line(f"dragon.{key}", _towards(place, steps))]
    if ways.hint:
        place, handy_for = ways.hint
        but = "but_" * (ways.steps[place] > min(ways.steps.values()))
        told.append(line(f"dragon.{but}near_{handy_for}", keeper=KEEPERS[place]))
    return told


def sweet_offered(ways: Ways) -> list[Told]:
    cost = line("dragon.sweet_off_way", count=ways.detour) if ways.detour else line("dragon.sweet_on_way")
    return [Play("badger"), line("dragon.smell_sweets"), Lesson(line("dragon.teach_sweet")), cost]


def recap(state: State) -> list[Told]:
    """For children who come back, and may remember nothing."""
    if state.phase == "roar":
        return [line("dragon.start")]
    sweet = [line("dragon.sweet_kept")] if state.holds_sweet else []
    keys = line("dragon.recap", count=state.keys) if state.keys else line("dragon.recap_none")
    rumble = _rumble(state) if state.rumble else []
    return [keys, *sweet, *_our_way(state), *_dragon(state), *rumble]


def taken_back(undone: State, state: State) -> list[Told]:
    """How things stand again, where "oops" has changed that."""
    if undone.left != state.left:
        return _dragon(state)
    return _our_way(state) if len(undone.path) != len(state.path) else []


def answer(query: Query, state: State) -> list[Told]:
    """The host has the lines `about_THING`, `why_THING` and `answer_ABOUT` for the rest."""
    about, thing = query.about, query.thing
    if about == "rumbled":
        return _rumble(state)
    if about == "tour":
        return _tour(state)
    if about not in ("where", "how_far", "score", "goal"):
        return []
    if thing == "dragon":
        return _dragon(state)
    if thing == "sweetie":
        return _sweet(state)
    if thing in _PLACES and about != "goal":
        return _way_to(state, _PLACES[thing])
    if about == "score" or thing == "the_key":
        return _keys(state) + (_our_way(state) if thing else _dragon(state))
    if about == "goal":
        return _our_way(state) + _keys(state)
    return (_our_way(state) or _keys(state)) + _dragon(state)


def comfort(state: State) -> list[Told]:
    """For a child who is afraid, before the dragon is made gentle."""
    if state.phase in ("bridge", "crossing"):
        return [line("dragon.comfort_bridge")]
    if state.gentle:
        return [line("dragon.comfort_again")]
    return [line("dragon.comfort_scared"), line("dragon.comforts")]


def _towards(place: str, steps: int) -> dict[str, str | int]:
    return {**_home(place), "count": steps}


def _home(place: str) -> dict[str, str]:
    return {"place": place, "keeper": KEEPERS[place]}


def _our_way(state: State, key: str = "distance") -> list[Told]:
    if state.keeper:
        return [line("dragon.visiting", keeper=KEEPERS[state.keeper])]
    if state.heading is None or state.won is not None:
        return []
    return [Line(f"dragon.{key}", _towards(state.heading, routes.steps_to_go(state)))]


def _way_to(state: State, place: str) -> list[Told]:
    steps = routes.steps(state).get(place)
    if place in state.reached:
        here = place in (state.keeper, CHEST)
        return [line("dragon.visiting" if here else "dragon.visited", keeper=KEEPERS[place])]
    if steps:
        return [Line("dragon.how_far", _towards(place, steps))]
    return [line("dragon.chest_far") if place == CHEST else line("dragon.cut_off", keeper=KEEPERS[place])]


def _dragon(state: State) -> list[Told]:
    if state.stop == "cave":
        return [line("dragon.in_cave", count=state.left)]
    return [
        line("dragon.dragon_is", stop=state.stop, count=state.left)
        if state.left
        else line("dragon.dragon_there")
    ]


def _keys(state: State) -> list[Told]:
    if state.keys in (0, KEYS_TO_WIN):
        return [line("dragon.keys_all" if state.keys else "dragon.keys_none")]
    return [line("dragon.keys", count=state.keys)]


def _sweet(state: State) -> list[Told]:
    if state.holds_sweet or state.sweet_used:
        return [line("dragon.sweet_kept" if state.holds_sweet else "dragon.sweet_gone")]
    return [line("dragon.no_sweet"), *_way_to(state, SWEET_PLACE)]


def _rumble(state: State) -> list[Told]:
    rumble = state.rumble
    return [line("dragon.still_snores_none", hiding=rumble.place) if rumble else line("dragon.no_rumble")]


def _tour(state: State) -> list[Told]:
    told: list[Told] = [line("dragon.about_forest")]
    for place in (*KEY_PLACES, SWEET_PLACE):
        told += [Play(KEEPERS[place]), line(f"dragon.about_{place}"), *_way_to(state, place)]
    return [*told, *_way_to(state, CHEST), *_dragon(state)]


def story(state: State) -> list[Line]:
    """Made only of the race's own turns, with one true thing for each child."""
    deeds: dict[str, Line] = {}
    keys = 0
    for turn in state.turns:
        place = state.place_at(turn.laid.cell) if turn.laid else None
        if place and place in KEY_PLACES and (keys := keys + 1) <= state.keys:
            deeds.setdefault(turn.player, line("dragon.story_key", player=turn.player, **_home(place)))
        elif place == SWEET_PLACE:
            deeds.setdefault(turn.player, line("dragon.story_sweet", player=turn.player))
    facts = [line("dragon.story_began")]
    facts += [_small_deed(state, player) for player in state.players if player not in deeds]
    facts += deeds.values()
    if len(state.players) < CROWD and (state.sweet_used or "crossed" in state.bridges):
        facts.append(line("dragon.story_lured" if state.sweet_used else "dragon.story_bridge"))
    if state.won:
        return [*facts, line("dragon.story_chest", player=state.turns[-1].player)]
    return [
        *facts,
        line("dragon.story_dragon", count=state.left) if state.left else line("dragon.story_lost"),
    ]


def _small_deed(state: State, player: str) -> Line:
    own = [turn for turn in state.turns if turn.player == player]
    if laid := sum(turn.laid is not None for turn in own):
        return line("dragon.story_laid", player=player, count=laid)
    return line("dragon.story_spotted" if own else "dragon.story_came", player=player)


def _pets(state: State) -> list[str]:
    return [pet for pet in PETS if pet in state.extras]
