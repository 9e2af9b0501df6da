"""The benchmark's sets of trials, by name. A set for which the folders hold no clips is empty."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from scripts.hearing_bench import babies, clapping, conditions, grammars
from scripts.hearing_bench.acoustics import without_silent_ends
from scripts.hearing_bench.conditions import Trial
from scripts.hearing_bench.corpus import GROUPS, Clip
from scripts.hearing_bench.grammars import YES_OR_NO
from scripts.hearing_bench.training_data import phrases_in_sentences
from voice_game.listening import RATE
from voice_game.listening.recognisers import Recogniser

Sets = dict[str, Callable[[], Iterable[Trial]]]
_BABIES = ("baby cry", "laugh")
_STAND_INS = 40
_LARGE = 24  # phrases
_EARLY_TRIALS = 40
_IN_A_STORY = ("stop", "wait")
_COMMANDS = tuple(phrase for phrase in YES_OR_NO if phrase not in ("yes", "no"))


class _Sorted:
    def __init__(self, clips: Sequence[Clip]) -> None:
        self.children = [c for c in clips if c.kind in ("word", "chatter", "mention") and c.age]
        self.adults = [c for c in clips if c.kind == "word" and not c.age]
        self.sounds = [c for c in clips if c.kind == "sound"]
        self._clips = clips
        self.kept = [Trial(c.samples, c.group, c.age, c.text) for c in clips if c.kind == "kept"]

    def stand_ins(self, make: Callable[[Sequence[Clip], conditions.Random], Clip], seed: int) -> list[Clip]:
        rng, has_talk = np.random.default_rng(seed), any(clip.kind == "chatter" for clip in self.children)
        return [make(self._clips, rng) for _ in range(_STAND_INS * has_talk)]


def answer_sets(clips: Sequence[Clip], aligner: Recogniser, seed: int) -> Sets:
    """Each trial holds an answer."""
    of = _Sorted(clips)
    commands = [replace(clip, group=YES_OR_NO) for clip in of.adults if clip.text in YES_OR_NO]
    real = [clip for clip in of.sounds if clip.text in _BABIES]
    others = [clip for clip in of.sounds if clip.text not in _BABIES]

    def beside(words: Sequence[Clip], sounds: Sequence[Clip]) -> Iterable[Trial]:
        return conditions.word_trials(words, conditions.beside_sound(sounds, 10), seed) if sounds else ()

    def pairs() -> Iterable[Trial]:
        """Nobody in the recordings says "let's play", so pairs of words from their sentences stand in."""
        cuts = (c for c in phrases_in_sentences(of.children, aligner) if " " in c.text and len(c.text) > 7)
        return (Trial(c.samples, (c.text,), c.age, c.text, strict=True) for c in cuts)

    def in_large_grammars() -> Iterator[Trial]:
        rng, every = np.random.default_rng(seed), grammars.game_phrases()
        for clip in (clip for clip in of.adults if clip.text not in YES_OR_NO):
            rivals = [one for one in rng.permutation(every).tolist() if clip.text not in one.split()]
            yield Trial(
                clip.samples, (clip.text, *rivals[: _LARGE - 1]), None, clip.text, conditions.end_of(clip)
            )

    return {
        **{name: partial(conditions.word_trials, of.children, name, seed) for name in conditions.CONDITIONS},
        "babies": lambda: beside(of.children, real),
        "laughing babies": lambda: beside(of.children, of.stand_ins(babies.laughing, seed)),
        "babbling babies": lambda: beside(of.children, of.stand_ins(babies.babbling, seed)),
        "game's grammars": lambda: conditions.game_word_trials(of.children, grammars.game_grammars()),
        "two words, asleep": pairs,
        "adults' commands": lambda: conditions.word_trials(commands, "quiet"),
        "adults' commands, babies": lambda: beside(commands, real),
        "adults' commands, laughing babies": lambda: beside(commands, of.stand_ins(babies.laughing, seed)),
        "adults' commands, babbling babies": lambda: beside(commands, of.stand_ins(babies.babbling, seed)),
        "adults' commands, household": lambda: beside(commands, others),
        "adults' other words": in_large_grammars,
        "kept answers": lambda: (trial for trial in of.kept if trial.answer in trial.phrases),
    }


def false_sets(clips: Sequence[Clip], seed: int) -> Sets:
    """No trial holds an answer."""
    of = _Sorted(clips)
    children, asleep = of.children, grammars.asleep_grammar()

    def talk(among: Sequence[tuple[str, ...]], rounds: int) -> Iterable[Trial]:
        return (trial for turn in range(rounds) for trial in conditions.talk_trials(children, among, turn))

    def nonstop(phrases: tuple[str, ...]) -> Iterator[Trial]:
        if sentences := [clip.samples for clip in children if clip.kind != "word"]:
            yield Trial(np.concatenate(sentences), phrases, None, strict=True)

    return {
        "talk, benchmark's words": lambda: talk(GROUPS, 5),
        "talk, game's words": lambda: talk(grammars.game_grammars(), 4),
        "keyword in a sentence": lambda: conditions.mention_trials(children),
        "stray words": lambda: conditions.stray_trials(children, "quiet", seed),
        "stray words in babble": lambda: conditions.stray_trials(children, "babble", seed),
        "nonstop talk, asleep": lambda: nonstop(asleep),
        "nonstop talk, paused": lambda: nonstop(grammars.paused_grammar()),
        "adults' stray words": lambda: _asked(c for c in of.adults if c.text not in YES_OR_NO),
        "household sounds": lambda: _asked(of.sounds),
        "laughing babies alone": lambda: _asked(of.stand_ins(babies.laughing, seed)),
        "babbling babies alone": lambda: _asked(of.stand_ins(babies.babbling, seed)),
        "kept, no answer": lambda: (replace(t, answer=None) for t in of.kept if t.answer not in t.phrases),
    }


def early_sets(clips: Sequence[Clip], seed: int) -> Sets:
    """Each trial is spoken over the narrator."""
    of = _Sorted(clips)
    children = [clip for clip in of.children if clip.kind == "word" and clip.text not in _COMMANDS]
    stops = [clip for clip in (*of.children, *of.adults) if clip.kind == "word" and clip.text in _IN_A_STORY]

    def spoken(words: Sequence[Clip], early: tuple[float, float], *, story: bool = False) -> Iterator[Trial]:
        rng = np.random.default_rng(seed)
        for clip in (words[number] for number in rng.permutation(len(words))[:_EARLY_TRIALS]):
            word = without_silent_ends(conditions.word_of(clip))
            phrases = _IN_A_STORY if story else tuple(dict.fromkeys([*clip.group, *_COMMANDS]))
            answer = clip.text if clip.text in phrases else None
            end, before = len(word) / RATE, rng.uniform(*early)
            yield Trial(word, phrases, clip.age, answer, end, strict=story, early=before)

    strays = [replace(c, group=next(group for group in GROUPS if c.text not in group)) for c in children]
    return {
        "over a question's end": lambda: spoken(children, (0.1, 0.6)),
        "under a question": lambda: spoken(children, (0.8, 1.6)),
        "stop or wait in a story": lambda: spoken(stops, (0.8, 1.6), story=True),
        "stray words under a question": lambda: spoken(strays, (0.1, 1.6)),
        "stray words in a story": lambda: spoken(children, (0.8, 1.6), story=True),
    }


def clap_sets(clips: Sequence[Clip], seed: int) -> Sets:
    of = _Sorted(clips)

    def without_claps(some: Iterable[Clip]) -> Iterator[Trial]:
        return (replace(trial, phrases=(), claps=()) for trial in _asked(some))

    return {
        "claps as recorded": lambda: clapping.take_trials(clips, YES_OR_NO),
        **{
            f"runs of claps, {where}": partial(clapping.run_trials, clips, YES_OR_NO, where, seed)
            for where in ("close", "room", "talk")
        },
        "no claps, household": lambda: without_claps(of.sounds),
        "no claps, words": lambda: without_claps(c for c in clips if c.kind == "word"),
        "no claps, talk": lambda: without_claps(c for c in of.children if c.kind != "word"),
    }


def _asked(clips: Iterable[Clip]) -> Iterator[Trial]:
    """Each clip, half a second after a yes-or-no question."""
    return (Trial(np.pad(clip.samples, (RATE // 2, 0)), YES_OR_NO, clip.age) for clip in clips)
