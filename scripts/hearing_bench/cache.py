"""Keeps a recogniser's readings, since decoding is most of the cost of a benchmark or a fit."""

import hashlib
import pickle
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path

from voice_game.devices.samples import Samples
from voice_game.listening.readings import Reading
from voice_game.listening.recognisers import Recogniser


class Cache:
    """Results by the sound and the question asked of it. With no file, they last as long as the process."""

    def __init__(self, file: Path | None) -> None:
        self._table = sqlite3.connect(file or ":memory:", isolation_level=None)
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
