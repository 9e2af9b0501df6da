"""The files of a Vosk model: whether they are sound, and a view of them with the game's own settings."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from voice_game.errors import VoiceGameError
from voice_game.models.verified import remember, was_verified

# Older models are flat: they keep these files at the top, and have no model.conf.
_PARTS = (
    "am/final.mdl",
    "conf/mfcc.conf",
    "graph/HCLr.fst",
    "graph/Gr.fst",
    "graph/disambig_tid.int",
)
_WORD_BOUNDARIES = "graph/phones/word_boundary.int"
_WORDS = "graph/words.txt"  # most models have them inside Gr.fst
_SETTINGS = "conf/model.conf"
# What Vosk itself assumes of a flat model.
_FLAT_SETTINGS = (
    b"--max-active=7000\n--acoustic-scale=1.0\n--frame-subsampling-factor=3\n"
    b"--endpoint.silence-phones=1:2:3:4:5:6:7:8:9:10\n"
)
_IVECTOR = ("final.ie", "final.dubm", "final.mat", "global_cmvn.stats", "splice.conf")

# It runs in the model's folder, since on Windows Vosk opens only ASCII paths.
_TRIAL = """
import random, socket
socket.has_ipv6 = False  # or urllib3 opens a socket as it is imported
import vosk
print("started", flush=True)
model = vosk.Model(".")
vosk.KaldiRecognizer(model, 16000)
decoder = vosk.KaldiRecognizer(model, 16000, '["yes", "no", "[unk]"]')
decoder.AcceptWaveform(random.Random(0).randbytes(16000))
decoder.FinalResult()
"""
_TRIAL_SECONDS = 120


class UnusableModelError(VoiceGameError):
    """Its message is the cause alone. The cure depends on whose model it is."""


def is_vosk_model(folder: Path) -> bool:
    return not _is_flat(folder) or (_exists(folder / "final.mdl") and _exists(folder / "mfcc.conf"))


def _exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 (never raises)


def _is_flat(folder: Path) -> bool:
    return not _exists(folder / "am" / "final.mdl")


def _part(folder: Path, name: str) -> Path:
    return folder / (Path(name).name if _is_flat(folder) else name)


def check_files(folder: Path) -> None:
    """Finds what can be seen without loading the model."""
    if _exists(folder / "graph" / "HCLG.fst") or _exists(folder / "HCLG.fst"):
        raise UnusableModelError(
            f"The model in {folder} can't listen for chosen words, as only small ones can."
        )
    needed = [_part(folder, name) for name in _PARTS]
    needed += [] if _is_flat(folder) else [folder / _SETTINGS]
    needed += [folder / "ivector" / name for name in _IVECTOR if _exists(folder / "ivector")]
    for file in needed:
        try:
            with file.open("rb") as opened:
                fault = "" if opened.read(1) else "it is empty"
        except OSError as error:
            fault = str(error.strerror)
        if fault:
            raise UnusableModelError(f"{folder} is not a whole Vosk model: see {file} ({fault}).")


def verify(folder: Path) -> None:
    """Damage can crash Vosk outright, so a new or changed model is first tried in another process."""
    check_files(folder)
    files = sorted([*folder.glob("*"), *folder.glob("*/*"), *folder.glob("*/*/*")])
    if not was_verified(files):
        try:
            trial = subprocess.run(
                [sys.executable, "-P", "-c", _TRIAL],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_TRIAL_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired):
            return
        # A Vosk that can't start, or is stopped from outside, says nothing about the model.
        if not trial.stdout.startswith(b"started") or -trial.returncode in (signal.SIGINT, signal.SIGTERM, 9):
            return
        if trial.returncode:
            raise UnusableModelError(f"The model in {folder} is damaged: Vosk can't load it.")
        remember(files)


@contextmanager
def with_settings(folder: Path, settings: Mapping[str, str]) -> Iterator[Path]:
    """A folder for Vosk to load, in which each named file of `conf/` has these lines added.

    Vosk takes settings only from a model's folder, which is the user's and stays as it is.
    """
    if not _part(folder, _WORD_BOUNDARIES).exists():
        _warn(f"{_part(folder, _WORD_BOUNDARIES)} is missing", "Unzip the model again.")
    with ExitStack() as stack:
        try:
            scratch = tempfile.TemporaryDirectory(dir=_scratch_parent(), ignore_cleanup_errors=True)
            view = Path(stack.enter_context(scratch))
            _lay_out(folder.resolve(), view, settings)
        except OSError as error:
            _warn(f"no temporary folder can be written ({error.strerror})", "Make room on the disk.")
            view = folder
        yield view


def _warn(cause: str, cure: str) -> None:
    print(f"The game will hear less well, since {cause}. {cure}", file=sys.stderr)


def _scratch_parent() -> str:
    """On Windows Vosk opens only ASCII paths, and the usual temporary folder has the user's name in it."""
    usual = tempfile.gettempdir()
    if sys.platform == "win32":
        places = (usual, os.environ.get("PROGRAMDATA"), os.environ.get("PUBLIC"))
        return next((place for place in places if place and place.isascii()), usual)
    return usual


def _lay_out(model: Path, view: Path, settings: Mapping[str, str]) -> None:
    (view / "conf").mkdir()
    for file in (model / "conf").glob("*"):
        shutil.copyfile(file, view / "conf" / file.name)
    if _is_flat(model):
        shutil.copyfile(model / "mfcc.conf", view / "conf" / "mfcc.conf")
        (view / _SETTINGS).write_bytes(_FLAT_SETTINGS)
    for name, lines in settings.items():
        with (view / "conf" / name).open("ab") as conf:
            conf.write(f"\n{lines}".encode())
    linked = {name: _part(model, name) for name in (*_PARTS, _WORD_BOUNDARIES, _WORDS)}
    linked |= {f"ivector/{file.name}": file for file in (model / "ivector").glob("*")}
    for name, file in linked.items():
        if file.is_file() and not (view / name).exists():
            (view / name).parent.mkdir(parents=True, exist_ok=True)
            try:
                (view / name).symlink_to(file)
            except OSError:  # Windows allows links only in developer mode.
                shutil.copyfile(file, view / name)
