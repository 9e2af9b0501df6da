"""What a whole game costs, with its listener, its narrator and every process that they start."""

import os
import sys
import time
import wave
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from voice_game.api.errors import VoiceGameError


@dataclass(frozen=True)
class Cost:
    played: float  # seconds
    processor: float  # seconds
    memory: int  # the most bytes that were resident at once


def cost_of_a_game(model: Path) -> Cost:
    """Runs `voice-game demo` with no line rendered yet. So the simulated room and children count too."""
    with TemporaryDirectory() as folder:
        recording, before, memory = Path(folder) / "game.wav", os.times(), 0
        arguments = ["demo", "keybit", "--seed", "0", "--model", model, "--out", recording]
        with (Path(folder) / "log").open("w+") as log:
            game = psutil.Popen(
                [sys.executable, "-m", "voice_game", *arguments],
                env={**os.environ, "VOICE_GAME_HOME": folder},
                stdout=log,
                stderr=log,
            )
            while game.poll() is None:
                with suppress(psutil.Error):  # one of them has just ended
                    family = [game, *game.children(recursive=True)]
                    memory = max(memory, sum(process.memory_info().rss for process in family))
                time.sleep(0.2)
            if game.returncode:
                log.seek(0)
                raise VoiceGameError(f"The game could not be played. {log.read().strip()}")
        after = os.times()
        with wave.open(str(recording)) as sound:
            played = sound.getnframes() / sound.getframerate()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(played, used, memory)
