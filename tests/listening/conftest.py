import csv
import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from voice_game.listening.recordings import read_recording

BENCHMARK = Path(__file__).resolve().parents[2] / "scripts" / "bench_hearing.py"


@pytest.fixture(scope="session")
def home_sounds():
    folder = BENCHMARK.parents[2] / "shared" / "home"
    if not folder.exists():
        pytest.skip("needs the adults' words and household sounds in ../shared/home")
    return folder


def recordings(folder, kind):
    with (folder / "manifest.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["kind"] == kind]
    return [read_recording(folder / row["file"]) for row in rows]


@pytest.fixture(scope="session")
def sentences(children):
    return recordings(children, "chatter")


@pytest.fixture(scope="session")
def lone_words(children):
    return recordings(children, "word")


@pytest.fixture(scope="session")
def run_benchmark(vosk_model, moonshine_model):
    def run(*words):
        command = [sys.executable, BENCHMARK, "words", "--model", vosk_model, "--json", "--no-plain", *words]
        return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)

    return run


@pytest.fixture(scope="session")
def measure(run_benchmark):
    """The benchmark's counts for the game's listener, by the name of the set."""

    def counts(*words):
        done = run_benchmark(*words)
        assert done.returncode == 0, done.stderr
        return {row["set"]: SimpleNamespace(**row) for row in map(json.loads, done.stdout.splitlines())}

    return counts
