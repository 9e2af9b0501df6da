"""The game's end of the pipe to a speech engine's process."""

import contextlib
import json
import math
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import IO, cast

import psutil

from voice_game.subprocesses.workers.pipe import HEADER

# A worker is started as `workers.NAME`, since importing this package would load NumPy for every line.
# This folder goes last on its path, where it can hide nothing, and -P keeps the current folder off it.
_START = (
    "import sys, runpy; sys.path.append(sys.argv.pop(1)); "
    "runpy.run_module(sys.argv.pop(1), run_name='__main__')"
)
_TICK = 1.0  # seconds between looks at a worker that is slow to reply
_IDLE = 0.02  # seconds of processor time in a tick: a worker that gets less is doing nothing


class EngineError(Exception):
    """The engine crashed, hung or gave no sound."""


class WorkerProcess:
    def __init__(self, worker: str, *arguments: str) -> None:
        # A group of its own keeps Ctrl-C for the game. The worker leaves when its input closes.
        if sys.platform == "win32":
            group, flags = None, subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        else:
            group, flags = 0, 0
        try:
            self._process = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-c",
                    _START,
                    str(Path(__file__).parent),
                    f"workers.{worker}",
                    *arguments,
                ],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                process_group=group,
                creationflags=flags,
            )
        except OSError as error:
            raise EngineError("it could not be started") from error
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies: queue.SimpleQueue[tuple[bytes, int] | None] = queue.SimpleQueue()
        self._spent = 0.0  # on the reply that is due
        self._looked, self._processor_time = time.monotonic(), math.inf
        self._reader = threading.Thread(target=self._read, name=worker, daemon=True)
        self._reader.start()

    def send(self, request: Mapping[str, object]) -> None:
        with contextlib.suppress(OSError, ValueError):  # `receive` reports a worker that has gone
            self._requests.write(json.dumps(request).encode() + b"\n")
            self._requests.flush()

    def receive(self, limit: float, wait: float = math.inf) -> tuple[bytes, int] | None:
        """The next reply and its sample rate, or `None` if `wait` seconds pass first.

        The worker has hung once it has spent `limit` seconds on it, computing or doing nothing. Time in which
        the game was suspended, or other programs had the processor, is no fault of the worker's.
        """
        deadline = time.monotonic() + wait
        while self._spent <= limit:
            try:
                reply = self._replies.get(timeout=min(_TICK, max(0.0, deadline - time.monotonic())))
            except queue.Empty:
                self._count_time()
                if time.monotonic() >= deadline:
                    return None
                continue
            if reply is None:
                self._replies.put(None)
                raise EngineError("it stopped")
            self._spent, self._processor_time = 0.0, math.inf
            return reply
        raise EngineError("it hung")

    def _count_time(self) -> None:
        if time.monotonic() - self._looked < _TICK:
            return
        before, self._looked = self._processor_time, time.monotonic()
        with contextlib.suppress(psutil.Error):  # it has just gone
            worker = psutil.Process(self._process.pid)
            # On Windows, a virtual environment's Python runs the real one as its child.
            self._processor_time = sum(sum(each.cpu_times()[:2]) for each in (worker, *worker.children()))
        used = self._processor_time - before
        self._spent += used if used >= _IDLE else _TICK

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._requests.close()
        self._reader.join(1)

    def _read(self) -> None:
        with cast(IO[bytes], self._process.stdout) as output:
            while len(header := output.read(HEADER.size)) == HEADER.size:
                rate, length = HEADER.unpack(header)
                if len(sound := output.read(length)) == length:
                    self._replies.put((sound, rate))
        self._replies.put(None)
