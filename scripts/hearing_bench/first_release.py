"""The listener of the project's first release, from the git history, to measure beside today's."""

import importlib
import io
import subprocess
import sys
import tarfile
from pathlib import Path

from scripts.hearing_bench.conditions import Trial
from scripts.hearing_bench.scoring import Hearer
from voice_game.api.errors import VoiceGameError
from voice_game.listening.events import Word

COMMIT = "b380164"
_PACKAGE = "first_voice_game"  # so that both can be imported


def first_release(model: Path, folder: Path) -> Hearer:
    """Unpacks it into that folder."""
    project = Path(__file__).resolve().parents[2]
    done = subprocess.run(["git", "archive", f"{COMMIT}:voice_game"], cwd=project, capture_output=True)
    if done.returncode:
        raise VoiceGameError(f"Git can't find commit {COMMIT}. Run this in a clone with the whole history.")
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extractall(folder / _PACKAGE, filter="data")
    for source in folder.rglob("*.py"):
        source.write_bytes(source.read_bytes().replace(b"voice_game", _PACKAGE.encode()))
    sys.path.append(str(folder))
    recogniser = importlib.import_module(f"{_PACKAGE}.hearing.recognisers").load_recogniser(model)
    play = importlib.import_module(f"{_PACKAGE}.hearing.recordings").play_to_listener

    def hear(trial: Trial) -> list[Word]:
        events = play(trial.samples, recogniser, trial.phrases, wary=trial.strict)
        return [Word(e.word, e.start, e.decided, e.sure) for e in events if hasattr(e, "word")]

    return hear
