"""How well the microphone judges group challenges, on real recordings in simulated rooms.

CHILDREN and HOME are folders of recordings, each with a manifest.tsv. Speakers and takes are split in two:
`tune` is for choosing thresholds, and `report` for figures. Hums, whispers and roars are synthetic.
"""

import csv
import zlib
from functools import cache
from pathlib import Path

import numpy as np

from scripts.hearing_bench.acoustics import convolve, gain, rms, room_response, without_silent_ends
from voice_game.listening import RATE
from voice_game.listening.challenges import ChallengeListener
from voice_game.listening.envelope import Envelope
from voice_game.listening.recordings import read_recording
from voice_game.speaking import RATE as SOUND_RATE
from voice_game.speaking.effects import resample
from voice_game.speaking.sounds import sound, sound_names

USUAL_ANSWER = -22.0
LENGTH = 4 * RATE
TRIALS = 200


class Recordings:
    def __init__(self, folder, part):
        self._folder, self._part = folder, ("tune", "report").index(part)
        with (folder / "manifest.tsv").open(encoding="utf-8-sig", newline="") as file:
            self._rows = list(csv.DictReader(file, delimiter="\t"))

    def of(self, kind, text=None):
        rows = [row for row in self._rows if row["kind"] == kind and text in (None, row["text"])]
        if len(rows) < 4:
            halves = (np.array_split(read_recording(self._folder / row["file"]), 2) for row in rows)
            return [half[self._part] for half in halves]
        own = [row for row in rows if zlib.crc32(row["speaker"].encode()) % 2 == self._part]
        return [read_recording(self._folder / row["file"]) for row in own]


def loudest(samples):
    envelope = Envelope()
    envelope.extend(np.pad(samples, (0, 512)))
    return envelope.level.max()


def at_peak(samples, decibels):
    return samples * gain(decibels - loudest(samples))


def pieces(takes, seconds):
    """A long take, cut up, without the pieces that lie between its sounds."""
    size = round(seconds * RATE)
    cut = [(take[at : at + size], loudest(take)) for take in takes for at in range(0, len(take) - size, size)]
    return [piece for piece, top in cut if loudest(piece) > top - 20]


@cache
def response(number):
    rng = np.random.default_rng(number)
    return room_response(rng, rng.uniform(1, 1.7), rng.uniform(0.25, 0.7))


def placed(samples, rng, decibels, start=None):
    """Somewhere in the listening time, across a room."""
    start = rng.uniform(0.3, 2.2) if start is None else start
    whole = np.pad(samples, (round(start * RATE), LENGTH))[:LENGTH]
    return at_peak(convolve(whole, response(int(rng.integers(12)))), decibels)


def noise(rng, slope):
    hertz = np.fft.rfftfreq(LENGTH, 1 / RATE)
    shaped = np.fft.irfft(np.fft.rfft(rng.normal(size=LENGTH)) / (1 + hertz / 200) ** slope)
    return shaped / rms(shaped)


def hum(rng, decibels):
    """A motor's harmonics, which waver a little, in a fan's rush, which may swing."""
    time, mains = np.arange(LENGTH) / RATE, rng.choice([50, 60, 100, 120])
    motor = sum(
        rng.random() / n * np.sin(2 * np.pi * mains * n * time + 6 * rng.random()) for n in range(1, 14)
    )
    both = motor / rms(motor) * gain(rng.uniform(-15, 15)) + noise(rng, rng.uniform(0.5, 1.2))
    both *= 1 + rng.uniform(0, 0.25) * np.sin(2 * np.pi * rng.uniform(0.2, 6) * time)
    return both / rms(both) * gain(decibels)


def quiet(rng):
    return noise(rng, 0.5) * gain(rng.uniform(-72, -58))


def switching(rng):
    on = np.clip((np.arange(LENGTH) / RATE - rng.uniform(0.3, 3.5)) / rng.uniform(0.02, 0.5), 0, 1)
    return hum(rng, rng.uniform(-50, -30)) * (on if rng.random() < 0.7 else 1 - on)


def with_dropouts(samples, rng):
    for start in rng.uniform(0, 3.9, 3):
        samples[round(start * RATE) : round((start + rng.uniform(0.02, 0.12)) * RATE)] = 0
    return samples


def own_echo(rng):
    """One of the game's sounds, whose direct path ends as listening opens, or up to 0.1 s after."""
    played = resample(sound(rng.choice(sound_names())), SOUND_RATE, RATE)
    ringing = convolve(np.pad(played, (0, LENGTH)), response(int(rng.integers(12))))
    return ringing[max(0, len(played) - int(rng.uniform(0, 0.1) * RATE)) :][:LENGTH] * gain(
        rng.uniform(-12, 0)
    )


