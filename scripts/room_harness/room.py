"""Runs the real command in the virtual room, and follows it by its events."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import psutil

RATE = 16_000
RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]
PATIENCE = 90  # seconds for anything that should take a few, on a machine that may be very busy
_WITH_CTRL_C = ["env", "--default-signal=INT"]  # a shell's background jobs are born ignoring it
_HOLD_OPEN = "import json, os; print(json.dumps(dict(os.environ)), flush=True); os.read(0, 1)"


class Room:
    """A private sound server. Its environment lets this process act as if it were inside."""

    def __init__(self, virtual_room, home):
        self.home = Path(home)
        self._holder = subprocess.Popen(
            [virtual_room, "--echo", sys.executable, "-c", _HOLD_OPEN],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.env = json.loads(self._holder.stdout.readline())
        self.env |= {"VOICE_GAME_HOME": str(home), "VOICE_GAME_OFFLINE": "1"}
        self.env["TZ"] = (
            f"NOON{time.gmtime().tm_hour - 12}"  # at night a speaker keeps its troubles to itself
        )
        self._processes = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in reversed(self._processes):
            process.kill()
            process.wait()
        self._holder.communicate()

    def spawn(self, command, **options):
        self._processes = [process for process in self._processes if process.poll() is None]
        self._processes.append(subprocess.Popen(command, **{"env": self.env} | options))
        return self._processes[-1]

    def pactl(self, command):
        subprocess.run(["pactl", *command.split()], env=self.env, check=True, capture_output=True)

    def unplug(self):
        self.pactl("unload-module module-remap-source")

    def plug_in(self):
        self.pactl("load-module module-remap-source master=mouth.monitor source_name=mic")

    def stop_server(self):
        subprocess.run(["pactl", "exit"], env=self.env, capture_output=True)

    def start_server(self):
        """The room's own sound server again, from the room's own files."""
        folder = Path(self.env["PULSE_CLIENTCONFIG"]).parent
        options = "--daemonize=no --use-pid-file=no --realtime=no --high-priority=no --disable-shm"
        own = {"HOME": folder, "XDG_RUNTIME_DIR": folder, "PULSE_CONFIG": folder / "daemon.conf"}
        wait_until(lambda: not (folder / "socket").exists())
        self.spawn(
            ["pulseaudio", "-n", "-F", folder / "room.pa", *options.split()],
            env={"PATH": os.environ["PATH"], **own},
            stderr=subprocess.DEVNULL,
        )

    def speak(self, samples):
        """Starts to say this into the microphone, and returns the process that does so."""
        player = self.spawn(
            ["pacat", "-d", "mouth", "--latency-msec=60", *RAW],
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

        def pour():
            with contextlib.suppress(OSError), player.stdin:  # the server may be down
                player.stdin.write(np.asarray(samples, "<f4").tobytes())

        threading.Thread(target=pour, daemon=True).start()
        return player

    def settings(self, text):
        self.home.mkdir(parents=True, exist_ok=True)
        (self.home / "settings.toml").write_text(text)

    def run(self, arguments, *, under=(), program=("-m", "voice_game")):
        return Game(self, [*_WITH_CTRL_C, *under, sys.executable, *program, *arguments.split()])


class Game:
    """The command with `--events -`, on a terminal of its own."""

    def __init__(self, room, command):
        self.room = room
        self.events = []
        self.launched = time.monotonic()
        self.keyboard, self.terminal = os.openpty()
        self._stderr = room.home.with_name(f"stderr-{self.launched}")
        self._unread = queue.SimpleQueue()
        with self._stderr.open("w") as stderr:
            self.process = room.spawn(
                [*command, "--events", "-"],
                stdin=self.terminal,
                stdout=subprocess.PIPE,
                stderr=stderr,
            )
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._unread.put(json.loads(line))
        self._unread.put({"event": "exit"})

    @property
    def stderr(self):
        return self._stderr.read_text()

    def next_event(self, timeout):
        """None if there is none in time. The last is an `exit` event of our own."""
        try:
            self.events.append(self._unread.get(timeout=max(0, timeout)))
        except queue.Empty:
            return None
        return self.events[-1]

    def wait_for(self, kind, timeout=PATIENCE):
        deadline = time.monotonic() + timeout
        while event := self.next_event(deadline - time.monotonic()):
            if event["event"] == kind:
                return event
            assert event["event"] != "exit", f"it ended before any {kind} event\n{self.transcript()}"
        raise AssertionError(f"no {kind} event came\n{self.transcript()}")

    def follow(self, seconds):
        deadline = time.monotonic() + seconds
        while self.next_event(deadline - time.monotonic()):
            pass

    def of_kind(self, *kinds):
        return [event for event in self.events if event["event"] in kinds]

    def press(self, key):
        os.write(self.keyboard, key.encode())

    def family(self):
        """The process and all that it has started."""
        process = psutil.Process(self.process.pid)
        return [process, *process.children(recursive=True)]

    def finish(self, signal=None):
        """Its exit status, once all its events are in."""
        if signal:
            self.process.send_signal(signal)
        if not self.of_kind("exit"):
            self.wait_for("exit")
        return self.process.wait(PATIENCE)

    def transcript(self):
        lines = []
        for event in self.events:
            details = {key: value for key, value in event.items() if key not in ("t", "event")}
            said = event["text"] if event["event"] == "say" else f"    [{event['event']}] {details or ''}"
            lines.append(f"{event.get('t', 0):7.2f} {said}")
        return "\n".join([*lines, self.stderr])


class Recorder:
    """What passes one of the room's monitors, with the monotonic time of each sample."""

    def __init__(self, room, source="speaker.monitor"):
        self._chunks = []
        command = ["parec", "-d", source, "--latency-msec=10", *RAW]
        process = room.spawn(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        threading.Thread(target=self._read, args=[process.stdout], daemon=True).start()
        wait_until(lambda: self._chunks)

    def _read(self, output):
        with output:
            while len(chunk := output.read(640)) == 640:
                self._chunks.append((np.frombuffer(chunk, "<f4"), time.monotonic()))

    def between(self, start=0.0, end=np.inf):
        """The samples, and their times."""
        chunks = [chunk for chunk in list(self._chunks) if start <= chunk[1] <= end]
        times = [arrived - np.arange(len(samples), 0, -1) / RATE for samples, arrived in chunks]
        return np.concatenate([samples for samples, _ in chunks]), np.concatenate(times)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
