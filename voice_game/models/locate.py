"""Finding a model on this computer, and fetching it if that is allowed."""

import ctypes
import os
import sys
from pathlib import Path

from voice_game.errors import VoiceGameError
from voice_game.models.catalogue import Model, catalogue
from voice_game.paths import data_folder, shipped_folder

_VOSK_LAYOUTS = (("am/final.mdl",), ("final.mdl", "mfcc.conf"))  # older models have no folders inside


def vosk_model(chosen: str | None, *, fetch: bool) -> Path | None:
    """The Vosk model's folder. `None` means PocketSphinx, and the parent has been told."""
    if chosen := chosen or os.environ.get("VOICE_GAME_MODEL"):
        return _openable(_chosen_vosk_model(Path(os.path.expanduser(chosen))))  # noqa: PTH111 (never raises)
    model = catalogue("vosk")[0]
    try:
        return _openable(_installed_vosk_model(model) or _fetched(model, allowed=fetch))
    except VoiceGameError as error:
        print(
            f"Using PocketSphinx, which hears children far less well: there is no Vosk model ({error}). "
            f"Start a game while online, or unzip {model.files[0].addresses[0]} into {_fetched_models()}",
            file=sys.stderr,
        )
        return None


def installed_voice(model: Model) -> Path | None:
    """A Piper voice's `.onnx` file, in a folder of its name or loose in a models folder."""
    for models_folder in _models_folders():
        for folder in (models_folder / model.name, models_folder):
            if all(_size(folder / file.name) == file.size for file in model.files):
                return folder / model.files[0].name
    return None


def piper_voice(model: Model, *, fetch: bool) -> Path:
    """Raises with the cause alone if the voice can't be had."""
    return installed_voice(model) or _fetched(model, allowed=fetch) / model.files[0].name


def _fetched_models() -> Path:
    return data_folder() / "models"


def _models_folders() -> list[Path]:
    extra = os.environ.get("VOICE_GAME_MODELS")
    return [*([Path(extra)] if extra else []), shipped_folder("models"), _fetched_models()]


def _fetched(model: Model, *, allowed: bool) -> Path:
    if not allowed:
        raise VoiceGameError("it has not been fetched yet")
    if os.environ.get("VOICE_GAME_OFFLINE", "0") not in ("", "0"):
        raise VoiceGameError("VOICE_GAME_OFFLINE forbids fetching it")
    from voice_game.models.fetch import fetch_model  # the HTTP library is slow to import

    return fetch_model(model, _fetched_models())


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:
        return 0


def _is_vosk_model(folder: Path) -> bool:
    return any(all(_size(folder / name) for name in layout) for layout in _VOSK_LAYOUTS)


def _vosk_models_under(folder: Path) -> list[Path]:
    """Looks two levels down, since Windows unzips a folder into another of the same name."""
    try:
        return sorted(filter(_is_vosk_model, [*folder.glob("*"), *folder.glob("*/*")]))
    except OSError:
        return []


def _installed_vosk_model(model: Model) -> Path | None:
    for folder in _models_folders():
        found = [path for path in _vosk_models_under(folder) if not path.parent.name.startswith(".fetching")]
        if found:
            return min(found, key=lambda path: path.name != model.name)
    return None


def _chosen_vosk_model(folder: Path) -> Path:
    if _is_vosk_model(folder):
        return folder
    inside = _vosk_models_under(folder)
    if len(inside) == 1:
        return inside[0]
    if inside:
        raise VoiceGameError(f"{folder} holds several models. Choose one, such as: --model {inside[0]}")
    try:
        contents = [folder] if folder.is_file() else sorted(folder.iterdir())
    except OSError as error:
        raise VoiceGameError(
            f"The model folder {folder} can't be opened ({error.strerror}). "
            "Check --model and VOICE_GAME_MODEL, or leave them out to have a model fetched."
        ) from error
    if zipped := [path for path in contents if path.suffix.lower() == ".zip"]:
        raise VoiceGameError(f"The model {zipped[0]} is still zipped. Unzip it, and choose the folder.")
    problem = "is not a Vosk model" if contents else "is empty"
    raise VoiceGameError(
        f"{folder} {problem}. Choose the folder that holds am/final.mdl, "
        "or leave out --model and VOICE_GAME_MODEL to have a model fetched."
    )


def _openable(folder: Path) -> Path:
    """On Windows Vosk opens only ASCII paths. The folder's short name is one, on disks that keep them."""
    if sys.platform == "win32" and not str(folder).isascii():
        short = ctypes.create_unicode_buffer(1024)
        ctypes.windll.kernel32.GetShortPathNameW(str(folder), short, len(short))
        if not short.value or not short.value.isascii():
            raise VoiceGameError(
                rf"Vosk can't open {folder}, for the special letters in its path. "
                r"Move it to C:\vosk, and add --model C:\vosk"
            )
        return Path(short.value)
    return folder
