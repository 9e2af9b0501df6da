"""Plays training trials to the listener, and notes the evidence that its confidence model is asked about."""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from scripts.hearing_bench.training_data import TrainingData, TrainingTrial
from voice_game.errors import VoiceGameError
from voice_game.listening import RATE
from voice_game.listening.candidates import Evidence
from voice_game.listening.confidence import Verdict
from voice_game.listening.history import seconds
from voice_game.listening.listener import Listener
from voice_game.listening.readings import Reading
from voice_game.listening.recognisers import Recogniser
from voice_game.samples import Samples

_HOPEFUL = -4.5  # the lead over unknown speech that earns a second decode


@dataclass(frozen=True)
class Example:
    """The phrases that one burst may be, at one moment."""

    seed: int
    kind: str
    speaker: str
    child: bool
    evidence: Sequence[Evidence]
    right: Sequence[bool]


class _Remembering:
    """Trials that differ only in their grammar share the decode with decoys."""

    def __init__(self, recogniser: Recogniser) -> None:
        self.engine, self.decoys, self.check_words = (
            recogniser.engine,
            recogniser.decoys,
            recogniser.check_words,
        )
        self._recogniser = recogniser
        self._known: dict[tuple[bytes, tuple[str, ...]], list[Reading]] = {}

    def read(self, samples: Samples, phrases: Sequence[str]) -> list[Reading]:
        key = samples.tobytes(), tuple(phrases)
        if key not in self._known:
            self._known[key] = self._recogniser.read(samples, phrases)
        return self._known[key]


def collect(data: TrainingData, recogniser: Recogniser, seed: int) -> list[Example]:
    remembering = _Remembering(recogniser)
    return [example for made in data.make(seed) for example in _play(made, remembering, seed)]


def _play(made: TrainingTrial, recogniser: Recogniser, seed: int) -> list[Example]:
    trial = made.trial
    examples = [Example(seed, made.kind, made.speaker, bool(trial.age), (), ())]  # so that a miss is counted

    def note(evidence: Sequence[Evidence]) -> Verdict | None:
        """Accepts nothing, so that it meets each burst at every stage."""
        right = [
            trial.is_right(one.phrase) and seconds(one.first) < trial.end and seconds(one.end) > made.start
            for one in evidence
        ]
        examples.append(Example(seed, made.kind, made.speaker, bool(trial.age), evidence, right))
        hopeful = any(
            one.features["first_over_unknown"] > _HOPEFUL and one.features["speech"] > -1.5
            for one in evidence
        )
        return Verdict(evidence[0], likely=-1, sure=-9) if hopeful else None

    listener = Listener(recogniser, note)
    try:
        listener.expect(trial.phrases)
    except VoiceGameError:  # a word that this engine lacks
        return []
    listener.feed(np.pad(trial.samples, (0, RATE // 2)))
    return examples


def stored(cache: Path) -> Iterator[list[Example]]:
    """Each seed's examples, as far as an earlier run got."""
    if cache.exists():
        with cache.open("rb") as file:
            while file.peek():
                yield pickle.load(file)


def store(cache: Path, examples: list[Example]) -> None:
    with cache.open("ab") as file:
        file.write(pickle.dumps(examples))
