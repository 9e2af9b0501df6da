"""Plays trials to the game's listener or to plain Vosk, and counts the outcomes."""

import json
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from statistics import median

import numpy as np

from scripts.hearing_bench.clapping import NEAR
from scripts.hearing_bench.conditions import Trial
from voice_game.installed_games import load_language
from voice_game.language.phrasebook import Phrasebook
from voice_game.listening import RATE
from voice_game.listening.events import Clap, Word
from voice_game.listening.readings import UNKNOWN, to_pcm
from voice_game.listening.recognisers import Recogniser
from voice_game.listening.recordings import play_to_listener

Hearer = Callable[[Trial], list[Word]]
YOUNGEST = 7  # years, and under
_BLOCK = RATE * 30 // 1000


def listener(recogniser: Recogniser, *, second_pass: bool = True) -> Hearer:
    phrasebook = cache(partial(Phrasebook.of_phrases, load_language()))

    def hear(trial: Trial) -> list[Word]:
        book = phrasebook(tuple(trial.phrases)) if second_pass else None
        events = play_to_listener(
            trial.samples, recogniser, trial.phrases, strict=trial.strict, phrasebook=book
        )
        return [event for event in events if isinstance(event, Word)]

    return hear


def plain_vosk(folder: Path) -> Hearer:
    """The model as it comes: a grammar of the phrases and [unk], and Vosk's own endpointing."""
    import vosk

    vosk.SetLogLevel(-3)
    model = vosk.Model(str(folder))

    def hear(trial: Trial) -> list[Word]:
        decoder = vosk.KaldiRecognizer(model, RATE, json.dumps([*trial.phrases, UNKNOWN]))
        results = [
            (decoder.Result(), (at + _BLOCK) / RATE)
            for at in range(0, len(trial.samples), _BLOCK)
            if decoder.AcceptWaveform(to_pcm(trial.samples[at : at + _BLOCK]))
        ]
        results.append((decoder.FinalResult(), len(trial.samples) / RATE))
        words = []
        for result, decided in results:
            text = f" {json.loads(result)['text']} "
            found = [(text.find(f" {phrase} "), phrase) for phrase in trial.phrases if f" {phrase} " in text]
            if found:  # The first phrase of a result counts, and only that.
                words.append(Word(min(found)[1], 0.0, decided, sure=True))
        return words

    return hear


@dataclass
class Tally:
    """Of a trial with an answer, the first word reported counts. Of any other, every word does."""

    trials: int = 0
    right: int = 0  # sure or doubtful
    wrong: int = 0  # sure or doubtful
    sure_wrong: int = 0
    doubtful: int = 0  # right or wrong
    young: int = 0
    young_right: int = 0
    delays: list[float] = field(default_factory=list)  # of right words
    audio: float = 0.0
    cpu: float = 0.0

    @property
    def errors(self) -> int:
        """Wrong or missed."""
        return self.trials - self.right

    @property
    def delay(self) -> float:
        return median(self.delays) if self.delays else float(np.nan)

    def add(self, trial: Trial, words: list[Word]) -> None:
        self.trials += 1
        young = trial.age is not None and trial.age <= YOUNGEST
        self.young += young
        self.audio += len(trial.samples) / RATE
        for word in words[:1] if trial.answer else words:
            self.doubtful += not word.sure
            if trial.is_right(word.word):
                self.right += 1
                self.young_right += young
                self.delays += [word.decided - trial.end] if trial.end else []
            else:
                self.wrong += 1
                self.sure_wrong += word.sure


def tally(hear: Hearer, trials: Iterable[Trial]) -> Tally:
    result = Tally()
    for trial in trials:
        started = time.process_time()
        words = hear(trial)
        result.cpu += time.process_time() - started
        result.add(trial, words)
    return result


@dataclass
class ClapTally:
    trials: int = 0
    claps: int = 0
    heard: int = 0
    false: int = 0
    counted: int = 0  # trials with every clap heard, and no other
    audio: float = 0.0


def tally_claps(recogniser: Recogniser, trials: Iterable[Trial]) -> ClapTally:
    result = ClapTally()
    for trial in trials:
        events = play_to_listener(trial.samples, recogniser, trial.phrases, claps=True)
        starts, real = [event.start for event in events if isinstance(event, Clap)], trial.claps or ()
        heard = sum(any(abs(start - time) < NEAR for start in starts) for time in real)
        result.trials += 1
        result.claps += len(real)
        result.heard += heard
        result.false += len(starts) - heard
        result.counted += heard == len(starts) == len(real)
        result.audio += len(trial.samples) / RATE
    return result
