"""Plays a trial over the narrator's voice, in a simulated room."""

from itertools import cycle

import numpy as np

from scripts.hearing_bench.acoustics import convolve, room_response
from scripts.hearing_bench.conditions import Trial
from scripts.hearing_bench.scoring import Hearer, phrasebook
from voice_game.devices.simulated import Acoustics, SimulatedRoom
from voice_game.host import messages
from voice_game.language.characters import NARRATOR
from voice_game.listening import RATE
from voice_game.listening.events import Word
from voice_game.listening.recognisers import Recogniser
from voice_game.runtime.live_loop import LiveLoop
from voice_game.settings.values import Settings
from voice_game.speaking import RATE as VOICE_RATE
from voice_game.speaking.narrator import Narrator
from voice_game.tools.demo import simulated_audio

_ROOMS = (Acoustics(), Acoustics(delay=0.15, echo=-3, reverberation=0.4, overdrive=2.5, drift=50))
# Like the game's own, these lines hold words that are listened for.
_OPENING = "We stop at the pond, and the frogs sing."
_STORY = "Wait till you see what the dragon did with the teapot!"
_QUESTION = "Which one will it be this time, {0}, or {1}?"
_PATIENCE = 2.0  # seconds after the sound


def over_the_narrator(recogniser: Recogniser, narrator: Narrator) -> Hearer:
    """A strict trial comes during a story, and any other during a question. The rooms take turns."""
    rooms = cycle(_ROOMS)

    def hear(trial: Trial) -> list[Word]:
        acoustics = next(rooms)
        room, book = SimulatedRoom(acoustics), phrasebook(trial.phrases)
        audio = simulated_audio(room, recogniser, narrator, Settings())
        line = _STORY if trial.strict else _QUESTION.format(*trial.phrases)
        voice = narrator.request(line, NARRATOR, audio.playout.speed).result()
        length = np.flatnonzero(np.abs(voice) > np.abs(voice).max() / 30)[-1] / VOICE_RATE
        sound, began = _ringing(trial, acoustics), np.inf

        def speaking(t: float, said: messages.Say) -> None:
            nonlocal began
            if said.text == line and began == np.inf:
                began = t + acoustics.delay + length - trial.early
                room.speak(sound, began - t)

        loop = LiveLoop(audio, speaking, barge_in=audio.barge_in)
        watch = messages.Watch(trial.phrases, question=not trial.strict, phrasebook=book)
        loop.carry_out([messages.Say(_OPENING), messages.Say(line), watch])
        while room.now < began + len(sound) / RATE + _PATIENCE:
            for happened in loop.step():
                if isinstance(happened, messages.LineFinished) and not trial.strict:
                    loop.carry_out([messages.Listen(trial.phrases, trial.phrases, phrasebook=book)])
                elif isinstance(happened, messages.Heard | messages.CutIn):
                    start, decided = happened.start - began, happened.t - began
                    return [Word(happened.word, start, decided, happened.sure)] if happened.word else []
        return []

    return hear


def _ringing(trial: Trial, acoustics: Acoustics) -> np.ndarray:
    if not acoustics.reverberation:
        return trial.samples
    response = room_response(np.random.default_rng(0), 1.0, acoustics.reverberation)
    return convolve(np.pad(trial.samples, (0, RATE // 3)), response)
