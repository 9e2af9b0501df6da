"""Makes players from `--players` and from a parent's settings."""

import re
from dataclasses import replace
from typing import Any

from voice_game.errors import VoiceGameError
from voice_game.players import MOST_PLAYERS, NAMES, SIZES, Player
from voice_game.settings.values import Child, Settings

SLOW_GAP_SECONDS = 6.0

_TRAITS: dict[str, tuple[str, Any]] = {
    **{size: ("size", size) for size in SIZES},
    "small": ("size", "little"),
    "large": ("size", "big"),
    "medium": ("size", "middle"),
    "clap": ("answers_by", "clap"),
    "switch": ("answers_by", "switch"),
    "slow": ("gap", SLOW_GAP_SECONDS),
    "noclock": ("no_clock", True),
}


def with_settings(player: Player, settings: Settings) -> Player:
    child = settings.children.get(player.name, Child())
    return Player(
        player.name,
        child.size or player.size,
        child.answers_by or player.answers_by,
        child.gap or player.gap,
        child.no_clock or player.no_clock,
    )


def without_settings(player: Player, settings: Settings) -> Player:
    """The player to remember, so that a need which a parent later takes out of the settings really goes."""
    child = settings.children.get(player.name, Child())
    return replace(
        player,
        answers_by="voice" if child.answers_by else player.answers_by,
        gap=None if child.gap else player.gap,
        no_clock=player.no_clock and not child.no_clock,
    )


def parse_players(text: str, settings: Settings) -> tuple[Player, ...]:
    """Read a list such as `red:little,blue`. What it says of a child comes before the settings."""
    joined = ":".join(part.strip() for part in text.lower().split(":"))
    entries = [entry.split(":") for entry in re.split(r"[\s,;&+]+", joined) if entry not in ("", "and")]
    if not 1 <= len(entries) <= MOST_PLAYERS:
        raise VoiceGameError(
            f"--players names {len(entries)} players. Name 1 to {MOST_PLAYERS}, as in --players red,blue."
        )
    players: dict[str, Player] = {}
    for name, *traits in entries:
        if name not in NAMES:
            raise VoiceGameError(
                f"{name!r} is not a player's colour or name. Choose from {', '.join(NAMES)}, "
                "as in --players red:little,blue."
            )
        if name in players:
            raise VoiceGameError(f"{name} is in --players twice. Give each child a colour of their own.")
        changes: dict[str, Any] = {}
        for trait in traits:
            if trait not in _TRAITS:
                raise VoiceGameError(f"{name} can't be {trait!r}. Choose from {', '.join(_TRAITS)}.")
            field, value = _TRAITS[trait]
            if changes.setdefault(field, value) != value:
                raise VoiceGameError(f"{name} can't be both {changes[field]} and {trait}. Keep one of them.")
        players[name] = replace(with_settings(Player(name), settings), **changes)
    return tuple(players.values())
