"""Cuts each answer out of the microphone's sound, for a parent who has asked to keep them."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from voice_game.api.errors import VoiceGameError
from voice_game.devices.samples import Samples
from voice_game.devices.sound import BLOCK_SECONDS, CAPTURE_RATE
from voice_game.host import messages as m
from voice_game.runtime.audio_io import tell_parent
from voice_game.storage.recorded_answers import Answer, AnswerFolder

_LEAD = 0.4  # seconds kept before a voice
_LONGEST = 8.0


class AnswerRecorder:
    """Holds sound only while a question waits for its answer. A slow disk keeps no child waiting."""

    def __init__(self, folder: AnswerFolder) -> None:
        self._folder = folder
        self._writer = ThreadPoolExecutor(1, "keep-answers")
        self._blocks: deque[Samples] = deque(maxlen=round(_LONGEST / BLOCK_SECONDS))
        self._now = 0.0
        self._open = self._retrying = self._failing = False
        self._began: float | None = None
        self._words: tuple[str, ...] = ()
        self._question = self._player = ""

    def close(self) -> None:
        self._writer.shutdown()

    def capture(self, block: Samples, t: float) -> None:
        self._now = t
        if self._open:
            self._blocks.append(block)

    def observe(self, event: dict[str, Any]) -> None:
        if event["event"] in ("listen", "cut_in"):
            self._player = event["player"] or ""

    def take(self, happened: m.Input) -> None:
        match happened:
            case m.SpeechBegan() if self._open:
                self._began = happened.start
            case m.Heard():
                self._end("sure" if happened.sure else "unsure", happened.word)
            case m.SpeechMissed():
                self._end("missed" if happened.attempt else "talk")
            case m.Clapped() | m.Roared():
                self._end("clap" if isinstance(happened, m.Clapped) else "roar")

    def take_early(self, cut_in: m.CutIn, samples: Samples) -> None:
        """Only what answers a question: in a story, the last one's words are not listened for."""
        if self._words:
            self._keep(samples, "early" if cut_in.word else "early, missed", cut_in.word or "")
            self._began, self._retrying = None, cut_in.word is None

    def follow(self, requests: Sequence[m.SoundRequest]) -> None:
        """The lines that come last before a `Listen` are its question."""
        if lines := [
            request.text
            for request in requests
            if isinstance(request, m.Say) and not (request.secret or request.private)
        ]:
            self._question = self._question if self._retrying else " ".join(lines)
        self._retrying = False
        for request in requests:
            match request:
                case m.Say() | m.Play() | m.Quit():
                    self._end("cut short")
                    self._open, self._words = False, ()
                    self._blocks.clear()
                case m.Watch() if request.question:
                    self._words = request.phrases
                case m.Listen():
                    self._open = not (request.strict or request.challenge)
                    self._words = request.phrases if self._open else ()

    def _end(self, outcome: str, text: str = "") -> None:
        began, self._began = self._began, None
        if began is not None and self._blocks:
            length = round((self._now - began + _LEAD) * CAPTURE_RATE)
            self._keep(np.concatenate(self._blocks)[-length:], outcome, text)

    def _keep(self, samples: Samples, outcome: str, text: str) -> None:
        if len(samples):
            answer = Answer(samples, text, self._player or "anyone", self._words, self._question, outcome)
            self._writer.submit(self._write, answer)

    def _write(self, answer: Answer) -> None:
        try:
            self._folder.keep(answer)
            self._failing = False
        except VoiceGameError as error:
            if not self._failing:
                tell_parent(f"{error} The game goes on.")
            self._failing = True
