#!/usr/bin/env python3
"""Fits the model that judges words said over the narrator, on the tuning speakers, in simulated rooms.

It rests on the usual confidence model, so run it again after fit_hearing.py. It takes about 10 minutes on one
core, and writes listening/weights/early.toml. It needs scikit-learn:

    .venv/bin/pip install scikit-learn
    .venv/bin/python scripts/fit_barge_in.py RECORDINGS...
"""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT))
os.environ.setdefault("VOICE_GAME_MODELS", str(PROJECT / ".cache" / "test-voices"))

import numpy as np  # noqa: E402
import tomlkit  # noqa: E402
from sklearn.linear_model import LogisticRegression  # noqa: E402
from sklearn.model_selection import GroupKFold, cross_val_predict  # noqa: E402

from scripts.hearing_bench.acoustics import convolve, gain, rms, room_response  # noqa: E402
from scripts.hearing_bench.conditions import Random, pick  # noqa: E402
from scripts.hearing_bench.corpus import GROUPS, Clip, read_corpus  # noqa: E402
from scripts.hearing_bench.cutting_in import Trial, play_trial, word_in  # noqa: E402
from voice_game.devices.simulated import Acoustics, SimulatedRoom  # noqa: E402
from voice_game.listening import RATE  # noqa: E402
from voice_game.listening.early_words import EarlySound, best_guess  # noqa: E402
from voice_game.listening.recognisers import Recogniser, load_recogniser  # noqa: E402
from voice_game.runtime import barge_in  # noqa: E402
from voice_game.settings.values import Settings  # noqa: E402
from voice_game.speaking.narrator import Narrator, open_narrator  # noqa: E402
from voice_game.tools.demo import simulated_audio  # noqa: E402

WEIGHTS = PROJECT / "voice_game" / "listening" / "weights" / "early.toml"
ROOMS = 32
TRIALS_IN_A_ROOM = 25
SHARES = {"answer": 0.45, "command": 0.1, "stray": 0.2, "stray in a story": 0.15, "sound": 0.1}


@dataclass(frozen=True)
class Example:
    kind: str
    speaker: str
    said: str
    sound: EarlySound


def any_room(rng: Random) -> Acoustics:
    ringing = rng.uniform(0.2, 0.6) * (rng.random() < 0.75)
    return Acoustics(
        rng.uniform(0.05, 0.3),
        rng.uniform(-18, -2),
        ringing,
        rng.uniform(1, 4),
        rng.uniform(-70, -52),
        drift=rng.uniform(0, 60),
    )


def any_trial(kind: str, clips: Sequence[Clip], rng: Random) -> tuple[Clip, Trial]:
    words = [clip for clip in clips if clip.kind == "word"]
    answers = () if kind in ("command", "stray in a story") else GROUPS[rng.integers(len(GROUPS))]
    if kind == "sound":
        clip = pick([clip for clip in clips if clip.kind in ("sound", "chatter")], rng)
        first = max(0, int(np.abs(clip.samples).argmax()) - int(rng.uniform(0.1, 0.4) * RATE))
        sound, said = clip.samples[first : first + int(rng.uniform(0.4, 1.2) * RATE)], ""
    else:
        if kind == "answer":
            clip = pick([clip for clip in words if clip.age], rng)
            answers = clip.group
        elif kind == "command":
            clip = pick([clip for clip in words if clip.text in ("stop", "wait")], rng)
        else:
            child = rng.random() < 0.6
            clip = pick([clip for clip in words if bool(clip.age) == child], rng)
            answers = tuple(word for word in answers if word != clip.text)
        sound, said = word_in(clip), clip.text
    before_end = rng.uniform(0.05, 0.5) if rng.random() < 0.45 else rng.uniform(0.5, 1.6)
    return clip, Trial(sound, said, answers, before_end, int(rng.integers(30)))


def examples_in_a_room(
    seed: int, clips: Sequence[Clip], recogniser: Recogniser, narrator: Narrator
) -> Iterator[Example]:
    rng = np.random.default_rng(seed)
    acoustics, sounds = any_room(rng), []
    room = SimulatedRoom(acoustics, seed)
    audio = simulated_audio(room, recogniser, narrator, Settings())
    audio.barge_in.judge = lambda sound, _: sounds.append(sound)
    ringing = acoustics.reverberation and room_response(rng, rng.uniform(0.5, 1.5), acoustics.reverberation)

    def speak(sound, after):
        if acoustics.reverberation:
            sound = convolve(np.pad(sound, (0, RATE // 3)), ringing)
        room.speak(sound * gain(rng.uniform(-32, -18)) / max(rms(sound), 1e-4), after)

    for _ in range(TRIALS_IN_A_ROOM):
        kind = str(rng.choice([*SHARES], p=[*SHARES.values()]))
        clip, trial = any_trial(kind, clips, rng)
        audio.barge_in.backoff = barge_in.Backoff()
        audio.barge_in.answered(play_trial(audio, speak, trial).began, room.now)
        yield from (Example(kind, clip.speaker, trial.said, sound) for sound in sounds)
        sounds.clear()


def fit(examples: Sequence[Example], recogniser: Recogniser) -> dict[str, float]:
    """Also prints how each bar does on speakers who were left out in turn."""
    guessed = [(one, guess) for one in examples if (guess := best_guess(one.sound, recogniser))]
    names = [*guessed[0][1].features]
    features = np.array([[guess.features[name] for name in names] for _, guess in guessed])
    right = np.array([guess.phrase == one.said for one, guess in guessed])
    kinds = np.array([one.kind for one, _ in guessed])
    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-6
    model, scaled = LogisticRegression(C=0.1), (features - mean) / spread
    speakers = [one.speaker for one, _ in guessed]
    scores = cross_val_predict(
        model, scaled, right, groups=speakers, cv=GroupKFold(), method="decision_function"
    )
    for kind in SHARES:
        for bar in (barge_in.ANSWER_LIKE, barge_in.SURE, barge_in.SURE_BESIDE_TALK):
            passed = (kinds == kind) & (scores > bar)
            counts = f"{(passed & right).sum()} right and {(passed & ~right).sum()} wrong"
            print(f"{recogniser.engine}, {kind}, over {bar}: {counts} of {(kinds == kind).sum()}")
    weights = model.fit(scaled, right).coef_[0] / spread
    named = dict(zip(names, weights, strict=True))
    return {
        name: round(float(one), 4)
        for name, one in {"bias": model.intercept_[0] - mean @ weights, **named}.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+", help="children's and household recordings")
    parser.add_argument("--model", type=Path, default=PROJECT / ".cache" / "test-model")
    args = parser.parse_args()
    vosk, clips = load_recogniser(args.model), read_corpus(args.folders, "tune")
    with closing(open_narrator("auto", fetch=False)) as narrator:
        examples = [one for room in range(ROOMS) for one in examples_in_a_room(room, clips, vosk, narrator)]
    document = tomlkit.parse(WEIGHTS.read_text(encoding="utf-8"))
    for recogniser in (vosk, load_recogniser(None)):
        document[recogniser.engine] = fit(examples, recogniser)
    WEIGHTS.write_text(tomlkit.dumps(document), encoding="utf-8")


if __name__ == "__main__":
    main()
