"""Downloading a model. Its folder appears whole or not at all.

pooch can't take up a broken download, and huggingface_hub can't fetch from Vosk's own site.
"""

import contextlib
import hashlib
import itertools
import shutil
import sys
import tempfile
import threading
import time
import zipfile
from concurrent.futures import Future, wait
from http import HTTPStatus
from pathlib import Path, PureWindowsPath
from urllib.parse import urlsplit

import requests
import urllib3
from tqdm import tqdm

from voice_game.api.errors import VoiceGameError
from voice_game.files.writing import patiently
from voice_game.models.catalogue import Model, ModelFile

ANSWER_SECONDS = 12.0  # a family with no network waits this long for each address, at worst
STALL_SECONDS = 15.0
PACE_SECONDS = 10.0  # a download's pace is judged over this long
BRISK, SLOWEST = 50_000, 5_000  # bytes a second: below the first a mirror is tried, below the second it ends
RETRY_PAUSES = (0.5, 2.0, 5.0)  # before each try to take up a broken download, until one gets further
MOST_BREAKS = 30
_UNEXPLAINED_SECONDS = 3.0
MOST_GROWTH = 20  # models unpack to about twice their zip's size
_SCRATCH_PREFIX = ".fetching-"
_ABANDONED_SECONDS = 3600


class FetchError(VoiceGameError):
    """Its message is the cause alone. The caller knows what the game does instead, and adds the cure."""


class _TooSlowError(FetchError):
    pass


class _NoConnectionError(FetchError):
    pass


def fetch_model(model: Model, models_folder: Path) -> Path:
    target = models_folder / model.name
    try:
        models_folder.mkdir(parents=True, exist_ok=True)
        _sweep(models_folder)
        with tempfile.TemporaryDirectory(
            prefix=_SCRATCH_PREFIX, dir=models_folder, ignore_cleanup_errors=True
        ) as scratch:
            staged = Path(scratch) / "new"
            staged.mkdir()
            for file in model.files:
                _download(file, staged / file.name, model.title)
                if file.name.endswith(".zip"):
                    unpack(staged / file.name, staged)
                    patiently((staged / file.name).unlink)
            inside = list(staged.iterdir())
            whole = inside[0] if len(inside) == 1 and inside[0].is_dir() else staged
            if target.exists():
                patiently(lambda: target.rename(Path(scratch) / "damaged"))
            patiently(lambda: whole.rename(target))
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
    attempts = [(address, BRISK if len(file.addresses) > 1 else SLOWEST) for address in file.addresses]
    causes = {}
    while attempts:
        address, least_pace = attempts.pop(0)
        try:
            return _download_from(address, file, target, title, least_pace)
        except FetchError as error:
            causes[address] = f"{urlsplit(address).hostname} {error}"
            if isinstance(error, _TooSlowError) and least_pace > SLOWEST:  # it may yet be the best there is
                attempts.append((address, SLOWEST))
    raise FetchError("; ".join(dict.fromkeys(causes.values())))


def _download_from(address: str, file: ModelFile, target: Path, title: str, least_pace: int) -> None:
    """A wrong file is fetched twice: damage on the way differs each time, and a changed file doesn't."""
    digests = set()
    for _ in range(2):
        _get_whole(address, file, target, title, least_pace)
        with target.open("rb") as received:
            digests.add(hashlib.file_digest(received, "sha256").hexdigest())
        if file.sha256 in digests:
            return
    raise _changed(file) if len(digests) == 1 else FetchError(f"sent {file.name} damaged, twice")


def _get_whole(address: str, file: ModelFile, target: Path, title: str, least_pace: int) -> None:
    """A download that breaks off is taken up where it stopped, or afresh if the server knows no ranges."""
    target.write_bytes(b"")
    furthest, pauses = 0, iter(RETRY_PAUSES)
    for breaks in itertools.count():
        start = target.stat().st_size % file.size
        try:
            with _open(address, start) as response:
                start *= response.status_code == HTTPStatus.PARTIAL_CONTENT
                _check_answer(response, file, start)
                return _receive(response, file, start, target, title, least_pace)
        except _NoConnectionError:
            if (size := target.stat().st_size) > furthest:
                furthest, pauses = size, iter(RETRY_PAUSES)
            if not furthest or breaks == MOST_BREAKS or (pause := next(pauses, None)) is None:
                raise
            time.sleep(pause)


def _changed(file: ModelFile) -> FetchError:
    return FetchError(f"has changed {file.name} since this release, so look for a newer voice-game")


def _open(address: str, start: int) -> requests.Response:
    """Asks in a thread, since looking up a name obeys no time-out."""
    answer: Future[requests.Response] = Future()
    headers = {"Range": f"bytes={start}-", "Accept-Encoding": "identity"} if start else {}

    def ask() -> None:
        try:
            answer.set_result(requests.get(address, headers=headers, stream=True, timeout=STALL_SECONDS))
        except OSError as error:
            answer.set_exception(error)

    threading.Thread(target=ask, name="fetch", daemon=True).start()
    quietly = min(_UNEXPLAINED_SECONDS, ANSWER_SECONDS)
    if not wait([answer], quietly).done:
        print(f"Waiting for {urlsplit(address).hostname} to answer.", file=sys.stderr)
    try:
        return answer.result(ANSWER_SECONDS - quietly)
    except OSError as error:
        raise _NoConnectionError("can't be reached") from error


def _check_answer(response: requests.Response, file: ModelFile, start: int) -> None:
    if not response.ok:
        raise FetchError(f"answered {response.status_code}")
    headers = response.headers
    if headers.get("Content-Type", "").startswith("text/html"):
        raise FetchError("sent a web page, as Wi-Fi that needs a login does")
    if "Content-Encoding" not in headers and headers.get("Content-Length") not in (
        None,
        str(file.size - start),
    ):
        raise _changed(file)


def _receive(
    response: requests.Response, file: ModelFile, start: int, target: Path, title: str, least_pace: int
) -> None:
    progress = tqdm(
        desc=f"Fetching {title}", total=file.size, initial=start, unit="B", unit_scale=True, leave=False
    )
    since, had = time.monotonic(), start
    with progress, target.open("ab" if start else "wb") as output:
        try:
            # read1 returns what there is, where iter_content would wait for a trickle to fill its block.
            while block := response.raw.read1(1 << 16, decode_content=True):
                if output.tell() + len(block) > file.size:
                    raise FetchError("sent the wrong file")
                output.write(block)
                progress.update(len(block))
                if (seconds := time.monotonic() - since) >= PACE_SECONDS and output.tell() < file.size:
                    if output.tell() - had < least_pace * seconds:
                        raise _TooSlowError("is too slow")
                    since, had = time.monotonic(), output.tell()
        except urllib3.exceptions.HTTPError as error:
            raise _NoConnectionError("broke off") from error
        if output.tell() < file.size:  # with no length given, a break looks like the end
            raise _NoConnectionError("broke off")
