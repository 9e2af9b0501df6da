"""Downloading a model. Its folder appears whole or not at all."""

import contextlib
import hashlib
import shutil
import tempfile
import threading
import time
import zipfile
from concurrent.futures import Future
from pathlib import Path, PureWindowsPath
from urllib.parse import urlsplit

import requests
from tqdm import tqdm

from voice_game.errors import VoiceGameError
from voice_game.models.catalogue import Model, ModelFile

ANSWER_SECONDS = 4.0  # a family with no network waits this long for each address, at worst
STALL_SECONDS = 15.0
MOST_GROWTH = 20  # models unpack to about twice their zip's size
_SCRATCH_PREFIX = ".fetching-"
_ABANDONED_SECONDS = 3600


class FetchError(VoiceGameError):
    """Its message is the cause alone. The caller knows what the game does instead, and adds the cure."""


def fetch_model(model: Model, models_folder: Path) -> Path:
    target = models_folder / model.name
    try:
        models_folder.mkdir(parents=True, exist_ok=True)
        _sweep(models_folder)
        with tempfile.TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=models_folder) as scratch:
            staged = Path(scratch) / "new"
            staged.mkdir()
            for file in model.files:
                _download(file, staged / file.name, model.title)
                if file.name.endswith(".zip"):
                    unpack(staged / file.name, staged)
                    (staged / file.name).unlink()
            inside = list(staged.iterdir())
            whole = inside[0] if len(inside) == 1 and inside[0].is_dir() else staged
            if target.exists():
                target.rename(Path(scratch) / "damaged")
            whole.rename(target)
    except OSError as error:
        raise FetchError(f"{models_folder} can't be written: {error.strerror}") from error
    return target


def unpack(archive: Path, folder: Path) -> None:
    """Refuses a zip that points outside the folder or would fill the disk. zipfile makes no links."""
    try:
        with zipfile.ZipFile(archive) as zipped:
            for name in zipped.namelist():
                path = PureWindowsPath(name)  # splits at both kinds of slash
                if path.anchor or ".." in path.parts:
                    raise FetchError(f"{archive.name} holds an unsafe path")
            if sum(member.file_size for member in zipped.infolist()) > MOST_GROWTH * archive.stat().st_size:
                raise FetchError(f"{archive.name} unpacks to far too much")
            zipped.extractall(folder)
    except zipfile.BadZipFile as error:
        raise FetchError(f"{archive.name} is damaged") from error


def _sweep(models_folder: Path) -> None:
    """A power cut leaves its scratch folder behind. A fresh one may be another game's."""
    for scratch in models_folder.glob(_SCRATCH_PREFIX + "*"):
        with contextlib.suppress(OSError):
            if time.time() - scratch.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(scratch)


def _download(file: ModelFile, target: Path, title: str) -> None:
    causes = []
    for address in file.addresses:
        try:
            with _open(address) as response:
                _receive(response, file, target, title)
            return
        except FetchError as error:
            causes.append(f"{urlsplit(address).hostname} {error}")
    raise FetchError("; ".join(causes))


def _open(address: str) -> requests.Response:
    """Asks in a thread, since looking up a name obeys no time-out."""
    answer: Future[requests.Response] = Future()

    def ask() -> None:
        try:
            answer.set_result(requests.get(address, stream=True, timeout=STALL_SECONDS))
        except OSError as error:
            answer.set_exception(error)

    threading.Thread(target=ask, name="fetch", daemon=True).start()
    try:
        return answer.result(ANSWER_SECONDS)
    except OSError as error:
        raise FetchError("can't be reached") from error


def _receive(response: requests.Response, file: ModelFile, target: Path, title: str) -> None:
    if not response.ok:
        raise FetchError(f"answered {response.status_code}")
    digest = hashlib.sha256()
    progress = tqdm(desc=f"Fetching {title}", total=file.size, unit="B", unit_scale=True, leave=False)
    with progress, target.open("wb") as output:
        try:
            for block in response.iter_content(1 << 16):
                if output.tell() + len(block) > file.size:
                    raise FetchError("sent the wrong file")
                output.write(block)
                digest.update(block)
                progress.update(len(block))
        except requests.RequestException as error:
            raise FetchError("broke off") from error
    if digest.hexdigest() != file.sha256:
        raise FetchError("sent the wrong file")
