"""What tells an answer from other sound. No feature depends on which phrase it is, but for its length.

Each is held within limits, so that a sound unlike any that the confidence model has met can't sway it far.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from voice_game.devices.samples import Samples
from voice_game.listening import RATE
from voice_game.listening.bursts import Burst
from voice_game.listening.history import FRAME, SILENCE, History, frames, seconds
from voice_game.listening.preprocessing import LEAD
from voice_game.listening.readings import UNKNOWN, WIDEST_MARGIN, Fit, Reading
from voice_game.listening.second_opinion import PhraseScore
from voice_game.listening.voice_activity import speech_odds

Features = dict[str, float]

_ABSENT = Fit(LEAD, LEAD, -WIDEST_MARGIN, -WIDEST_MARGIN, -WIDEST_MARGIN, (), cluttered=False)
_PERIODS = slice(RATE // 600, RATE // 120)  # of a voice, in samples
_SHRILL = 370.0  # hertz: a crying baby is above this, and most talk below
_CHILDLIKE = 240.0  # hertz: the speech model knows lower voices far better
_WINDOW = np.hanning(2 * FRAME)
_WINDOW_ALIKE = np.correlate(_WINDOW, _WINDOW, "full")[len(_WINDOW) - 1 :] / np.square(_WINDOW).sum()


def fit_features(fit: Fit | None) -> Features:
    """How well one decode's readings fit the phrase. The second of two children starts late in the burst."""
    fit = fit or _ABSENT
    return {
        "over_unknown": _within(fit.over_unknown, -10, 10),
        "over_silence": _within(fit.over_silence, -10, 10),
        "over_rival": _within(fit.over_rival, -10, 10),
        "late_start": _within(fit.start - LEAD, -0.2, 0.3),
        "cluttered": float(fit.cluttered),
    }


def decoy_features(fit: Fit | None, decoys: Sequence[Reading]) -> Features:
    """Whether other words fit better than the phrase. Unknown speech is too weak a rival to tell that."""
    known = fit is not None and bool(decoys)
    fit, best = fit or _ABSENT, decoys[0] if decoys else Reading((), 0.0)
    lead, length = fit.total - best.total, max(0.1, fit.end - fit.start)
    words = [token for token in best.tokens if token.word != UNKNOWN]
    inside = sum(max(0.0, min(word.end, fit.end) - max(word.start, fit.start)) for word in words)
    features = {
        "decoys_tried": 1.0,
        "over_decoys": _within(lead, -16, 10),
        "over_decoys_a_second": _within(lead / length, -40, 20),
        "decoys_inside": inside / length,
        "decoys_outside": _within(sum(word.end - word.start for word in words) - inside, 0, 0.8),
        "decoys_spread": _within(-decoys[-1].score if decoys else 0, 0, 10),
    }
    return {name: value * known for name, value in features.items()}


def opinion_features(score: PhraseScore | None) -> Features:
    """How likely the second model finds the phrase. There are none until it has answered."""
    if score is None:
        return {}
    return {
        "opinion": _within(score.words, -16, 0),
        "opinion_ending": _within(score.ending, -6, 0),
        "opinion_tokens": min(score.tokens, 4),
    }


def wording_features(fit: Fit, burst_length: int, left_over: int) -> Features:
    """Whether the phrase accounts for the whole burst."""
    usual_length = sum(0.2 + 0.05 * len(phrase) for phrase in fit.phrases)  # going by the spelling
    return {
        "repeated": float(fit.phrases.count(fit.phrases[0]) > 1),
        "mixed": float(len(set(fit.phrases)) > 1),
        "length": _within(fit.end - fit.start, 0.1, 0.8),
        "too_long": _within(seconds(burst_length) - usual_length, -0.4, 0.5),
        "early_end": _within(seconds(left_over), -0.2, 0.3),
    }


