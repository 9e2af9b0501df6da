"""Views as full as a game can make them, to show the page without playing."""

from dataclasses import replace
from pathlib import Path

import voice_game
from voice_game.games.dragon import rules as race
from voice_game.games.dragon import view as race_view
from voice_game.games.dragon.state import Placement, Turn
from voice_game.host.commands import EVERYWHERE, SECOND_NAMES
from voice_game.players import COLOURS, NAMES

FOLDER = Path(voice_game.__file__).parent / "games"
GAMES = {game: FOLDER / game for game in ("keybit", "dragon", "statues", "adventure")}
COMMANDS = tuple(command for command in (*EVERYWHERE, "bye", "back") if command not in SECOND_NAMES)
ROOMS = {
    "hall": "dog",
    "saloon": "lion",
    "kitchen": "pig",
    "library": "snake",
    "music_room": "rooster",
    "bedroom": "cat",
    "bathroom": "duck",
    "lab": "bee",
    "playroom": "monkey",
    "garden": "cow",
} | {f"{name}_tower": "owl" for name in ("sun", "rain", "ivy", "fire")}


def labelled(ids):
    return [{"id": one, "label": one.replace("_", " ")} for one in ids]


def question(*answers, number=1, commands=COMMANDS, **more):
    asked = {"id": number, "topic": "", "places": [], "answers": labelled(answers)}
    return asked | {"commands": labelled(commands)} | more


def lobby(**changes):
    players = [{"name": name, "away": name == "pink", "children": ["big"], "child": 0} for name in COLOURS]
    view = {
        "game": None,
        "listening": True,
        "turn": "red",
        "winners": None,
        "players": players,
        "board": None,
        "commands": labelled(COMMANDS),
    }
    return view | {"question": question(*NAMES)} | changes


def mansion(**changes):
    board = {
        "rooms": {room: {"label": room, "key": key} for room, key in ROOMS.items()},
        "doors": [["hall", "saloon"], ["playroom", "hall"]],
        "doctor": "hall",
        "bottles": {"strawberry": "kitchen", "banana": "lab", "chocolate": "library", "mint": "fire_tower"},
        "cards_to_win": 4,
        "clock": {"left": 7, "total": 20},
        "offer": {"player": "red", "key": "lion"},
        "riddle": {"key": "cow", "answered": False},
        "pulled": {"player": "blue", "key": "pig", "verdict": "forgiven"},
        "walk": None,
        "clues": {"saloon": "present", "playroom": "smell"},
        "seeking": "mint",
        "presents": ["saloon", "garden"],
        "friends": ["puppy", "kitten", "dragon"],
        "secret_room": {"label": "secret room", "sleeper": "egg"},
        "players": {
            name: {"score": 1, "wants": "mint", "out": name == "green", "skates": 1, "lucky": name == "red"}
            for name in COLOURS
        },
    }
    return lobby(game="keybit", board=board | changes, question=question("saloon", "playroom"))


def forest(**changes):
    """A hard forest, with a bend in a child's hand."""
    state = race.deal(["red", "blue"], 0, "hard", ("big_forest",))
    first, held = Turn("red", Placement((0, 0), "ES")), Placement((0, 1), "NW")
    state = replace(state, player="blue", goal="pond", turns=(first,), held=held, by_hand=True, left=4)
    board = race_view.view(state) | {"keys": 1, "sweet": "held"}
    return lobby(game="dragon", board=board | changes, question=question("goose", "bumblebee"))
