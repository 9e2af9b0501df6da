"""The screen as the game sees it. The server has a thread of its own, and the game never waits for it."""

import asyncio
import logging
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import msgspec
from aiohttp import web

from voice_game.errors import VoiceGameError
from voice_game.screen import address
from voice_game.screen.captions import Captions
from voice_game.screen.guards import MOST_WAITING_TOUCHES, Gate, table_token
from voice_game.screen.pages import PARTING_SECONDS, Pages, Touch
from voice_game.screen.scenes import Scene, read_scene
from voice_game.screen.site import build_site

FROZEN_SECONDS = 5.0  # with no pulse from a game that is on

# aiohttp logs a traceback for each malformed request, and none of that is for a parent's terminal.
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


class TableScreen:
    """`port` 0 picks a free one. `share` opens the page to the home network, behind a token.

    `games` gives each game's name and folder, in the order of the lobby. Its scene is in `screen/` there.
    """

    def __init__(self, port: int, share: bool = False, *, games: Mapping[str, Path]) -> None:
        self.url = ""  # known once started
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

    def start(self, extend: Callable[[web.Application, str, int, bool], None] | None = None) -> str:
        """Begin to serve. Returns what to show a parent: the address, a QR code if shared, any faults.

        `extend` may add routes. It is given the site, its address and port, and whether it is shared.
        """
        host = address.home_address() if self._share else address.LOOPBACK
        listener = address.listen(host, self._port)
        gate = Gate(host, listener.getsockname()[1], table_token() if self._share else None)
        self.url = gate.url
        loop = self._loop = asyncio.SelectorEventLoop()
        scenes, faults = [], []
        for game, folder in self._games.items():
            try:
                scenes.append(read_scene(game, folder / "screen"))
            except VoiceGameError as fault:
                scenes.append(Scene(game))
                faults.append(str(fault))
        site = build_site(gate, self._pages, scenes)
        if extend:
            extend(site, gate.address, gate.port, self._share)
        self._thread = threading.Thread(
            target=self._run, args=(loop, site, listener), name="screen", daemon=True
        )
        self._thread.start()
        return "\n".join([address.invitation(self.url, shared=self._share), *faults])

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

    def _run(self, loop: asyncio.AbstractEventLoop, site: web.Application, listener: socket.socket) -> None:
        with listener, asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(self._serve(site, listener))

    async def _serve(self, site: web.Application, listener: socket.socket) -> None:
        runner = web.AppRunner(site, access_log=None, logger=_log, shutdown_timeout=PARTING_SECONDS / 4)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            await self._closing.wait()
            await self._pages.part()
        finally:
            await runner.cleanup()
