"""Plays trials to the game's listener or to plain Vosk, and counts the outcomes."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from statistics import median

from scripts.hearing_bench.cache import Cache
from scripts.hearing_bench.clapping import NEAR
from scripts.hearing_bench.conditions import Trial
from voice_game.language.phrasebook import Phrasebook
from voice_game.listening import RATE
from voice_game.listening.events import Clap, Word
from voice_game.listening.readings import UNKNOWN, to_pcm
from voice_game.listening.recognisers import Recogniser
from voice_game.listening.recordings import play_to_listener
from voice_game.listening.second_opinion import SecondOpinion
from voice_game.runtime.installed_games import load_language

Hearer = Callable[[Trial], list[Word]]
YOUNGEST = 7  # years, and under
_BLOCK = RATE * 30 // 1000
_language = cache(load_language)


@cache
def phrasebook(phrases: tuple[str, ...]) -> Phrasebook:
    return Phrasebook.of_phrases(_language(), phrases)


def listener(recogniser: Recogniser, opinion: SecondOpinion | None = None) -> Hearer:
    def hear(trial: Trial) -> list[Word]:
        book = phrasebook(trial.phrases)
        events = play_to_listener(
            trial.samples,
            recogniser,
            trial.phrases,
            strict=trial.strict,
            phrasebook=book,
            second_opinion=opinion,
        )
        return [event for event in events if isinstance(event, Word)]

    return hear


def cached(hear: Hearer, name: str, results: Cache) -> Hearer:
    """For a listener that never changes."""
    return lambda trial: results.get(trial.samples, (name, trial.phrases, trial.strict), lambda: hear(trial))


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
    answers: int = 0  # or claps, that should be heard
    right: int = 0  # sure or doubtful
    missed: int = 0
    wrong: int = 0  # sure or doubtful
    sure_wrong: int = 0
    doubtful: int = 0  # right or wrong
    faultless: int = 0  # trials with no error
    young: int = 0
    young_right: int = 0
    delays: list[float] = field(default_factory=list)  # of right words
    audio: float = 0.0  # seconds

    @property
    def errors(self) -> int:
        return self.wrong + self.missed

    @property
    def delay(self) -> float:
        return median(self.delays)


def tally(hear: Hearer, trials: Iterable[Trial]) -> Tally:
    counts = Tally()
    for trial in trials:
        words, errors = hear(trial), counts.errors
        young = trial.age is not None and trial.age <= YOUNGEST
        for word in words[:1] if trial.answer else words:
            counts.doubtful += not word.sure
            if trial.is_right(word.word):
                counts.right += 1
                counts.young_right += young
                counts.delays += [word.decided - trial.end] if trial.end else []
            else:
                counts.wrong += 1
                counts.sure_wrong += word.sure
        counts.trials += 1
        counts.answers += bool(trial.answer)
        counts.missed += bool(trial.answer and not words)
        counts.faultless += counts.errors == errors
        counts.young += young
        counts.audio += len(trial.samples) / RATE
    return counts


def tally_claps(recogniser: Recogniser, trials: Iterable[Trial]) -> Tally:
    counts = Tally()
    for trial in trials:
        events = play_to_listener(trial.samples, recogniser, trial.phrases, claps=True)
        starts, real = [event.start for event in events if isinstance(event, Clap)], trial.claps or ()
        heard = sum(any(abs(start - time) < NEAR for start in starts) for time in real)
        counts.trials += 1
        counts.answers += len(real)
        counts.right += heard
        counts.missed += len(real) - heard
        counts.wrong = counts.sure_wrong = counts.wrong + len(starts) - heard
        counts.faultless += heard == len(starts) == len(real)
        counts.audio += len(trial.samples) / RATE
    return counts
