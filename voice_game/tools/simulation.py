"""Bots play whole games through the real host."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voice_game.api import Event
from voice_game.api.chance import stream
from voice_game.host.evening import Evening
from voice_game.host.machine import Host
from voice_game.host.memory import Memory, Snapshot
from voice_game.host.plan import Plan
from voice_game.language import Language
from voice_game.runtime.installed_games import installed_games
from voice_game.runtime.session import Session
from voice_game.runtime.virtual_run import VirtualRun
from voice_game.settings.values import Settings
from voice_game.tools.bots import BotTeam
from voice_game.tools.measures import Measures

LONGEST_GAME_SECONDS = 4 * 3600.0  # then it counts as unfinished


def play_out(session: Session, bots: BotTeam) -> VirtualRun:
    session.watchers.append(bots.observe)
    run = VirtualRun(session)
    run.start()
    while not run.over and run.t < LONGEST_GAME_SECONDS:
        if reply := bots.answer():
            run.t += reply.delay
            if not run.signal(reply.word):
                run.say(reply.word)
        else:
            run.keep_silent()
    return run


def simulate(
    plan: Plan, games: int, bots: BotTeam, language: Language, log: Callable[[Event], None] | None = None
) -> dict[str, Any]:
    """One team plays all the games. Their first is slowed by teaching, so it is timed apart."""
    assert plan.game
    memory, first, later = Memory(), Measures(), Measures()
    for number in range(games):
        dealt = replace(plan, seed=stream(plan.seed, "simulated", number).getrandbits(32), family=False)
        evening = Evening(dealt, installed_games(), language, Settings(), Snapshot(memory=memory))
        session = Session(Host(evening), language)
        events: list[Event] = []
        session.watchers += [events.append, *([log] if log else [])]
        play_out(session, bots)
        (later if number else first).add(events)
    return {
        "game": plan.game,
        "games": games,
        "finished": first.finished + later.finished,
        **(later if games > 1 else first).figures(),
        "first_game_minutes": first.figures()["median_minutes"],
        **bots.figures(plan.game),
    }
