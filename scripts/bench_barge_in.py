#!/usr/bin/env python3
"""Measures hearing over the narrator, on the report speakers, and prints Markdown tables.

    python scripts/bench_barge_in.py RECORDINGS... [--only words,alone,talk]
    virtual-room --echo python scripts/bench_barge_in.py RECORDINGS... --sound-card --words 30

With --sound-card it runs in real time, and speaks into the PulseAudio sink "mouth".
"""

import argparse
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT))
os.environ.setdefault("VOICE_GAME_MODELS", str(PROJECT / ".cache" / "test-voices"))

import numpy as np  # noqa: E402

from scripts.hearing_bench.acoustics import convolve, gain, rms, room_response  # noqa: E402
from scripts.hearing_bench.conditions import pick, talk  # noqa: E402
from scripts.hearing_bench.corpus import GROUPS, Clip, read_corpus  # noqa: E402
from scripts.hearing_bench.cutting_in import Speak, Trial, play_trial, word_in  # noqa: E402
from scripts.room_harness.narration import HARSH_ROOM, narrate_to_nobody  # noqa: E402
from scripts.room_harness.room import RAW  # noqa: E402
from voice_game.devices.echo import find_echo  # noqa: E402
from voice_game.devices.simulated import Acoustics, SimulatedRoom  # noqa: E402
from voice_game.devices.sound_card import open_card  # noqa: E402
from voice_game.listening import RATE  # noqa: E402
from voice_game.listening.recognisers import load_recogniser  # noqa: E402
from voice_game.runtime.audio_io import AudioIO, open_audio  # noqa: E402
from voice_game.settings.values import Settings  # noqa: E402
from voice_game.speaking.narrator import open_narrator  # noqa: E402
from voice_game.tools.demo import simulated_audio  # noqa: E402

ROOMS = {
    "plain": Acoustics(),
    "living room": Acoustics(delay=0.15, echo=-3, reverberation=0.4, overdrive=2.5, drift=50),
}
SETS = ("over the last 0.3 s", "wholly under", "stop or wait in a story", "other words", "others in a story")
NOISES = {  # the kind of clip, its decibels, and the mean seconds between two
    "table talk": ("chatter", -25, 4),
    "television": ("chatter", -35, 0),
    "household sounds": ("sound", -30, 8),
}
_SPAWNING = 0.05  # seconds from starting pacat to its sound in the microphone


def trials(name: str, clips: Sequence[Clip], count: int) -> Iterator[Trial]:
    rng = np.random.default_rng(SETS.index(name))
    words = [clip for clip in clips if clip.kind == "word" and clip.age]
    if name == "stop or wait in a story":
        words = [clip for clip in clips if clip.kind == "word" and clip.text in ("stop", "wait")]
    elif name.startswith("other"):
        words = [clip for clip in words if clip.text not in ("wait", "again", "help")]
    for number in rng.permutation(len(words))[:count]:
        clip = words[number]
        sound, answers = word_in(clip), () if "story" in name else clip.group
        if name == "other words":
            answers = pick([group for group in GROUPS if clip.text not in group], rng)
        before_end = rng.uniform(0, 0.3) if name == SETS[0] else len(sound) / RATE + rng.uniform(0, 0.7)
        yield Trial(sound, clip.text, answers, before_end, int(rng.integers(30)))


class Tap:
    """Keeps what the microphone gives, and the CPU time that listening takes."""

    def __init__(self, audio: AudioIO) -> None:
        self.blocks, self.cpu = [], 0.0
        read, listen, barge_in = audio.card.read, audio.listener.feed, audio.barge_in
        audio.card.read = lambda: self.blocks.append(read()) or self.blocks[-1]
        audio.listener.feed = self._timed(lambda *arguments: list(listen(*arguments)))
        if barge_in:
            barge_in.feed = self._timed(barge_in.feed)

    def _timed(self, call):
        def timed(*arguments):
            began = time.thread_time()
            result = call(*arguments)
            self.cpu += time.thread_time() - began
            return result

        return timed


def report_words(room: str, audio: AudioIO, speak: Speak, clips: Sequence[Clip], args) -> None:
    tap = Tap(audio)
    for name in (SETS[number] for number in args.sets):
        rows, began, tap.cpu = [], audio.card.now, 0.0
        for trial in trials(name, clips, args.words):
            opened, tap.blocks = audio.card.now, []
            outcome = play_trial(audio, speak, trial)
            found = find_echo(trial.sound, np.concatenate(tap.blocks)) if args.sound_card else None
            start = opened + found.delay if found else outcome.began
            delay = outcome.at - start - len(trial.sound) / RATE
            right = outcome.heard == trial.said
            wrong = outcome.sure and not right
            prompt = (outcome.asked_again or (outcome.heard and not wrong)) and delay <= 1
            rows.append(
                (right, wrong, outcome.asked_again, bool(prompt), delay, outcome.sentence_end - start)
            )
            if args.verbose:
                print(trial.said, outcome.heard, np.round(rows[-1], 2), file=sys.stderr)
        table = np.array(rows, float)
        shares = " | ".join(f"{100 * share:.0f}" for share in table[:, :4].mean(axis=0))
        heard = table[table[:, 0] > 0, 4]
        delay = f"{1000 * np.median(heard):.0f}" if len(heard) else "-"
        cpu = 100 * tap.cpu / (audio.card.now - began)
        overlap = np.median(table[:, 5])
        print(f"| {room} | {name} | {len(rows)} | {shares} | {delay} | {overlap:.2f} | {cpu:.1f} |")


