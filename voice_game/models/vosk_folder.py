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

from voice_game.api.errors import VoiceGameError
from voice_game.models import trial
from voice_game.models.catalogue import catalogue
from voice_game.models.verified import has_content, remember, was_verified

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

# People replace these on purpose, to tune a model or to give it other sentences.
_ADAPTED = ("conf/model.conf", "conf/mfcc.conf", "graph/Gr.fst")
_GRAPH = ("graph/HCLr.fst", "graph/Gr.fst")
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
    return folder / (Path(name).name if _is_flat(folder) and not name.startswith("ivector/") else name)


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
    """A new or changed model is checked by its hashes if the catalogue has them, and otherwise by a trial."""
    check_files(folder)
    files = sorted([*folder.glob("*"), *folder.glob("*/*"), *folder.glob("*/*/*")])
    if not was_verified(files) and (_is_a_known_model(folder) or _passes_trial(folder)):
        remember(files)


def _is_a_known_model(folder: Path) -> bool:
    """Raises for a damaged copy. A graph is of no use without the very files that it was built with."""
    for model in catalogue("vosk"):
        files = {name: _part(folder, name) for name in model.unpacked}
        changed = [name for name, file in files.items() if not has_content(file, *model.unpacked[name])]
        if not model.unpacked or set(changed).issuperset(_GRAPH):
            continue
        for name in filter(lambda name: _exists(files[name]), changed):
            if name not in _ADAPTED or files[name].stat().st_size == model.unpacked[name][0]:
                raise UnusableModelError(f"The model in {folder} is damaged: {files[name]} has changed.")
        return not changed
    return False


def _passes_trial(folder: Path) -> bool:
    """Raises if the model fails. False if the trial says nothing about it."""
    try:
        tried = subprocess.run(
            [sys.executable, "-P", trial.__file__],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TRIAL_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    was_stopped = -tried.returncode in (signal.SIGINT, signal.SIGTERM, 9)
    if was_stopped or not tried.stdout.startswith(trial.STARTED.encode()):
        return False
    if tried.returncode:
        fault = "it mishears a clear sentence" if tried.returncode == trial.MISHEARD else "Vosk can't use it"
        raise UnusableModelError(f"The model in {folder} is damaged: {fault}.")
    return True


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
