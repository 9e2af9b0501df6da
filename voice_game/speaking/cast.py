"""Which engine speaks: Piper while it is well, and pyttsx3 as its understudy."""

import contextlib
import sys
import time

from voice_game.speaking.engines import TIME_OUT, Engine
from voice_game.speaking.process import EngineError

PATIENCE = 5.0  # seconds that a live game's first lines wait for Piper to load
LOADING_TIME_OUT = 60.0
REST = 300.0  # seconds before an engine that failed is started again


class Cast:
    def __init__(self, lead: Engine | None, understudy: Engine, *, live: bool) -> None:
        self._lead = lead
        self._understudy = understudy
        self._patience = PATIENCE if live else LOADING_TIME_OUT
        self._lead_starts_at = time.monotonic()
        self._told: set[str] = set()
        self._closed = False
        self.speaker = lead or understudy

    @property
    def standing_in(self) -> bool:
        return self._lead is not None and self.speaker is not self._lead

    def get_ready(self) -> None:
        """Called between sentences, so that the next one finds an engine waiting for it."""
        if self._lead and time.monotonic() >= self._lead_starts_at:
            try:
                ready = self._lead.get_ready(0 if self.standing_in else self._patience)
                if not ready and time.monotonic() > self._lead_starts_at + LOADING_TIME_OUT:
                    raise EngineError("it did not start")
                self.speaker = self._lead if ready else self._understudy
            except EngineError as error:
                self.failed(self._lead, error)
        if self.speaker is self._understudy:
            with contextlib.suppress(EngineError):  # speaking fails too, and is reported
                self._understudy.get_ready(TIME_OUT)

    def failed(self, engine: Engine, error: EngineError) -> None:
        engine.stop()
        if engine is self._lead:
            self.speaker = self._understudy
            self._lead_starts_at = time.monotonic() + REST
            advice = "The plain voice takes over. If this comes back, run: voice-game check"
        elif sys.platform == "linux":
            advice = "If lines stay silent, run: sudo apt install espeak-ng"
        else:
            advice = "If lines stay silent, check the computer's text-to-speech settings."
        if not self._closed and engine.name not in self._told:
            self._told.add(engine.name)
            print(f"The voice {engine.name} failed ({error}). {advice}", file=sys.stderr)

    def close(self) -> None:
        self._closed = True
        if self._lead:
            self._lead.close()
        self._understudy.close()
