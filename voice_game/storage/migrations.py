"""Brings the JSON of an earlier `save.json` up to date. Each game migrates its own state."""

from typing import Any

_PRACTICE_PULL = (
    "keybit.pull"  # version 1 kept this one lesson for each colour, and all others for the family
)


def migrate(save: dict[str, Any]) -> dict[str, Any]:
    return _from_version_1(save) if save["version"] == 1 else save


def _from_version_1(save: dict[str, Any]) -> dict[str, Any]:
    """Each colour that is named anywhere becomes a child's profile."""
    memory = save.get("memory", {})
    team, lessons = memory.get("team", []), memory.get("lessons", [])
    games = [_game_from_version_1(game) for game in save.get("games", [])]
    practised = [lesson.rpartition(".")[2] for lesson in lessons if lesson.startswith(f"{_PRACTICE_PULL}.")]
    shared = [lesson for lesson in lessons if not lesson.startswith(f"{_PRACTICE_PULL}.")]
    needs: dict[str, Any] = {colour: {} for colour in practised}
    for seat in (seat for game in games if "seats" in game for seat in game["seats"]):
        needs[seat["colour"]] = seat["members"][0] | {"profile": ""}
    needs |= {player["name"]: _needs(player) for player in team}
    profiles = {
        _id(colour): {
            "player": player,
            "colour": colour,
            "lessons": shared + [_PRACTICE_PULL] * (colour in practised),
        }
        for colour, player in needs.items()
    }
    return {
        "version": 2,
        "memory": {
            "profiles": profiles,
            "owners": {colour: _id(colour) for colour in needs},
            "team": [[player["name"], [_id(player["name"])]] for player in team],
            "played": memory.get("played", {}),
            "joke_places": memory.get("joke_places", {}),
        },
        "games": games,
    }


def _game_from_version_1(game: Any) -> Any:
    try:
        seats = [
            {"colour": player["name"], "members": [_needs(player) | {"profile": _id(player["name"])}]}
            for player in game["players"]
        ]
    except (KeyError, TypeError):
        return {"damaged": game}
    return {key: value for key, value in game.items() if key != "players"} | {"version": 1, "seats": seats}


def _needs(player: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in player.items() if key != "name"}


def _id(colour: str) -> str:
    return colour + "-1"
