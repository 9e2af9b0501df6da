"""Turns clips into trials: a sound, the words listened for, and what should be heard."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from scripts.hearing_bench.acoustics import convolve, gain, rms, room_response, without_silent_ends
from scripts.hearing_bench.corpus import GROUPS, WORD_START, WORD_TAIL, Clip
from scripts.hearing_bench.grammars import wordings
from voice_game.devices.samples import Samples
from voice_game.listening import RATE

Random = np.random.Generator
_START, _TAIL = int(WORD_START * RATE), int(WORD_TAIL * RATE)


@dataclass(frozen=True)
class Trial:
    samples: Samples
    phrases: tuple[str, ...]
    age: int | None
    answer: str | None = None  # None: nothing should be heard
    end: float = 0.0  # when the answer ends
    also_right: tuple[str, ...] = ()  # "nope" for "no"
    strict: bool = False
    early: float = 0.0  # seconds by which it begins before the narrator's line ends
    claps: tuple[float, ...] | None = None  # when each comes; None: they are not listened for

    def is_right(self, phrase: str) -> bool:
        return phrase == self.answer or phrase in self.also_right


def word_of(clip: Clip) -> Samples:
    return clip.samples[_START:-_TAIL]


def end_of(clip: Clip) -> float:
    return len(clip.samples) / RATE - WORD_TAIL


def pick(clips: Sequence[Clip], rng: Random) -> Clip:
    return clips[rng.integers(len(clips))]


@cache
def _room(number: int) -> Samples:
    return room_response(np.random.default_rng(number))


def in_room(samples: Samples, rng: Random) -> Samples:
    return convolve(samples, _room(int(rng.integers(8)))) * gain(-6)


def talk(clips: Sequence[Clip], voices: int, length: int, rng: Random) -> Samples:
    """That many children, each saying sentence after sentence with no pause, at an RMS of 1 together."""
    chatter = [clip for clip in clips if clip.kind == "chatter"]
    mix = np.zeros(length, np.float32)
    for speaker in rng.choice(sorted({clip.speaker for clip in chatter}), voices):
        own = [without_silent_ends(clip.samples) for clip in chatter if clip.speaker == speaker]
        voice = np.concatenate([sentence / rms(sentence) for sentence in own])
        mix += np.resize(np.roll(voice, rng.integers(len(voice))), length)
    return mix / rms(mix)


def beside(voices: int, decibels: float) -> "Mixer":
    def mix(clip: Clip, others: Sequence[Clip], rng: Random) -> tuple[Samples, int]:
        # Half of the words come at once, before a listener can learn what the room sounds like.
        samples = np.pad(clip.samples, (int(rng.choice([0, 2 * RATE])), 0))
        noise = talk(others, voices, len(samples), rng) * rms(word_of(clip)) * gain(-decibels)
        mixed = samples + noise
        return mixed / max(1, np.abs(mixed).max()), len(samples) - _TAIL

    return mix


def beside_sound(sounds: Sequence[Clip], decibels: float) -> "Mixer":
    """A household sound runs from up to 2 s before the word until the trial ends."""

    def mix(clip: Clip, _: Sequence[Clip], rng: Random) -> tuple[Samples, int]:
        samples = np.pad(clip.samples, (int(rng.uniform(0, 1.6) * RATE), 0))
        sound = np.pad(without_silent_ends(pick(sounds, rng).samples), (0, RATE // 5))
        noise = np.resize(np.roll(sound, rng.integers(len(sound))), len(samples)) / rms(sound)
        mixed = samples + noise * rms(word_of(clip)) * gain(-decibels)
        return mixed / max(1, np.abs(mixed).max()), len(samples) - _TAIL

    return mix


def _alone(change: Callable[[Samples, Random], Samples]) -> "Mixer":
    return lambda clip, _, rng: (change(clip.samples, rng), len(clip.samples) - _TAIL)


def overlapped(seconds_later: float) -> "Mixer":
    def mix(clip: Clip, others: Sequence[Clip], rng: Random) -> tuple[Samples, int]:
        rivals = [c for c in others if c.kind == "word" and c.text in clip.group and c.text != clip.text]
        second = word_of(pick(rivals, rng))
        at = _START + int(seconds_later * RATE)
        mixed = np.pad(clip.samples, (0, max(0, at + len(second) + _TAIL - len(clip.samples))))
        mixed[at : at + len(second)] += second * rms(word_of(clip)) / rms(second)
        return mixed / max(1, np.abs(mixed).max()), len(clip.samples) - _TAIL

    return mix


def _joined(clip: Clip, *parts: Samples | float) -> tuple[Samples, int]:
    """The parts in place of the clip's word. A number is a pause of that many seconds."""
    padding = clip.samples[-_TAIL:]
    sounds = [padding[: int(part * RATE)] if isinstance(part, float) else part for part in parts]
    samples = np.concatenate([clip.samples[:_START], *sounds, padding])
    return samples, len(samples) - _TAIL


def _repeated(clip: Clip, _: Sequence[Clip], rng: Random) -> tuple[Samples, int]:
    word, pause = word_of(clip), rng.uniform(0.02, 0.2)
    return _joined(clip, word, pause, word, pause, word)


