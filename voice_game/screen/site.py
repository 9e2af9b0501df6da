"""The page's files and routes. They are served from memory, so no address can name any other file."""

from collections.abc import Sequence
from pathlib import Path

from aiohttp import web

from voice_game.screen.connections import Pages
from voice_game.screen.guards import Gate
from voice_game.screen.scenes import CONTENT_TYPES, Scene, art_sheets, read_files

STATIC = Path(__file__).parent / "static"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; "
    # Older Safari doesn't count a WebSocket as 'self'.
    "connect-src 'self' ws://{address}:{port}"
)


def build_site(gate: Gate, pages: Pages, scenes: Sequence[Scene]) -> web.Application:
    files = read_files(STATIC)
    # All the art is inside the page, so that no picture arrives late.
    art = [files[name].decode() for name in art_sheets(files)] + [scene.html() for scene in scenes]
    index = (STATIC / "index.html").read_text(encoding="utf-8").replace("<!-- art -->", "".join(art))
    files |= {f"games/{scene.game}/{name}": body for scene in scenes for name, body in scene.files.items()}

    async def page(request: web.Request) -> web.Response:
        gate.check_site(request, needs_origin=False)
        gate.check_token(request)
        return web.Response(text=index, content_type="text/html")

    async def file(request: web.Request) -> web.Response:
        gate.check_site(request, needs_origin=False)
        name = request.match_info["name"]
        if name not in files:
            raise web.HTTPNotFound
        return web.Response(body=files[name], content_type=CONTENT_TYPES[Path(name).suffix], charset="utf-8")

    async def video(request: web.Request) -> web.FileResponse:
        gate.check_site(request, needs_origin=False)
        # From the disk, since Safari plays only what it can ask for in ranges.
        return web.FileResponse(STATIC / "silence.mp4", headers={"Content-Type": "video/mp4"})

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
    site.add_routes([web.get("/", page), web.get("/socket", socket)])
    site.add_routes([web.get("/static/silence.mp4", video), web.get("/static/{name:.+}", file)])
    site.on_response_prepare.append(add_headers)
    return site
