"""What both emulated machines share."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Machine:
    """The game, installed. `path` gives a file of this computer the name that it has there."""

    folder: Path
    python: list[str]
    game: list[str]
    environment: dict[str, str]
    voice: str  # for `check` and `demo`
    path: Callable[[Path], str] = str


def require(packages: str, *programs: str) -> None:
    if not all(map(shutil.which, programs)):
        sys.exit(f"This needs {', '.join(programs)}. On Debian: apt-get install {packages}")


def run(*command: str | Path, **options: object) -> str:
    done = subprocess.run(command, input="", capture_output=True, errors="replace", **options)
    if done.returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))}\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def copy_project(target: Path) -> None:
    """The files that git knows, as they are now. An environment that is already there stays."""
    shutil.rmtree(target / "voice_game", ignore_errors=True)
    for name in run("git", "ls-files", "-z", cwd=PROJECT).split("\0"):
        if (PROJECT / name).is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, target / name)
