"""A sound card for `check`: a PulseAudio of its own, whose microphone hears its loudspeaker faintly."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from emulation.machine import require

_MODULES = (
    "module-null-sink sink_name=loudspeaker",
    "module-null-sink sink_name=air",
    "module-remap-source source_name=microphone master=air.monitor",
    "module-loopback source=loudspeaker.monitor sink=air latency_msec=60",
)
_COMMANDS = (
    "set-default-sink loudspeaker",
    "set-default-source microphone",
    "set-source-volume microphone 38000",
)


@contextmanager
def sound_card() -> Iterator[dict[str, str]]:
    """Yields the variables that lead ALSA and Wine to it."""
    require("pulseaudio", "pulseaudio")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        socket = folder / "socket"
        modules = (*_MODULES, f"module-native-protocol-unix auth-anonymous=1 socket={socket}")
        (folder / "start.pa").write_text("\n".join([*(f"load-module {one}" for one in modules), *_COMMANDS]))
        (folder / "alsa.conf").write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        command = ["pulseaudio", "-nF", folder / "start.pa", "--exit-idle-time=-1", "--disable-shm"]
        own = {"PATH": os.environ["PATH"], "HOME": name, "XDG_RUNTIME_DIR": name}
        with subprocess.Popen(command, env=own, stderr=subprocess.DEVNULL) as server:
            try:
                while not socket.exists() and server.poll() is None:
                    time.sleep(0.1)
                yield {"PULSE_SERVER": f"unix:{socket}", "ALSA_CONFIG_PATH": str(folder / "alsa.conf")}
            finally:
                server.terminate()
