from contextlib import closing

import numpy as np
import pytest

from voice_game.api.errors import VoiceGameError
from voice_game.listening.events import Clap, Roar, Word
from voice_game.listening.listener import Listener
from voice_game.speaking import MICROPHONE_RATE
from voice_game.speaking.children import child_voice
from voice_game.speaking.narrator import open_narrator

WORDS = ["red", "blue", "green", "yellow", "pink", "let's go", "knock knock", "yes", "no", "medium"]


def heard(recogniser, sound, **also):
    listener = Listener(recogniser)
    listener.expect(WORDS, **also)
    padded = np.pad(sound, MICROPHONE_RATE)
    return listener.feed((padded + np.random.default_rng(0).normal(0, 3e-4, len(padded))).astype(np.float32))


@pytest.mark.parametrize("child", range(5))
def test_the_listener_hears_each_child(recogniser, child):
    for word in WORDS[child::5]:
        events = heard(recogniser, child_voice(word, child))
        assert [(event.word, event.sure) for event in events if isinstance(event, Word)] == [(word, True)]
    assert any(
        isinstance(event, Clap) for event in heard(recogniser, child_voice("/clap", child), claps=True)
    )
    assert any(isinstance(event, Roar) for event in heard(recogniser, child_voice("/roar", child), roar=True))


def test_five_children_sound_different():
    assert len({child_voice("red", child).tobytes() for child in range(5)}) == 5


def test_with_no_espeak_the_error_says_what_to_install(false_module):
    false_module("pyttsx3", "raise OSError")
    with pytest.raises(VoiceGameError, match="apt install espeak-ng"):
        child_voice("never said before", 0)


def test_on_a_computer_with_no_voice_a_child_borrows_the_natural_one(false_module, piper, recogniser):
    false_module("pyttsx3", "raise OSError")
    with closing(open_narrator(fetch=False)) as narrator:
        events = heard(recogniser, child_voice("let's go", 0, narrator))
    assert [event.word for event in events if isinstance(event, Word)] == ["let's go"]
