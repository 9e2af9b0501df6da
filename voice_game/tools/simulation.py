"""Bots play whole games through the real host."""

import statistics
from dataclasses import replace
from typing import Any

from voice_game.chance import stream
from voice_game.host.evening import Evening, Plan
from voice_game.host.machine import Host
from voice_game.host.memory import Memory, Snapshot
from voice_game.installed_games import installed_games
from voice_game.language import Language
from voice_game.runtime.session import Session
from voice_game.runtime.virtual_run import VirtualRun
from voice_game.settings.values import Settings
from voice_game.tools.bots import BotTeam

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


def simulate(plan: Plan, games: int, bots: BotTeam, language: Language) -> dict[str, Any]:
    """One team plays all the games, so only the first is slowed by teaching."""
    assert plan.game
    memory = Memory()
    minutes: list[float] = []
    for number in range(games):
        dealt = replace(plan, seed=stream(plan.seed, "simulated", number).getrandbits(32))
        session = Session(
            Host(Evening(dealt, installed_games(), language, Settings(), Snapshot(memory=memory))), language
        )
        session.watchers.append(
            lambda event: minutes.append(event["t"] / 60) if event["event"] == "end" else None
        )
        play_out(session, bots)
    return {
        "game": plan.game,
        "games": games,
        "finished": len(minutes),
        "median_minutes": round(statistics.median(minutes), 1) if minutes else None,
        **bots.figures(plan.game),
    }