def report_narration(name: str, audio: AudioIO, minutes: float, seed: int) -> None:
    tap, began = Tap(audio), audio.card.now
    counts = narrate_to_nobody(audio, 60 * minutes, seed)
    stops, cpu = audio.barge_in.stops, 100 * tap.cpu / (audio.card.now - began)
    moves = sum(counts[kind] for kind in ("words", "doubtful words", "claps", "roars"))
    early, questions = counts["early words"], counts["listens"]
    print(f"| {name} | {minutes:g} | {questions} | {stops} | {early} | {moves} | {cpu:.1f} |")


def keep_talking(room: SimulatedRoom, clips: Sequence[Clip], kind: str, level: float, gap: float) -> None:
    """Clips of that kind, with so many seconds between them on average."""
    rng, read, due = np.random.default_rng(0), room.read, [0.0]
    sentences = [clip for clip in clips if clip.kind == kind]

    def talking():
        if room.now >= due[0]:
            sound = pick(sentences, rng).samples[: 5 * RATE] if gap else talk(sentences, 1, 10 * RATE, rng)
            room.speak(sound * gain(level) / rms(sound))
            due[0] = room.now + len(sound) / RATE + (rng.exponential(gap) if gap else 0)
        return read()

    room.read = talking


def speak_in(room: SimulatedRoom, acoustics: Acoustics) -> Speak:
    if not acoustics.reverberation:
        return room.speak
    ringing = room_response(np.random.default_rng(0), 1.0, acoustics.reverberation)
    return lambda sound, after: room.speak(convolve(np.pad(sound, (0, RATE // 3)), ringing), after)


def speak_into_mouth(sound, after: float) -> None:
    command, raw = ["pacat", "-d", "mouth", "--latency-msec=40", *RAW], np.asarray(sound, "<f4").tobytes()
    threading.Timer(max(0.0, after - _SPAWNING), subprocess.run, [command], {"input": raw}).start()


@contextmanager
def on_the_card(model: Path, settings: Settings) -> Iterator[AudioIO]:
    with (
        open_card() as card,
        open_audio(card, settings, (), model=str(model), voice="auto", fetch=False) as audio,
    ):
        yield audio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+", help="children's and household recordings")
    parser.add_argument("--model", type=Path, default=PROJECT / ".cache" / "test-model")
    parser.add_argument("--sphinx", action="store_true", help="hear with the PocketSphinx fall-back")
    parser.add_argument("--part", choices=("tune", "report"), default="report")
    parser.add_argument("--only", default="words,alone,talk", help="which tables")
    parser.add_argument("--sets", type=int, nargs="+", default=range(len(SETS)), help="of words, from 0")
    parser.add_argument("--words", type=int, default=100, help="in each set")
    parser.add_argument("--minutes", type=float, default=30, help="of narration to nobody")
    parser.add_argument("--seed", type=int, default=0, help="of the first evening narrated")
    parser.add_argument("--sound-card", action="store_true")
    parser.add_argument("--off", action="store_true", help="the words with eager_answers = false")
    parser.add_argument("--verbose", action="store_true", help="print each trial")
    args = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    clips, settings = read_corpus(args.folders, args.part), Settings(eager_answers=not args.off)
    words = (
        "| room | sound | trials | heard right % | sure but wrong % | asked again % | either within 1 s %"
        f" | delay ms | begun before the end, s | CPU % |\n{'| --- ' * 10}|"
    )
    narration = (
        f"\n| room | minutes | questions | stops | early moves | other moves | CPU % |\n{'| --- ' * 7}|"
    )
    if args.sound_card:
        with on_the_card(args.model, settings) as audio:
            if "alone" in args.only:
                print(narration)
                report_narration("sound card", audio, args.minutes, args.seed)
            if "words" in args.only:
                print(words)
                report_words("sound card", audio, speak_into_mouth, clips, args)
        return
    recogniser = load_recogniser(None if args.sphinx else args.model)
    with closing(open_narrator("auto", fetch=False)) as narrator:
        if "words" in args.only:
            print(words)
            for name, acoustics in ROOMS.items():
                audio = simulated_audio(room := SimulatedRoom(acoustics), recogniser, narrator, settings)
                report_words(name, audio, speak_in(room, acoustics), clips, args)
        print(narration)
        for name, acoustics in {**ROOMS, "harsh": HARSH_ROOM}.items() if "alone" in args.only else ():
            audio = simulated_audio(SimulatedRoom(acoustics), recogniser, narrator, settings)
            report_narration(f"{name}, nobody", audio, args.minutes, args.seed)
        for name, noise in NOISES.items() if "talk" in args.only else ():
            keep_talking(room := SimulatedRoom(ROOMS["plain"]), clips, *noise)
            audio = simulated_audio(room, recogniser, narrator, settings)
            report_narration(f"plain, {name}", audio, args.minutes, args.seed)


if __name__ == "__main__":
    main()
