"""The paired phones. The file holds a hash of each one's secret, so reading it lets nobody in."""

import hashlib
import secrets
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Literal

import msgspec

from voice_game.api.errors import VoiceGameError
from voice_game.files.writing import write_whole

MOST_PHONES = 16  # a further one takes the place of the oldest
_MOST_BYTES = 64_000
_KINDS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


class Phone(msgspec.Struct, frozen=True):
    id: str
    kind: str
    paired: date
    sha256: str


class _Stored(msgspec.Struct):
    version: Literal[1]
    phones: list[Phone]


class Phones:
    """The file is read for each question, so deleting it forgets them all at once."""

    def __init__(self, file: Path) -> None:
        self._file = file

    def all(self) -> list[Phone]:
        """None, if the file is damaged or newer."""
        with (
            suppress(OSError, ValueError, RecursionError, msgspec.DecodeError),
            self._file.open("rb") as file,
        ):
            return msgspec.json.decode(file.read(_MOST_BYTES), type=_Stored).phones
        return []

    def find(self, secret: str) -> Phone | None:
        return next((phone for phone in self.all() if phone.sha256 == digest(secret)), None)

    def add(self, user_agent: str) -> str:
        """Returns the phone's secret."""
        secret = secrets.token_urlsafe(32)
        kind = next((kind for kind in _KINDS if kind in user_agent), "Phone")
        self.keep([*self.all(), Phone(secrets.token_hex(4), kind, date.today(), digest(secret))])
        return secret

    def keep(self, phones: list[Phone]) -> None:
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.touch(0o600)
            self._file.chmod(0o600)
            write_whole(self._file, msgspec.json.encode(_Stored(1, phones[-MOST_PHONES:])))
        except OSError as error:
            raise VoiceGameError(
                f"{self._file} can't be written ({error.strerror}). Make room on the disk, and try again."
            ) from None


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
