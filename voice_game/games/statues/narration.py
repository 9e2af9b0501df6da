"""Tells what has happened in Sleeping Dragon, and answers the children's questions from the state."""

from collections.abc import Sequence

from voice_game.api import Aside, Cue, Lesson, Line, Play, Query, Told, line
from voice_game.games.statues import events as e
from voice_game.games.statues import rules
from voice_game.games.statues.rules import State

TWIST_AFTER = 3  # phrases of a long dance
PET_EVERY = 3  # dances, after which a pet has the joke
MOST_DEEDS = 2  # besides the freezes: children who have danced for minutes want a short story


def opening(state: State) -> list[Told]:
    return [
        Play("snore"),
        line("statues.start"),
        line("statues.steps", count=rules.steps_left(state)),
        Lesson(line("statues.teach_freeze_earmuffs" if state.earmuffs else "statues.teach_freeze")),
        line("statues.get_ready"),
    ]


def dance(state: State, music: Sequence[str]) -> list[Told]:
    move = rules.next_move(state)
    sounds: list[Told] = [Play(phrase) for phrase in music]
    if len(music) > TWIST_AFTER + 1:
        sounds.insert(TWIST_AFTER, line("statues.twist"))
    return [*_company(state), Lesson(_how_to_dance(state, move)), line(f"statues.move_{move}"), *sounds]


def _how_to_dance(state: State, move: str) -> Line:
    return line(f"statues.teach_{move}_seated" if state.seated else f"statues.teach_{move}")


def _company(state: State) -> list[Told]:
    """What the adventure has opened, one at a time, before the first few dances."""
    company = [one for one in ("baby_dragon", "animal_dances", *rules.PETS) if one in state.extras]
    if not 0 < state.dances <= len(company):
        return []
    extra = company[state.dances - 1]
    if extra in rules.PETS:
        return [line(f"statues.with_{extra}", pet=extra)]
    return [Lesson(line(f"statues.teach_{extra}"))]


def music_stops(state: State) -> tuple[Cue, ...]:
    return (Play("baby"), line("statues.baby_roars")) if rules.baby_roars(state) else (Play("snort"),)


def narrate(events: Sequence[e.Event], state: State) -> list[Told]:
    """`state` is the one after all the events."""
    return [told for event in events for told in _tell(event, state)]


def _tell(event: e.Event, state: State) -> list[Told]:
    match event:
        case e.Froze(still=True):
            return [line("statues.fooled"), *_joke(state), Play("snore"), Lesson(line("statues.teach_step"))]
        case e.Froze():
            return [line("statues.heard")]
        case e.RoaredWithBaby(loud):
            return [line("statues.baby_glad" if loud else "statues.baby_sleepy")]
        case e.Tried(thing, passed=True):
            return [_passed(thing)]
        case e.Tried():
            return [line("statues.never_mind")]
        case e.Crept(steps_left):
            return [line("statues.steps", count=steps_left)]
        case e.Stirred(snores_left):
            return [Play("yawn"), line("statues.stirs"), line("statues.snores", count=snores_left)]
        case e.SleptDeeper(snores_left):
            return [Play("snore"), line("statues.snores", count=snores_left)]
        case e.Wiggled():
            return [line("statues.silly"), Play("wiggle")]
        case e.Arrived():
            return [Play("found_it"), line("statues.arrived")]
        case e.Woke():
            return [Play("yawn"), line("statues.woke")]
        case e.PrizeChosen(prize):
            return [line(f"statues.prize_{prize}")]


def _joke(state: State) -> list[Told]:
    pet = next((one for one in rules.PETS if one in state.extras), None)
    if pet and state.dances % PET_EVERY == 0:
        return [Aside(line(f"statues.joke_{pet}", pet=pet), once=True)]
    return [Aside(line("statues.asleep"), once=True)]


def _passed(thing: str) -> Line:
    if thing in rules.HELPERS:
        return line("statues.helped", helper=thing)
    if thing in rules.SHORT_CUTS:
        return line("statues.short_cut")
    return line("statues.teddy_given" if thing == "teddy" else "statues.balloons_caught")


def ending(state: State) -> list[Told]:
    if "party" in state.extras:
        return [line("statues.party_dance")]
    return [line("statues.dragon_won" if state.prize else "statues.dragon_woke")]


def standing(state: State) -> list[Line]:
    if state.stage in ("prize", "over"):
        return [line("statues.arrived" if rules.won(state) else "statues.woke")]
    return [line("statues.steps", count=rules.steps_left(state)), line("statues.snores", count=state.snores)]


def answer(query: Query, state: State) -> list[Line]:
    match query.about:
        case "where":
            return [line("statues.where"), *standing(state)]
        case "how_far" | "score":
            return standing(state)
        case "goal":
            return [line("statues.help"), *standing(state)]
        case "dance" if query.thing in (*rules.MOVES, *rules.ANIMAL_MOVES):
            return [_how_to_dance(state, query.thing or "")]
    return []


def story(state: State) -> list[Line]:
    facts = [line("statues.story_began")]
    if state.picked:
        facts.append(line("statues.story_danced", move=state.picked[-1]))
    if freezes := state.deeds.count("freeze"):
        facts.append(line("statues.story_froze", count=freezes))
    deeds = [fact for deed in dict.fromkeys(state.deeds) if (fact := _deed(deed))]
    facts += deeds[:MOST_DEEDS]
    if state.prize:
        facts.append(line("statues.story_won", prize=state.prize))
    elif not state.snores:
        facts.append(line("statues.story_woke"))
    return facts


def _deed(deed: str) -> Line | None:
    if deed in rules.SHORT_CUTS:
        return line("statues.story_way", way=deed)
    if deed in rules.HELPERS:
        return line("statues.story_helper", helper=deed)
    return line(f"statues.story_{deed}") if deed in ("teddy", "baby", "balloons") else None