def whispered(word, rng):
    """The word's own formants, with breath in place of its voice."""
    size, out = 256, np.zeros(len(word) + 256)
    window = np.hanning(size)
    for at in range(0, len(word) - size, size // 4):
        shape = np.convolve(np.abs(np.fft.rfft(word[at : at + size] * window)), np.hanning(13), "same")
        shape *= np.minimum(1, np.arange(len(shape)) / 20) ** 2
        out[at : at + size] += np.fft.irfft(shape * np.fft.rfft(rng.normal(size=size))) * window
    return out


def roar(rng):
    time = np.arange(round(rng.uniform(0.6, 1.5) * RATE)) / RATE
    saw = np.cumsum(rng.uniform(200, 450) * (1 + 0.1 * np.sin(9 * time))) / RATE % 1 - 0.5
    return (saw + 0.2 * rng.normal(size=len(time))) * np.abs(np.sin(np.pi * time / time[-1])) ** 0.5


def single_claps(takes):
    found = []
    for take in takes:
        loud = np.flatnonzero(np.abs(take) > np.abs(take).max() / 4)
        firsts = loud[np.diff(loud, prepend=-RATE) > RATE // 8]
        found += [take[at - 80 : at + RATE // 8] for at in firsts if at > 80]
    return found


def clapped(claps, rng, children):
    """Three beats, which each child misses by up to 70 ms."""
    beat, whole = rng.uniform(0.4, 0.8), np.zeros(LENGTH)
    for number in range(3 * children):
        clap = claps[rng.integers(len(claps))]
        at = round((0.5 + number % 3 * beat + rng.uniform(-0.07, 0.07)) * RATE)
        whole[at : at + len(clap)] += clap
    return placed(whole, rng, rng.uniform(-24, -12), start=0)


def signs(challenge, samples):
    listener = ChallengeListener(challenge, USUAL_ANSWER)
    blocks = np.array_split(samples.astype(np.float32), len(samples) * 10 // RATE)
    return [sign for block in blocks for sign in listener.feed(block)]


PASSES = {
    "still": lambda found: not found,
    "whisper": lambda found: bool(found) and "shout" not in found,
    "roar": bool,
    "claps": lambda found: found.count("beat") == 3,
}


def conditions(children, home):
    """Each challenge and sound, with its takes and what makes one trial of a take."""
    words = [without_silent_ends(word) for word in children.of("word")]
    laughs, claps = pieces(home.of("sound", "laugh"), 1.0), single_claps(home.of("clap"))
    clocks, made = home.of("sound", "clock"), [None]

    def aloud(take, rng):
        return placed(take, rng, rng.uniform(-36, -16))

    def over_a_hum(take, rng):
        return aloud(take, rng) + hum(rng, rng.uniform(-55, -45))

    return [
        ("still", "a child's word", words, aloud),
        ("still", "a child's word, over a hum", words, over_a_hum),
        ("still", "a child's sentence", children.of("chatter"), aloud),
        ("still", "a second of laughter", laughs, aloud),
        ("still", "a second of laughter, over a hum", laughs, over_a_hum),
        (
            "still",
            "a child's word, beside a clock",
            words,
            lambda take, rng: (
                aloud(take, rng) + placed(clocks[rng.integers(len(clocks))], rng, rng.uniform(-50, -35), 0)
            ),
        ),
        ("still", "one clap", claps, lambda take, rng: placed(take, rng, -18, rng.uniform(0.3, 1.7))),
        ("still", "a quiet room (synthetic)", made, lambda _, rng: 0),
        ("still", "a fridge or a fan (synthetic)", made, lambda _, rng: hum(rng, rng.uniform(-55, -25))),
        ("still", "one with drop-outs (synthetic)", made, lambda _, rng: with_dropouts(hum(rng, -40), rng)),
        ("still", "one that starts or stops (synthetic)", made, lambda _, rng: switching(rng)),
        (
            "still",
            "a clock across the room",
            clocks,
            lambda take, rng: placed(take, rng, rng.uniform(-50, -30), 0),
        ),
        (
            "still",
            "a clock as recorded, close by",
            clocks,
            lambda take, rng: take[rng.integers(len(take) - LENGTH) :][:LENGTH],
        ),
        ("still", "the game's own echo", made, lambda _, rng: own_echo(rng)),
        (
            "whisper",
            "a whisper (synthetic)",
            words,
            lambda take, rng: placed(whispered(take, rng), rng, rng.uniform(-48, -30)),
        ),
        (
            "whisper",
            "a child's word, softly",
            words,
            lambda take, rng: placed(take, rng, rng.uniform(-46, -36)),
        ),
        (
            "whisper",
            "a child's word, aloud",
            words,
            lambda take, rng: placed(take, rng, rng.uniform(-24, -12)),
        ),
        ("whisper", "a quiet room (synthetic)", made, lambda _, rng: 0),
        ("roar", "a roar (synthetic)", made, lambda _, rng: placed(roar(rng), rng, rng.uniform(-26, -8))),
        ("roar", "a child's word, softly", words, lambda take, rng: placed(take, rng, rng.uniform(-46, -36))),
        ("roar", "a quiet room (synthetic)", made, lambda _, rng: 0),
        ("claps", "three claps, one child", made, lambda _, rng: clapped(claps, rng, 1)),
        ("claps", "three claps, six children", made, lambda _, rng: clapped(claps, rng, 6)),
    ]


def add_arguments(parser):
    parser.add_argument("children", type=Path)
    parser.add_argument("home", type=Path)
    parser.add_argument("--part", choices=("tune", "report"), default="report")
    parser.add_argument("--trials", type=int, default=TRIALS)
    parser.add_argument("--only", default="", help="just the challenges or sounds whose names hold this")


def run(args):
    print("| Challenge | Sound | Takes | Passes |\n| --- | --- | --- | --- |")
    for challenge, name, takes, make in conditions(
        *(Recordings(f, args.part) for f in (args.children, args.home))
    ):
        if args.only not in f"{challenge} {name}":
            continue
        rng = np.random.default_rng(zlib.crc32(f"{args.part} {name}".encode()))
        order = np.resize(rng.permutation(len(takes)), args.trials)
        passed = sum(PASSES[challenge](signs(challenge, quiet(rng) + make(takes[n], rng))) for n in order)
        print(
            f"| {challenge} | {name} | {min(len(takes), args.trials)} | {passed / args.trials:.1%} |",
            flush=True,
        )
