"""Speaks one sentence with pyttsx3 and exits. An engine that is used again loses or cuts lines."""

import os
import queue
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyttsx3

from .pipe import Pipe


@contextmanager
def _scratch_file() -> Iterator[Path]:
    # In memory, so that a full disk can't silence the game. Conda's Python is built without that call.
    if sys.platform == "linux" and hasattr(os, "memfd_create"):
        yield Path(f"/proc/self/fd/{os.memfd_create('speech')}")
    else:
        import tempfile

        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            yield Path(folder) / ("speech.aiff" if sys.platform == "darwin" else "speech.wav")


def main() -> None:
    requests: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
    pipe = Pipe(requests.put)
    engine = pyttsx3.init()
    pipe.ready()

    request = requests.get()
    espeak = engine.driver_name == "espeak"
    if espeak:
        engine.setProperty("voice", request["espeak_voice"])
    engine.setProperty("rate", request["words_a_minute"])
    with _scratch_file() as file:
        engine.save_to_file(request["text"], str(file))
        if espeak:
            # Its loop ends by itself once the file is written. `runAndWait` would return before that,
            # and now and then cancel the rate that was just set.
            engine.startLoop()
        else:
            engine.runAndWait()
        sound = file.read_bytes()
    pipe.reply(sound)
    os._exit(0)  # eSpeak can crash as it shuts down


if __name__ == "__main__":
    main()
