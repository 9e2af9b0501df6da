"""Plays training trials to the listener, and notes the evidence that its confidence model is asked about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from scripts.hearing_bench.training_data import TrainingTrial
from voice_game.api.errors import VoiceGameError
from voice_game.listening import RATE
from voice_game.listening.candidates import Evidence
from voice_game.listening.history import seconds
from voice_game.listening.listener import Listener
from voice_game.listening.recognisers import Recogniser
from voice_game.listening.second_opinion import SecondOpinion

# What each mistake weighs, by the kind of trial.
_MISSED = {"quiet": 6, "shout": 3, "overlap": 3, "babble": 4, "other": 2}
_TAKEN = {
    "talk": 6,
    "sound": 12,
    "overlap": 2,
    "household": 1.5,
    "stray": 3,
    "stray in noise": 0.9,
    "other": 1,
}
_CLEAR_STRAY = 2.5  # times as much: the speech model hears an adult well enough to know another word
_PROMISING, _HOPELESS = -2.0, -9.0  # log-odds that earn a second decode and no more, and that earn nothing


@dataclass(frozen=True)
class Example:
    features: Mapping[str, float]
    right: bool
    weight: float


def word_examples(
    made: TrainingTrial, recogniser: Recogniser, opinion: SecondOpinion | None
) -> list[Example]:
    """Each phrase that each burst may be, at each stage of listening."""
    trial, examples = made.trial, []
    missed, taken = (costs.get(made.kind, costs["other"]) for costs in (_MISSED, _TAKEN))
    if made.kind == "stray" and not trial.age:
        taken *= _CLEAR_STRAY

    def note(evidence: Sequence[Evidence]) -> list[float]:
        for one in evidence:
            in_time = seconds(one.first) < trial.end and seconds(one.end) > made.start
            right = trial.is_right(one.phrase) and in_time
            examples.append(Example(one.features, right, missed if right else taken))
        return [_PROMISING if one.features["speech"] > -1.5 else _HOPELESS for one in evidence]

    listener = Listener(recogniser, opinion, note)
    try:
        listener.expect(trial.phrases)
    except VoiceGameError:  # a word that this engine lacks
        return []
    listener.feed(np.pad(trial.samples, (0, RATE // 2)))
    return examples


def without_opinion(example: Example) -> Example:
    own = {name: value for name, value in example.features.items() if not name.startswith("opinion")}
    return replace(example, features=own)
