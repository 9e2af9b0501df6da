"""Which engine speaks: Piper while it works, and pyttsx3 as its fallback."""

import contextlib
import math
import sys
import time

from voice_game.speaking.engines import TIME_OUT, Engine
from voice_game.subprocesses.process import EngineError

PATIENCE = 5.0  # seconds that a live game's first lines wait for Piper to load
RETRY_AFTER = 300.0  # seconds before an engine that failed is started again


class Failover:
    def __init__(self, primary: Engine | None, fallback: Engine, *, live: bool) -> None:
        self._primary = primary
        self._fallback = fallback
        self._patience = PATIENCE if live else math.inf
        self._retry_at = -math.inf
        self._told: set[str] = set()
        self._closed = False
        self.engine = primary or fallback

    @property
    def on_fallback(self) -> bool:
        return self._primary is not None and self.engine is not self._primary

    @property
    def loading(self) -> bool:
        """The plain voice stands in only until the natural one is ready."""
        return self.on_fallback and self._retry_at == -math.inf

    def get_ready(self) -> None:
        """Called between sentences, so that the next one finds an engine waiting for it."""
        if self._primary and time.monotonic() >= self._retry_at:
            try:
                ready = self._primary.get_ready(0 if self.on_fallback else self._patience)
                self.engine = self._primary if ready else self._fallback
            except EngineError as error:
                self.failed(self._primary, error)
        if self.engine is self._fallback:
            with contextlib.suppress(EngineError):  # speaking fails too, and is reported
                self._fallback.get_ready(TIME_OUT)

    def failed(self, engine: Engine, error: EngineError) -> None:
        engine.stop()
        if engine is self._primary:
            self.engine = self._fallback
            self._retry_at = time.monotonic() + RETRY_AFTER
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
        if self._primary:
            self._primary.close()
        self._fallback.close()
