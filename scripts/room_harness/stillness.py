"""Sleeping Dragon in the virtual room, with real words and laughter in its silences."""

from collections import Counter
from itertools import cycle

import numpy as np

from room_harness.children import Children, recordings
from room_harness.room import RATE
from room_harness.scenarios import ends_cleanly
from voice_game.listening.recordings import read_recording
from voice_game.tools.bots import BotTeam

TRIALS = ("word", "quiet", "laugh", "quiet")


def seconds_of_laughter(home):
    """Without those that lie between the laughs."""
    (take,) = (read_recording(path) for path, text in recordings(home, "sound") if text == "laugh")
    seconds = take[: len(take) // RATE * RATE].reshape(-1, RATE)
    return seconds[np.abs(seconds).max(axis=1) > np.abs(take).max() / 10]


def hum(chance, seconds):
    """A motor and a fan, at -45 dB. It is synthetic."""
    time = np.arange(seconds * RATE) / RATE
    motor = sum(chance.random() / n * np.sin(2 * np.pi * 50 * n * time) for n in range(1, 14))
    fan = np.convolve(chance.normal(size=len(time)), np.hanning(24), "same")
    both = motor / motor.std() + fan / fan.std()
    return both / both.std() * 10 ** (-45 / 20)


def freezes(room, args):
    """Whole games. In turn, a freeze has a child's word, nothing, a laugh, and nothing."""
    chance, trials, counts = np.random.default_rng(args.seed), cycle(TRIALS), Counter()
    words, laughs = [path for path, _ in recordings(args.children, "word")], seconds_of_laughter(args.home)
    for number in range(args.games):
        children = Children(BotTeam(args.seed, "perfect"), [])
        motor = room.speak(hum(chance, 600)) if args.hum else None
        game = room.run(f"play statues {args.options} --seed {100 * args.seed + number}")
        while (event := children.play(game, until="challenge_set end"))["event"] != "end":
            if event["name"] != "still":
                continue
            game.wait_for("listen")
            if (trial := next(trials)) != "quiet":
                sound = read_recording(chance.choice(words)) if trial == "word" else chance.choice(laughs)
                peak = 10 ** (chance.uniform(-24, -8) / 20)
                room.speak(
                    np.pad(sound * peak / np.abs(sound).max(), (int(chance.uniform(0.3, 2) * RATE), 0))
                )
            passed = children.play(game, until="challenge")["passed"]
            counts[f"{trial}: {'passed' if passed else 'noticed'}"] += 1
        ends_cleanly(game)
        if motor:
            motor.kill()
        print(dict(sorted(counts.items())), flush=True)
    return game
