"""Hears what was said over the narrator: the usual listener gets the sound, with its echo taken out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voice_game.devices.samples import Samples
from voice_game.listening import RATE
from voice_game.listening.events import Word
from voice_game.listening.listener import Listener
from voice_game.listening.recognisers import Recogniser
from voice_game.listening.sentence_decoding import SentenceDecoder
from voice_game.listening.sentence_tracking import Match, NoAnswer

_SILENCE = np.zeros(RATE, np.float32)  # the narrator can't wait to hear whether the child goes on


@dataclass(frozen=True)
class EarlyWord:
    word: Word | None = None
    denial: bool = False  # it was a sentence such as "not red"


def hear_early(
    sound: Samples,
    recogniser: Recogniser,
    phrases: Sequence[str],
    decoder: SentenceDecoder | None,
    *,
    strict: bool,
) -> EarlyWord:
    """The sound ends at a pause. If it may only begin a sentence, as "I want" does, it gives no word."""
    listener = Listener(recogniser)
    listener.expect(phrases, strict=strict, second_pass=decoder)
    words = [event for event in listener.feed(np.concatenate([sound, _SILENCE])) if isinstance(event, Word)]
    reading = decoder.reading if decoder else None
    if isinstance(reading, Match) and reading.unfinished:
        return EarlyWord()
    return EarlyWord(max(words, key=lambda word: word.sure, default=None), reading is NoAnswer.DENIAL)
