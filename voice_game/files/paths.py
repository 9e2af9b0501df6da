"""Where settings, saves, caches and shipped data live."""

import inspect
import os
import sys
from pathlib import Path

import platformdirs

_APP = "voice-game"
_PACKAGE = Path(__file__).resolve().parent.parent


def _home() -> Path | None:
    home = os.environ.get("VOICE_GAME_HOME")
    return Path(home).expanduser() if home else None


def settings_file() -> Path:
    return (_home() or platformdirs.user_config_path(_APP, appauthor=False)) / "settings.toml"


def data_folder() -> Path:
    """What must last: saved games and fetched models."""
    return _home() or platformdirs.user_data_path(_APP, appauthor=False)


def cache_folder() -> Path:
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path(_APP, appauthor=False)


def shipped_folder(name: str) -> Path:
    """`audio` or `models`: inside the package when installed from a wheel, beside it in a checkout."""
    installed = _PACKAGE / "_data" / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


def module_folder(module: str) -> Path:
    """Where a game's lines, sounds and scene are: beside the file of its class."""
    return Path(inspect.getfile(sys.modules[module])).parent


def sound_file(name: str, module: str = "") -> Path:
    """`module` names the game whose own sounds come before the host's."""
    file = shipped_folder("audio") / f"{name}.wav"
    return own if module and (own := module_folder(module) / "sounds" / file.name).exists() else file
