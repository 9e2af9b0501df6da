"""Claps for the benchmark and for fitting: cut from real takes, varied, and set in runs."""

from collections.abc import Iterator, Sequence

import numpy as np
import soxr

from scripts.hearing_bench.acoustics import convolve, gain, room_response
from scripts.hearing_bench.conditions import Random, Trial, in_room, pick, talk
from scripts.hearing_bench.corpus import Clip
from voice_game.api.errors import VoiceGameError
from voice_game.devices.samples import Samples
from voice_game.listening import RATE
from voice_game.listening.claps import ClapFinder
from voice_game.listening.features import Features
from voice_game.listening.history import History, seconds
from voice_game.listening.loudness import Loudness

NEAR = 0.06  # seconds between a clap and its report's start
_LEAD = RATE // 100  # of a single clap
_TIME = np.arange(RATE // 2) / RATE


def onsets(take: Samples) -> list[int]:
    """Where a take of nothing but clapping peaks, within 25 dB of its loudest."""
    power = np.convolve(np.square(np.diff(take)), np.ones(32), "same")
    found, faintest = [], power.max() * gain(-25) ** 2
    while power.max() > faintest:
        found.append(at := int(power.argmax()))
        power[max(0, at - RATE // 8) : at + RATE // 5] = 0
    return sorted(found)


def single_claps(clips: Sequence[Clip]) -> list[Samples]:
    """Each begins 10 ms before its peak, and has faded out before the next."""
    cuts = []
    for take in (np.pad(clip.samples, (_LEAD, 0)) for clip in clips if clip.kind == "clap"):
        starts = [max(0, at - _LEAD) for at in onsets(take)]
        for start, end in zip(starts, [*starts[1:], len(take)], strict=True):
            cut = take[start:end][: RATE // 2]
            fade = np.interp(np.arange(len(cut)), [0, 80, len(cut) * 0.6, len(cut)], [0, 1, 1, 0])
            cuts.append((cut * fade / np.abs(cut).max()).astype(np.float32))
    return cuts


def _run(claps: Sequence[Samples], gap: float, rng: Random) -> tuple[Samples, tuple[float, ...]]:
    times = 1.5 + np.cumsum(gap * rng.uniform(0.9, 1.1, len(claps)))
    sound = np.zeros(int((times[-1] + 0.7) * RATE), np.float32)
    for clap, time in zip(claps, times, strict=True):
        sound[int(time * RATE) - _LEAD :][: len(clap)] += clap * gain(rng.uniform(-5, 0))
    return sound, tuple(times)


def take_trials(clips: Sequence[Clip], phrases: tuple[str, ...]) -> Iterator[Trial]:
    for clip in (clip for clip in clips if clip.kind == "clap"):
        samples = np.pad(clip.samples, (RATE // 2, 0))
        yield Trial(samples, phrases, None, claps=tuple(at / RATE for at in onsets(samples)))


def run_trials(clips: Sequence[Clip], phrases: tuple[str, ...], where: str, seed: int) -> Iterator[Trial]:
    """Two to four claps, 0.2 to 0.6 s apart: "close", in the "room", or beside "talk"."""
    claps, rng = single_claps(clips), np.random.default_rng(seed)
    if not claps or (where == "talk" and not any(clip.kind == "chatter" for clip in clips)):
        return
    for _ in range(40):
        drawn = [claps[number] for number in rng.integers(len(claps), size=rng.integers(2, 5))]
        sound, times = _run(drawn, rng.uniform(0.2, 0.6), rng)
        sound = (sound if where == "close" else in_room(sound, rng)) * gain(rng.uniform(-12, 0))
        noise = 0.01 * talk(clips, 1, len(sound), rng) if where == "talk" else rng.normal(0, 2e-4, len(sound))
        yield Trial((sound + noise).astype(np.float32), phrases, None, claps=times)


class ClapTrainingData:
    """Real claps are few, so each is changed as other hands, rooms and microphones would change it."""

    def __init__(self, clips: Sequence[Clip]) -> None:
        self._clips = clips
        takes = [single_claps([clip]) for clip in clips if clip.kind == "clap"]
        self._takes = [take for take in takes for _ in range(round(len(take) ** 0.5))]
        if not self._takes:
            raise VoiceGameError("Fitting needs recordings of claps.")
        self._sounds: dict[str, list[Clip]] = {}
        for clip in (clip for clip in clips if clip.kind not in ("clap", "kept")):
            name = clip.text if clip.kind == "sound" else f"{clip.kind} {bool(clip.age)}"
            self._sounds.setdefault(name, []).append(clip)
        often = {"clock": 4, "word False": 14, "word True": 3, "knock": 3, "thing": 2}
        self._names = [name for name in self._sounds for _ in range(often.get(name, 1))]
        rng = np.random.default_rng(0)
        self._rooms = [room_response(rng, rng.uniform(0.8, 1.7), rng.uniform(0.3, 0.6)) for _ in range(24)]
        self._dead_rooms = [
            room_response(rng, rng.uniform(0.5, 1.7), rng.uniform(0.06, 0.3)) for _ in range(12)
        ]

    def examples(self, rng: Random) -> list[tuple[Features, bool]]:
        """Each sudden sound of one trial: its features, and whether it is a clap."""
        if (draw := rng.random()) < 0.3:
            sound, times = self._clapping(rng)
        elif draw < 0.37:
            times = ()
            sound, _ = _run([_struck(rng) for _ in range(4)], 0.4, rng)
            wet = rng.random()
            sound = (1 - wet) * sound + wet * convolve(sound, self._rooms[rng.integers(len(self._rooms))])
            sound *= gain(rng.uniform(-22, 0)) / np.abs(sound).max()
        else:
            clip = pick(self._sounds[str(rng.choice(self._names))], rng)
            times = ()
            sound = clip.samples[rng.integers(max(1, len(clip.samples) - 3 * RATE)) :][: 3 * RATE]
            sound = np.pad(_varied(sound, 0.15, rng), (RATE // 2, RATE // 5)) * gain(rng.uniform(-10, 3))
            if rng.random() < 0.4:
                sound = convolve(sound, self._rooms[rng.integers(len(self._rooms))])
        sound = sound + rng.normal(0, gain(rng.uniform(-85, -54)), len(sound))
        found = []

        def note(first: int, features: Features) -> float:
            late = [seconds(first) - time for time in times]
            if (clap := any(abs(one) < NEAR for one in late)) or not any(0 < one < 0.12 for one in late):
                found.append((features, clap))
            return np.inf if clap else -np.inf

        history = History()
        history.open()
        finder, usual = ClapFinder(history, note), Loudness().usual_answer
        for _ in history.advance(np.clip(sound, -1, 1).astype(np.float32)):
            if finder.step(usual) is not None:
                history.ignore_ringing()
        return found

    def _clapping(self, rng: Random) -> tuple[Samples, tuple[float, ...]]:
        take = self._takes[rng.integers(len(self._takes))] if rng.random() < 0.5 else []
        claps = [
            _varied(take[rng.integers(len(take))], 0.3, rng) if take else _modelled(rng) for _ in range(4)
        ]
        claps = [np.pad(clap, (0, len(_TIME)))[: len(_TIME)] / np.abs(clap).max() for clap in claps]
        if close := rng.random() < 0.3:
            claps = [clap + _puff(rng) for clap in claps]
        elif rng.random() < 0.1:  # two children together
            claps = [
                a + np.roll(b, rng.integers(RATE // 25)) * rng.uniform(0.3, 1)
                for a, b in zip(claps, claps[::-1], strict=True)
            ]
        sound, times = _run(claps, rng.uniform(0.16, 0.5), rng)
        if rng.random() < 0.85:
            wet = rng.uniform(0, 0.3) if close else min(1, rng.uniform(0.2, 3.5))
            rooms = self._dead_rooms if rng.random() < 0.3 else self._rooms
            sound = (1 - wet) * sound + wet * convolve(sound, rooms[rng.integers(len(rooms))])
        peak = gain(rng.uniform(-28, 4))
        sound *= peak / np.abs(sound).max()
        if rng.random() < 0.35:
            sound += (
                talk(self._clips, int(rng.choice([1, 4])), len(sound), rng)
                * peak
                * gain(rng.uniform(-44, -25))
            )
        return sound, times


def _varied(sound: Samples, most: float, rng: Random) -> Samples:
    """At another speed, through a microphone of another colour."""
    sound = soxr.resample(sound, RATE * np.exp(rng.uniform(-most, most)), RATE)
    size = 1 << len(sound).bit_length()
    decibels = np.interp(
        np.fft.rfftfreq(size, 1 / RATE), [100, 400, 1000, 2000, 4000, 8000], rng.normal(0, 4, 6)
    )
    return np.fft.irfft(np.fft.rfft(sound, size) * 10 ** (decibels / 20))[: len(sound)].astype(np.float32)


def _modelled(rng: Random) -> Samples:
    """Noise that dies in a few milliseconds, round a resonance: low for cupped hands, high for small ones."""
    octaves = np.log2((np.fft.rfftfreq(len(_TIME), 1 / RATE) + 1) / (600 * 2 ** rng.uniform(0, 3)))
    shape = 1 / (1 + (octaves / rng.uniform(0.45, 1.5)) ** 2) + gain(rng.uniform(-50, -8))
    noise = np.fft.irfft(np.fft.rfft(rng.normal(size=len(_TIME))) * shape)
    clap = noise * np.exp(-_TIME / (0.0007 * 22 ** rng.random()))
    if rng.random() < 0.5:  # off the table
        clap += np.roll(clap, rng.integers(4, 40)) * rng.uniform(0, 0.8)
    return np.pad(clap, (_LEAD, 0)).astype(np.float32)


def _struck(rng: Random) -> Samples:
    """Wood or metal rings at a few pitches, low for a door and high for a clock."""
    if rng.random() < 0.15:  # a loose plug, or a join in a recording
        return np.pad(np.exp(-_TIME / rng.uniform(0.003, 0.1)), (_LEAD, 0)).astype(np.float32)
    if rng.random() < 0.15:  # a thud
        thud = np.sin(2 * np.pi * rng.uniform(80, 400) * _TIME) * np.exp(-_TIME / rng.uniform(0.01, 0.05))
        return np.pad(thud, (_LEAD, 0)).astype(np.float32)
    lowest = 80 * 2 ** rng.uniform(0, 5)
    pitches = np.minimum(7500, lowest * 2 ** rng.uniform(0, 3, (rng.integers(3, 14), 1)))
    decays = rng.uniform(0.005, 0.03) * rng.uniform(0.5, 1.5, pitches.shape)
    modes = np.sin(2 * np.pi * pitches * _TIME) * np.exp(-_TIME / decays) * (lowest / pitches) ** rng.random()
    sound = modes.sum(axis=0) / np.abs(modes.sum(axis=0)).max()
    sound += rng.normal(0, gain(rng.uniform(-45, -18)), len(_TIME)) * np.exp(-_TIME / 0.004)
    return np.pad(sound, (_LEAD, 0)).astype(np.float32)


def _puff(rng: Random) -> Samples:
    """The air that a clap pushes at a microphone beside it."""
    wave = np.sin(2 * np.pi * 30 * 2 ** rng.uniform(0, 3.5) * _TIME) * np.exp(
        -_TIME / rng.uniform(0.003, 0.03)
    )
    return np.roll(wave * gain(rng.uniform(-14, 6)), _LEAD).astype(np.float32)
