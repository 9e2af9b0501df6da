"""A game's sheets to print: its own `screen/sheets.js` draws them, with the table screen's art."""

import json
from html import escape
from pathlib import Path
from typing import Any

from voice_game.api.errors import VoiceGameError
from voice_game.api.players import COLOURS, Seat
from voice_game.host.evening import Evening
from voice_game.host.machine import Host
from voice_game.host.memory import Snapshot
from voice_game.host.plan import Plan
from voice_game.parents.addresses import PATH
from voice_game.runtime.installed_games import game_folders, installed_games
from voice_game.runtime.remote import Choices
from voice_game.screen import site
from voice_game.screen.scenes import art_sheets, read_files, read_scene

_PAGE = Path(__file__).parent / "static" / "print.html"


def printable_games() -> list[str]:
    return [game for game, folder in game_folders().items() if (folder / "screen" / "sheets.js").is_file()]


def drawing_files() -> dict[str, bytes]:
    """By their names under the page's `static/`, since there may be no table screen to serve them."""
    files = {f"table/{name}": body for name, body in read_files(site.STATIC).items()}
    for game in printable_games():
        for name, body in read_files(game_folders()[game] / "screen").items():
            files[f"games/{game}/{name}"] = body.replace(b"/static/", f"{PATH}/static/table/".encode())
    return files


def print_page(game: str, choices: Choices, extras: frozenset[str]) -> str:
    scene, shared = read_scene(game, game_folders()[game] / "screen"), read_files(site.STATIC)
    style = f'<link rel="stylesheet" href="{PATH}/static/games/{game}/scene.css">'
    view = escape(json.dumps(_fresh_view(game, choices, extras)))
    art = "".join(shared[name].decode() for name in art_sheets(shared))
    art += (
        f'<div data-game="{game}" data-view="{view}">{style * ("scene.css" in scene.files)}{scene.art}</div>'
    )
    return _PAGE.read_text("utf-8").replace("<!-- art -->", art)


def _fresh_view(game: str, choices: Choices, extras: frozenset[str]) -> dict[str, Any]:
    """Of a game just dealt for a full table, so that paper follows the rules, settings and adventure."""
    kind = installed_games()[game]
    seats = tuple(Seat(colour) for colour in COLOURS[: max(kind.seats)])
    plan = Plan(0, game, seats, {"extras": extras.intersection(kind.extras)}, family=False)
    host = Host(Evening(plan, installed_games(), choices.language, choices.settings, Snapshot()))
    try:
        host.start(0.0)
        return host.view()
    except Exception as error:  # someone else's game may raise anything
        raise VoiceGameError(f"The game {game} can't be dealt ({error!r}). Install it again.") from error
