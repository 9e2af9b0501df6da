"""When a worker counts as hung. Its work is imitated, and a tick is shortened."""

import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

from voice_game.subprocesses import process
from voice_game.subprocesses.process import EngineError, WorkerProcess

# Stands in for pyttsx3, and so runs before the worker says that it is ready.
WORK = """
import time, types
def compute(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
def init():
    {}
    return types.SimpleNamespace(driver_name="espeak")
"""


@pytest.fixture
def start(false_module, monkeypatch):
    monkeypatch.setattr(process, "_TICK", 0.5)

    def started(work):
        false_module("pyttsx3", WORK.format(work))
        return closing(WorkerProcess("speak_pyttsx3"))

    return started


@pytest.mark.parametrize("work", ["time.sleep(600)", "compute(600)"])
def test_a_worker_that_sleeps_or_spins_has_hung(start, work):
    with start(work) as worker, pytest.raises(EngineError, match="it hung"):
        worker.receive(0.6)


def test_a_worker_that_gets_little_of_a_busy_processor_has_not(start):
    with start("for _ in range(20): compute(0.03); time.sleep(0.15)") as worker:
        assert worker.receive(3) is not None


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
def test_nor_has_one_whose_game_was_suspended(false_module):
    false_module("pyttsx3", WORK.format("input(); time.sleep(0.2)"))
    program = """
import signal
from voice_game.subprocesses.process import WorkerProcess
worker = WorkerProcess("speak_pyttsx3")
signal.signal(signal.SIGCONT, lambda *_: worker.send({}))
worker.receive(60, wait=0.5)
print(flush=True)
assert worker.receive(3)
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as game:
        game.stdout.readline()
        time.sleep(0.2)
        game.send_signal(signal.SIGSTOP)
        time.sleep(4)
        game.send_signal(signal.SIGCONT)
        assert game.wait() == 0
