"""Runs inside an emulated machine, with the game's Python. Each probe ends in an error if it fails."""

import os
import sys
import threading
import wave
from pathlib import Path


def say_blue() -> None:
    """Writes blue.wav in the natural voice, with no other to fall back on."""
    from voice_game.speaking import RATE, engines
    from voice_game.speaking.voice_choice import natural_voice

    engines.TIME_OUT = engines.START_TIME_OUT = 600  # QEMU computes far slower than any real Pi
    engine = natural_voice("john", fetch=False, strict=True)
    samples = engine.speak("Blue!", 1.0)
    engine.close()
    with wave.open("blue.wav", "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(bytes(RATE * 2) + (samples * 16000).astype("<i2").tobytes() + bytes(RATE * 2))


def held_file() -> None:
    """Like a virus scanner, this opens each file for 0.1 s just as the game comes to replace it."""
    from voice_game.cli.game_settings import load_settings
    from voice_game.cli.main import main
    from voice_game.host.memory import Memory, Snapshot
    from voice_game.storage.saves import Saves

    replace, scanned, refused = os.replace, set(), set()

    def scan_first(draft: Path, target: Path) -> None:
        if target.exists() and target not in scanned:
            scanned.add(target)
            threading.Timer(0.1, target.open("rb").close).start()
        try:
            replace(draft, target)
        except PermissionError:
            refused.add(target.name)
            raise

    os.replace = scan_first
    saves = Saves(Path("saves"), {})
    saves.load()
    for number in (80, 90):
        assert saves.store(Snapshot(memory=Memory(played={"keybit": number})))
        assert main(["settings", "volume", str(number)]) == 0
    assert (load_settings().volume, Saves(Path("saves"), {}).load().memory.played) == (90, {"keybit": 90})
    assert refused == ({"save.json", "settings.toml"} if sys.platform == "win32" else set()), refused


def default_route() -> None:
    import ifaddr

    from voice_game.screen.default_route import has_default_route

    for adapter in has_default_route(list(ifaddr.get_adapters()))[:1]:
        print(*(address.ip for address in adapter.ips if address.is_IPv4))


if __name__ == "__main__":
    globals()[sys.argv[1]]()
