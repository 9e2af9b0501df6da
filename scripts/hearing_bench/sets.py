"""The benchmark's sets of trials, by name."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np

from scripts.hearing_bench import conditions, grammars
from scripts.hearing_bench.conditions import Trial
from scripts.hearing_bench.corpus import GROUPS, Clip
from scripts.hearing_bench.training_data import phrases_in_sentences
from voice_game.listening.recognisers import Recogniser

Sets = dict[str, Callable[[], Iterable[Trial]]]


def answer_sets(clips: Sequence[Clip], aligner: Recogniser, seed: int) -> Sets:
    """Each trial holds an answer."""

    def pairs() -> Iterable[Trial]:
        """Nobody in the recordings says "let's play", so pairs of words from their sentences stand in."""
        cuts = (c for c in phrases_in_sentences(clips, aligner) if " " in c.text and len(c.text) > 7)
        return (Trial(c.samples, (c.text,), c.age, c.text, strict=True) for c in cuts)

    return {
        **{name: partial(conditions.word_trials, clips, name, seed) for name in conditions.CONDITIONS},
        "game's grammars": lambda: conditions.game_word_trials(clips, grammars.game_grammars()),
        "two words, asleep": pairs,
    }


def false_sets(clips: Sequence[Clip], seed: int) -> Sets:
    """No trial holds an answer."""

    def talk(among: Sequence[tuple[str, ...]], rounds: int) -> Iterable[Trial]:
        return (trial for turn in range(rounds) for trial in conditions.talk_trials(clips, among, turn))

    def nonstop(phrases: tuple[str, ...]) -> Iterable[Trial]:
        yield Trial(np.concatenate([c.samples for c in clips if c.kind != "word"]), phrases, 0, strict=True)

    asleep = grammars.asleep_grammar()
    return {
        "talk, benchmark's words": lambda: talk(GROUPS, 5),
        "talk, game's words": lambda: talk(grammars.game_grammars(), 4),
        "keyword in a sentence": lambda: conditions.mention_trials(clips),
        "stray words": lambda: conditions.stray_trials(clips, "quiet", seed),
        "stray words in babble": lambda: conditions.stray_trials(clips, "babble", seed),
        "every clip, asleep": lambda: (Trial(c.samples, asleep, c.age, strict=True) for c in clips),
        "nonstop talk, asleep": lambda: nonstop(asleep),
        "nonstop talk, paused": lambda: nonstop(grammars.paused_grammar()),
    }
