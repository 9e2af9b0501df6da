"""From the name of a voice to its engine."""

import ctypes
import importlib.util
import os
import sys
from pathlib import Path

from voice_game.api.errors import VoiceGameError
from voice_game.models.catalogue import catalogue
from voice_game.models.locate import DamagedCopyError, model_file
from voice_game.models.piper_files import check_voice_files
from voice_game.speaking.engines import PiperEngine, Pyttsx3Engine

INSTALL_PIPER = 'run scripts/play, or: pip install ".[piper]"'


def piper_is_installed() -> bool:
    return importlib.util.find_spec("piper") is not None


def natural_voice(voice: str, *, fetch: bool, strict: bool = False) -> PiperEngine | None:
    """`None` leaves it to pyttsx3. A parent who would expect better has then been told why.

    `strict` raises instead, for a voice that is damaged, or was asked for by name and can't be had.
    """
    name = voice.strip().lower()
    if name in (Pyttsx3Engine.name, "espeak"):
        return None
    models = catalogue("piper")
    named = {"auto": models[0], "piper": models[0]} | {model.voice: model for model in models}
    own_file = _own_voice(voice) if name.endswith(".onnx") else None
    if not own_file and name not in named:
        choices = ", ".join([*named, Pyttsx3Engine.name])
        raise VoiceGameError(f"There is no voice called {voice!r}. Choose one of: {choices}.")
    if not piper_is_installed():
        if name != "auto":
            print(f"Using the plain voice, since Piper is not installed: {INSTALL_PIPER}", file=sys.stderr)
        return None
    if _lacks_visual_cpp():
        print(
            "Using the plain voice, since Piper needs Microsoft's Visual C++ runtime. "
            "Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe",
            file=sys.stderr,
        )
        return None
    if own_file:
        check_voice_files(own_file)
        return PiperEngine(own_file.stem, own_file)
    try:
        return PiperEngine(named[name].voice, model_file(named[name], fetch=fetch))
    except VoiceGameError as error:
        if strict and (name != "auto" or isinstance(error, DamagedCopyError)):
            cure = "Run this again while online."
            raise VoiceGameError(f"The voice {named[name].voice} can't be had: {error}. {cure}") from error
        if fetch or name != "auto":
            print(
                f"Using the plain voice, since {named[name].voice} is not here ({error}). "
                "Start a game while online to fetch it.",
                file=sys.stderr,
            )
        return None


def _lacks_visual_cpp() -> bool:
    """onnxruntime needs these libraries, which come with neither Windows nor Python."""
    try:
        for library in ("msvcp140.dll", "msvcp140_1.dll") if sys.platform == "win32" else ():
            ctypes.CDLL(library)
    except OSError:
        return True
    return False


def _own_voice(voice: str) -> Path:
    model = os.path.expanduser(voice.strip())  # noqa: PTH111 (never raises)
    for file in (model, f"{model}.json"):
        if not os.path.isfile(file):  # noqa: PTH113 (never raises)
            raise VoiceGameError(f"There is no {file}. A Piper voice is an .onnx file and its .onnx.json.")
    return Path(model)
