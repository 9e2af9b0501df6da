"""Measures live play: how long a child waits, and what the game costs. Linux only.

    python scripts/bench_speed.py MEASURE [--voice pyttsx3]

launch     seconds from starting the command to the first sound
heard-you  from the end of a real child's word to the "heard you" sound
pauses     silence spent waiting for the voice, and memory, over a whole game from an empty cache on one core
on-demand  the same, with nothing rendered ahead
asleep     the sleeping speaker's share of a core
narration  what 30 minutes of its own voice, fed back through a harsh simulated room, are taken for
soak       memory, threads and open files over 50 games in one speaker, in a simulated room
"""

import argparse
import csv
import itertools
import json
import os
import signal
import tempfile
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil
from room_harness import scenarios
from room_harness.children import synthetic
from room_harness.narration import HARSH_ROOM, narrate_to_nobody, session_for
from room_harness.room import RATE, Recorder, Room, wait_until

from voice_game.devices.simulated import Acoustics, SimulatedRoom
from voice_game.listening.recognisers import load_recogniser
from voice_game.listening.recordings import read_recording
from voice_game.models.locate import vosk_model
from voice_game.runtime.installed_games import load_language
from voice_game.runtime.remote import Choices, Remote
from voice_game.runtime.standby import Standby
from voice_game.settings.values import Settings
from voice_game.speaking.narrator import open_narrator
from voice_game.storage.play_time import PlayTime
from voice_game.tools.bots import BotTeam
from voice_game.tools.demo import SyntheticChildren, simulated_audio

PROJECT = Path(__file__).resolve().parent.parent
AUDIBLE = 0.003
WORD_BEGINS, AFTER_WORD = 0.4, 1.0  # the quiet round each recorded word, in seconds
MEGABYTE = 1e6


def spread(seconds):
    milliseconds = np.percentile(np.array(seconds) * 1000, [50, 95, 100]).round().tolist()
    return {
        "count": len(seconds),
        **dict(zip(["median ms", "p95 ms", "worst ms"], milliseconds, strict=True)),
    }


@contextmanager
def open_room(args):
    with Room(args.room, args.home) as room:
        room.settings(f'voice = "{args.voice}"\n')
        yield room


@contextmanager
def open_simulated_audio(args, acoustics):
    with closing(open_narrator(args.voice, fetch=False)) as narrator:
        recogniser = load_recogniser(vosk_model(None, fetch=False))
        yield simulated_audio(SimulatedRoom(acoustics), recogniser, narrator, Settings(volume=100))


def first_sound(recorder, since):
    samples, times = recorder.between(since)
    return next(iter(times[(np.abs(samples) > AUDIBLE) & (times >= since)]), None)


def launch(args):
    waits = []
    with open_room(args) as room:
        loudspeaker = Recorder(room)
        for _ in range(10):
            game = room.run("")
            game.wait_for("say")
            waits.append(first_sound(loudspeaker, game.launched) - game.launched)
            game.finish(signal.SIGINT)
            time.sleep(0.5)
    return spread(waits)


def heard_you(args):
    """Real children pull keys by saying their colour. The microphone and the loudspeaker are recorded."""
    with (args.children / "manifest.tsv").open() as manifest:
        words = [row for row in csv.DictReader(manifest, delimiter="\t") if row["kind"] == "word"]
    takes = {
        colour: itertools.cycle(
            [read_recording(args.children / w["file"]) for w in words if w["text"] == colour]
        )
        for colour in ("red", "blue", "green")
    }
    said, waits = [], []

    def voice(word, player):
        if word not in takes:
            return synthetic(word, player)
        said.append(
            (next(takes[word])[round(WORD_BEGINS * RATE) : -round(AFTER_WORD * RATE)], time.monotonic())
        )
        return said[-1][0]

    with open_room(args) as room:
        microphone, loudspeaker = Recorder(room, "mouth.monitor"), Recorder(room)
        children = scenarios.children_for(scenarios.TALKERS, 1, voice=voice)
        game = room.run(f"play keybit --players {scenarios.TALKERS} --seed 2")
        heard = []
        while children.play(game, until="heard end")["event"] == "heard":
            if game.of_kind("listen")[-1]["topic"] == "key":
                heard.append(said[-1])
        game.follow(3)
        for word, spoken in heard:
            samples, times = microphone.between(spoken, spoken + 4)
            ended = times[np.correlate(samples, word).argmax() + len(word) - 1]
            waits.append(first_sound(loudspeaker, ended) - ended)
    return spread(waits) | {"doubtful": len(game.of_kind("unsure"))}


