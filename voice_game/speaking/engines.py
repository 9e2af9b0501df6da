"""The two speech engines. One thread speaks through an engine; any may `interrupt` or `close` it."""

import io
import math
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import soundfile

from voice_game.devices.samples import Samples
from voice_game.speaking import RATE
from voice_game.speaking.effects import resample
from voice_game.speaking.loudness import is_silent
from voice_game.subprocesses.process import EngineError, WorkerProcess

# Seconds, as `WorkerProcess` counts them: ample for a small computer.
TIME_OUT = 5.0
_TIME_OUT_A_CHARACTER = 0.03
START_TIME_OUT = 45.0


class Engine(ABC):
    name: str  # of the voice
    identity: str  # differs whenever the sound would

    def __init__(self, *command: str) -> None:
        self._command = command
        self._lock = threading.Lock()
        self._worker: WorkerProcess | None = None
        self._ready = False
        self._closed = False

    @abstractmethod
    def speak(self, text: str, pace: float) -> Samples | None:
        """Raises `EngineError`. `None` means that it was interrupted."""

    def interrupt(self) -> None:  # noqa: B027 (an engine that is quick need not be interrupted)
        """Asks it to abandon the sentence that it is working on."""

    def get_ready(self, seconds: float) -> bool:
        """Starts the worker if there is none, and waits at most this long for it."""
        worker = self._started()
        self._ready = self._ready or worker.receive(START_TIME_OUT, wait=seconds) is not None
        return self._ready

    def stop(self) -> None:
        """Ends the worker. The next sentence starts another."""
        with self._lock:
            worker, self._worker, self._ready = self._worker, None, False
        if worker:
            worker.close()

    def close(self) -> None:
        self._closed = True
        self.stop()

    def _started(self) -> WorkerProcess:
        with self._lock:
            if self._closed:
                raise EngineError("it is closed")
            self._worker = self._worker or WorkerProcess(*self._command)
            return self._worker

    def _ask(self, text: str, request: Mapping[str, object]) -> tuple[bytes, int]:
        self.get_ready(math.inf)
        worker = self._started()
        worker.send({"text": text, **request})
        reply = worker.receive(TIME_OUT + _TIME_OUT_A_CHARACTER * len(text))
        assert reply is not None
        return reply


def _checked(samples: Samples, rate: int) -> Samples:
    if is_silent(samples):
        raise EngineError("it made no sound")
    return resample(samples, rate, RATE)


class Pyttsx3Engine(Engine):
    """The computer's own voice: eSpeak on Linux. `espeak_voice` means nothing elsewhere."""

    name = "pyttsx3"
    _WORDS_A_MINUTE = 150

    def __init__(self, espeak_voice: str = "en-us") -> None:
        super().__init__("speak_pyttsx3")
        self._espeak_voice = espeak_voice
        self.identity = f"pyttsx3 {sys.platform} {espeak_voice}"

    def speak(self, text: str, pace: float) -> Samples:
        request = {"words_a_minute": round(self._WORDS_A_MINUTE * pace), "espeak_voice": self._espeak_voice}
        try:
            sound, _ = self._ask(text, request)
            samples, rate = soundfile.read(io.BytesIO(sound), dtype="float32", always_2d=True)
        except soundfile.SoundFileError as error:
            raise EngineError("it made no sound") from error
        finally:
            self.stop()
        return _checked(samples.mean(axis=1), rate)


class PiperEngine(Engine):
    _PACE = 0.9  # the voices were trained on reading for adults

    def __init__(self, name: str, model: Path) -> None:
        super().__init__("speak_piper", str(model))
        self.name = name
        self.identity = f"piper {model.name} {model.stat().st_size}"

    def speak(self, text: str, pace: float) -> Samples | None:
        sound, rate = self._ask(text, {"pace": self._PACE * pace})
        return _checked(np.frombuffer(sound, "<f4"), rate) if sound else None

    def interrupt(self) -> None:
        if worker := self._worker:
            worker.send({})
