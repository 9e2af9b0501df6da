"""Serves the page on a thread of its own, wherever the settings and the network now allow."""

import asyncio
import logging
import socket
import threading
import time
from contextlib import suppress
from datetime import datetime
from typing import Any

from aiohttp import web

from voice_game.api.errors import VoiceGameError
from voice_game.files.paths import data_folder, settings_file
from voice_game.parents import addresses
from voice_game.parents.access import Access, in_words
from voice_game.parents.page_model import Household
from voice_game.parents.phones import Phones
from voice_game.parents.settings_watcher import SettingsWatch
from voice_game.parents.site import Door, ParentsSite
from voice_game.runtime.audio_io import tell_parent
from voice_game.screen import address
from voice_game.storage.play_time import is_night

LOOK_EVERY_SECONDS = 1.0
_PARTING_SECONDS = 0.5
_JUST_SET_SECONDS = 300.0

# aiohttp logs a traceback for each malformed request, and none of that is for a parent's terminal.
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


class ParentsPage:
    """With no table screen and no sharing it listens nowhere, and only follows the settings file."""

    def __init__(self, watch: SettingsWatch, *, speaker: bool) -> None:
        self.remote = watch.remote
        self.table_is_shared = False  # then the table screen's server follows the network for both
        self._watch = watch
        self._speaker = speaker
        self._household = Household(watch, speaker=speaker)
        self._access = Access(Phones(data_folder() / "phones.json"), self._tell_code)
        self._table: Door | None = None
        self._open: dict[Door, web.AppRunner | None] = {}  # None where the table screen's server listens
        self._problem = ""
        self._said_where = False
        self._closing = threading.Event()
        self._started = threading.Event()
        self._thread = threading.Thread(target=self._run, name="parents-page", daemon=True)

    def join_table(self, site: web.Application, host: str, port: int, shared: bool) -> None:
        """Be served by the table screen's server, and take its port. Call it first, and at each move."""
        self._table = Door(host, port, for_phones=shared)
        self._household.overruled["parents_port"] = "Beside a table screen, this page has the screen's port."
        self._site(self._table).add_to(site)

    def start(self) -> None:
        self._thread.start()
        self._started.wait()

    def refresh(self) -> None:
        self._watch.refresh()

    def close(self) -> None:
        self._closing.set()
        if self._started.is_set():
            self._thread.join(4 * _PARTING_SECONDS)

    def _site(self, door: Door) -> ParentsSite:
        return ParentsSite(door, self._access, self._household, self.remote, self._sharing)

    def _shared_door(self) -> Door | None:
        return next((door for door in [*self._open] if door.for_phones), None)

    def _sharing(self) -> dict[str, Any]:
        door = self._shared_door()
        return {"urls": _urls(door) if door else [], "problem": self._problem}

    def _tell_code(self, code: str) -> None:
        tell_parent(f"The code for the parents' page is {code[:3]} {code[3:]}")
        self.remote.announce("parents.code", digits=", ".join(in_words(code)))

    def _run(self) -> None:
        try:
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(self._serve())
        finally:
            self._started.set()

    async def _serve(self) -> None:
        try:
            while not self._closing.is_set():
                await asyncio.to_thread(self._watch.refresh)
                await self._follow_network()
                self._say_where()
                self._started.set()
                await asyncio.to_thread(self._closing.wait, LOOK_EVERY_SECONDS)
        finally:
            for door in [*self._open]:
                await self._shut(door)

    async def _follow_network(self) -> None:
        """The Wi-Fi may come long after the start, and the address may change."""
        settings, problem = self.remote.choices.settings, ""
        port = self._table.port if self._table else settings.parents_port
        wanted = []
        if settings.share_parents_page:
            try:
                home = Door(address.home_address(), port, for_phones=True)
                wanted += [home] if home == self._table or not self.table_is_shared else []
            except VoiceGameError:
                problem = "This computer is on no home network, so no phone can reach the parents' page yet."
        if self._table or settings.share_parents_page:
            wanted.append(Door(address.LOOPBACK, port, for_phones=False))
        for door in self._open.keys() - wanted:
            await self._shut(door)
        for door in wanted:
            try:
                if door not in self._open:
                    self._open[door] = None if door == self._table else await self._listen(door)
                    where = "On a phone, the" if door.for_phones else "The"
                    tell_parent(f"{where} parents' page is at {' or '.join(_urls(door))}")
            except OSError as error:
                cure = "with --port" if self._table else "such as: voice-game settings parents_port 8766"
                problem = (
                    f"The parents' page can't use port {port} ({error.strerror}). Choose another, {cure}"
                )
        if problem and problem != self._problem:
            tell_parent(problem)
        self._problem = problem

    async def _listen(self, door: Door) -> web.AppRunner:
        listener = socket.create_server((door.address, door.port))
        site = web.Application()
        site.router.add_get("/", _to_the_page)
        self._site(door).add_to(site)
        runner = web.AppRunner(site, access_log=None, logger=_log, shutdown_timeout=_PARTING_SECONDS)
        await runner.setup()
        await web.SockSite(runner, listener).start()
        return runner

    async def _shut(self, door: Door) -> None:
        if runner := self._open.pop(door):
            await runner.cleanup()

    def _say_where(self) -> None:
        """Once a start, until a phone is paired. A speaker has no terminal to print it on."""
        door = self._shared_door()
        if door is None:
            self._said_where = False
        elif self._speaker and not self._said_where and self.remote.doing == "asleep" and _people_are_up():
            self._said_where = True
            if not self._access.phones.all():
                for line, host in (("address", addresses.local_name()), ("other_address", door.address)):
                    spoken = addresses.spoken(host, door.port)
                    self.remote.announce(
                        f"parents.{line}", address=spoken, path=f"slash {addresses.PATH[1:]}"
                    )


def _people_are_up() -> bool:
    """A restart after a power cut must not wake the house, but a parent who has just set it up is waiting."""
    with suppress(OSError):
        if 0 <= time.time() - settings_file().stat().st_mtime < _JUST_SET_SECONDS:
            return True
    return not is_night(datetime.now())


def _urls(door: Door) -> list[str]:
    hosts = (addresses.local_name(), door.address) if door.for_phones else (door.address,)
    return [addresses.url(host, door.port) for host in hosts]


async def _to_the_page(_: web.Request) -> web.Response:
    raise web.HTTPFound(addresses.PATH)
