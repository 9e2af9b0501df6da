"""Finding a model on this computer, and fetching it if that is allowed."""

import importlib.util
import os
import sys
from pathlib import Path

import psutil

from voice_game.api.errors import VoiceGameError
from voice_game.files.paths import data_folder, shipped_folder
from voice_game.models.catalogue import Model, ModelFile, catalogue
from voice_game.models.verified import has_content, remember, was_verified
from voice_game.models.vosk_folder import UnusableModelError, is_vosk_model, verify

_MEMORY_FOR_MOONSHINE = 1_500_000_000  # bytes; a computer of 1 GB has room for the rest of the game only


class DamagedCopyError(VoiceGameError):
    """The only copy is damaged, and no other could be fetched."""


def vosk_model(chosen: str | None, *, fetch: bool) -> Path | None:
    """The folder of a Vosk model that loads. `None` means PocketSphinx, and the parent has been told."""
    if chosen := chosen or os.environ.get("VOICE_GAME_MODEL"):
        folder = _chosen_vosk_model(Path(os.path.expanduser(chosen)))  # noqa: PTH111 (never raises)
        try:
            verify(folder)
        except UnusableModelError as error:
            raise VoiceGameError(
                f"{error} Unzip a small model afresh, "
                "or leave out --model and VOICE_GAME_MODEL to have one fetched."
            ) from error
        return folder
    model = catalogue("vosk")[0]
    for folder in _installed_vosk_models(model):
        try:
            verify(folder)
            return folder
        except UnusableModelError as error:
            _pass_over(str(error), folder, model)
    try:
        folder = _fetched(model, allowed=fetch)
        verify(folder)
        return folder
    except VoiceGameError as error:
        cure = f"Start a game while online, or unzip {model.files[0].addresses[0]} into {_fetched_models()}"
        if not importlib.util.find_spec("pocketsphinx"):
            raise VoiceGameError(
                f"The game can't hear: there is no Vosk model ({error}), and this Python has no PocketSphinx "
                f"to stand in. You can still type, with --text. {cure}"
            ) from error
        print(
            f"Using PocketSphinx, which hears children far less well: there is no Vosk model ({error}). "
            + cure,
            file=sys.stderr,
        )
        return None


def moonshine_model(*, fetch: bool) -> Path | None:
    """The folder of the second speech model. Without it, Vosk listens alone."""
    if not importlib.util.find_spec("onnxruntime") or psutil.virtual_memory().total < _MEMORY_FOR_MOONSHINE:
        return None
    try:
        return model_file(catalogue("moonshine")[0], fetch=fetch).parent
    except VoiceGameError as error:
        if fetch and not _is_offline():
            print(
                f"Whole sentences are heard less well, since Moonshine is not here ({error}). "
                "Start a game while online to fetch it.",
                file=sys.stderr,
            )
        return None


def installed_file(model: Model) -> Path | None:
    """The model's first file, in a folder of its name or loose in a models folder."""
    for folder in _own_folders(model):
        if all(_matches(folder, file) for file in model.files):
            return folder / model.files[0].name
    return None


def model_file(model: Model, *, fetch: bool) -> Path:
    """Raises with the cause alone if the model can't be had. A damaged copy is named first."""
    if installed := installed_file(model):
        return installed
    damage = ""
    for folder in _own_folders(model):
        if any(_size(folder / file.name) is not None for file in model.files):
            file = next(file for file in model.files if not _matches(folder, file))
            size = _size(folder / file.name)
            fault = (
                "missing"
                if size is None
                else "damaged"
                if size == file.size
                else "cut short or the wrong file"
            )
            _pass_over(damage := f"{folder / file.name} is {fault}.", folder, model)
    try:
        return _fetched(model, allowed=fetch) / model.files[0].name
    except VoiceGameError as error:
        if damage:
            raise DamagedCopyError(f"{damage[:-1]}, and {error}") from error
        raise


def _pass_over(fault: str, folder: Path, model: Model) -> None:
    own = folder == _fetched_models() / model.name
    cure = "It has to be fetched again." if own else "It is passed over: replace it, or delete it."
    print(fault, cure, file=sys.stderr)


def _own_folders(model: Model) -> list[Path]:
    return [folder for place in _models_folders() for folder in (place / model.name, place)]


def _matches(folder: Path, file: ModelFile) -> bool:
    path = folder / file.name
    if _size(path) != file.size:
        return False
    if not was_verified([path]):
        if not has_content(path, file.size, file.sha256):
            return False
        remember([path])
    return True


def _fetched_models() -> Path:
    return data_folder() / "models"


def _models_folders() -> list[Path]:
    extra = os.environ.get("VOICE_GAME_MODELS")
    return [*([Path(extra)] if extra else []), shipped_folder("models"), _fetched_models()]


def _fetched(model: Model, *, allowed: bool) -> Path:
    if not allowed:
        raise VoiceGameError("it has not been fetched yet")
    if _is_offline():
        raise VoiceGameError("VOICE_GAME_OFFLINE forbids fetching it")
    from voice_game.models.fetch import fetch_model  # the HTTP library is slow to import

    return fetch_model(model, _fetched_models())


def _is_offline() -> bool:
    return os.environ.get("VOICE_GAME_OFFLINE", "0") not in ("", "0")


def _size(file: Path) -> int | None:
    try:
        return file.stat().st_size
    except OSError:
        return None


def _vosk_models_under(folder: Path) -> list[Path]:
    """Looks two levels down, since Windows unzips a folder into another of the same name."""
    try:
        return sorted(filter(is_vosk_model, [*folder.glob("*"), *folder.glob("*/*")]))
    except OSError:
        return []


def _installed_vosk_models(model: Model) -> list[Path]:
    return [
        path
        for folder in _models_folders()
        for path in sorted(_vosk_models_under(folder), key=lambda path: path.name != model.name)
        if not path.parent.name.startswith(".fetching")
    ]


def _chosen_vosk_model(folder: Path) -> Path:
    if is_vosk_model(folder):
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
