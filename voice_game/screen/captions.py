"""All that has been said: the present speech, with when each line is due, and the lines before it."""

import threading
import time
from collections import deque
from typing import Any

LINES_KEPT = 1000  # about an hour of play

Lines = list[dict[str, Any]]


class Captions:
    """The game's thread adds, and the server's reads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._earlier: deque[dict[str, Any]] = deque(maxlen=LINES_KEPT)
        self._speech: list[tuple[dict[str, Any], float]] = []
        self._began = 0.0
        self._count = 0

    def add(self, text: str, character: str, after: float) -> None:
        with self._lock:
            if not after:
                self._earlier.extend(line for line, _ in self._speech)
                self._speech, self._began = [], time.monotonic()
            self._count += 1
            self._speech.append(({"number": self._count, "text": text, "character": character}, after))

    def since(self, sent: int) -> tuple[Lines, Lines, int]:
        """The present speech, the earlier lines whose number is above `sent`, and the last such number."""
        with self._lock:
            passed = time.monotonic() - self._began
            speech = [line | {"wait": round(max(after - passed, 0), 2)} for line, after in self._speech]
            earlier = [line for line in self._earlier if line["number"] > sent]
            return speech, earlier, earlier[-1]["number"] if earlier else sent
