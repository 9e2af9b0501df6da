"""Play never waits for whoever reads its output."""

import fcntl
import json
import os
import subprocess
import sys
import termios
import time

import pytest

from tests.support.touch_play import read_events
from voice_game.storage import nonblocking_output
from voice_game.storage.event_log import EventLog

LINES = [f"Line {number} of Jürgen's game\n" for number in range(20_000)]


@pytest.fixture
def pipe():
    reading, writing = os.pipe()
    with os.fdopen(reading, encoding="utf-8") as reader, os.fdopen(writing, "w", encoding="utf-8") as writer:
        yield reader, writer


def test_a_reader_who_is_away_holds_nothing_up_and_then_gets_every_line(pipe):
    reader, writer = pipe
    with nonblocking_output.spooled(writer) as output:
        for line in LINES:
            print(line, end="", file=output, flush=True)
        assert [reader.readline() for _ in LINES] == LINES


def test_past_the_limit_whole_lines_are_dropped(pipe, monkeypatch):
    monkeypatch.setattr(nonblocking_output, "MOST_WAITING", 1000)
    reader, writer = pipe
    os.set_blocking(reader.fileno(), False)
    monkeypatch.setattr(nonblocking_output, "PARTING_SECONDS", 0.2)
    with nonblocking_output.spooled(writer) as output:
        for line in LINES:
            print(line.strip(), file=output)
    kept = reader.buffer.read().decode().splitlines(keepends=True)
    assert 0 < len(kept) < len(LINES) and set(kept) <= set(LINES)


def test_a_reader_who_has_gone_is_noticed(pipe):
    reader, writer = pipe
    reader.close()
    with pytest.raises(BrokenPipeError), nonblocking_output.spooled(writer) as output:
        while True:
            print("Anyone there?", file=output)


def test_events_do_not_wait_for_the_reader_of_a_named_pipe(tmp_path):
    os.mkfifo(name := tmp_path / "events")
    with os.fdopen(os.open(name, os.O_RDONLY | os.O_NONBLOCK), encoding="utf-8") as reader:
        log = EventLog(str(name))
        os.set_blocking(reader.fileno(), True)
        for line in LINES:
            log.log(0, "say", text=line)
        assert [json.loads(reader.readline())["text"] for _ in LINES] == LINES
        log.close()
        assert reader.read() == ""


def test_a_message_for_a_parent_shows_while_portaudio_is_kept_quiet():
    program = """
import os, sys, time
from voice_game.devices.portaudio import quiet
from voice_game.storage.nonblocking_output import spooled_output
with spooled_output(), quiet():
    os.write(2, b"ALSA underrun")
    print("The microphone is lost.", file=sys.stderr)
    time.sleep(0.2)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stderr == "The microphone is lost.\n"


@pytest.mark.parametrize("blocked", ["terminal", "pipe"])
def test_a_live_game_goes_on_after_ctrl_s_or_with_a_full_pipe(tmp_path, virtual_room, vosk_model, blocked):
    ours, its = os.openpty() if blocked == "terminal" else os.pipe()
    if blocked == "terminal":
        termios.tcflow(its, termios.TCOOFF)
    else:
        os.write(its, bytes(fcntl.fcntl(its, fcntl.F_GETPIPE_SZ)))
    (events := tmp_path / "events.jsonl").touch()
    command = [virtual_room, sys.executable, "-m", "voice_game", "--voice=pyttsx3", f"--model={vosk_model}"]
    with subprocess.Popen(
        [*command, f"--events={events}"], stdin=subprocess.DEVNULL, stdout=its, stderr=its
    ) as game:
        try:
            while not read_events(events, "listen") and game.poll() is None:
                time.sleep(0.1)
            assert read_events(events, "say") and read_events(events, "listen")
        finally:
            game.kill()
            os.close(ours)
            os.close(its)
