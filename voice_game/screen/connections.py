"""The open pages: each is sent the present state, and sends back touches."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from voice_game.screen.guards import MESSAGE_BYTES, MOST_PAGES, RateLimit

HEARTBEAT_SECONDS = 20.0  # a tablet that has gone to sleep gives up its place
RESEND_SECONDS = 2.0  # a page that hears nothing for much longer knows that it has lost the game
PARTING_SECONDS = 0.5


class Touch(msgspec.Struct, forbid_unknown_fields=True):
    answer: Annotated[str, msgspec.Meta(max_length=64)]
    question: int


class Pages:
    """Lives on the server's thread. A slow page skips states instead of queueing them."""

    def __init__(self, state: Callable[[int], tuple[str, int]], touched: Callable[[Touch], None]) -> None:
        self._state = state
        self._touched = touched
        self._behind: set[asyncio.Event] = set()
        self._senders: set[asyncio.Task[None]] = set()
        self._parting = False

    def refresh(self) -> None:
        for behind in self._behind:
            behind.set()

    async def part(self) -> None:
        """Give each page a moment to take the last state, which is often the winner."""
        self._parting = True
        self.refresh()
        if self._senders:
            await asyncio.wait(self._senders, timeout=PARTING_SECONDS)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._behind) >= MOST_PAGES:
            raise web.HTTPServiceUnavailable(text="Too many screens are open. Close one.")
        page = web.WebSocketResponse(
            max_msg_size=MESSAGE_BYTES, heartbeat=HEARTBEAT_SECONDS, timeout=PARTING_SECONDS, compress=False
        )
        await page.prepare(request)
        behind = asyncio.Event()
        sender = asyncio.create_task(self._send(page, behind))
        self._behind.add(behind)
        self._senders.add(sender)
        try:
            await self._receive(page)
        finally:
            self._behind.remove(behind)
            self._senders.remove(sender)
            sender.cancel()
            # A polite close would wait for ever for a stalled page to read what is left.
            if request.transport and request.transport.get_write_buffer_size():
                request.transport.abort()
        return page

    async def _send(self, page: web.WebSocketResponse, behind: asyncio.Event) -> None:
        sent = 0
        with suppress(ConnectionError):
            while True:
                behind.clear()
                last = self._parting
                state, sent = self._state(sent)
                await page.send_str(state)
                if last:
                    await page.close(code=WSCloseCode.GOING_AWAY)
                    return
                with suppress(TimeoutError):
                    async with asyncio.timeout(RESEND_SECONDS):
                        await behind.wait()

    async def _receive(self, page: web.WebSocketResponse) -> None:
        rate_limit = RateLimit(time.monotonic())
        async for message in page:
            if message.type is WSMsgType.ERROR:
                return
            if not rate_limit.spend(time.monotonic()):
                await page.close(code=WSCloseCode.POLICY_VIOLATION)
                return
            try:
                self._touched(msgspec.json.decode(message.data, type=Touch))
            except (msgspec.DecodeError, UnicodeDecodeError):
                await page.close(code=WSCloseCode.UNSUPPORTED_DATA)
                return
