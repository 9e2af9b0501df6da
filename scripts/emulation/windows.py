"""conda-forge's Windows build of Python under Wine, in a user's folder whose name is not ASCII."""

import os
import sys
from pathlib import Path

from packaging.requirements import Requirement

from emulation.machine import PROJECT, Machine, copy_project, require, run

PYTHON = "3.13"
LOCKS = ("build", "play", "piper")
_FOR_WINE = """
import _winapi, os, sys

# Wine 8 crashes in these two, and Python has other ways to copy a file and to name the system.
del _winapi.CopyFile2
sys.modules["_wmi"] = None

# Wine only pretends to make a link. Windows refuses, outside developer mode.
def symlink(*paths, **options):
    raise OSError(None, "A required privilege is not held by the client", None, 1314)

os.symlink = symlink
"""
_MARKERS = {
    "sys_platform": "win32",
    "os_name": "nt",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
    "python_version": PYTHON,
    "python_full_version": f"{PYTHON}.1",
}


def install(work: Path) -> Machine:
    require("wine wine64", "wine", "micromamba")
    drive = work / "wine" / "drive_c"
    user = drive / "users" / "Jürgen"
    folder = user / "voice-game"

    def path(file: Path) -> str:
        name = f"C:/{file.relative_to(drive)}" if file.is_relative_to(drive) else f"Z:{file}"
        return name.replace("/", "\\")

    environment = {
        "WINEPREFIX": str(drive.parent),
        "WINEDEBUG": "-all",
        # Wine's own C library lacks functions that NumPy needs.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
        "WINEPATH": f"{path(drive / 'Python')};{path(drive / 'Python/Library/bin')}",
        "USER": user.name,
        "LC_ALL": "C.UTF-8",
    }
    # pip's settings name files of this computer.
    inside = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")} | environment
    if not (folder / ".venv/Scripts/pip.exe").exists():
        run("wine", "winecfg", "-v", "win10", env=inside)
        create = ("create", "--yes", "--platform=win-64", "--override-channels", "--channel=conda-forge")
        run("micromamba", *create, "--prefix", drive / "Python", f"python={PYTHON}")
        (drive / "Python/Lib/sitecustomize.py").write_text(_FOR_WINE)
        run("wine", drive / "Python/python.exe", "-m", "venv", path(folder / ".venv"), env=inside)
    copy_project(folder)
    _download_wheels(work / "wheels")
    python = ["wine", str(folder / ".venv/Scripts/python.exe")]
    pip = [*python, "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation", "--no-compile"]
    for lock in LOCKS:
        options = ("--find-links", path(work / "wheels"), "--require-hashes")
        run(*pip, *options, "-r", f"scripts/locks/{lock}.txt", env=inside, cwd=folder)
    run(*pip, "--force-reinstall", ".", env=inside, cwd=folder)
    game = ["wine", str(folder / ".venv/Scripts/voice-game.exe")]
    return Machine(user, python, game, environment, voice="john", path=path)  # Wine has no system voice


def _download_wheels(folder: Path) -> None:
    """Here, since Wine lacks this computer's proxy and certificates. pip checks the hashes there."""
    lines = [
        line for lock in LOCKS for line in (PROJECT / f"scripts/locks/{lock}.txt").read_text().splitlines()
    ]
    pins = [Requirement(line.removesuffix(" \\")) for line in lines if "==" in line]
    wanted = {f"{pin.name}{pin.specifier}" for pin in pins if not pin.marker or pin.marker.evaluate(_MARKERS)}
    options = ("--no-deps", "--platform=win_amd64", f"--python-version={PYTHON}", "--dest", folder)
    run(sys.executable, "-m", "pip", "download", *options, *sorted(wanted))
