"""Plays one recording over the real host's voice, and notes what comes of it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np

from scripts.hearing_bench.acoustics import without_silent_ends
from scripts.hearing_bench.corpus import GROUPS, WORD_START, WORD_TAIL, Clip
from voice_game.api import Expect, Line, Prompt, Question
from voice_game.characters import NARRATOR
from voice_game.devices.sound import resampled
from voice_game.host.commands import EVERYWHERE, IN_A_GAP
from voice_game.host.grammar import Asked
from voice_game.host.machine import Host
from voice_game.host.outbox import Outbox
from voice_game.installed_games import load_language
from voice_game.language.model import Language, Wording
from voice_game.listening import RATE
from voice_game.runtime.audio_io import AudioIO
from voice_game.runtime.live import LiveSession
from voice_game.runtime.session import Session
from voice_game.samples import Samples
from voice_game.speaking import RATE as VOICE_RATE

Speak = Callable[[Samples, float], None]  # this sound, after so many seconds

_STORY = (
    "The lion is having his hair curled.",
    "Blue takes the Doctor to the library.",
    "Wait till you see what the dragon did!",
    "A snail fell asleep in the teapot.",
    "We stop at the pond, and the frogs sing.",
    "Then everybody ran home for supper.",
)
# Like the game's own, they end on a word that is listened for.
_PROMPTS = ("Which one will it be, {0}, or {1}?", "It's your turn now, so shout {0}!")
_PATIENCE = 2.5  # seconds after the sound


@dataclass(frozen=True)
class Trial:
    sound: Samples
    said: str  # "" for a sound that is no word
    answers: tuple[str, ...]  # with none, the sound comes during a story
    before_end: float  # seconds from its start to the end of the narrator's sentence
    variety: int  # chooses the sentences and the commands


@dataclass
class Outcome:
    heard: str | None = None
    sure: bool = False
    asked_again: bool = False
    at: float = np.inf  # when "heard you" or the next line began
    began: float = np.inf  # the sound
    sentence_end: float = np.inf  # at the microphone
    events: list[dict[str, Any]] = field(default_factory=list)


def word_in(clip: Clip) -> Samples:
    return without_silent_ends(clip.samples[int(WORD_START * RATE) : -int(WORD_TAIL * RATE)])


@cache
def _language() -> Language:
    language = load_language()
    words = {word: (word,) for group in GROUPS for word in group}
    return replace(language, words={**words, **language.words})


class _OneQuestion:
    """Stands in for the evening."""

    recording = False

    def __init__(self, told: Sequence[str], prompt: str, trial: Trial) -> None:
        lines = {text: (Wording(text, text),) for text in (*told, prompt)}
        self.out = Outbox(replace(_language(), lines={**_language().lines, **lines}), trial.variety, {})
        commands = IN_A_GAP if trial.variety % 3 == 0 else EVERYWHERE
        question = Question("trial", Prompt((Line(prompt, {}),)), Expect(trial.answers or ("red",)))
        self._told, self._asked = told, Asked(question, 6.0, commands)

    def script(self) -> Iterator[Asked]:
        self.out.tell(*(Line(text, {}) for text in self._told))
        while True:
            yield self._asked


def play_trial(audio: AudioIO, speak: Speak, trial: Trial) -> Outcome:
    told = [_STORY[(trial.variety + n) % len(_STORY)] for n in range(1 if trial.answers else 3)]
    names = [*np.roll(trial.answers or ("red", "blue"), trial.variety)]
    prompt = _PROMPTS[trial.variety % len(_PROMPTS)].format(*names)
    under = prompt if trial.answers else told[1]
    rendered = audio.narrator.request(under, NARRATOR, audio.playout.speed).result()
    voiced = resampled(rendered, VOICE_RATE, RATE)
    length = (np.flatnonzero(np.abs(voiced) > np.abs(voiced).max() / 30)[-1]) / RATE
    evening, outcome = _OneQuestion(told, prompt, trial), Outcome()

    def note(event: dict[str, Any]) -> None:
        outcome.events.append(event)
        if event["event"] == "say" and event["text"] == under and outcome.began == np.inf:
            outcome.sentence_end = event["t"] + length + audio.playout.meter.delay(audio.card.latency)
            outcome.began = max(audio.card.now, outcome.sentence_end - trial.before_end)
            speak(trial.sound, outcome.began - audio.card.now)
        elif event["event"] in ("heard", "unsure") and outcome.at == np.inf:
            outcome.heard, outcome.sure, outcome.at = event["word"], event["event"] == "heard", event["t"]
        elif event["event"] == "say" and trial.answers and outcome.at == np.inf > outcome.began:
            outcome.asked_again, outcome.at = True, event["t"]

    session = Session(Host(evening), evening.out.language)
    session.watchers.append(note)
    live = LiveSession(session, audio)
    live.start()
    end = len(trial.sound) / RATE
    while audio.card.now < outcome.began + end + (_PATIENCE if outcome.at == np.inf else 0):
        live.step()
    live.close()
    return outcome
