"""Listens to a group challenge for what words can't tell: stillness, a whisper, a roar and beats.

A child's sound rises above the room and falls again. An echo only falls, a fridge that starts only rises, a
fan does neither, and a clock does the same again and again.
"""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from voice_game.devices.samples import Samples
from voice_game.listening import RATE
from voice_game.listening.envelope import Curve, Envelope, held, peak, quiet_after, quiet_before, steps

Sign = Literal["voice", "bang", "whisper", "shout", "roar", "beat", "masked"]

_LOOK_EVERY = RATE // 10
_GRACE = steps(0.25)  # for the last of the game's own sound, and for children to stop
_PITCHED, _VOWEL = 0.7, 0.8

# Decibels above the room.
_VOICE_RISE, _WHISPER_RISE, _CLEAR_RISE, _GREAT_RISE = 7.0, 5.0, 12.0, 30.0
# Decibels under the usual answer, since microphones differ in gain.
_FAINTEST_VOICE, _LOUD, _FAINTEST_BEAT = 33.0, 12.0, 16.0
_MASKS_A_WHISPER, _MASKS_ALL = 28.0, 15.0

_SLOWEST_TICK, _ENOUGH_TICKS = steps(2.1), steps(3.6)
_REPEATS = 0.6  # correlation of the level with itself, some ticks later
_SAME_BEAT = steps(0.2)  # children who clap together are this far apart


class ChallengeListener:
    """For one challenge. `usual_answer` is how loud a child's word is here, in decibels."""

    def __init__(self, challenge: str, usual_answer: float) -> None:
        self._challenge = challenge
        self._usual = usual_answer
        self._sound = Envelope()
        self._unread: list[Samples] = []
        self._told: list[Sign] = []

    def feed(self, samples: Samples) -> list[Sign]:
        """What has newly shown. Each sign comes once, but for `beat`."""
        self._unread.append(samples)
        if sum(map(len, self._unread)) < _LOOK_EVERY:
            return []
        self._sound.extend(np.concatenate(self._unread))
        self._unread.clear()
        signs = self._signs()
        new = [sign for at, sign in enumerate(signs) if signs[: at + 1].count(sign) > self._told.count(sign)]
        self._told += new
        return new

    def _signs(self) -> list[Sign]:
        found: dict[Sign, int]
        match self._challenge:
            case "still":
                found = {"voice": self._voice(), "bang": self._bang()}
            case "whisper":
                found = {"shout": self._shout(), "whisper": self._whisper()}
                found["masked"] = self._masked(_MASKS_A_WHISPER)
            case "roar":
                found = {"roar": self._roar(), "masked": self._masked(_MASKS_ALL)}
            case "claps":
                found = {"beat": self._beats(), "masked": self._masked(_MASKS_ALL)}
            case _:
                found = {"voice": self._voice()}
        return [sign for sign, times in found.items() for _ in range(times)]

    def _voice(self) -> bool:
        """A vowel is plain at once. A "ha" or a breathy giggle is like a tick in a room that rings."""
        level, pitched = self._sound.level, self._sound.pitched
        bar = np.maximum(_room(level) + _VOICE_RISE, self._usual - _FAINTEST_VOICE)
        bar = np.maximum(bar, peak(level, 0.3) - _CLEAR_RISE)
        if _after_grace((held(level, 0.15) > bar) & (held(pitched, 0.15) > _VOWEL)):
            return True
        if len(level) < _ENOUGH_TICKS:
            return False
        short = (held(level, 0.06) > bar) & (held(pitched, 0.06) > _PITCHED)
        return _after_grace(short | (held(level, 0.13) > bar)) and not _ticks(level)

    def _bang(self) -> bool:
        """One loud clap or stamp. A clock's tick has a like one before or after it."""
        level = self._sound.level
        at = int(level.argmax())
        others = np.delete(level, np.s_[max(0, at - 10) : at + 50])
        return bool(
            _GRACE < at < len(level) - _SLOWEST_TICK
            and level[at] > max(self._usual - _LOUD, others.max() + 2 * _CLEAR_RISE)
        )

    def _shout(self) -> bool:
        """A full voice. A soft one passes for a whisper, which many small children can't make."""
        level = self._sound.level
        bar = np.maximum(quiet_before(level) + _CLEAR_RISE, self._usual - _LOUD)
        return _after_grace((held(level, 0.08) > bar) & (held(self._sound.pitched, 0.08) > _PITCHED))

    def _whisper(self) -> bool:
        breath = self._sound.breath
        sounds = held(breath, 0.1) > np.maximum(_room(breath) + _WHISPER_RISE, peak(breath, 0.25) - 8)
        # It may be only the "s" of a shout.
        return _after_grace(sounds[: -steps(0.5)])

    def _roar(self) -> bool:
        """Told once it is over. It may have begun before listening did."""
        level = self._sound.level
        room = quiet_after(level)
        loud = np.minimum(self._usual - _LOUD, room + _GREAT_RISE)
        return _after_grace(held(level, 0.35) > np.maximum(room + _CLEAR_RISE, loud))

    def _beats(self) -> int:
        """Sudden loud sounds. Many hands at once are no clean clap, but they make one beat."""
        level = self._sound.breath
        sudden = (level > held(level, 0.05) + _CLEAR_RISE) & (level > self._usual - _FAINTEST_BEAT)
        sudden[:5] = False
        return int(np.sum(np.diff(np.flatnonzero(sudden), prepend=-_SAME_BEAT - 1) > _SAME_BEAT))

    def _masked(self, headroom: float) -> bool:
        """Whether the room is too loud to tell."""
        level = self._sound.level
        return len(level) > steps(3) and bool(np.percentile(level, 20) > self._usual - headroom)


def _room(level: Curve) -> Curve:
    """What a sound at each step must rise above, to have both begun and ended."""
    usual_quiet = np.percentile(level, 10)  # a busy computer's drop-outs are not the room
    return np.maximum(np.maximum(quiet_before(level), quiet_after(level)), usual_quiet)


def _ticks(level: Curve) -> bool:
    """Whether the same thing happens again and again. Laughter repeats too, but quickly and not for long."""
    shape = peak(level, 0.05)[_GRACE:]
    lags = range(steps(0.9), _SLOWEST_TICK)
    return any(_alike(shape[lag:], shape[:-lag]) for lag in lags)


def _alike(one: Curve, other: Curve) -> bool:
    return bool(
        np.var(one - other) < (1 - _REPEATS) * (np.var(one) + np.var(other))
        and abs(one.mean() - other.mean()) < 3
    )


def _after_grace(found: NDArray[np.bool_]) -> bool:
    return bool(found[_GRACE:].any())
