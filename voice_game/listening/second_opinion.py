"""Moonshine, a second speech model, which hears sentences and doubtful words again beside the game's loop."""

import base64
import contextlib
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

import msgspec

from voice_game.devices.samples import Samples
from voice_game.listening import RATE
from voice_game.subprocesses.process import EngineError, WorkerProcess

Result = TypeVar("Result")

_TO_LOAD, _TO_REPLY = 60.0, 20.0  # seconds, after which the worker has hung
# A computer is too slow if its last few sounds each took more processor time than this share of their length.
_SLOWEST, _STRIKES = 0.5, 3
_MOST_WAITING = 3  # requests; any more would come too late


@dataclass(frozen=True, slots=True)
class Transcript:
    text: str
    score: float  # the mean log-probability of its tokens


@dataclass(frozen=True, slots=True)
class PhraseScore:
    """Log-probabilities, given the sound."""

    words: float  # that it starts with the phrase
    ending: float  # that nothing follows
    tokens: int


class SecondOpinion(Protocol):
    """A result is None if the model is busy or has stepped aside. The listener never waits long for one."""

    available: bool

    def transcribe(self, samples: Samples, hints: Sequence[str]) -> Future[Transcript | None]: ...

    def score(self, samples: Samples, phrases: Sequence[str]) -> Future[dict[str, PhraseScore] | None]: ...


@dataclass(frozen=True)
class _Reply(Generic[Result]):
    result: Result
    seconds: float  # of processor time


class Moonshine:
    """Unless it is `live`, each call waits for its result, so a recording is always heard the same way."""

    def __init__(self, folder: Path, *, live: bool) -> None:
        self.available = True
        self._live = live
        self._worker = WorkerProcess("hear_moonshine", str(folder))
        self._thread = ThreadPoolExecutor(1, "second-opinion")
        self._loaded = False
        self._waiting: list[Future[Any]] = []
        self._paces = deque([0.0], maxlen=_STRIKES)

    def transcribe(self, samples: Samples, hints: Sequence[str]) -> Future[Transcript | None]:
        return self._ask(samples, {"hints": list(hints)}, _Reply[Transcript])

    def score(self, samples: Samples, phrases: Sequence[str]) -> Future[dict[str, PhraseScore] | None]:
        return self._ask(samples, {"phrases": list(phrases)}, _Reply[dict[str, PhraseScore]])

    def close(self) -> None:
        self._step_aside()
        self._thread.shutdown(wait=False)

    def _ask(
        self, samples: Samples, request: Mapping[str, object], reply: type[_Reply[Result]]
    ) -> Future[Result | None]:
        self._waiting = [asked for asked in self._waiting if not asked.done()]
        if not self.available or len(self._waiting) >= _MOST_WAITING:
            nothing: Future[Result | None] = Future()
            nothing.set_result(None)
            return nothing
        asked = self._thread.submit(self._exchange, samples, request, reply)
        self._waiting.append(asked)
        if not self._live:
            asked.result()
        return asked

    def _exchange(
        self, samples: Samples, request: Mapping[str, object], reply: type[_Reply[Result]]
    ) -> Result | None:
        try:
            if not self._loaded:
                self._loaded = self._worker.receive(_TO_LOAD) is not None
            self._worker.send(
                {"sound": base64.b64encode(samples.astype("<f4").tobytes()).decode(), **request}
            )
            received = self._worker.receive(_TO_REPLY)
        except EngineError:
            received = None
        if received is None:
            self._step_aside()
            return None
        answer = msgspec.json.decode(received[0], type=reply)
        self._paces.append(answer.seconds / (len(samples) / RATE))
        if self._live and min(self._paces) > _SLOWEST:
            self._step_aside()
        return answer.result

    def _step_aside(self) -> None:
        self.available = False
        self._worker.close()


@contextlib.contextmanager
def open_second_opinion(folder: Path | None, *, live: bool) -> Iterator[Moonshine | None]:
    """None leaves all hearing to the first recogniser."""
    try:
        model = Moonshine(folder, live=live) if folder else None
    except EngineError:
        model = None
    with contextlib.closing(model) if model else contextlib.nullcontext():
        yield model
