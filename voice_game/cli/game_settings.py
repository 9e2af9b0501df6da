"""A parent's settings, with those of the installed games."""

import os
import re
import sys

from voice_game.api.errors import VoiceGameError
from voice_game.files.paths import settings_file
from voice_game.runtime.installed_games import installed_games
from voice_game.settings.editing import note_names
from voice_game.settings.file import read_settings
from voice_game.settings.registry import Games
from voice_game.settings.values import Settings


def game_options() -> Games:
    return {name: game.options for name, game in installed_games().items()}


def load_settings(group: str | None = None) -> Settings:
    """With the children of that `--group`."""
    path = settings_file()
    if os.path.lexists(f"{path}.txt"):  # as Notepad and TextEdit save it
        print(f"{path}.txt is not read. To use it, rename it to {path.name}.", file=sys.stderr)
    settings = read_settings(game_options())
    note_names(game_options(), settings)
    if absent := ", ".join(settings.absent_games):
        print(f"{path}: no game called {absent:.100} is installed, so its settings wait.", file=sys.stderr)
    return settings.for_group(group_name(group))


def group_name(typed: str | None) -> str | None:
    if typed is not None and not re.fullmatch(r"\w[\w -]{0,39}", typed):
        raise VoiceGameError("--group takes a name of at most 40 letters and digits, as in --group owls.")
    return typed and typed.strip().lower()