def pauses(args, *flags):
    notes = args.home.with_name("pauses.json")
    peaks = {"resident MB": 0, "proportional MB": 0}
    ended = threading.Event()

    def watch_memory():
        while not ended.wait(0.5):
            with suppress(psutil.Error, StopIteration):
                game = next(child for child in psutil.Process().children() if str(notes) in child.cmdline())
                memory = [process.memory_full_info() for process in [game, *game.children(recursive=True)]]
                for name, field in zip(peaks, ("rss", "pss"), strict=True):
                    peaks[name] = max(peaks[name], round(sum(getattr(m, field) for m in memory) / MEGABYTE))

    threading.Thread(target=watch_memory, daemon=True).start()
    with open_room(args) as room:
        probe = ["-m", "room_harness.pause_probe", notes, *flags]
        room.env["PYTHONPATH"] = os.pathsep.join([str(PROJECT), str(PROJECT / "scripts")])
        scenarios.whole_game(room, args.game, under=["taskset", "-c", "0"], program=probe)
    ended.set()
    return {name: spread(seconds) for name, seconds in json.loads(notes.read_text()).items()} | peaks


def asleep(args):
    with open_room(args) as room:
        game = room.run("speaker")
        game.wait_for("sleep")
        began, speech = time.monotonic(), room.home / "cache" / "speech"
        wait_until(speech.exists)
        rendered = -1
        while rendered < (rendered := len(list(speech.rglob("*")))):
            game.follow(15)
        return {
            "seconds rendering the fixed lines, on the first start only": round(
                time.monotonic() - began - 15
            ),
            "% of a core, over a minute": round(100 * scenarios.cpu_share(game, 60), 2),
        }


def narration(args):
    with open_simulated_audio(args, HARSH_ROOM) as audio:
        return narrate_to_nobody(audio, seconds=args.minutes * 60) | {
            "minutes in all": round(audio.card.now / 60)
        }


def soak(args):
    games = itertools.cycle(["keybit --cards 1", "dragon --level easy"])
    process, rows, endings = psutil.Process(), [], []
    with open_simulated_audio(args, Acoustics()) as audio:

        @contextmanager
        def open_evening(limit):
            with session_for(f"play {next(games)} --players red,blue --seed {len(rows)}") as session:
                session.watchers.append(SyntheticChildren(BotTeam(len(rows)), audio.card).observe)
                session.watchers.append(lambda event: event["event"] == "end" and endings.append(event))
                yield session
            family = [process, *process.children(recursive=True)]
            megabytes = round(sum(member.memory_info().rss for member in family) / MEGABYTE)
            rows.append({"MB": megabytes, "threads": process.num_threads(), "files": process.num_fds()})

        def log(t, event, **data):
            if event == "sleep":
                audio.card.speak(synthetic("let's play", "red"), after=2)

        audio.stopping = lambda: len(rows) == 50
        play_time = PlayTime(Settings(), args.home / "play-time.json")
        remote = Remote(Choices(play_time.settings, load_language(), "auto"))
        Standby(audio, remote, play_time, log=log, alive=lambda: None).run(open_evening)
    return {"finished": len(endings)} | {f"after {n}": rows[n - 1] for n in (1, 10, 20, 30, 40, 50)}


MEASURES = {
    "launch": launch,
    "heard-you": heard_you,
    "pauses": pauses,
    "on-demand": lambda args: pauses(args, "--on-demand"),
    "asleep": asleep,
    "narration": narration,
    "soak": soak,
}


def main():
    shared = PROJECT.parent / "shared"
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("--voice", default="piper")
    parser.add_argument("--game", default="keybit", help="for pauses and on-demand, with any of its options")
    parser.add_argument("--minutes", type=float, default=30, help="for narration")
    parser.add_argument("--room", type=Path, default=shared / "virtual-room", help="the virtual sound card")
    parser.add_argument("--children", type=Path, default=shared / "children", help="recorded words")
    args = parser.parse_args()
    os.environ.setdefault("VOICE_GAME_MODEL", str(PROJECT / ".cache" / "test-model"))
    os.environ.setdefault("VOICE_GAME_MODELS", str(PROJECT / ".cache" / "hub-models"))
    with tempfile.TemporaryDirectory() as folder:
        args.home = Path(folder) / "home"
        os.environ |= {"VOICE_GAME_HOME": str(args.home), "VOICE_GAME_OFFLINE": "1"}
        figures = MEASURES[args.measure](args)
    context = {"measure": args.measure, "voice": args.voice, "load": round(os.getloadavg()[1], 1)}
    print(json.dumps(context | figures))


if __name__ == "__main__":
    main()
