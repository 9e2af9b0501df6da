"""Speaks one sentence with pyttsx3 and exits. An engine that is used again loses or cuts lines."""

import os
import queue
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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


def choose_english(engine: Any) -> None:
    """The system's own voice speaks the system's language, and would read English as if it were that."""
    voices = engine.getProperty("voices")
    english = [voice.id for voice in voices if any(str(tag).startswith("en") for tag in voice.languages)]
    if english and engine.getProperty("voice") not in english:
        # Samantha is macOS's usual American voice. By the alphabet, a joke voice would come first.
        engine.setProperty("voice", min(english, key=lambda name: "samantha" not in name.lower()))


def main() -> None:
    requests: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
    pipe = Pipe(requests.put)
    engine = pyttsx3.init()
    espeak = engine.driver_name == "espeak"
    if not espeak:
        with suppress(ValueError):  # pyttsx3 can't list a Windows voice that has two languages
            choose_english(engine)
    pipe.ready()

    request = requests.get()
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
