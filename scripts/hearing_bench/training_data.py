"""Trials to fit the confidence model on: so varied that it learns no word and no room."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cache, partial

import numpy as np
import soxr

from scripts.hearing_bench import babies, conditions
from scripts.hearing_bench.acoustics import convolve, gain, rms, room_response, without_silent_ends
from scripts.hearing_bench.conditions import Mixer, Random, Trial, pick, word_of
from scripts.hearing_bench.corpus import WORD_START, WORD_TAIL, Clip, padded
from scripts.hearing_bench.grammars import YES_OR_NO
from voice_game.api.errors import VoiceGameError
from voice_game.devices.samples import Samples
from voice_game.listening import RATE
from voice_game.listening.recognisers import Recogniser
from voice_game.speaking.children import child_voice

SHARES = {
    "quiet": 32,
    "babble": 8,
    "talker": 8,
    "household": 13,
    "overlap": 7,
    "shout": 2,
    "repeated": 2,
    "drawn out": 2,
    "um first": 1.5,
    "giggle first": 1,
    "stray in noise": 1.5,
    "talk": 9,
    "sound": 7,
}
TWO_VOICES = {"overlap": 3, "babble": 1}  # the hardest kinds to learn, which get further trials
# These come again with their word not listened for, which needs no second decode with the decoys.
_STRAYS = {"quiet": "stray", "shout": "stray", "babble": "stray in noise"}
# Like a game's, but fixed, so that the weights don't depend on the language files.
_PHRASES = (  # noqa: SIM905
    "adventure,again,baby dragon,balloon,banana,bathroom,bedroom,bee,big,bird,biscuit,blue,boots,bridge,"
    "bubbles,butterfly,bye bye,cake,campfire,can i play,cat,chest,chocolate,cookie,cow,crown,doctor,dog,"
    "door,dragon race,drum,duck,egg,faster,fish,frog,garden,golden key,green,hall,help,how do you play,"
    "i don't know,i'm back,i'm ready,it's me,jelly,key,kitchen,knock knock,leaf,let's go,let's play,library,"
    "lion,little,living room,log,louder,me,medium,mine,monkey,moon,mouse,music room,next,no,not me,oops,"
    "orange,owl,pig,pink,pond,popcorn,puppy,purple,quieter,rain tower,red,robot,rocket,rooster,score,sheep,"
    "slower,snail,snake,something else,spider,star,stone,stop,story,sweetie,team,teddy bear,treasure,wait,"
    "waterfall,what,where am i,whose turn is it,windmill,yellow,yes"
).split(",")
_VOICES = {"children": 0.38, "cut from sentences": 0.22, "adults": 0.32, "synthetic": 0.08}
_NEAR_MISSES = 0.25  # the share of grammars that hold the phrase most like the word that is said
_LIKELIER_SOUNDS = {"baby cry": 5, "laugh": 10, "babble": 8, "dog": 2, "sneeze": 2, "clock": 0.4, "tap": 0.3}
_STAND_INS = {"laugh": babies.laughing, "babble": babies.babbling}
_FADE = np.linspace(0, 1, RATE // 100, dtype=np.float32)


@dataclass(frozen=True)
class TrainingTrial:
    kind: str
    speaker: str
    trial: Trial
    start: float = 0.0  # when the answer starts


def phrases_in_sentences(clips: Sequence[Clip], recogniser: Recogniser) -> Iterator[Clip]:
    """Words and pairs of words, cut where Vosk aligns them. The `word` clips are mostly digits."""
    for clip in (clip for clip in clips if clip.kind in ("chatter", "mention")):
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
    def __init__(self, clips: Sequence[Clip], aligner: Recogniser) -> None:
        self._sentences = [clip for clip in clips if clip.kind in ("chatter", "mention")]
        self._words = {
            "children": [clip for clip in clips if clip.kind == "word" and clip.age],
            "cut from sentences": list(phrases_in_sentences(self._sentences, aligner)),
            "adults": [clip for clip in clips if clip.kind == "word" and not clip.age],
        }
        self._sounds: dict[str, list[Clip]] = {}
        for clip in (clip for clip in clips if clip.kind == "sound"):
            self._sounds.setdefault(clip.text, []).append(clip)
        if not (self._sentences and self._sounds and all(self._words.values())):
            raise VoiceGameError("Fitting needs children's words and sentences, adults' words and sounds.")
        self._children = [*self._words["children"], *self._words["cut from sentences"], *self._sentences]
        self._vocabulary = sorted({clip.text for some in self._words.values() for clip in some})
        self._clips = clips
        rng = np.random.default_rng(0)
        self._rooms = [room_response(rng, rng.uniform(0.5, 1.6), rng.uniform(0.25, 0.6)) for _ in range(24)]

    def make(self, rng: Random, shares: Mapping[str, float]) -> list[TrainingTrial]:
        kind = _drawn(shares, rng)
        if kind in ("talk", "sound"):
            clip = pick(self._sentences, rng) if kind == "talk" else self._sound(rng)
            samples = _faster(clip, clip.samples, rng)
            if kind == "sound":
                samples = without_silent_ends(samples)
                samples = samples[rng.integers(max(1, len(samples) - 2 * RATE)) :][: 3 * RATE]
                samples = np.pad(samples, (int(rng.uniform(0, 1) * RATE), RATE // 2))
            elif rng.random() < 0.15:  # listening opens in mid-sentence
                samples = samples[rng.integers(len(samples) // 2) :]
            trial = Trial(self._placed(samples, kind, rng), self._grammar(clip, rng), clip.age)
            return [TrainingTrial(kind, clip.speaker, trial)]
        clip = self._word(rng)
        others, grammar = [c for c in self._children if c.speaker != clip.speaker], self._grammar(clip, rng)
        if kind == "overlap":
            rivals = [c for c in others if c.kind == "word" and not _alike(c.text, clip)]
            grammar = tuple(dict.fromkeys([*grammar, pick(rivals, rng).text]))
        clip = replace(clip, samples=_faster(clip, clip.samples, rng), group=(clip.text, *grammar))
        samples, end = self._mixer(kind, rng)(clip, others, rng)
        wait = int(rng.uniform(0, 1) * RATE) * (
            kind not in ("babble", "talker", "household", "stray in noise")
        )
        samples, end = self._placed(np.pad(samples, (wait, 0)), kind, rng), end + wait
        stray = Trial(samples, grammar, clip.age)
        if kind == "stray in noise":
            return [TrainingTrial(kind, clip.speaker, stray)]
        start = 0 if kind in ("repeated", "drawn out") else end - len(word_of(clip))
        answer = Trial(samples, clip.group, clip.age, clip.text, end / RATE)
        made = [TrainingTrial(kind, clip.speaker, answer, start / RATE)]
        return [*made, TrainingTrial(_STRAYS[kind], clip.speaker, stray)] if kind in _STRAYS else made

    def _word(self, rng: Random) -> Clip:
        voices = _drawn(_VOICES, rng)
        if voices != "synthetic":
            return pick(self._words[voices], rng)
        text, child = str(rng.choice(_PHRASES)), int(rng.integers(5))
        return Clip(text, "word", text, f"synthetic {child}", 6, padded(child_voice(text, child)), ())

    def _sound(self, rng: Random) -> Clip:
        name = _drawn({name: _LIKELIER_SOUNDS.get(name, 1) for name in (*self._sounds, *_STAND_INS)}, rng)
        return _STAND_INS[name](self._clips, rng) if name in _STAND_INS else pick(self._sounds[name], rng)

    def _grammar(self, clip: Clip, rng: Random) -> tuple[str, ...]:
        """Phrases unlike the clip's own: a few that others say, and half of the time many of the game's."""
        few = int(rng.choice([1, 2, 4, 4, 4, 6]))
        phrases = [pick(self._words["children"], rng).text for _ in range(few)]
        phrases = [str(rng.choice(self._vocabulary)) if rng.random() < 0.35 else one for one in phrases]
        if rng.random() < 0.5:
            drawn = rng.choice(_PHRASES, rng.integers(6, 28)).tolist()
            phrases = [*phrases[:2], *(drawn, YES_OR_NO, [*drawn, *YES_OR_NO])[rng.integers(3)]]
        if clip.kind == "word" and rng.random() < _NEAR_MISSES:
            others = [one for one in (*_PHRASES, *self._vocabulary) if not _alike(one, clip)]
            phrases.append(max(rng.permutation(others).tolist(), key=partial(_likeness, clip.text)))
        unlike = tuple(dict.fromkeys(one for one in phrases if not _alike(one, clip)))
        return unlike or self._grammar(clip, rng)

    def _mixer(self, kind: str, rng: Random) -> Mixer:
        if kind == "stray in noise":
            kind = str(rng.choice(["babble", "talker", "household"]))
        if kind == "household":
            sound = self._sound(rng)
            sound = replace(sound, samples=_faster(sound, sound.samples, rng))
            return conditions.beside_sound([sound], rng.uniform(5, 16))
        if kind in ("babble", "talker"):
            return conditions.beside(int(rng.integers(3, 8)) if kind == "babble" else 1, rng.uniform(7, 16))
        if kind == "overlap":
            return conditions.overlapped(rng.uniform(0.1, 0.3))
        return conditions.CONDITIONS[kind]

    def _placed(self, samples: Samples, kind: str, rng: Random) -> Samples:
        """At some level, over hiss, and at times in a room: the clips' even padding must teach nothing."""
        if rng.random() < (0.4 if kind == "quiet" else 0.2):
            samples = convolve(samples, self._rooms[rng.integers(len(self._rooms))])
        samples = samples * gain(rng.uniform(-24, -1)) / max(1e-6, np.abs(samples).max())
        hiss = rng.normal(0, max(1e-4, rms(samples) * gain(rng.uniform(-55, -22))), len(samples))
        return np.asarray(samples + hiss, np.float32)


def _drawn(shares: Mapping[str, float], rng: Random) -> str:
    return str(rng.choice([*shares], p=np.array([*shares.values()]) / sum(shares.values())))


def _alike(phrase: str, clip: Clip) -> bool:
    if clip.kind == "sound":
        return False
    shared = set(phrase.split()) & set(clip.text.split())
    return bool(shared) or _likeness(clip.text, phrase) > 0.7


@cache
def _likeness(one: str, other: str) -> float:
    """Of their spelling."""
    return SequenceMatcher(None, one, other).ratio()


def _faster(clip: Clip, samples: Samples, rng: Random) -> Samples:
    """Faster is also higher, like a younger child. A word keeps its padding."""
    slowest, fastest = (0.8, 1.15) if clip.kind == "sound" else (0.95, 1.12 if clip.age else 1.25)
    speed = rng.uniform(slowest, fastest)
    samples = np.asarray(soxr.resample(samples, RATE * speed, RATE), np.float32)
    if clip.kind != "word":
        return samples
    before, after = (round(seconds * RATE * (1 - 1 / speed)) for seconds in (WORD_START, WORD_TAIL))
    return np.pad(samples, (max(0, before), max(0, after)))[max(0, -before) : after if after < 0 else None]
