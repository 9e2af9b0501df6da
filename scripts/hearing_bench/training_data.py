"""Trials to fit the confidence model on: so varied that it learns no word and no room."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

import numpy as np
import soxr

from scripts.hearing_bench import conditions
from scripts.hearing_bench.acoustics import convolve, gain, rms, room_response
from scripts.hearing_bench.conditions import Mixer, Random, Trial, pick, word_of
from scripts.hearing_bench.corpus import WORD_START, WORD_TAIL, Clip
from scripts.hearing_bench.grammars import game_grammars
from voice_game.errors import VoiceGameError
from voice_game.listening import RATE
from voice_game.listening.recognisers import Recogniser
from voice_game.samples import Samples

SHARES = {
    "quiet": 10,
    "babble": 6,
    "talker": 10,
    "overlap": 8,
    "shout": 2,
    "repeated": 3,
    "drawn out": 2,
    "um first": 2,
    "giggle first": 1,
    "stray": 12,
    "stray in noise": 4,
    "talk": 18,
}
_CUT_FROM_SENTENCES = 0.35  # of the words
_FADE = np.linspace(0, 1, RATE // 100, dtype=np.float32)


@dataclass(frozen=True)
class TrainingTrial:
    kind: str
    speaker: str
    trial: Trial
    start: float = 0.0  # when the answer starts


def phrases_in_sentences(clips: Sequence[Clip], recogniser: Recogniser) -> Iterator[Clip]:
    """Words and pairs of words, cut where Vosk aligns them. The `word` clips are mostly digits."""
    for clip in (clip for clip in clips if clip.kind != "word"):
        try:
            recogniser.check_words([clip.text])
        except VoiceGameError:
            continue
        readings = recogniser.read(clip.samples * 0.5 / np.abs(clip.samples).max(), [clip.text])
        tokens = next((r.tokens for r in readings if [t.word for t in r.tokens] == clip.text.split()), ())
        for part in (tokens[at : at + size] for size in (1, 2) for at in range(len(tokens) - size + 1)):
            text = " ".join(token.word for token in part)
            if len(text) >= 4 and 0.3 * len(part) <= part[-1].end - part[0].start <= 0.9 + 0.1 * len(part):
                cut = clip.samples[round(part[0].start * RATE) : round(part[-1].end * RATE)].copy()
                cut[: len(_FADE)] *= _FADE
                cut[-len(_FADE) :] *= _FADE[::-1]
                yield _with_word(replace(clip, kind="word", text=text), cut)


def _with_word(clip: Clip, word: Samples) -> Clip:
    return replace(clip, samples=np.pad(word, (int(WORD_START * RATE), int(WORD_TAIL * RATE))))


class TrainingData:
    def __init__(self, clips: Sequence[Clip], recogniser: Recogniser) -> None:
        self._words = [clip for clip in clips if clip.kind == "word"]
        self._sentences = [clip for clip in clips if clip.kind != "word"]
        self._cuts = list(phrases_in_sentences(clips, recogniser))
        self._game = game_grammars()
        rng = np.random.default_rng(0)
        self._rooms = [room_response(rng, rng.uniform(0.5, 1.6), rng.uniform(0.25, 0.6)) for _ in range(24)]

    def make(self, seed: int) -> TrainingTrial:
        rng = np.random.default_rng(seed)
        kind = str(rng.choice([*SHARES], p=np.array([*SHARES.values()]) / sum(SHARES.values())))
        clip = pick(self._sentences, rng) if kind == "talk" else self._word(rng)
        others = [c for c in (*self._words, *self._sentences, *self._cuts) if c.speaker != clip.speaker]
        grammar = self._grammar(clip, others, rng)
        if kind == "talk":
            samples = _faster(clip.samples, rng)
            if rng.random() < 0.15:  # listening opens in mid-sentence
                samples = samples[rng.integers(len(samples) // 2) :]
            return TrainingTrial(
                kind, clip.speaker, Trial(self._placed(samples, kind, rng), grammar, clip.age)
            )
        clip = replace(_with_word(clip, _faster(word_of(clip), rng)), group=(clip.text, *grammar))
        samples, end = _mixer(kind, rng)(clip, others, rng)
        wait = int(rng.uniform(0, 1) * RATE) * (kind not in ("babble", "talker", "stray in noise"))
        samples, end = self._placed(np.pad(samples, (wait, 0)), kind, rng), end + wait
        if kind.startswith("stray"):
            return TrainingTrial(kind, clip.speaker, Trial(samples, grammar, clip.age))
        start = 0 if kind in ("repeated", "drawn out") else end - len(word_of(clip))
        return TrainingTrial(
            kind, clip.speaker, Trial(samples, clip.group, clip.age, clip.text, end / RATE), start / RATE
        )

    def _word(self, rng: Random) -> Clip:
        return pick(self._cuts if rng.random() < _CUT_FROM_SENTENCES else self._words, rng)

    def _grammar(self, clip: Clip, others: Sequence[Clip], rng: Random) -> tuple[str, ...]:
        """Phrases unlike the clip's own: a few that other children say, and at times the game's."""
        said = {other.text for other in others if other.kind == "word"}
        phrases = list(self._game[rng.integers(len(self._game))]) if rng.random() < 0.35 else []
        wanted = len(phrases) + (1 if phrases else int(rng.choice([1, 2, 4, 4, 4, 6])))
        while len(phrases) < wanted:
            text = self._word(rng).text
            if text in said and text not in phrases and not _alike(text, clip):
                phrases.append(text)
        return tuple(phrase for phrase in phrases if not _alike(phrase, clip))

    def _placed(self, samples: Samples, kind: str, rng: Random) -> Samples:
        """At some level, over hiss, and at times in a room: the clips' even padding must collect nothing."""
        if rng.random() < (0.45 if kind in ("quiet", "stray") else 0.2):
            samples = convolve(samples, self._rooms[rng.integers(len(self._rooms))])
        samples = samples * gain(rng.uniform(-24, -1)) / np.abs(samples).max()
        hiss = rng.normal(0, max(3e-4, rms(samples) * gain(rng.uniform(-50, -22))), len(samples))
        return np.asarray(samples + hiss, np.float32)


def _alike(phrase: str, clip: Clip) -> bool:
    shared = set(phrase.split()) & set(clip.text.split())
    return bool(shared) or SequenceMatcher(None, phrase, clip.text).ratio() > 0.7


def _faster(samples: Samples, rng: Random) -> Samples:
    """Faster is also higher, like a younger child."""
    return np.asarray(soxr.resample(samples, RATE * rng.uniform(0.95, 1.08), RATE), np.float32)


def _mixer(kind: str, rng: Random) -> Mixer:
    if kind == "stray in noise":
        kind = str(rng.choice(["babble", "talker"]))
    if kind in ("babble", "talker"):
        return conditions.beside(int(rng.integers(3, 8)) if kind == "babble" else 1, rng.uniform(7, 16))
    if kind == "overlap":
        return conditions.overlapped(rng.uniform(0.1, 0.3))
    return conditions.CONDITIONS.get(kind, conditions.CONDITIONS["quiet"])
