"""Which adapter the default route leaves by. It is read from the system's table, and nothing is sent."""

import ctypes
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import ifaddr

_LINUX_TABLE = Path("/proc/net/route")


def has_default_route(adapters: list[ifaddr.Adapter]) -> list[ifaddr.Adapter]:
    """Best first. Empty if there is none, or the table can't be read."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "win32":
            index = ctypes.c_ulong()
            failed = ctypes.windll.iphlpapi.GetBestInterface(0, ctypes.byref(index))
            return [adapter for adapter in adapters if not failed and adapter.index == index.value]
        names = _on_linux() if sys.platform == "linux" else _on_bsd()
        return [adapter for name in names for adapter in adapters if adapter.name == name]
    return []


def _on_linux() -> list[str]:
    rows = [line.split() for line in _LINUX_TABLE.read_text(errors="replace").splitlines()[1:]]
    defaults = [(int(metric), name) for name, _, _, _, _, _, metric, mask, *_ in rows if int(mask, 16) == 0]
    return [name for _, name in sorted(defaults)]


def _on_bsd() -> list[str]:
    told = subprocess.run(["/sbin/route", "-n", "get", "default"], capture_output=True, text=True, timeout=2)
    return re.findall(r"interface: (\S+)", told.stdout)
