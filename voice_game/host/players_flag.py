"""Reads `--players`."""

import re
from dataclasses import replace
from typing import Any

from voice_game.api.errors import VoiceGameError
from voice_game.api.players import MOST_CHILDREN, MOST_SEATS, NAMES, SIZES, Player, Seat
from voice_game.host.profiles import with_settings
from voice_game.settings.values import Settings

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
    "cantsee": ("cant_see", True),
    "blind": ("cant_see", True),
}


def parse_players(text: str, settings: Settings) -> tuple[Seat, ...]:
    """Read a list such as `red:little,blue`. What it says of a child comes before the settings."""
    joined = ":".join(part.strip() for part in text.lower().split(":"))
    entries = [entry.split(":") for entry in re.split(r"[\s,;&+]+", joined) if entry not in ("", "and")]
    if not 1 <= len(entries) <= MOST_SEATS:
        raise VoiceGameError(
            f"--players names {len(entries)} players. Name 1 to {MOST_SEATS}, as in --players red,blue."
        )
    seats: dict[str, Seat] = {}
    for name, *traits in entries:
        if name not in NAMES:
            raise VoiceGameError(
                f"{name!r} is not a player's colour or name. Choose from {', '.join(NAMES)}, "
                "as in --players red:little,blue."
            )
        if name in seats:
            raise VoiceGameError(f"{name} is in --players twice. Give each child a colour of their own.")
        changes: dict[str, Any] = {}
        count = 1
        for trait in traits:
            if trait.isdecimal():
                count = int(trait[:3])
                continue
            if trait not in _TRAITS:
                raise VoiceGameError(f"{name} can't be {trait!r}. Choose from {', '.join(_TRAITS)}.")
            field, value = _TRAITS[trait]
            if changes.setdefault(field, value) != value:
                raise VoiceGameError(f"{name} can't be both {changes[field]} and {trait}. Keep one of them.")
        if not 1 <= count <= MOST_CHILDREN - sum(len(seat.members) for seat in seats.values()):
            raise VoiceGameError(
                f"{name} can't have {count} children. Give it 1 or more, and at most {MOST_CHILDREN} in all."
            )
        first = replace(with_settings(Seat(name), settings).player, **changes)
        seats[name] = Seat(name, (first, *[replace(Player(guest=True), **changes)] * (count - 1)))
    return tuple(seats.values())
