"""Decides how sure a lone word is: a small neural network gives the odds, and the bars here decide."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from math import exp, log

from voice_game.listening.candidates import Evidence
from voice_game.listening.network import network

# Bars for the log-odds that a phrase is the answer. They trade missed answers against false moves and delay.
_SURE_AT_ONCE = 1.1  # on one decode, and before it is known whether a sentence goes on
_SURE = 0.2
_SURE_WHEN_STRICT = 1.3
_WORTH_ASKING = -1.35
_WORTH_DECODING_AGAIN = -3.0
MAY_BE_SPEECH = -1.0  # the voice detector's log-odds: a bark is no word, and no attempt at one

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
    fitted = network(engine)
    return lambda evidence: fitted.scores([one.features for one in evidence]).tolist()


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
    return Verdict(best, odds, Certainty.DOUBTFUL) if odds > _WORTH_ASKING and not strict else None
