"""Finds claps as they come, by the sound alone: a plain one after 0.15 s, and any other after 0.7 s."""

from collections import deque
from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from voice_game.devices.samples import Samples
from voice_game.listening import RATE
from voice_game.listening.features import Features
from voice_game.listening.history import FRAME, SILENCE, History, frames
from voice_game.listening.network import network

_JUMP, _OVER_FLOOR = 7.0, 12.0  # decibels, for a sound to be looked at
_FAINTEST = 24.0  # decibels under the usual answer
_BEFORE, _AFTER = frames(0.44), frames(0.12)  # round the frame that jumped
_FASTEST = frames(0.12)  # from one clap to the next
_MS = RATE // 1000
_MOMENTS = (-400, -150, -50, -20, -8, -3, 0, 4, 10, 20, 40, 65, 95)  # milliseconds from the impact
_BANDS = (150, 400, 700, 1200, 2000, 3200, 5000, 7600)  # hertz; below them, a close clap's puff of air thuds
_IS_CLAP = 0.0  # log-odds
_IS_UNASKED_CLAP = 3.5  # it can only cost the word that it seems to be part of
_PLAINLY_A_CLAP = 2.7  # a lesser one may be the lips or the "t" of a word, unless it comes in a run
_OVER_VOICE = 6.0  # decibels by which such a one must top any voice before or after it
_VOICE = frames(0.1)  # a sound that lasts this long
_SLOWEST = frames(0.7)  # from one clap of a run to the next

ClapModel = Callable[[int, Features], float]  # the log-odds, given the frame and what was measured there


def fitted_model(_: int, features: Features) -> float:
    return float(network("claps").scores([features])[0])


class ClapFinder:
    def __init__(self, history: History, model: ClapModel = fitted_model) -> None:
        self._history, self._model = history, model
        self._jumps: deque[int] = deque()
        self._levels = deque([SILENCE] * frames(1.1), maxlen=frames(1.1))
        self._last = -_SLOWEST
        self._held: tuple[int, float] | None = None  # its frame and its level
        self._settled: deque[int] = deque()

    @property
    def undecided(self) -> bool:
        return self._held is not None

    def restart(self) -> None:
        self._jumps.clear()
        self._settled.clear()
        self._held = None

    def step(self, usual_answer: float, *, asked: bool = True) -> int | None:
        """Looks at the latest frame, and returns the first frame of the clap that it settles."""
        self._look(usual_answer, asked=asked)
        if self._held:
            first, level = self._held
            if self._voice_follows(first, level):
                self._held, self._last = None, -_SLOWEST
            elif self._history.now - first >= _SLOWEST:
                self._release()
        return self._settled.popleft() if self._settled else None

    def _voice_follows(self, first: int, level: float) -> bool:
        """One nearly as loud as the sound, or any that breaks a quiet: then the sound began a word."""
        history, now = self._history, self._history.now
        voice = history.levels(now - _VOICE, now).min()
        pitched = history.pitches(now - _VOICE, now).all()
        is_new = pitched and voice > self._loudest_before(first) + _OVER_VOICE
        return bool(is_new or voice > level - _OVER_VOICE)

    def _loudest_before(self, first: int) -> float:
        return float(self._history.levels(first - _SLOWEST, first - 1).max(initial=SILENCE))

    def _release(self) -> None:
        if self._held:
            self._settled.append(self._held[0])
            self._held = None

    def _look(self, usual_answer: float, *, asked: bool) -> None:
        history = self._history
        latest = history.now - 1
        self._levels.append(history.level)
        sudden = history.rise > _JUMP and history.level > history.floor + _OVER_FLOOR
        if sudden and not (self._jumps and latest - self._jumps[-1] < 2):
            self._jumps.append(latest)
        if not self._jumps or latest - self._jumps[0] < _AFTER:
            return
        first = self._jumps.popleft()
        if first - self._last < _FASTEST:
            return
        level = float(history.levels(first, first + 3).max())
        # A lip, or the "t" that ends a word, is softer than the voice beside it, which lasts.
        lasting = np.lib.stride_tricks.sliding_window_view(np.array(self._levels), _VOICE).min(axis=1).max()
        if level < max(lasting, usual_answer - _FAINTEST):
            return
        features = impact_features(history.audio(first - _BEFORE, history.now))
        features |= {"level": min(level - usual_answer, -5), "over_voice": min(level - lasting, 20)}
        odds, in_a_run = self._model(first, features), first - self._last < _SLOWEST
        if odds <= (_IS_CLAP if asked else _IS_UNASKED_CLAP):
            return
        if in_a_run or odds > _PLAINLY_A_CLAP:
            self._release()
            self._settled.append(first)
            self._last = first
        elif level > max(lasting + _OVER_VOICE, self._loudest_before(first)):
            self._release()
            self._held, self._last = (first, level), first


def impact_features(audio: Samples) -> Features:
    """A clap is one crack of every pitch at once, and then only the room.

    A knock is dull, a clock ticks in several clicks and rings, and a cough or a word takes time to swell.
    """
    hertz = np.fft.rfftfreq(16384, 1 / RATE)
    bright = np.fft.irfft(np.fft.rfft(audio, 16384) * np.clip(hertz / 400 - 1, 0, 1))[: len(audio)]
    power = np.square(bright).reshape(-1, _MS).mean(axis=1) + 1e-12
    earliest = (_BEFORE - 1) * FRAME // _MS
    near = power[earliest : earliest + 60]
    at = earliest + int(np.argmax(near > near.max() / 4))
    moments = np.array([power[at + start : at + end].mean() for start, end in pairwise(_MOMENTS)])
    envelope = np.maximum(_decibels(moments / moments[_MOMENTS.index(0)]), -36)
    features = {
        f"at_{start}_ms": float(level) for start, level in zip(_MOMENTS, envelope, strict=False) if start
    }
    for name, start, end in (("crack", -4, 12), ("tail", 15, 79)):
        part = audio[(at + start) * _MS : (at + end) * _MS]
        spectrum = np.abs(np.fft.rfft(part * np.hanning(len(part)) ** 0.5, 1024)) ** 2 + 1e-14
        edges = [edge * 1024 // RATE for edge in _BANDS]
        bands = np.add.reduceat(spectrum, edges)[:-1]
        shares = np.clip(_decibels(bands / bands[1:].sum()), -30, 20)
        features |= {f"{name}_{edge}_hz": float(share) for edge, share in zip(_BANDS, shares, strict=False)}
        features[f"{name}_ringing"] = _ringing(spectrum[edges[1] : edges[-1]])
    features["voice_before"] = _periodic(audio[(at - 300) * _MS : (at - 10) * _MS])
    features["voice_after"] = _periodic(audio[(at + 15) * _MS :])
    return features


def _ringing(spectrum: NDArray[np.float64]) -> float:
    """How far the strong parts of the spectrum stand above their neighbours."""
    around = np.convolve(spectrum, np.ones(33) / 33, "same")
    return float(np.log(np.average(spectrum / around, weights=np.sqrt(spectrum))))


def _periodic(audio: Samples) -> float:
    alike = np.fft.irfft(np.abs(np.fft.rfft(np.diff(audio), 8192)) ** 2)
    return float(alike[RATE // 500 : RATE // 80].max() / (alike[0] + 1e-12))


def _decibels(ratios: NDArray[np.float64]) -> NDArray[np.float64]:
    return 10 * np.log10(ratios)
