"""All that can happen in Doctor Key-Bit, and how the event log shows it."""

from dataclasses import dataclass

from voice_game.api import Log
from voice_game.games.keybit.state import Way


@dataclass(frozen=True)
class KeyFitted:
    player: str
    key: str
    credited: tuple[str, ...]  # the player and all others who needed it; nobody, if it leads the wrong way


@dataclass(frozen=True)
class WrongKey:
    player: str
    key: str
    forgiven: bool


@dataclass(frozen=True)
class FalseGrab:
    """A clap, or a shout with no colour, for a key that nobody needs."""

    key: str
    colours_only: bool  # from now until the next door


@dataclass(frozen=True)
class AllBackIn:
    players: tuple[str, ...]


@dataclass(frozen=True)
class GhostPulled:
    key: str


@dataclass(frozen=True)
class DoctorTried:
    key: str


@dataclass(frozen=True)
class Walked:
    player: str  # who opened the door, or for whom the Doctor did
    room: str
    way: Way
    by_slide: bool
    helpful: bool  # it brought him nearer to that player's drink
    first_visit: bool


@dataclass(frozen=True)
class Found:
    player: str
    flavour: str
    room: str


@dataclass(frozen=True)
class Drank:
    number: int  # how many times he has stopped for a drink before


@dataclass(frozen=True)
class Scored:
    player: str
    flavour: str
    score: int


@dataclass(frozen=True)
class BottleHopped:
    flavour: str
    room: str


@dataclass(frozen=True)
class BedtimeNears:
    doors_left: int


@dataclass(frozen=True)
class Ended:
    winners: tuple[str, ...]


Event = (
    KeyFitted
    | WrongKey
    | FalseGrab
    | AllBackIn
    | GhostPulled
    | DoctorTried
    | Walked
    | Found
    | Drank
    | Scored
    | BottleHopped
    | BedtimeNears
    | Ended
)


def logged(event: Event) -> list[Log]:
    match event:
        case KeyFitted(player, key, credited):
            return [Log("pulled", {"player": player, "key": key, "credited": list(credited)})]
        case WrongKey(player, key, forgiven):
            pulled = {"player": player, "key": key}
            return [
                Log("pulled", pulled | {"credited": []}),
                Log("wrong_key", pulled | {"forgiven": forgiven}),
            ]
        case AllBackIn(players):
            return [Log("back_in", {"player": player}) for player in players]
        case GhostPulled(key):
            return [Log("pulled", {"player": "ghost", "key": key, "credited": ["ghost"]})]
        case Walked(player, room, way, helpful=helpful):
            return [Log("moved", {"player": player, "room": room, "helpful": helpful, "way": way})]
        case Scored(player, flavour, score):
            return [Log("scored", {"player": player, "flavour": flavour, "score": score})]
        case BottleHopped(flavour, room):
            return [Log("bottle", {"flavour": flavour, "room": room})]
        case BedtimeNears(doors_left):
            return [Log("clock", {"left": doors_left})]
    return []
