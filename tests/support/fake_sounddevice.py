"""A stand-in for `sounddevice`, with hardware that a test can plug in, pull out and stall."""

import os
import sys
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace

import numpy as np


class PortAudioError(Exception):
    pass


@dataclass
class Hardware:
    """It takes one rate only, and its last input channel carries a tone.

    As with ALSA, a stream with fewer channels than it has gets the first ones.
    """

    name: str = "USB Speakerphone"
    rate: int = 48_000
    inputs: int = 2
    outputs: int = 2
    tone: float = 440.0
    offset: float = 0.0
    stalled: bool = False
    refusal: str = ""
    played: list = field(default_factory=list)


class _Stream:
    def __init__(self, owner, side, *, device, samplerate, channels, dtype, blocksize, latency, callback):
        self._hardware = hardware = owner.listed[device]
        if hardware.refusal:
            raise PortAudioError(hardware.refusal)
        if samplerate != hardware.rate or channels > getattr(hardware, side):
            raise PortAudioError("Invalid sample rate or number of channels")
        if hardware not in owner.plugged:
            raise PortAudioError("Device unavailable")
        self._owner, self._side, self._callback = owner, side, callback
        self._shape = (blocksize, channels)
        self.samplerate, self.latency, self.active = samplerate, 0.06, False
        self.latency_asked = latency
        self._thread = threading.Thread(target=self._run, daemon=True)
        owner.open_streams.add(self)

    def start(self):
        self.active = True
        self._thread.start()

    def close(self):
        self._owner.unstuck.wait()
        self.active = False
        self._thread.join()
        self._owner.open_streams.discard(self)

    def _run(self):
        began, done = time.monotonic(), 0
        while self.active and self._hardware in self._owner.plugged:
            if not self._hardware.stalled:
                frames = np.zeros(self._shape, np.float32)
                if self._side == "inputs":
                    seconds = (done + np.arange(len(frames))) / self.samplerate
                    if self._shape[1] == self._hardware.inputs:
                        frames[:, -1] = 0.5 * np.sin(2 * np.pi * self._hardware.tone * seconds)
                    frames += self._hardware.offset
                    self._callback(frames, len(frames), None, None)
                else:
                    frames[:] = np.nan  # PortAudio's buffers come uncleared
                    self._callback(frames, len(frames), None, None)
                    self._hardware.played.append(frames)
            done += self._shape[0]
            time.sleep(max(0, began + done / self.samplerate - time.monotonic()))
        self.active = False


class FakeSounddevice:
    """Like the real one, it lists the hardware only as it starts."""

    PortAudioError = PortAudioError
    default = SimpleNamespace(hostapi=0)

    def __init__(self, *hardware):
        self.plugged = list(hardware)
        self.open_streams = set()
        self.unstuck = threading.Event()
        self.unstuck.set()
        self._initialize()

    def _initialize(self):
        self.listed, self._initialized = list(self.plugged), 1

    def _terminate(self):
        assert not self.open_streams, "PortAudio frees the streams that are still open"
        self._initialized = 0

    def _exit_handler(self):
        self._terminate()

    def query_devices(self):
        return [
            {
                "index": index,
                "name": hardware.name,
                "hostapi": 0,
                "max_input_channels": hardware.inputs,
                "max_output_channels": hardware.outputs,
                "default_samplerate": 44_100.0,
            }
            for index, hardware in enumerate(self.listed)
        ]

    def query_hostapis(self, index):
        return {"default_input_device": 0, "default_output_device": 0}

    def InputStream(self, **options):
        return _Stream(self, "inputs", **options)

    def OutputStream(self, **options):
        return _Stream(self, "outputs", **options)


def install(monkeypatch, *hardware, alsa_cards=Path(os.devnull)):
    fake = FakeSounddevice(*hardware)
    monkeypatch.setitem(sys.modules, "sounddevice", fake)
    monkeypatch.setattr("voice_game.devices.alsa_cards._CARDS", alsa_cards)
    return fake


def pitch(samples, rate):
    return np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)
