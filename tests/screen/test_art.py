import re
from xml.etree import ElementTree

import pytest

from tests.screen.views import GAMES
from voice_game.api.players import SIZES
from voice_game.games.dragon.board import cells
from voice_game.games.dragon.pieces import space_name
from voice_game.games.keybit import board, state
from voice_game.host.commands import SECOND_NAMES
from voice_game.runtime.installed_games import load_language
from voice_game.screen.site import STATIC

SCENES = {game: folder / "screen" for game, folder in GAMES.items()}


def drawings(folder):
    sheets = [ElementTree.parse(sheet) for sheet in folder.glob("art/*.svg")]
    return [element.get("id") for sheet in sheets for element in sheet.iter() if element.get("id")]


def texts(folder, pattern):
    return "\n".join(path.read_text(encoding="utf-8") for path in folder.rglob(pattern))


@pytest.mark.parametrize("game", SCENES)
def test_a_games_drawings_have_names_of_their_own_and_use_no_other_games(game):
    names = drawings(STATIC) + drawings(SCENES[game])
    assert len(names) == len(set(names))
    if game == "adventure":  # its story is about the games
        names += [f"{other}:{name}" for other, folder in SCENES.items() for name in drawings(folder)]
    assert set(re.findall(r'href="#([^"]+)"', texts(SCENES[game], "*.svg"))) <= set(names)


@pytest.mark.parametrize("game", SCENES)
def test_a_scene_imports_only_the_helpers_and_its_own_files(game):
    imported = set(re.findall(r'from "([^"]+)"', texts(SCENES[game], "*.js")))
    assert {path for path in imported if not re.fullmatch(r"\./[\w-]+\.js", path)} == {"/static/draw.js"}


def test_the_page_knows_no_game():
    page = "\n".join(texts(STATIC.parent, f"*.{kind}") for kind in ("py", "js", "css", "svg", "html"))
    assert re.findall(r"(?i)doctor|key-?bit|dragon|ghost|level|pull|mansion|forest|sweet|elixir", page) == []


def test_all_that_a_child_can_say_has_a_picture_of_its_own():
    names = {name for folder in (STATIC, *SCENES.values()) for name in drawings(folder)}
    kinds = ("button", "player", "animal")
    unpictured = [
        word
        for key in load_language().words
        for word in key.split(".")[-1:]
        if not any(f"{kind}-{word}" in names for kind in kinds)
    ]
    # These are understood, but never offered. The page draws a number as so many children or candles.
    unoffered = {"lets_play", "adventure", "other_colour", *SIZES, *SECOND_NAMES}
    unoffered |= {space_name(cell) for cell in cells((6, 7))}  # the forest draws each as a coloured shape
    assert [word for word in unpictured if word not in unoffered and not word.isdigit()] == []


def test_every_key_and_drink_is_drawn():
    wanted = {f"animal-{key}" for key in board.KEYS} | {f"bottle-{flavour}" for flavour in state.FLAVOURS}
    wanted |= {f"button-{room}" for room in board.ROOMS} | {f"clue-{animal}" for animal in board.ANIMALS}
    assert wanted | {"player-ghost"} <= {*drawings(STATIC), *drawings(SCENES["keybit"])}


def test_no_drawing_has_the_id_of_a_part_of_the_page():
    parts = re.findall(r' id="([^"]+)"', texts(STATIC, "index.html"))
    assert parts and set(parts).isdisjoint(drawings(STATIC))
