"""Decides how sure a lone word is: a small neural network gives the odds, and the bars here decide."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from math import exp, log

from voice_game.listening.candidates import Evidence
from voice_game.listening.network import network

# Bars for the log-odds that a phrase is the answer. They trade missed answers against false moves and delay.
_SURE_AT_ONCE = 1.5  # on one decode, and before it is known whether a sentence goes on
_SURE = 0.4
_SURE_WHEN_STRICT = 1.3
_WORTH_ASKING = -1.0
_WORTH_ASKING_WITH_OPINION = -1.9  # if it is plainly speech: the second model rules out most other words
_WORTH_DECODING_AGAIN = -3.0
# The voice detector's log-odds. A bark is no word, and no attempt at one.
MAY_BE_SPEECH, _PLAINLY_SPEECH = -1.0, 3.5
_ALONE = 10.0  # decibels over the sound before and after it
_NOISY = 22.0  # decibels over the room, under which the detector finds nothing plain

ConfidenceModel = Callable[[Sequence[Evidence]], Sequence[float]]  # the log-odds of each phrase


class Certainty(IntEnum):
    PROMISING = auto()  # enough for a second decode
    DOUBTFUL = auto()  # enough to ask "was that you?"
    SURE = auto()  # enough to make a move


@dataclass(frozen=True)
class Verdict:
    evidence: Evidence
    odds: float
    certainty: Certainty


def confidence_model(engine: str) -> ConfidenceModel:
    """Each engine has a network of its own, since their margins mean different things."""

    def odds(one: Evidence) -> float:
        name = f"{engine}_and_moonshine" if "opinion" in one.features else engine
        return float(network(name).scores([one.features])[0])

    return lambda evidence: [*map(odds, evidence)]


def decide(evidence: Sequence[Evidence], model: ConfidenceModel, *, strict: bool) -> Verdict | None:
    """The verdict on the likeliest phrase, or None if even that is unlikely."""
    if not evidence:
        return None
    (odds, best), *rivals = sorted(zip(model(evidence), evidence, strict=True), key=lambda pair: -pair[0])
    # Only one phrase can be right, so a likely rival leaves a doubt.
    lead = odds - log(1 + sum(exp(rival) for rival, _ in rivals))
    final = bool(best.features["decoded_again"])
    if final and best.features["speech"] <= MAY_BE_SPEECH:
        return None
    if lead > (_SURE_WHEN_STRICT if strict else _SURE if final else _SURE_AT_ONCE):
        return Verdict(best, odds, Certainty.SURE)
    if not final:
        return Verdict(best, odds, Certainty.PROMISING) if odds > _WORTH_DECODING_AGAIN else None
    features = best.features
    plain = features["speech"] > _PLAINLY_SPEECH and features["alone"] > _ALONE
    lenient = "opinion" in features and (plain or features["over_floor"] < _NOISY)
    bar = _WORTH_ASKING_WITH_OPINION if lenient else _WORTH_ASKING
    return Verdict(best, odds, Certainty.DOUBTFUL) if odds > bar and not strict else None
