"""Renders lines in the background, sentence by sentence, with what a child is waiting for first.

Lines are short sentences that recur in many combinations, so the sentence is what is cached.
"""

import contextlib
import re
import threading
import time
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, InvalidStateError
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from voice_game.devices.samples import Samples
from voice_game.files.paths import cache_folder
from voice_game.language.characters import Character
from voice_game.speaking.cache import SpeechCache
from voice_game.speaking.characters import engine_pace, in_character
from voice_game.speaking.engines import Engine, Pyttsx3Engine
from voice_game.speaking.failover import Failover
from voice_game.speaking.loudness import silence
from voice_game.speaking.text import sentences
from voice_game.speaking.voice_choice import natural_voice
from voice_game.subprocesses.process import EngineError

SENTENCE_PAUSE = 0.25  # seconds at speed 1. A line has none at its ends.
MOST_LIKELY = 128  # sentences that wait to be prepared; older guesses are dropped
_TRIES = 2  # the second is with pyttsx3, in a fresh process
_IDLE_SHARE = 1 / 3  # of a core, for filling the disk: a small computer has no fan
_SOUND_VERSION = 5  # raise it when the same sentence would sound different, to retire what is on disk

_Need = Literal["urgent", "likely", "fixed"]


class _Sentence(NamedTuple):
    text: str
    character: Character
    speed: float
    whisper: bool

    def key(self, engine: Engine) -> str:
        return repr((_SOUND_VERSION, engine.identity, *self))


def _split(text: str, character: Character, speed: float, whisper: bool = False) -> list[_Sentence]:
    return [_Sentence(sentence, character, round(float(speed), 2), whisper) for sentence in sentences(text)]


@dataclass
class _Line:
    sentences: list[_Sentence]
    sounds: dict[_Sentence, Samples] = field(default_factory=dict)
    future: Future[Samples] = field(default_factory=Future)

    def missing(self) -> list[_Sentence]:
        return [sentence for sentence in self.sentences if sentence not in self.sounds]

    def finish(self) -> None:
        parts = []
        for sentence in self.sentences:
            if len(sound := self.sounds.get(sentence, silence(0))):
                parts += [silence(SENTENCE_PAUSE / sentence.speed), sound]
        with contextlib.suppress(InvalidStateError):  # the caller has cancelled it
            self.future.set_result(np.concatenate(parts[1:]) if parts else silence(0.1))


