"""The settings as a form's fields, from their one declaration."""

from typing import Any

from voice_game.players import NAMES
from voice_game.settings import kinds
from voice_game.settings.names import Games, Setting, declared
from voice_game.settings.values import Settings


def fields(games: Games, settings: Settings) -> dict[str, list[dict[str, Any]]]:
    """By colour, and under "" those for everyone."""
    owners = {"": (), **{name: (name,) for name in NAMES}}
    return {
        name: [_field(one, settings) for one in declared(games, *child)] for name, child in owners.items()
    }


def _field(setting: Setting, settings: Settings) -> dict[str, Any]:
    game, name = setting.option or ("", setting.name[0])
    field = {
        "key": ".".join(setting.keys),
        "name": name,
        "game": game,
        "note": setting.note.removeprefix(f"{game}: "),
        "value": kinds.as_written(setting.value_in(settings)),
        "optional": setting.default is None,
    }
    match setting.kind:
        case kinds.Number() as kind:
            return field | {"type": "number", "min": kind.lowest, "max": kind.highest, "whole": kind.whole}
        case kinds.OneOf() as kind:
            return field | {"type": "choice", "choices": kind.choices}
        case kinds.yes_or_no:
            return field | {"type": "switch"}
        case kinds.hours:
            return field | {"type": "hours"}
    return field | {"type": "text"}
