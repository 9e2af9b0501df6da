"""The event log, as JSON Lines."""

import json
import sys
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, TextIO

from voice_game.api.errors import VoiceGameError
from voice_game.storage.nonblocking_output import spooled


class EventLog:
    """Writes to a file, to standard output for `-`, or nowhere."""

    def __init__(self, target: str | None) -> None:
        self.takes_stdout = target == "-"
        self._file: TextIO | None = sys.stdout if self.takes_stdout else None
        self._opened = ExitStack()
        if target and not self.takes_stdout:
            try:
                file = self._opened.enter_context(Path(target).open("w", encoding="utf-8"))  # noqa: SIM115
                self._file = self._opened.enter_context(spooled(file))  # it may be a named pipe
            except OSError as error:
                cure = "Give --events a file in a folder that you can write to."
                raise VoiceGameError(f"Can't write events to {target} ({error.strerror}). {cure}") from None

    def write(self, event: Mapping[str, Any]) -> None:
        if self._file is None:
            return
        try:
            self._file.write(json.dumps(event) + "\n")
            self._file.flush()
        except OSError as error:
            if self.takes_stdout:
                raise
            print(f"The event log stops here ({error.strerror}). The game goes on.", file=sys.stderr)
            self.close()

    def log(self, t: float, event: str, /, **data: Any) -> None:
        self.write({"t": round(t, 2), "event": event, **data})

    def close(self) -> None:
        with suppress(OSError):
            self._opened.close()
        self._file = None
