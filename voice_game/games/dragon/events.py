"""All that can happen in a race, and how the event log has it."""

from dataclasses import dataclass
from typing import Literal

from voice_game.api import Log
from voice_game.games.dragon.board import CHEST, SWEET_PLACE, Shape
from voice_game.games.dragon.state import Placement, Tunnel


@dataclass(frozen=True)
class Started:
    """Everyone has been asked to roar."""

    player: str
    roarers: tuple[str, ...]


@dataclass(frozen=True)
class SetOff:
    place: str
    steps: int
    why: Literal["chosen", "only_way", "as_before"]


@dataclass(frozen=True)
class Looked:
    player: str
    under: str
    face: Shape | Literal["dragon"]
    rumbling: bool = False


@dataclass(frozen=True)
class Laid:
    player: str
    tile: Placement
    shape: Shape
    heading: str
    steps: int  # that are left to it
    nearer: bool  # only a tile that is laid by hand can fail to be
    reached: str | None = None
    free: bool = False


@dataclass(frozen=True)
class Dug:
    tunnel: Tunnel


@dataclass(frozen=True)
class Stepped:
    """The dragon comes a step nearer."""

    stop: str
    taken: int
    left: int


@dataclass(frozen=True)
class Lured:
    stop: str
    taken: int
    left: int
    by: Literal["children", "host"]


@dataclass(frozen=True)
class Missed:
    """The first try at a keeper's challenge."""

    place: str


@dataclass(frozen=True)
class WonKey:
    player: str
    place: str
    keys: int
    given: bool  # after two misses


@dataclass(frozen=True)
class Rumbled:
    place: str


@dataclass(frozen=True)
class FellQuiet:
    place: str


@dataclass(frozen=True)
class Crossed:
    saves: int


@dataclass(frozen=True)
class Slipped:
    pass


@dataclass(frozen=True)
class WentRound:
    pass


@dataclass(frozen=True)
class Ended:
    won: bool


Event = (
    Started | SetOff | Looked | Laid | Dug | Stepped | Lured | Missed | WonKey
    | Rumbled | FellQuiet | Crossed | Slipped | WentRound | Ended
)  # fmt: skip


def logged(event: Event, keys: int) -> list[Log]:
    """The host logs the challenges and the end itself."""
    match event:
        case Started(player, roarers):
            return [Log("starter", {"player": player, "roarers": list(roarers)})]
        case SetOff(place, steps, _):
            return [Log("goal_set", {"place": place, "steps": steps, "golden": False})]
        case Looked(player, under, face, _):
            return [Log("tile", {"player": player, "face": face, "under": under})]
        case Laid():
            return _laid(event, keys)
        case Dug(Tunnel((row, column), edge)):
            return [Log("mole", {"row": row, "column": column, "edge": edge})]
        case Stepped(stop, taken, left):
            return [Log("dragon", {"steps": taken, "left": left, "stop": stop})]
        case Lured(stop, taken, left, by):
            return [Log("lured", {"steps": taken, "left": left, "stop": stop, "by": by})]
        case WonKey(player, place, count, _):
            return [Log("reached", {"player": player, "place": place, "keys": count})]
        case Rumbled(place):
            return [Log("snore", {"place": place})]
        case FellQuiet(place):
            return [Log("quiet", {"place": place})]
        case Crossed():
            return [Log("crossed", {"way": "bridge", "outcome": "crossed"})]
        case Slipped():
            return [Log("crossed", {"way": "bridge", "outcome": "slipped"})]
        case WentRound():
            return [Log("crossed", {"way": "long_way", "outcome": "crossed"})]
    return []


def _laid(event: Laid, keys: int) -> list[Log]:
    player, (row, column) = event.player, event.tile.cell
    logs = [Log("tile", {"player": player, "face": event.shape, "under": None})] if event.free else []
    logs.append(Log("laid", {"player": player, "row": row, "column": column, "edges": event.tile.edges}))
    if event.reached in (SWEET_PLACE, CHEST):
        logs.append(Log("reached", {"player": player, "place": event.reached, "keys": keys}))
    elif event.reached:
        logs.append(Log("guard", {"place": event.reached}))
    return logs