def voice_features(audio: Samples) -> Features:
    """One child's voice repeats itself every pitch period. Two voices at once do so far less."""
    padded = np.pad(audio, (0, max(0, 4 * FRAME - len(audio))))
    windows = np.lib.stride_tricks.sliding_window_view(padded, 2 * FRAME)[::FRAME]
    alike = np.fft.irfft(np.abs(np.fft.rfft(np.diff(windows, prepend=0) * _WINDOW, 1024)) ** 1.4)
    power = np.square(windows).mean(axis=1) + 1e-12
    pitched = (alike[:, _PERIODS] / _WINDOW_ALIKE[_PERIODS]).max(axis=1) / (alike[:, 0] + 1e-12)
    onset = min(frames(0.12), len(windows) - 1)
    return {
        "one_voice_at_first": _within(float(np.average(pitched[:onset], weights=power[:onset])), 0.2, 0.8),
        "one_voice_later": _within(float(np.average(pitched[onset:], weights=power[onset:])), 0.2, 0.8),
        "swell": _within(10 * float(np.log10(power[onset:].max() / power[:onset].max())), -6, 10),
    }


def place_features(history: History, burst: Burst, first: int, end: int) -> Features:
    """How far the phrase stands out from the sound before and after it."""
    level = _loudest(history.levels(first, end))
    before = history.levels(first - frames(2.5), first - 2)[::-1]
    after = history.levels(end + 1, history.now)
    rises = np.flatnonzero(np.diff(after) > 1)  # until it rises again, the sound is the phrase's own echo
    after = after[min(rises[0] if len(rises) else len(after), frames(0.16)) :]
    features = {
        "waited": _within(seconds(history.now - burst.end), 0.3, 0.8),
        "over_floor": _within(level - history.floor, 8, 26),
        "depth": burst.depth,
        "over_talk": _within(level - burst.talk, -2, 24),
    }
    for side, levels in (("before", before), ("after", after)):
        features |= {
            f"over_{side}": _within(level - _loudest(levels), -4, 24),
            f"talk_{side}": _within(seconds(int((levels > level - 7).sum())), 0, 0.6),
            f"soft_talk_{side}": _within(seconds(int((levels > level - 16).sum())), 0, 0.8),
        }
    return features | {"alone": min(features["over_before"], features["over_after"])}


def pitch_features(history: History, first: int, end: int) -> Features:
    """Whether the sound round the phrase is the same voice, as in a sentence, or another's, or a baby's.

    The phrase's own pitch counts only where it is low: a small child's shout is as high as a cry.
    """
    levels, pitches = history.levels(first, end), history.pitches(first, end)
    level = _loudest(levels)
    own = pitches[levels > level - 10]
    pitch = float(np.median(own[own > 0])) if own.any() else np.nan
    features = {
        "voiced": float(np.mean(own > 0)) if len(own) else 0.0,
        "grown_up": _within(1 - pitch / _CHILDLIKE, 0, 0.4) if own.any() else 0.0,
    }
    for side, span in (("before", (first - frames(1.5), first - 2)), ("after", (end + 3, history.now))):
        near = history.pitches(*span)[history.levels(*span) > level - 18]
        some = len(near) + 3  # a few frames say little
        features |= {
            f"voiced_{side}": (near > 0).sum() / some,
            f"shrill_{side}": (near > _SHRILL).sum() / some,
            f"higher_{side}": (near > pitch * 1.3).sum() / some,
            f"same_voice_{side}": _within(seconds(int((abs(near / pitch - 1) < 0.25).sum())), 0, 0.6),
        }
    return features


def speech_features(history: History, first: int, end: int) -> Features:
    """Whether the phrase is speech at all."""
    odds = np.clip(speech_odds(history.audio(first - frames(0.16), end + frames(0.12))), -4, 6)
    return {"speech": float(odds.max()), "speech_throughout": float(odds[len(odds) // 3 :].mean())}


def _within(value: float, low: float, high: float) -> float:
    return min(high, max(low, value))


def _loudest(levels: NDArray[np.float64]) -> float:
    """The mean of the three loudest frames, so that one click counts for little."""
    return float(np.sort(levels)[-3:].mean()) if len(levels) else SILENCE
