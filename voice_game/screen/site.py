"""The page's files and routes. They are served from memory, so no address can name any other file."""

from pathlib import Path

from aiohttp import web

from voice_game.screen.guards import Gate
from voice_game.screen.pages import Pages

STATIC = Path(__file__).parent / "static"
# Not `mimetypes`: on Windows it reads the registry, which may call a script plain text.
CONTENT_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; "
    # Older Safari doesn't count a WebSocket as 'self'.
    "connect-src 'self' ws://{address}:{port}"
)


def build_site(gate: Gate, pages: Pages) -> web.Application:
    index = _index()
    files = {
        path.relative_to(STATIC).as_posix(): (path.read_text(encoding="utf-8"), CONTENT_TYPES[path.suffix])
        for path in STATIC.rglob("*")
        if path.suffix in CONTENT_TYPES
    }

    async def page(request: web.Request) -> web.Response:
        gate.check_site(request, needs_origin=False)
        gate.check_token(request)
        return web.Response(text=index, content_type="text/html")

    async def file(request: web.Request) -> web.Response:
        gate.check_site(request, needs_origin=False)
        if request.match_info["name"] not in files:
            raise web.HTTPNotFound
        text, content_type = files[request.match_info["name"]]
        return web.Response(text=text, content_type=content_type)

    async def socket(request: web.Request) -> web.WebSocketResponse:
        gate.check_site(request, needs_origin=True)
        gate.check_token(request)
        return await pages.serve(request)

    async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
        response.headers["Content-Security-Policy"] = POLICY.format(address=gate.address, port=gate.port)
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["Cache-Control"] = "no-store"

    site = web.Application()
    site.add_routes([web.get("/", page), web.get("/socket", socket), web.get("/static/{name:.+}", file)])
    site.on_response_prepare.append(add_headers)
    return site


def _index() -> str:
    """The page with all its art inside, so that no picture arrives late."""
    art = "".join(sheet.read_text(encoding="utf-8") for sheet in sorted(STATIC.glob("art/*.svg")))
    return (STATIC / "index.html").read_text(encoding="utf-8").replace("<!-- art -->", art)
