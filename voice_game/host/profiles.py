"""Joins the children at the table to their profiles, and to a parent's settings."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from voice_game.host.memory import Memory, Profile
from voice_game.players import Player, Seat
from voice_game.settings.values import Child, Settings


def with_settings(seat: Seat, settings: Settings) -> Seat:
    child, player = settings.children.get(seat.colour, Child()), seat.player
    player = replace(
        player,
        size=child.size or player.size,
        answers_by=child.answers_by or player.answers_by,
        gap=child.gap or player.gap,
        no_clock=child.no_clock or player.no_clock,
    )
    return Seat(seat.colour, (player, *seat.members[1:]))


def last_team(memory: Memory) -> tuple[Seat, ...]:
    return tuple(
        Seat(colour, tuple(replace(memory.profiles[one].player, profile=one) for one in members))
        for colour, members in memory.team
    )


def remember_team(memory: Memory, seats: Iterable[Seat], settings: Settings) -> tuple[Seat, ...]:
    """The seats, with a profile for every child. A child with none is taken for their colour's last owner."""
    known = []
    for seat in seats:
        members = []
        for place, player in enumerate(seat.members):
            child = Child() if place else settings.children.get(seat.colour, Child())
            owner = None if place else memory.owners.get(seat.colour)
            name = player.profile or owner or _new_id(memory, seat.colour)
            profile = memory.profiles.setdefault(name, Profile())
            profile.player, profile.name = _own_needs(player, child), child.name or profile.name
            members.append(replace(player, profile=name))
        memory.owners[seat.colour] = members[0].profile
        known.append(Seat(seat.colour, tuple(members)))
    memory.team = tuple((seat.colour, tuple(one.profile for one in seat.members)) for seat in known)
    return tuple(known)


def _new_id(memory: Memory, colour: str) -> str:
    return next(name for number in count(1) if (name := f"{colour}-{number}") not in memory.profiles)


def _own_needs(player: Player, child: Child) -> Player:
    """Without the settings, so that a need which a parent later takes out of them really goes."""
    return Player(
        player.size,
        "voice" if child.answers_by else player.answers_by,
        None if child.gap else player.gap,
        player.no_clock and not child.no_clock,
    )
