"""Judges a word that was said over the narrator, by weights from `scripts/fit_barge_in.py`."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from voice_game.listening.bursts import Burst
from voice_game.listening.candidates import Candidate
from voice_game.listening.confidence import confidence_model
from voice_game.listening.history import History, frames
from voice_game.listening.recognisers import Recogniser
from voice_game.samples import Samples

_SOFT_START = frames(0.24)  # the echo canceller may have turned down so much of the word
_DEPTH = 16.0  # decibels
_ANSWER_ODDS = 2.0  # log-odds: a child who cuts into a question far likelier answers it than gives a command
_WIDEST_LEAD = 8.0
_ROOM_FOR_A_WORD = 0.12  # seconds


@dataclass(frozen=True)
class EarlySound:
    """The last few seconds, rid of their echo. The word began and ended so many frames before their end."""

    samples: Samples
    first: int
    end: int
    phrases: Sequence[str]
    answers: Sequence[str]  # those of the phrases that are no command
    features: Mapping[str, float]  # of the echo, and of what came before


@dataclass(frozen=True)
class Guess:
    phrase: str
    features: Mapping[str, float]


@dataclass(frozen=True)
class Judgement:
    phrase: str
    score: float  # the log-odds that it is right
    alone: bool  # it fills its run of sound, and leaves no room for a "not"


@cache
def _weights(engine: str) -> dict[str, float]:
    text = (files(__package__) / "weights" / "early.toml").read_text(encoding="utf-8")
    return dict(tomllib.loads(text)[engine])


def judge(sound: EarlySound, recogniser: Recogniser) -> Judgement | None:
    if (guess := best_guess(sound, recogniser)) is None:
        return None
    features = {**guess.features, "bias": 1.0}
    score = sum(weight * features[name] for name, weight in _weights(recogniser.engine).items())
    beside = max(0.0, features["first_late_start"]) + max(0.0, features["early_end"])
    return Judgement(guess.phrase, score, alone=beside < _ROOM_FOR_A_WORD)


def best_guess(sound: EarlySound, recogniser: Recogniser) -> Guess | None:
    history = History()
    history.open()
    for _ in history.advance(sound.samples):
        pass
    burst = _burst(history, history.now - sound.first, history.now - sound.end)
    model = confidence_model(recogniser.engine)
    evidence = Candidate(burst, history, recogniser, sound.phrases).evidence()
    ranked = [
        (verdict.likely + _ANSWER_ODDS * (one.phrase in sound.answers), verdict)
        for one in evidence
        if (verdict := model([one]))
    ]
    if not ranked:
        return None
    (score, best), *rivals = sorted(ranked, key=lambda pair: -pair[0])
    # The usual verdict takes what is left of the echo for talk, so its parts are weighed afresh beside it.
    features = {
        **best.evidence.features,
        **sound.features,
        "sure": float(np.clip(best.sure, -6, 4)),
        "likely": float(np.clip(best.likely, -6, 4)),
        "lead": min(score - (rivals[0][0] if rivals else -_WIDEST_LEAD), _WIDEST_LEAD),
        "an_answer": float(best.evidence.phrase in sound.answers),
        "in_a_story": float(not sound.answers),
    }
    return Guess(best.evidence.phrase, features)


def _burst(history: History, first: int, end: int) -> Burst:
    peak = float(history.levels(first, end).max())
    before = history.levels(first - frames(1.6), first - _SOFT_START)
    talk = max(history.floor, float(np.percentile(before, 80)) if len(before) else history.floor)
    earliest = first - _SOFT_START
    loud = np.flatnonzero(history.levels(earliest, end + 3) >= min(peak - 6, max(peak - _DEPTH, talk + 6)))
    return Burst(earliest + int(loud[0]), earliest + int(loud[-1]) + 1, peak, history.floor, talk)
