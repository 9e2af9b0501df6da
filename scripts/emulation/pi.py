"""Debian's Arm build of Python on an emulated Cortex-A72, the Raspberry Pi 4's processor."""

import os
import shlex
from pathlib import Path

from emulation.machine import Machine, copy_project, require, run

PACKAGES = ("python3", "python3-venv", "espeak-ng", "libatomic1", "libportaudio2", "libasound2-plugins")
# A script stands in for Python, so that the game's workers are emulated too with nothing registered in the
# kernel. With -0, Python takes the script for itself, and so finds its virtual environment.
_STAND_IN = '#!/bin/sh\nexec qemu-aarch64 -cpu cortex-a72 -L {root} -0 "$0" {python} "$@"\n'
# onnxruntime reads /proc/cpuinfo, and crashes on an x86 one. QEMU looks for each file under `root` first.
_CORE = """processor\t: {number}
Features\t: fp asimd evtstrm crc32 cpuid
CPU implementer\t: 0x41
CPU architecture: 8
CPU variant\t: 0x0
CPU part\t: 0xd08
CPU revision\t: 3

"""


def install(work: Path) -> Machine:
    require("qemu-user", "qemu-aarch64", "apt-get")
    root, folder = work / "root", work / "voice-game"
    python = root / "usr/bin/emulated-python"
    if not python.exists():
        _unpack_debian(work / "apt", root)
        real = (root / "usr/bin/python3").resolve()
        python.write_text(_STAND_IN.format(root=shlex.quote(str(root)), python=shlex.quote(str(real))))
        python.chmod(0o755)
    (root / "proc").mkdir(exist_ok=True)
    (root / "proc/cpuinfo").write_text("".join(_CORE.format(number=n) for n in range(os.cpu_count() or 1)))
    copy_project(folder)
    environment = {"VOICE_GAME_PYTHON": str(python), "PIP_COMPILE": "0"}
    run(folder / "scripts/play", "--help", env=os.environ | environment)
    python_there, game = [str(folder / ".venv/bin/python")], [str(folder / "scripts/play")]
    # QEMU runs the natural voice so slowly that the game would take it for hung.
    return Machine(folder, python_there, game, environment, voice="pyttsx3")


def _unpack_debian(state: Path, root: Path) -> None:
    """From this computer's own sources, with lists of its own, so that nothing here changes."""
    for folder in (state / "lists/partial", state / "archives/partial", root):
        folder.mkdir(parents=True, exist_ok=True)
    (state / "status").touch()
    settings = {"APT::Architecture": "arm64", "APT::Architectures": "arm64", "Debug::NoLocking": "1"}
    settings |= {"Dir::State": state, "Dir::State::status": state / "status", "Dir::Cache": state}
    apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in settings.items())]
    run(*apt, "update")
    run(*apt, "install", "--download-only", "--no-install-recommends", "-y", *PACKAGES)
    for package in (state / "archives").glob("*.deb"):
        run("dpkg-deb", "--extract", package, root)
