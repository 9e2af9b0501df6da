import json
import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARK = Path(__file__).resolve().parents[2] / "scripts" / "bench_speed.py"


@pytest.mark.slow
def test_narration_fed_back_through_a_harsh_room_makes_no_move(vosk_model):
    command = [sys.executable, BENCHMARK, "narration", "--voice", "pyttsx3", "--minutes", "6"]
    counts = json.loads(subprocess.check_output(command))
    assert counts["listens"] > 30
    assert not any(counts[kind] for kind in ("words", "doubtful words", "claps", "roars", "misses")), counts
