"""Reads the English files, and lays a family's file over them."""

import tomllib
from functools import cache
from pathlib import Path

from voice_game.language.model import Language, Wording
from voice_game.language.overlay import lay_over, parse_wording
from voice_game.tomlfile import read_toml

_PACKAGE = Path(__file__).resolve().parent.parent


def english_files() -> list[Path]:
    """The host's file, then the one in each game's folder."""
    return [_PACKAGE / "language" / "en.toml", *sorted(_PACKAGE.glob("games/*/en.toml"))]


@cache
def _english() -> Language:
    words: dict[str, tuple[str, ...]] = {}
    names: dict[str, str] = {}
    lines: dict[str, tuple[Wording, ...]] = {}
    placeholders: dict[str, tuple[str, ...]] = {}
    for path in english_files():
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        words |= {meaning: tuple(phrases) for meaning, phrases in data["words"].items()}
        names |= data["names"]
        for name, things in data["placeholders"].items():
            placeholders[name] = placeholders.get(name, ()) + tuple(things)
        for group, table in data["lines"].items():
            for name, texts in table.items():
                key = f"{group}.{name}"
                lines[key] = tuple(parse_wording(key, text) for text in texts)
    return Language(words, names, lines, placeholders)


def load_language(family_file: Path | None = None) -> Language:
    return lay_over(_english(), read_toml(family_file)) if family_file else _english()
