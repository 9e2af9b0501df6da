"""The settings as a form's fields, from their one declaration."""

from collections.abc import Mapping
from typing import Any

from voice_game.api.players import NAMES
from voice_game.settings import value_types
from voice_game.settings.registry import Games, Setting, declared
from voice_game.settings.values import Settings


def fields(games: Games, settings: Settings, overruled: Mapping[str, str]) -> dict[str, list[dict[str, Any]]]:
    """By colour, and under "" those for everyone. `overruled` says why a setting has no effect here."""
    owners = {"": (), **{name: (name,) for name in NAMES}}
    return {
        name: [_field(one, settings, overruled) for one in declared(games, *child)]
        for name, child in owners.items()
    }


def _field(setting: Setting, settings: Settings, overruled: Mapping[str, str]) -> dict[str, Any]:
    game, name = setting.option or ("", setting.name[0])
    key, about, value = ".".join(setting.keys), setting.about, setting.value_in(settings)
    field = {
        "key": key,
        "name": name,
        "game": game,
        "label": about.label,
        "note": about.note,
        "unset": about.unset,
        "value": value_types.as_written(value),
        "optional": setting.default is None,
        "overruled": overruled.get(key) or _outweighed(setting, settings),
    }
    match about.kind:
        case value_types.Number() as kind:
            limits = {"min": kind.lowest, "max": kind.highest, "whole": kind.whole, "step": about.step}
            return field | {"type": "number", **limits}
        case value_types.OneOf() as kind:
            return field | {"type": "choice", "choices": kind.choices}
        case value_types.yes_or_no:
            return field | {"type": "switch"}
        case value_types.hours:
            times = value if isinstance(value, tuple) else ()
            return field | {"type": "hours", "times": [f"{one:%H:%M}" for one in times]}
    return field | {"type": "text"}


def _outweighed(setting: Setting, settings: Settings) -> str:
    """By another setting."""
    if setting.keys == ("volume",) and settings.volume > settings.top_volume:
        return f"“Loudest it may get” holds it at {settings.top_volume}."
    if (
        setting.child
        and setting.option
        and settings.games.get(setting.option)
        and not setting.value_in(settings)
    ):
        return "It is on for everyone, under Games."
    return ""