def _held(samples: Samples, at: int, seconds: float) -> Samples:
    """The sound at that sample, held by repeating its pitch period."""
    window = samples[at : at + 480]
    periods = np.arange(32, 120)
    mismatch = [np.mean(np.square(window[:240] - window[period : period + 240])) for period in periods]
    period = int(periods[np.argmin(mismatch)])
    blend = np.linspace(0, 1, period, dtype=np.float32)
    cycle = window[period : 2 * period] * (1 - blend) + window[:period] * blend
    return np.tile(cycle, int(seconds * RATE / period))


def _loudest(samples: Samples) -> int:
    return int(np.argmax(np.convolve(np.square(samples), np.ones(480), "valid")))


def _drawn_out(clip: Clip, _: Sequence[Clip], rng: Random) -> tuple[Samples, int]:
    word = word_of(clip)
    at = _loudest(word)
    held = _held(word, at, rng.uniform(0.3, 0.8))
    steps = 1 + 0.06 * np.sin(np.linspace(0, 2 * np.pi, len(held)))  # the voice rises and falls
    gliding = np.interp(np.cumsum(steps), np.arange(len(held)), held).astype(np.float32)
    return _joined(clip, word[:at], gliding, word[at:])


def _after_um(clip: Clip, others: Sequence[Clip], rng: Random) -> tuple[Samples, int]:
    """The end of another child's "one" or "nine", from its vowel on, stands in for "um"."""
    text = "nine" if "one" in clip.group else "one"
    donor = word_of(pick([c for c in others if c.kind == "word" and c.text == text], rng))
    um = donor[_loudest(donor) :]
    um = um * np.minimum(1, np.arange(len(um), dtype=np.float32) / 320) * rms(word_of(clip)) / rms(um)
    return _joined(clip, um * gain(-5), rng.uniform(0.1, 0.6), word_of(clip))


def _after_giggle(clip: Clip, others: Sequence[Clip], rng: Random) -> tuple[Samples, int]:
    """Four short breathy pulses of another child's vowel stand in for a giggle."""
    donor = word_of(pick([c for c in others if c.kind == "word"], rng))
    vowel = _held(donor, _loudest(donor), 0.1)
    pulse = (vowel / rms(vowel) + rng.normal(0, 0.3, len(vowel))) * np.hanning(len(vowel))
    pulse = (pulse * rms(word_of(clip))).astype(np.float32)
    return _joined(clip, *[pulse, 0.08] * 4, rng.uniform(0.1, 0.5), word_of(clip))


Mixer = Callable[[Clip, Sequence[Clip], Random], tuple[Samples, int]]
CONDITIONS: dict[str, Mixer] = {
    "quiet": _alone(lambda samples, _: samples),
    "room": _alone(in_room),
    "babble": beside(voices=6, decibels=10),
    "talker": beside(voices=1, decibels=10),
    "soft": _alone(lambda samples, _: samples * gain(-20)),
    "shout": _alone(lambda samples, _: np.clip(samples * gain(12) / np.abs(samples).max(), -1, 1)),
    "overlap": overlapped(seconds_later=0.15),
    "repeated": _repeated,
    "drawn out": _drawn_out,
    "um first": _after_um,
    "giggle first": _after_giggle,
}


def random_for(clip: Clip, seed: int) -> Random:
    return np.random.default_rng([seed, zlib.crc32(clip.name.encode())])


def word_trials(clips: Sequence[Clip], condition: str | Mixer, seed: int = 0) -> Iterator[Trial]:
    mix = CONDITIONS[condition] if isinstance(condition, str) else condition
    for clip in clips:
        if clip.kind == "word":
            others = [other for other in clips if other.speaker != clip.speaker]
            samples, end = mix(clip, others, random_for(clip, seed))
            yield Trial(samples.astype(np.float32), clip.group, clip.age, clip.text, end / RATE)


def stray_trials(clips: Sequence[Clip], condition: str = "quiet", seed: int = 0) -> Iterator[Trial]:
    """Each word, said to a listener that waits for another group."""
    rng = np.random.default_rng(seed)
    for trial in word_trials(clips, condition, seed):
        groups = [group for group in GROUPS if trial.answer not in group]
        yield Trial(trial.samples, groups[rng.integers(len(groups))], trial.age)


def talk_trials(clips: Sequence[Clip], grammars: Sequence[tuple[str, ...]], seed: int = 0) -> Iterator[Trial]:
    """Each sentence of table talk, with the grammars in turn."""
    for number, clip in enumerate(clip for clip in clips if clip.kind == "chatter"):
        yield Trial(clip.samples, grammars[(number + seed) % len(grammars)], clip.age)


def mention_trials(clips: Sequence[Clip]) -> Iterator[Trial]:
    return (
        Trial(clip.samples, clip.group, clip.age) for clip in clips if clip.kind == "mention" and clip.group
    )


def game_word_trials(clips: Sequence[Clip], grammars: Sequence[tuple[str, ...]]) -> Iterator[Trial]:
    """Each word that the game also listens for, in quiet, in one of the game's grammars that holds it."""
    for number, trial in enumerate(word_trials(clips, "quiet")):
        if holding := [grammar for grammar in grammars if trial.answer in grammar]:
            yield replace(trial, phrases=holding[number % len(holding)], also_right=wordings(trial.answer))
