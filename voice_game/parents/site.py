"""The page's routes, and who may use each."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from voice_game.api.errors import VoiceGameError
from voice_game.parents.access import Access, Refused
from voice_game.parents.addresses import PATH, local_name
from voice_game.parents.page_model import Household
from voice_game.parents.printing import drawing_files, print_page, printable_games
from voice_game.runtime.remote import Remote
from voice_game.screen.scenes import CONTENT_TYPES, read_files

STATIC = Path(__file__).parent / "static"
MOST_BYTES = 8_000  # of a request's body
MOST_AT_ONCE = 16  # requests
_READING_SECONDS = 5.0
_PAIRED_SECONDS = 400 * 24 * 60 * 60  # the longest that a browser keeps a cookie; each visit renews it
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_NOT_SHARED = (
    "The parents' page is not shared. "
    "On the game's computer, run: voice-game settings share_parents_page true"
)


class Knock(msgspec.Struct, forbid_unknown_fields=True):
    do: Literal["gate", "repeat", "pair", "lock"]
    value: Annotated[str, msgspec.Meta(max_length=40)] = ""


class Order(msgspec.Struct, forbid_unknown_fields=True):
    do: str
    key: Annotated[str, msgspec.Meta(max_length=200)] = ""
    value: str = ""


@dataclass(frozen=True)
class Door:
    """One address that is listened on. Whoever comes by the home network's is a phone."""

    address: str
    port: int
    for_phones: bool

    @property
    def hosts(self) -> list[str]:
        return [
            f"{name}:{self.port}" for name in (self.address, local_name() if self.for_phones else "localhost")
        ]

    @property
    def cookie(self) -> str:
        return f"{'phone' if self.for_phones else 'unlocked'}-{self.port}"