class Narrator:
    def __init__(self, engines: Failover, cache: SpeechCache) -> None:
        self._engines = engines
        self.names: frozenset[str] = frozenset()  # of children
        self._cache = cache
        self._changed = threading.Condition()
        self._urgent: deque[_Line] = deque()
        self._likely: list[_Sentence] = []
        self._fresh_guesses = 0  # at the head of `_likely`: those made since the last request
        self._fixed: deque[_Sentence] = deque()
        self._resting_until = 0.0
        self._speculating_on: _Sentence | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="narrator", daemon=True)
        self._thread.start()

    @property
    def voice(self) -> str:
        """The name of the voice that speaks now."""
        return self._engines.engine.name

    @property
    def on_fallback(self) -> bool:
        return self._engines.on_fallback

    @property
    def loading(self) -> bool:
        return self._engines.loading

    def keep_off_disk(self, names: Iterable[str]) -> None:
        """A sentence with one of these in it is never stored, from now on."""
        self.names |= {part.strip(".!? ").casefold() for name in names for part in sentences(name)} - {""}

    def request(
        self, text: str, character: Character, speed: float, whisper: bool = False
    ) -> Future[Samples]:
        """A line that is needed now. One that can't be rendered gives a short silence.

        Cancel the future if the line is no longer wanted.
        """
        line = _Line(_split(text, character, speed, whisper))
        for sentence in line.sentences:
            if (sound := self._cache.get(sentence.key(self._engines.engine))) is not None:
                line.sounds[sentence] = sound
        with self._changed:
            self._fresh_guesses = 0
            if line.missing() and not self._closed:
                self._urgent.append(line)
                if self._speculating_on and self._speculating_on not in self._urgent[0].sentences:
                    self._engines.engine.interrupt()
                self._changed.notify()
                return line.future
        line.finish()
        return line.future

    def prepare(self, text: str, character: Character, speed: float, whisper: bool = False) -> None:
        """A line that may come next. Give the likeliest first."""
        with self._changed:
            for sentence in _split(text, character, speed, whisper):
                if sentence in self._likely[: self._fresh_guesses]:
                    continue
                if sentence in self._likely:
                    self._likely.remove(sentence)
                self._likely.insert(self._fresh_guesses, sentence)
                self._fresh_guesses += 1
            del self._likely[MOST_LIKELY:]
            self._changed.notify()

    def keep(self, lines: Iterable[tuple[str, Character]], speed: float) -> None:
        """Lines and their characters, to be put on disk in idle time, in place of any given before."""
        fixed = dict.fromkeys(part for text, character in lines for part in _split(text, character, speed))
        with self._changed:
            self._fixed = deque(fixed)
            self._changed.notify()

    def close(self) -> None:
        self._shut()
        self._thread.join()

    def _shut(self) -> None:
        with self._changed:
            self._closed = True
            abandoned, self._urgent = self._urgent, deque()
            self._changed.notify()
        self._engines.close()
        for line in abandoned:
            line.finish()

    def _work(self) -> None:
        try:
            while not self._closed:
                self._engines.get_ready()
                if job := self._next_job():
                    self._do(*job)
        finally:
            self._shut()  # whatever has happened, nobody waits for ever

    def _next_job(self) -> tuple[_Sentence, _Need] | None:
        with self._changed:
            while self._urgent and self._urgent[0].future.cancelled():
                self._urgent.popleft()
            if self._urgent:
                return self._urgent[0].missing()[0], "urgent"
            if self._likely:
                self._fresh_guesses = max(0, self._fresh_guesses - 1)
                self._speculating_on = self._likely.pop(0)
                return self._speculating_on, "likely"
            if self._closed:
                return None
            if self._engines.on_fallback:
                self._changed.wait(1.0)  # to see Piper come back
            elif not self._fixed:
                self._changed.wait()
            elif (rest := self._resting_until - time.monotonic()) > 0:
                self._changed.wait(rest)
            else:
                self._speculating_on = self._fixed.popleft()
                return self._speculating_on, "fixed"
            return None

    def _do(self, sentence: _Sentence, need: _Need) -> None:
        key = sentence.key(self._engines.engine)
        if need == "fixed" and key in self._cache:
            self._speculating_on = None
            return
        sound = self._cache.get(key)
        if is_new := sound is None:
            began = time.monotonic()
            sound = self._render(sentence, _TRIES if need == "urgent" else 1)
            self._resting_until = began + (time.monotonic() - began) / _IDLE_SHARE
        with self._changed:
            self._speculating_on = None
            if sound is None:
                self._put_back(sentence, need)
                return
        self._deliver(sentence, sound, need)
        if is_new:
            self._save(sentence, sound, need)

    def _render(self, sentence: _Sentence, tries: int) -> Samples | None:
        """`None` if it was interrupted, and no samples if it failed."""
        pace = engine_pace(sentence.character, sentence.speed, sentence.whisper)
        for _ in range(tries):
            engine = self._engines.engine
            try:
                speech = engine.speak(sentence.text, pace)
                return None if speech is None else in_character(speech, sentence.character, sentence.whisper)
            except EngineError as error:
                self._engines.failed(engine, error)
        return silence(0)

    def _put_back(self, sentence: _Sentence, need: _Need) -> None:
        if need == "likely" and sentence not in self._likely:
            self._likely.insert(self._fresh_guesses, sentence)
        elif need == "fixed":
            self._fixed.appendleft(sentence)

    def _deliver(self, sentence: _Sentence, sound: Samples, need: _Need) -> None:
        if not len(sound) and need != "urgent":
            return  # a line that waits for it gets tries of its own
        with self._changed:
            for line in self._urgent:
                if sentence in line.sentences:
                    line.sounds[sentence] = sound
            whole = [line for line in self._urgent if not line.missing()]
            self._urgent = deque(line for line in self._urgent if line.missing())
        for line in whole:
            line.finish()

    def _save(self, sentence: _Sentence, sound: Samples, need: _Need) -> None:
        key = sentence.key(self._engines.engine)
        if len(sound) and need != "fixed":
            self._cache.remember(key, sound)
        text = sentence.text.casefold()
        if any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for name in self.names):
            return
        if not (len(sound) and self._cache.store(key, sound)) and not self._engines.on_fallback:
            with self._changed:
                self._fixed.clear()  # with no engine or no disk, filling the cache is wasted work


def open_narrator(voice: str = "auto", *, fetch: bool, live: bool = False) -> Narrator:
    """Returns at once, unless a voice must be fetched: the engine loads in the background.

    `live` is for children who are waiting, and get the plain voice sooner than wait for a slow one to load.
    """
    engines = Failover(natural_voice(voice, fetch=fetch), Pyttsx3Engine(), live=live)
    return Narrator(engines, SpeechCache(cache_folder() / "speech"))
