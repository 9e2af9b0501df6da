"""Keeps a recogniser's readings, since decoding is most of the cost of a benchmark or a fit."""

import hashlib
import pickle
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from voice_game.api.errors import VoiceGameError
from voice_game.devices.samples import Samples
from voice_game.listening import RATE
from voice_game.listening.readings import Reading
from voice_game.listening.recognisers import Recogniser
from voice_game.listening.second_opinion import SecondOpinion, open_second_opinion
from voice_game.runtime.playout import done

_MOONSHINE = Path(__file__).resolve().parents[2] / ".cache" / "hub-models" / "moonshine-base"


class Cache:
    """Results by the sound and the question asked of it. With no file, they last as long as the process."""

    def __init__(self, file: Path | None) -> None:
        self._table = sqlite3.connect(file or ":memory:", isolation_level=None, timeout=60)
        self._table.execute("PRAGMA synchronous = OFF")
        self._table.execute("CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, result BLOB)")

    def get(self, samples: Samples, question: object, compute: Callable[[], list]) -> list:
        key = hashlib.sha256(samples.tobytes() + repr(question).encode()).digest()
        if row := self._table.execute("SELECT result FROM results WHERE key = ?", [key]).fetchone():
            return pickle.loads(row[0])
        result = compute()
        self._table.execute("INSERT OR REPLACE INTO results VALUES (?, ?)", [key, pickle.dumps(result)])
        return result


class CachedRecogniser:
    def __init__(self, recogniser: Recogniser, cache: Cache) -> None:
        self.engine, self.decoys = recogniser.engine, recogniser.decoys
        self.check_words = recogniser.check_words
        self._recogniser, self._cache = recogniser, cache

    def read(self, samples: Samples, phrases: Sequence[str]) -> list[Reading]:
        question = self.engine, "read", tuple(phrases)
        return self._cache.get(samples, question, lambda: self._recogniser.read(samples, phrases))

    def transcribe(self, samples: Samples, examples: tuple[str, ...]) -> list[Reading]:
        question = self.engine, "transcribe", examples, self.decoys
        return self._cache.get(samples, question, lambda: self._recogniser.transcribe(samples, examples))


class CachedOpinion:
    available = True

    def __init__(self, model: SecondOpinion, cache: Cache) -> None:
        self._model, self._cache = model, cache

    def transcribe(self, samples: Samples, hints: Sequence[str]) -> Future:
        question = "transcript", tuple(hints)
        return done(
            self._cache.get(samples, question, lambda: self._model.transcribe(samples, hints).result())
        )

    def score(self, samples: Samples, phrases: Sequence[str]) -> Future:
        question = "opinion", tuple(phrases)
        return done(self._cache.get(samples, question, lambda: self._model.score(samples, phrases).result()))


@contextmanager
def open_test_opinion(cache: Cache) -> Iterator[CachedOpinion]:
    """The copy of Moonshine that the tests use."""
    with open_second_opinion(_MOONSHINE if _MOONSHINE.exists() else None, live=False) as model:
        if model is None or model.transcribe(np.zeros(RATE, np.float32), ()).result() is None:
            raise VoiceGameError(
                f"The Moonshine model in {_MOONSHINE} can't be run. Run scripts/test to fetch it."
            )
        yield CachedOpinion(model, cache)
