"""Who may open the page, and how much a page may send."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec
from aiohttp import web

from voice_game.files.paths import data_folder
from voice_game.files.writing import write_whole
from voice_game.screen.address import LOOPBACK

MESSAGE_BYTES = 512
MESSAGES_A_SECOND = 50  # five children drumming with both hands stay under it
MESSAGE_BURST = 100
MOST_PAGES = 16
MOST_WAITING_TOUCHES = 64


class _Kept(msgspec.Struct):
    version: Literal[1]
    token: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]{22}\Z")]


def table_token() -> str:
    """The same at every start, so that a shared page comes back by itself. A lost one is replaced."""
    path = data_folder() / "screen-token.json"
    with suppress(OSError, ValueError):
        return msgspec.json.decode(path.read_bytes(), type=_Kept).token
    kept = _Kept(1, secrets.token_urlsafe(16))
    with suppress(OSError):  # on a full disk, it lasts until the game ends
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        write_whole(path, msgspec.json.encode(kept))
    return kept.token


@dataclass(frozen=True)
class Gate:
    """Refuses other sites' pages (by Origin), DNS rebinding (by Host) and, when shared, the uninvited."""

    address: str
    port: int
    token: str | None

    @property
    def url(self) -> str:
        return f"http://{self.address}:{self.port}/" + (f"?token={self.token}" if self.token else "")

    def check_site(self, request: web.Request, *, needs_origin: bool) -> None:
        host = request.headers.get("Host", "").lower()
        names = (self.address, "localhost") if self.address == LOOPBACK else (self.address,)
        with_port = host if ":" in host else f"{host}:80"
        if with_port not in (f"{name}:{self.port}" for name in names):
            raise web.HTTPForbidden(text="Open the address that the game printed.")
        origin = request.headers.get("Origin")
        if origin != f"http://{host}" and (needs_origin or origin is not None):
            raise web.HTTPForbidden(text="Only the game's own page may ask for this.")

    def check_token(self, request: web.Request) -> None:
        given = request.query.get("token", "")
        if self.token and not (given.isascii() and secrets.compare_digest(given, self.token)):
            raise web.HTTPForbidden(text="Scan the code that the game shows.")


class RateLimit:
    """A token bucket for one page's messages."""

    def __init__(self, now: float) -> None:
        self._left = float(MESSAGE_BURST)
        self._counted = now

    def spend(self, now: float) -> bool:
        self._left = min(MESSAGE_BURST, self._left + (now - self._counted) * MESSAGES_A_SECOND)
        self._counted = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
