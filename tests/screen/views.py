"""Views as full as a game can make them, to show the page without playing."""

from dataclasses import replace
from pathlib import Path

import voice_game
from voice_game.api.players import COLOURS, NAMES
from voice_game.games.dragon import rules as race
from voice_game.games.dragon import view as race_view
from voice_game.games.dragon.state import Placement, Turn
from voice_game.games.keybit.board import ANIMAL_OF, DOORS
from voice_game.games.keybit.state import FLAVOURS
from voice_game.host.commands import EVERYWHERE, SECOND_NAMES

FOLDER = Path(voice_game.__file__).parent / "games"
GAMES = {game: FOLDER / game for game in ("keybit", "dragon", "statues", "adventure")}
COMMANDS = tuple(command for command in (*EVERYWHERE, "bye", "back") if command not in SECOND_NAMES)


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
        "mode": "race",
        "rooms": {room: {"label": room, "key": key, "open": True} for room, key in ANIMAL_OF.items()},
        "doors": DOORS,
        "doctor": "hall",
        "move": {"number": 0, "from": None, "by_slide": False, "found": {}},
        "bottles": dict(zip(FLAVOURS, ("kitchen", "lab", "library", "fire_tower", "lab"), strict=True)),
        "cards_to_win": 4,
        "clock": {"left": 7, "total": 20},
        "friends": ["puppy", "kitten", "dragon"],
        "colours_only": False,
        "offer": {"player": "red", "key": "lion", "form": "name"},
        "peek": None,
        "players": {
            name: {"score": 1, "wants": flavour, "needs": "lion", "out": name == "green"}
            for name, flavour in zip(COLOURS, FLAVOURS, strict=True)
        },
    }
    return lobby(game="keybit", board=board | changes, question=question("saloon", "playroom"))


def walked(start, end, *, by_slide=False, **changes):
    move = {"number": 1, "from": start, "by_slide": by_slide, "found": {}}
    return mansion(doctor=end, move=move, **changes)


def forest(**changes):
    """A hard forest, with a bend in a child's hand."""
    state = race.deal(["red", "blue"], 0, "hard", ("big_forest",))
    first, held = Turn("red", Placement((0, 0), "ES")), Placement((0, 1), "NW")
    state = replace(state, player="blue", goal="pond", turns=(first,), held=held, by_hand=True, left=4)
    board = race_view.view(state) | {"keys": 1, "sweet": "held"}
    return lobby(game="dragon", board=board | changes, question=question("goose", "bumblebee"))
