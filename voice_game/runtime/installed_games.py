"""Finds the installed games. One that fails to load is named and skipped."""

import inspect
import re
import sys
from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

import msgspec

from voice_game.api import Game
from voice_game.api.players import MOST_SEATS
from voice_game.files.paths import module_folder
from voice_game.files.toml import read_toml
from voice_game.host.chapters import Chapter
from voice_game.language import Language
from voice_game.language.loading import host_language, with_game
from voice_game.language.overlay import lay_over
from voice_game.settings.registry import SHORT_NAMES
from voice_game.settings.values import Child, Settings

GROUP = "voice_game.games"
_BUILT_IN = ("keybit", "dragon", "statues")  # in the lobby's order. Other games follow by name.
_ADVENTURE = Path(__file__).parent.parent / "games" / "adventure"


def installed_games() -> dict[str, type[Game[Any]]]:
    return _load()[0]


def game_folders() -> dict[str, Path]:
    """Of all that has a scene on the table screen."""
    folders = {name: module_folder(game.__module__) for name, game in installed_games().items()}
    return folders | {"adventure": _ADVENTURE}


def chapters() -> tuple[Chapter, ...]:
    text = (_ADVENTURE / "chapters.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, tuple[Chapter, ...]])["chapters"]


def load_language(family_file: Path | None = None) -> Language:
    """The host's lines and words, every game's, and a family's own laid over them."""
    return lay_over(_load()[1], read_toml(family_file)) if family_file else _load()[1]


@cache
def _load() -> tuple[dict[str, type[Game[Any]]], Language]:
    games, language = {}, host_language()
    for entry in sorted(entry_points(group=GROUP), key=_place):
        try:
            game = _checked(entry)
            language = with_game(language, game.name, module_folder(game.__module__))
        except (Exception, SystemExit) as error:  # someone else's code may raise anything
            why = " ".join(f"{type(error).__name__}: {error}".split())
            cure = f"Update or uninstall {entry.dist.name if entry.dist else entry.module}."
            print(
                f"The game {entry.name} is skipped, since it can't be loaded ({why}). {cure}", file=sys.stderr
            )
        else:
            games[game.name] = game
    language = with_game(language, "adventure", _ADVENTURE)
    return games, replace(language, unchecked=frozenset(games).difference(_BUILT_IN))


def _place(entry: EntryPoint) -> tuple[int, str]:
    own = entry.module.startswith("voice_game.") and entry.name in _BUILT_IN
    return (_BUILT_IN.index(entry.name) if own else len(_BUILT_IN), entry.name)


def _checked(entry: EntryPoint) -> type[Game[Any]]:
    game = entry.load()
    if not (isinstance(game, type) and issubclass(game, Game)) or inspect.isabstract(game):
        raise TypeError("it must be a voice_game.api.Game with `deal` and `play`")
    if game.name != entry.name or not re.fullmatch("[a-z][a-z0-9_]*", game.name):
        raise ValueError("its name must be its entry point's, in lower-case letters, digits and _")
    if game.name in (
        "adventure",
        "format",
        *Settings.__annotations__,
        *Child.__annotations__,
        *SHORT_NAMES.values(),
    ):
        raise ValueError(f"the name {game.name} is a setting's")
    if not isinstance(game.state_type, type):
        raise TypeError("its state_type must be a class")
    if not game.seats or min(game.seats) < 0 or max(game.seats) > MOST_SEATS:
        raise ValueError(f"it must take from 0 to {MOST_SEATS} seats")
    if not all(re.fullmatch("[a-z][a-z0-9_]*", option.name) for option in game.options):
        raise ValueError("its options must be named in lower-case letters, digits and _")
    if {"extras", "difficulty"} & {option.name for option in game.options}:
        raise ValueError("the options extras and difficulty are the host's")
    return game
