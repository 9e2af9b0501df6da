"""The screen as the game sees it. The server has a thread of its own, and the game never waits for it."""

import asyncio
import logging
import socket
import threading
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from aiohttp import web

from voice_game.api.errors import VoiceGameError
from voice_game.screen import address
from voice_game.screen.captions import Captions
from voice_game.screen.connections import PARTING_SECONDS, Pages, Touch
from voice_game.screen.guards import MOST_WAITING_TOUCHES, Gate, table_token
from voice_game.screen.scenes import Scene, read_scene
from voice_game.screen.site import build_site

FROZEN_SECONDS = 5.0  # with no pulse from a game that is on
LOOK_EVERY_SECONDS = 2.0  # at the network

Extend = Callable[[web.Application, str, int, bool], None]

# aiohttp logs a traceback for each malformed request, and none of that is for a parent's terminal.
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


class TableScreen:
    """`port` 0 picks a free one. `share` opens the page to the home network, behind a token.

    With `await_network`, a shared screen that finds no network starts on loopback, and is shared later.
    `games` gives each game's name and folder, in the order of the lobby. Its scene is in `screen/` there.
    """

    def __init__(
        self, port: int, share: bool = False, *, games: Mapping[str, Path], await_network: bool = False
    ) -> None:
        self.url = ""  # known once started
        self.moved: Callable[[str], None] = lambda invitation: None  # called on the server's thread
        self._await_network = await_network
        self._extend: Extend | None = None
        self._scenes: list[Scene] = []
        self._port = port
        self._share = share
        self._games = games
        self._view = msgspec.Raw(b"null")
        self._captions = Captions()
        self._pulsed: float | None = None
        self._touches: deque[tuple[str, int]] = deque()
        self._pages = Pages(self._state, self._touched)
        self._closing = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._thread: threading.Thread | None = None

    def start(self, extend: Extend | None = None) -> str:
        """Begin to serve. Returns what to show a parent: the address, a QR code if shared, any faults.

        `extend` may add routes. It is given each new site, its address and port, and whether it is shared.
        """
        home, faults = None, []
        try:
            home = address.home_address() if self._share else None
        except VoiceGameError:
            if not self._await_network:
                raise
            faults.append("This computer is on no home network. The screen will be shared once it is.")
        listener = address.listen(home or address.LOOPBACK, self._port)
        self._port, self._extend = listener.getsockname()[1], extend
        for game, folder in self._games.items():
            try:
                self._scenes.append(read_scene(game, folder / "screen"))
            except VoiceGameError as fault:
                self._scenes.append(Scene(game))
                faults.append(str(fault))
        site = self._site(home)
        invitation = address.invitation(self.url, shared=bool(home))
        loop = self._loop = asyncio.SelectorEventLoop()
        self._thread = threading.Thread(
            target=self._run, args=(loop, site, listener, home), name="screen", daemon=True
        )
        self._thread.start()
        return "\n".join([invitation, *faults])

    def show(self, view: Mapping[str, Any]) -> None:
        if view.get("over"):  # a speaker may now sleep all night
            self._pulsed = None
        # Encoded here, so that the caller may go on to change what it passed.
        encoded = msgspec.Raw(msgspec.json.encode(view))
        if encoded != self._view:
            self._view = encoded
            self._tell_server(self._pages.refresh)

    def caption(self, text: str, character: str, after: float = 0.0) -> None:
        """`after` is how long after the first line of this speech it is due, and 0 begins a new speech."""
        self._captions.add(text, character, after)
        self._tell_server(self._pages.refresh)

    def pulse(self) -> None:
        """The game is running. Pages are told if it stops saying so."""
        self._pulsed = time.monotonic()

    def touches(self) -> list[tuple[str, int]]:
        """Each answer touched since the last call, with the question that it was an answer to."""
        return [self._touches.popleft() for _ in range(len(self._touches))]

    def close(self) -> None:
        self._tell_server(self._closing.set)
        self._loop = None
        if self._thread:
            self._thread.join(4 * PARTING_SECONDS)

    def _tell_server(self, callback: Callable[[], None]) -> None:
        if self._loop:
            self._loop.call_soon_threadsafe(callback)

    def _state(self, sent: int) -> tuple[str, int]:
        """For a page that has been sent so many earlier lines. Also returns how many it then has."""
        captions, earlier, sent = self._captions.since(sent)
        state: dict[str, Any] = {"view": self._view, "captions": captions}
        if earlier:
            state["earlier"] = earlier
        if (pulsed := self._pulsed) and time.monotonic() - pulsed > FROZEN_SECONDS:
            state["frozen"] = True
        return msgspec.json.encode(state).decode(), sent

    def _touched(self, touch: Touch) -> None:
        if len(self._touches) < MOST_WAITING_TOUCHES:
            self._touches.append((touch.answer, touch.question))

    def _site(self, home: str | None) -> web.Application:
        gate = Gate(home or address.LOOPBACK, self._port, table_token() if home else None)
        self.url = gate.url
        site = build_site(gate, self._pages, self._scenes)
        if self._extend:
            self._extend(site, gate.address, gate.port, bool(home))
        return site

    def _run(
        self,
        loop: asyncio.AbstractEventLoop,
        site: web.Application,
        listener: socket.socket,
        home: str | None,
    ) -> None:
        with listener, asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(self._serve(site, listener, home))

    async def _serve(self, site: web.Application, listener: socket.socket, home: str | None) -> None:
        async with AsyncExitStack() as local, AsyncExitStack() as shared:
            await (shared if home else local).enter_async_context(_serving(site, listener))
            following = asyncio.create_task(self._follow_network(shared, home))
            await self._closing.wait()
            following.cancel()
            await self._pages.part()

    async def _follow_network(self, shared: AsyncExitStack, home: str | None) -> None:
        """The Wi-Fi may come long after the start, and the address may change."""
        while self._share:
            await asyncio.sleep(LOOK_EVERY_SECONDS)
            with suppress(VoiceGameError):  # no network yet, or the port is not free yet
                if (found := await asyncio.to_thread(address.home_address)) != home:
                    listener = address.listen(found, self._port)
                    await shared.aclose()
                    await shared.enter_async_context(_serving(self._site(home := found), listener))
                    self.moved(address.invitation(self.url, shared=True))


@asynccontextmanager
async def _serving(site: web.Application, listener: socket.socket) -> AsyncIterator[None]:
    runner = web.AppRunner(site, access_log=None, logger=_log, shutdown_timeout=PARTING_SECONDS / 4)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()
