"""PortAudio itself: loading it late, keeping it quiet, and finding and opening a device."""

import atexit
import contextlib
import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from voice_game.api.errors import VoiceGameError
from voice_game.devices import alsa_cards
from voice_game.devices.sound import Device

# ALSA passes each block on as it comes, however much it can hold, so there a buffer can ride out a busy
# moment. CoreAudio would fill the whole of it first, so elsewhere low latency is asked for.
_BUFFERED_BLOCKS = {"microphone": 10, "loudspeaker": 3}
_COMMON_RATES = (48_000, 44_100, 32_000, 16_000, 8_000, 24_000, 22_050, 96_000)
_MOST_CHANNELS = 8  # a device that offers more is a sound server, which mixes down by itself
_PRIVACY = {
    "darwin": " Allow this terminal in System Settings > Privacy & Security > Microphone.",
    "win32": " Allow desktop apps in Settings > Privacy & security > Microphone.",
}


@dataclass(frozen=True)
class DeviceInfo:
    index: int
    name: str
    channels: int
    rate: int
    default: bool


def library() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise VoiceGameError(
            "The sound library PortAudio is missing. On Debian or Ubuntu: sudo apt install libportaudio2"
        ) from error
    except Exception as error:  # PortAudioError, which can't be named while the import fails
        raise _not_started(error) from error
    return sounddevice


def _not_started(error: Exception) -> VoiceGameError:
    return VoiceGameError(f"The sound system does not start ({error}). Start it, or restart the computer.")


def restart() -> None:
    """PortAudio lists the devices only as it starts. Close every stream first."""
    sounddevice = library()
    try:
        if sounddevice._initialized:
            sounddevice._terminate()
        sounddevice._initialize()
    except sounddevice.PortAudioError as error:
        raise _not_started(error) from error


def abandon() -> None:
    """PortAudio is stuck in a call, so don't let it hold up the program's exit too."""
    if sounddevice := sys.modules.get("sounddevice"):
        atexit.unregister(sounddevice._exit_handler)


@contextlib.contextmanager
def quiet() -> Iterator[None]:
    """Drop what native code prints on standard error, from any thread. Python's own output still shows."""
    python_stderr = sys.stderr
    if python_stderr is None:  # closed, so descriptor 2 may by now be some other file
        yield
        return
    python_stderr.flush()
    encoding = python_stderr.encoding
    with os.fdopen(os.dup(2), "w", buffering=1, encoding=encoding, errors="backslashreplace") as real:
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, 2)
        os.close(nowhere)
        if python_stderr is sys.__stderr__:
            sys.stderr = real
        try:
            yield
        finally:
            sys.stderr = python_stderr
            os.dup2(real.fileno(), 2)


def list_devices(kind: Device) -> list[DeviceInfo]:
    """Those of the system's usual sound interface come first: Windows lists each device under several."""
    sounddevice = library()
    side = "input" if kind == "microphone" else "output"
    found = [device for device in sounddevice.query_devices() if device[f"max_{side}_channels"] > 0]
    if not found:
        return []
    interface = sounddevice.default.hostapi
    default = sounddevice.query_hostapis(interface)[f"default_{side}_device"]
    return [
        DeviceInfo(
            index=device["index"],
            name=device["name"],
            channels=device[f"max_{side}_channels"],
            rate=round(device["default_samplerate"]),
            default=device["index"] == default,
        )
        for device in sorted(found, key=lambda device: device["hostapi"] != interface)
    ]


def lasting_names(kind: Device) -> list[str]:
    """Names for the settings. ALSA's card numbers change from boot to boot, so only twins keep theirs."""
    names = [device.name for device in list_devices(kind)]
    bare = [re.sub(r" \(hw:\d+,\d+\)$", "", name) for name in names]
    return [short if bare.count(short) == 1 else name for name, short in zip(names, bare, strict=True)]


def choose_device(kind: Device, name: str) -> DeviceInfo:
    """The device with this name, else the first whose name holds it. An empty name is the default one."""
    devices = list_devices(kind)
    wanted = name.strip().casefold()
    if devices and not wanted:
        return next((device for device in devices if device.default), devices[0])
    if matches := [device for device in devices if wanted in device.name.casefold()]:
        return min(matches, key=lambda device: device.name.casefold() != wanted)
    if any(wanted in busy.casefold() for busy in alsa_cards.busy_devices(kind)):
        raise VoiceGameError(
            f"Another program is using the {kind}. Close it. "
            "If it is the speaker's service, run: systemctl --user stop voice-game"
        )
    if not devices:
        raise VoiceGameError(f"No {kind} was found. Plug one in.")
    raise VoiceGameError(
        f"No {kind} is called {name!r}. Plug it in, or choose another from: voice-game devices"
    )


def open_stream(kind: Device, name: str, best_rate: int, block: float, callback: Callable[..., None]) -> Any:
    """A stream, not yet started, in the first format that the device takes. `block` is in seconds."""
    sounddevice = library()
    device = choose_device(kind, name)
    stream_type = sounddevice.InputStream if kind == "microphone" else sounddevice.OutputStream
    # Asked for fewer channels than a card has, some drivers use the first ones only.
    best_count = device.channels if kind == "microphone" and device.channels <= _MOST_CHANNELS else 2
    refusal = None
    for rate in dict.fromkeys((best_rate, device.rate, *_COMMON_RATES)):
        for channels in dict.fromkeys(min(n, device.channels) for n in (best_count, 2, 1, device.channels)):
            try:
                return stream_type(
                    device=device.index,
                    samplerate=rate,
                    channels=channels,
                    dtype="float32",
                    blocksize=round(rate * block),
                    latency=block * _BUFFERED_BLOCKS[kind] if sys.platform == "linux" else "low",
                    callback=callback,
                )
            except sounddevice.PortAudioError as error:
                refusal = error
    raise _refused(kind) from refusal


def start_stream(kind: Device, stream: Any) -> None:
    try:
        stream.start()
    except library().PortAudioError as error:
        stream.close()
        raise _refused(kind) from error


def privacy_advice() -> str:
    """With no leave to use the microphone, macOS gives silence and Windows an error that names no cause."""
    return _PRIVACY.get(sys.platform, "")


def _refused(kind: Device) -> VoiceGameError:
    advice = privacy_advice() if kind == "microphone" else ""
    return VoiceGameError(
        f"The {kind} won't open.{advice} Close other programs that use it, or plug it in again."
    )
