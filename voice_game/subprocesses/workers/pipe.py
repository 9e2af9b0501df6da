"""A worker's end of the pipe. Requests are lines of JSON. A reply is a header and that many bytes.

A worker's first reply is empty, and says that it is ready. It imports nothing of the game, to start fast.
"""

import json
import os
import struct
import sys
import threading
from collections.abc import Callable
from typing import Any

HEADER = struct.Struct("<II")  # the sample rate (0 for a sound file), and the length
_NICENESS = 5  # the listener always gets the processor first


class Pipe:
    def __init__(self, on_request: Callable[[dict[str, Any]], None]) -> None:
        self._replies = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # engines print
        if sys.platform != "win32":
            os.nice(_NICENESS)
        self._reader = threading.Thread(target=self._read, args=(on_request,), daemon=True)

    def ready(self) -> None:
        self._reader.start()
        self.reply(b"")

    def reply(self, sound: bytes, rate: int = 0) -> None:
        self._replies.write(HEADER.pack(rate, len(sound)) + sound)
        self._replies.flush()

    @staticmethod
    def _read(on_request: Callable[[dict[str, Any]], None]) -> None:
        for line in open(0, "rb"):  # noqa: SIM115 (sys.stdin's lock would stall the interpreter's exit)
            on_request(json.loads(line))
        os._exit(0)  # the game has gone, so leave even if the engine hangs
