"""Telling systemd that the speaker is alive: the sd_notify protocol, one datagram on a local socket."""

import os
import socket
import time
from contextlib import suppress

_SECONDS_BETWEEN = 5.0


class Watchdog:
    """Does nothing outside systemd."""

    def __init__(self) -> None:
        # Taken out of the environment, so that speech engines don't inherit it.
        self._address = os.environ.pop("NOTIFY_SOCKET", "")
        self._next = 0.0

    def alive(self) -> None:
        """Call often, from the loop whose hanging should restart the speaker. The first call means ready."""
        if not self._address or time.monotonic() < self._next:
            return
        address = "\0" + self._address[1:] if self._address.startswith("@") else self._address
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(b"READY=1\nWATCHDOG=1", address)
            self._next = time.monotonic() + _SECONDS_BETWEEN
