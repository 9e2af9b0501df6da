"""Plays evenings through the real host with no sound, and keeps all that happened."""

import subprocess
import sys
from dataclasses import replace

from voice_game.api.players import NAMES
from voice_game.games.keybit.briefing import HAS_PULLED
from voice_game.host import messages as m
from voice_game.host.evening import Evening
from voice_game.host.machine import Host
from voice_game.host.memory import Memory, Profile, Snapshot
from voice_game.host.plan import Plan
from voice_game.host.players_flag import parse_players
from voice_game.runtime.installed_games import chapters, installed_games, load_language
from voice_game.runtime.session import Session
from voice_game.runtime.virtual_run import VirtualRun
from voice_game.settings.values import Settings
from voice_game.tools.bots import BotTeam


def old_hands():
    """The memory of children who have pulled a key before."""
    profiles = {f"{name}-1": Profile(lessons={HAS_PULLED}) for name in NAMES}
    return Memory(profiles, owners={name: f"{name}-1" for name in NAMES})


class Played(VirtualRun):
    def __init__(
        self, game=None, players="red,blue", *, seed=1, settings=None, kept=None, saves=None, **more
    ):
        settings = settings or Settings()
        language = more.pop("language", None) or load_language()
        recording = more.pop("recording", False)
        self.team = parse_players(players, settings)
        resume, time_limit = (
            kept.games[-1] if more.pop("resume", False) else None,
            more.pop("time_limit", None),
        )
        family = more.pop("family", False)  # then the host adapts, greets and tells the adventure
        plan = Plan(
            seed,
            game,
            self.team if game else (),
            more,
            resume,
            time_limit,
            family=family,
            chapters=chapters() if family else (),
        )
        plan = replace(plan, recording=recording)
        self.evening = Evening(
            plan, installed_games(), language, settings, kept or Snapshot(memory=old_hands())
        )
        self.host = Host(self.evening)
        super().__init__(Session(self.host, language, saves=saves))
        self.events, self.requests = [], []
        self.session.watchers.append(self.events.append)
        self._observed = 0
        self._seed = seed
        self._bots = None
        self.start()

    def _do(self, request):
        self.requests.append(request)
        super()._do(request)

    @property
    def state(self):
        return self.host.snapshot().games[-1].state

    @property
    def topic(self):
        return self.last("listen")["topic"]

    @property
    def seconds(self):
        return next(r.seconds for r in reversed(self.requests) if isinstance(r, m.StartTimer))

    def all(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def last(self, kind):
        return next(event for event in reversed(self.events) if event["event"] == kind)

    def said_since_last_answer(self):
        listens = [i for i, event in enumerate(self.events) if event["event"] == "listen"]
        start = listens[-1] if self.over else listens[-2] if len(listens) > 1 else 0
        return " ".join(event["text"] for event in self.events[start:] if event["event"] == "say")

    def mumble(self):
        self.send(m.SpeechMissed(self.t))

    def bots_play(self, until=lambda: False, skill="typical", games=()):
        self._bots = self._bots or BotTeam(self._seed, skill, self.team, games)
        for _ in range(20_000):
            for event in self.events[self._observed :]:
                self._bots.observe(event)
            self._observed = len(self.events)
            if self.over or until():
                return self
            if reply := self._bots.answer():
                self.t += reply.delay
                if not self.signal(reply.word):
                    self.say(reply.word)
            else:
                self.keep_silent()
        raise AssertionError("the evening never ends")

    def until_offer(self, **wanted):
        """Let keys pass until one like this is on offer."""
        for _ in range(200):
            if self.topic in ("lets_go", "pause"):
                self.say("let's go")
            elif self.topic == "key" and wanted.items() <= self.last("offer").items():
                return self.last("offer")
            else:
                self.keep_silent()
        raise AssertionError(f"no offer like {wanted}")


def run_command(*arguments, typed=""):
    command = [sys.executable, "-m", "voice_game", *arguments]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120, check=False)
