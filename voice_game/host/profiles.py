"""Joins the children at the table to their profiles, and to a parent's settings."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count

from voice_game.api.players import MOST_SEATS, Player, Seat, size_at
from voice_game.host.memory import Memory, Profile, Team
from voice_game.settings.values import Child, Settings

MOST_GROUPS = 8  # parties that are remembered
_NEEDS = ("answers_by", "gap", "no_clock", "cant_see")


def with_settings(seat: Seat, settings: Settings) -> Seat:
    return Seat(seat.colour, tuple(_as_set(one, _child(seat.colour, one, settings)) for one in seat.members))


def with_changed_settings(seat: Seat, old: Settings, new: Settings) -> Seat:
    """Only what a parent has changed, so that a need given by `--players` stands."""
    was, now = (settings.children.get(seat.colour, Child()) for settings in (old, new))
    changed = [need for need in _NEEDS if getattr(was, need) != getattr(now, need)]
    needs = {need: getattr(now, need) or getattr(Player(), need) for need in changed}
    return Seat(seat.colour, tuple(one if one.guest else replace(one, **needs) for one in seat.members))


def seats_of(memory: Memory, team: Team) -> tuple[Seat, ...]:
    return tuple(
        Seat(colour, tuple(replace(memory.profiles[one].player, profile=one) for one in members))
        for colour, members in team
    )


def last_team(memory: Memory) -> tuple[Seat, ...]:
    return seats_of(memory, memory.team)


def as_last_time(memory: Memory, seats: Iterable[Seat]) -> tuple[Seat, ...]:
    """The guests of `--players red:3` are the same children each time, whoever has played in between."""
    known = []
    for seat in seats:
        members = [one for one in seat.members if not one.guest]
        for place, guest in enumerate(one for one in seat.members if one.guest):
            mates = memory.team_mates.setdefault(seat.colour, [])
            if place == len(mates):
                mates.append(_new_id(memory, seat.colour, first=2))
                memory.profiles[mates[place]] = Profile(guest)
            members.append(replace(guest, profile=mates[place]))
        known.append(Seat(seat.colour, tuple(members)))
    return tuple(known)


def as_resumed(memory: Memory, seat: Seat, settings: Settings) -> Seat:
    """A saved seat has the needs of that day. One that a parent has since taken out of the settings goes."""

    def own(player: Player) -> Player:
        profile = memory.profiles.get(player.profile)
        return (
            replace(player, **{need: getattr(profile.player, need) for need in _NEEDS}) if profile else player
        )

    return with_settings(Seat(seat.colour, tuple(map(own, seat.members))), settings)


def remember_team(memory: Memory, seats: Iterable[Seat], settings: Settings) -> tuple[Seat, ...]:
    """The seats, with a profile for every child. One who is no guest is taken for their colour's owner."""
    known = []
    for seat in seats:
        members = []
        for player in seat.members:
            child = _child(seat.colour, player, settings)
            owner = None if player.guest else memory.owners.get(seat.colour)
            name = player.profile or owner or _new_id(memory, seat.colour)
            profile = memory.profiles.setdefault(name, Profile())
            # `--players` gives no age, and must not make a child whose age is known bigger for good.
            aged = profile.player if profile.player.age and not player.age else player
            profile.player = _own_needs(replace(player, age=aged.age, size=aged.size), child)
            if len(seat.members) == 1 or not player.guest:  # those in a party can't be told apart later
                profile.colour = seat.colour
            if not player.guest:
                memory.owners[seat.colour] = name
            members.append(replace(player, profile=name))
        known.append(Seat(seat.colour, tuple(members)))
    if known:
        _note_team(memory, tuple((seat.colour, tuple(one.profile for one in seat.members)) for seat in known))
    return tuple(known)


def team_restorer(memory: Memory) -> Callable[[], None]:
    """What takes back a `remember_team`, and leaves each known child's lessons and record alone."""
    known = {name: (one.player, one.colour) for name, one in memory.profiles.items()}
    profiles, owners, team, groups = memory.profiles, dict(memory.owners), memory.team, memory.groups

    def restore() -> None:
        if memory.profiles is not profiles:  # a parent or another copy has changed the save, and that stands
            return
        for name in profiles.keys() - known.keys():
            del profiles[name]
        for name, profile in memory.profiles.items():
            profile.player, profile.colour = known[name]
        memory.owners, memory.team, memory.groups = owners, team, groups

    return restore


def _note_team(memory: Memory, team: Team) -> None:
    def children(team: Team) -> set[str]:
        return {one for _, members in team for one in members}

    memory.team = team
    if len(children(team)) > MOST_SEATS:
        others = [group for group in memory.groups if not children(group) & children(team)]
        memory.groups = (*others, team)[-MOST_GROUPS:]


def _child(colour: str, player: Player, settings: Settings) -> Child:
    return Child() if player.guest else settings.children.get(colour, Child())


def _new_id(memory: Memory, colour: str, first: int = 1) -> str:
    return next(name for number in count(first) if (name := f"{colour}-{number}") not in memory.profiles)


def _as_set(player: Player, child: Child) -> Player:
    return replace(
        player,
        size=child.size or (size_at(child.age) if child.age else player.size),
        age=child.age or player.age,
        answers_by=child.answers_by or player.answers_by,
        gap=child.gap or player.gap,
        no_clock=child.no_clock or player.no_clock,
        cant_see=child.cant_see or player.cant_see,
    )


def _own_needs(player: Player, child: Child) -> Player:
    """Without the settings, so that a need which a parent later takes out of them really goes."""
    return replace(
        player,
        answers_by="voice" if child.answers_by else player.answers_by,
        gap=None if child.gap else player.gap,
        no_clock=player.no_clock and not child.no_clock,
        cant_see=player.cant_see and not child.cant_see,
        profile="",
    )
