"""Brings the JSON of an earlier `save.json` up to date. Each game migrates its own state."""

from contextlib import suppress
from typing import Any

_PRACTICE_PULL = (
    "keybit.pull"  # version 1 kept this one lesson for each colour, and all others for the family
)
_NEEDS = ("answers_by", "gap", "no_clock", "age")


def migrate(save: dict[str, Any], *, of_group: bool = False) -> dict[str, Any]:
    if save["version"] == 1:
        save = _from_version_1(save)
    return _from_version_2(save, of_group) if save["version"] == 2 else save


def _from_version_2(save: dict[str, Any], of_group: bool) -> dict[str, Any]:
    """Names leave the save, and a group's children lose what they were given of the family's settings."""
    memory = save.setdefault("memory", {})
    profiles, owners = memory.get("profiles", {}), memory.get("owners", {})
    for profile in profiles.values():
        if profile.pop("name", None) and of_group:
            profile["player"]["age"] = None
    for game in save.get("games", []) if of_group else ():
        with suppress(LookupError, TypeError):  # a damaged game is kept as it is
            for member in (member for seat in game["seats"] for member in seat["members"]):
                own = profiles[member["profile"]]["player"]
                member |= {need: own[need] for need in _NEEDS if need in own}
    seats = (seat for team in (*memory.get("groups", []), memory.get("team", [])) for seat in team)
    memory["team_mates"] = {
        colour: [one for one in members if one != owners[colour]]
        for colour, members in seats
        if owners.get(colour) in members and members[1:]
    }
    return save | {"version": 3}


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
