"""Chooses what to touch by what the game's own bots would say, so it needs to know no game."""

import random

from tests.support.touch_play import CENTRE_IF_IN_REACH, read_events
from voice_game.host.players_flag import parse_players
from voice_game.settings.values import Settings
from voice_game.tools.bots import BotTeam

PLAYERS = "red,blue"
IN_THE_TRAY = (
    """() => [...document.querySelectorAll("#answers [data-answer]")].map(({ dataset }) => dataset.answer)"""
)
GAMES_OWN_COMMAND = """() => [...document.querySelectorAll("#commands > :first-child:enabled")]
  .map(({ dataset }) => dataset.answer).filter((command) => !["help", "peek"].includes(command))"""


class BotFingers:
    def __init__(self, events, skill="typical", whims=0.0):
        self._whims = whims  # how often it touches something else
        self._bots = BotTeam(1, skill, parse_players(PLAYERS, Settings()))
        self._chance = random.Random(1)
        self._events = events
        self._seen = 0

    def choose(self, page, view):
        events = read_events(self._events)
        for event in events[self._seen :]:
            self._bots.observe(event)
        self._seen = len(events)
        tray = page.evaluate(IN_THE_TRAY)
        if task := view["question"].get("challenge"):
            return next((word for word in task["words"] if word not in task["done"]), None) or tray[0]
        listen = next(event for event in reversed(events) if event["event"] == "listen")
        said = self._bots.answer()
        meant = said and dict(zip(listen["words"], listen["answers"], strict=True)).get(said.word)
        if meant in tray and self._chance.random() >= self._whims:
            return meant
        if said is None and (passing := {"no", "next"}.intersection(tray)):
            return min(passing)
        return self._chance.choice(page.evaluate(GAMES_OWN_COMMAND) or tray)


def centre_of(page, answer):
    centre = page.evaluate(CENTRE_IF_IN_REACH, f":is(#answers, #commands) [data-answer='{answer}']")
    assert centre, f"{answer} is out of reach"
    return centre
