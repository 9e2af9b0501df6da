"""Reads what the page is made of: its own files, and each game's `screen/` folder."""

import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

from voice_game.api.errors import VoiceGameError

# Not `mimetypes`: on Windows it reads the registry, which may call a script plain text.
CONTENT_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@dataclass(frozen=True)
class Scene:
    """With no files, the game gets the page's plain scene."""

    game: str
    files: dict[str, bytes] = field(default_factory=dict)
    art: str = ""

    def html(self) -> str:
        """What tells the page of the game. The page puts the style sheet in force when the game is on."""
        url = f"/static/games/{quote(self.game)}"
        script = f' data-script="{url}/scene.js"' if "scene.js" in self.files else ""
        link = f'<link rel="stylesheet" href="{url}/scene.css" media="not all">'
        style = link if "scene.css" in self.files else ""
        return f'<div data-game="{escape(self.game)}"{script}>{style}{self.art}</div>'


def read_scene(game: str, folder: Path) -> Scene:
    try:
        files = read_files(folder)
        sheets = [_parse(name, files[name]) for name in art_sheets(files)]
    except (OSError, ValueError) as error:
        raise VoiceGameError(
            f"The pictures of {game} can't be read from {folder}, so it gets a plain scene ({error}). "
            "Install that game again."
        ) from error
    return Scene(game, files, _with_own_ids(game, sheets))


def read_files(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("[!.]*"))
        if path.suffix in CONTENT_TYPES
    }


def art_sheets(files: dict[str, bytes]) -> list[str]:
    return [name for name in files if name.startswith("art/") and name.endswith(".svg")]


def _parse(name: str, sheet: bytes) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(sheet)
    except (ElementTree.ParseError, LookupError) as error:
        raise ValueError(f"{name}: {error}") from error


def _with_own_ids(game: str, sheets: list[ElementTree.Element]) -> str:
    """The sheets as HTML, with "GAME:" before each id and each reference to one, so that none can clash."""
    elements = [element for sheet in sheets for element in sheet.iter()]
    own = {element.get("id") for element in elements}

    def renamed(reference: re.Match[str]) -> str:
        return f"{reference[1]}{game}:{reference[2]}" if reference[2] in own else reference[0]

    for element in elements:
        # HTML knows no namespaces, and this also turns a drawing program's xlink:href into href.
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.items()}
        for name, value in element.items():
            pattern = {"id": "^()(.+)", "href": "^(#)(.+)"}.get(name, r"""(url\(["']?#)([^"')]+)""")
            element.set(name, re.sub(pattern, renamed, value))
    return "".join(ElementTree.tostring(sheet, encoding="unicode") for sheet in sheets)