class ParentsSite:
    """`sharing` gives the page's addresses at home, or why it has none."""

    def __init__(
        self,
        door: Door,
        access: Access,
        household: Household,
        remote: Remote,
        sharing: Callable[[], dict[str, Any]],
    ) -> None:
        self._door = door
        self._access = access
        self._household = household
        self._remote = remote
        self._sharing = sharing
        self._files = read_files(STATIC) | drawing_files()
        self._busy = 0

    def add_to(self, site: web.Application) -> None:
        own = web.Application(middlewares=[self._guard])
        own.add_routes(
            [
                web.get("", self._page),
                web.get("/", self._page),
                web.get("/static/{name:.+}", self._file),
                web.get("/print/{game}", self._print),
                web.get("/state", self._state),
                web.post("/enter", self._enter),
                web.post("/do", self._do),
            ]
        )
        site.add_subapp(PATH, own)

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin")
        if (host if ":" in host else f"{host}:80") not in self._door.hosts:
            raise web.HTTPForbidden(text="Open the address that the game gave.")
        if origin != f"http://{host}" and (request.method == "POST" or origin is not None):
            raise web.HTTPForbidden(text="Only the game's own page may ask for this.")
        if self._door.for_phones and not self._remote.choices.settings.share_parents_page:
            raise web.HTTPForbidden(text=_NOT_SHARED)
        if self._busy >= MOST_AT_ONCE:
            raise web.HTTPServiceUnavailable(text="The game is busy. Try again in a moment.")
        self._busy += 1
        try:
            response = await handler(request)
        except Refused as refusal:
            response = _json(self._locked_out(request) | {"error": str(refusal)}, 403)
        except VoiceGameError as error:
            response = _json({"error": str(error)}, 422)
        finally:
            self._busy -= 1
        response.headers.update(_HEADERS)
        return response

    async def _page(self, request: web.Request) -> web.Response:
        """At this computer it always opens locked, since children use the same browser for the table."""
        self._access.give_up(request.cookies.get(self._door.cookie, ""))
        return web.Response(text=(STATIC / "index.html").read_text("utf-8"), content_type="text/html")

    async def _file(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"]) not in self._files:
            raise web.HTTPNotFound
        kind = CONTENT_TYPES[Path(name).suffix]
        return web.Response(body=self._files[name], content_type=kind, charset="utf-8")

    async def _print(self, request: web.Request) -> web.Response:
        try:
            self._admit(request, renew=False)
        except Refused:
            raise web.HTTPFound(PATH) from None
        if (game := request.match_info["game"]) not in printable_games():
            raise web.HTTPNotFound
        page = await asyncio.to_thread(
            lambda: print_page(game, self._remote.choices, self._household.extras())
        )
        return web.Response(text=page, content_type="text/html")

    async def _state(self, request: web.Request) -> web.Response:
        phone = self._admit(request, renew=False)
        return self._with_cookie(await self._view(phone), request.cookies[self._door.cookie])

    async def _enter(self, request: web.Request) -> web.Response:
        knock, access = _decoded(await _body(request), Knock), self._access
        if knock.do == "lock":  # unlike an order, it shows nothing on its way
            access.lock(self._admit(request, renew=False))
            return _json({})
        if not self._door.for_phones:
            return self._with_cookie(_json({}), access.unlock(knock.value))
        if phone := self._paired(request):
            access.unlock_phone(phone, knock.value)
            return _json({})
        if knock.do == "pair":
            return self._with_cookie(
                _json({}), access.pair(knock.value, request.headers.get("User-Agent", ""))
            )
        access.ask_for_code(knock.value) if knock.do == "gate" else access.repeat_code()
        return _json({})

    async def _do(self, request: web.Request) -> web.Response:
        phone = self._admit(request, renew=True)
        order, household, phones = _decoded(await _body(request), Order), self._household, self._access.phones

        def delete_everything() -> None:
            household.delete_everything()
            phones.keep([one for one in phones.all() if one.id == phone])

        actions: dict[str, Callable[[], None]] = {
            "set": lambda: household.set(order.key, order.value),
            "sample": lambda: self._remote.announce("parents.sample"),
            "look_for_devices": self._remote.look_for_devices,
            "retry_sound": self._remote.retry_sound,
            "check": household.start_check,
            "stop_check": household.check.stop,
            "open_adventure": lambda: household.change_adventure(restart=False),
            "restart_adventure": lambda: household.change_adventure(restart=True),
            "delete_child": lambda: household.delete_child(order.key),
            "delete_everything": delete_everything,
            "remove_file": lambda: household.remove_leftover(order.value),
            "keep_files": household.keep_leftovers,
            "forget_phone": lambda: phones.keep([one for one in phones.all() if one.id != order.key]),
            "lock": lambda: self._access.lock(phone),
        }
        if order.do not in actions:
            raise web.HTTPBadRequest(text="The game knows no such order. Reload the page.")
        await asyncio.to_thread(actions[order.do])
        return await self._view(phone)

    async def _view(self, phone: str | None) -> web.Response:
        phones = [{"id": one.id, "kind": one.kind, "paired": one.paired} for one in self._access.phones.all()]
        view = await asyncio.to_thread(self._household.view)
        return _json(view | {"phones": phones, "phone": phone, "sharing": self._sharing()})

    def _admit(self, request: web.Request, *, renew: bool) -> str | None:
        """The phone's id, or None at this computer."""
        secret = request.cookies.get(self._door.cookie, "")
        if not self._door.for_phones and self._access.is_unlocked(secret, renew=renew):
            return None
        if (phone := self._paired(request)) and phone not in self._access.locked_phones:
            return phone
        raise Refused("")

    def _paired(self, request: web.Request) -> str | None:
        phone = self._door.for_phones and self._access.phones.find(request.cookies.get(self._door.cookie, ""))
        return phone.id if phone else None

    def _locked_out(self, request: web.Request) -> dict[str, Any]:
        gate = self._access.phone_gate if self._door.for_phones else self._access.computer_gate
        pairing = self._door.for_phones and not self._paired(request)
        return {"gate": gate.words, "pairing": pairing, "sound": self._remote.audio is not None}

    def _with_cookie(self, response: web.Response, secret: str) -> web.Response:
        lasts = _PAIRED_SECONDS if self._door.for_phones else None
        response.set_cookie(
            self._door.cookie, secret, max_age=lasts, path=PATH, httponly=True, samesite="Strict"
        )
        return response


async def _body(request: web.Request) -> bytes:
    if (
        request.content_length is None
        or request.content_length > MOST_BYTES
        or "Content-Encoding" in request.headers
    ):
        text = f"That is over the limit of {MOST_BYTES:,} bytes. Make it shorter."
        raise web.HTTPRequestEntityTooLarge(MOST_BYTES, request.content_length or 0, text=text)
    try:
        return await asyncio.wait_for(request.read(), _READING_SECONDS)
    except TimeoutError:
        raise web.HTTPRequestTimeout from None


def _decoded(body: bytes, kind: type[Any]) -> Any:
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeError):
        raise web.HTTPBadRequest(text="The game can't read that. Reload the page.") from None


def _json(data: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(data), status=status, content_type="application/json")
