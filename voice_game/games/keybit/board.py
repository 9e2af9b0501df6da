"""The Doctor's house: its rooms, its doors, and the ways through it."""

from dataclasses import dataclass
from functools import cache

SLIDE = "slide"  # the key that leads from any tower to any other
START = "hall"

# A door opens to the key of the animal that lives behind it. The rooms stand in the order in which they open.
ANIMAL_OF = {
    "hall": "dog",
    "saloon": "lion",
    "kitchen": "pig",
    "sun_tower": "owl",
    "ivy_tower": "owl",
    "library": "snake",
    "music_room": "rooster",
    "playroom": "monkey",
    "garden": "cow",
    "fire_tower": "owl",
    "bedroom": "cat",
    "bathroom": "duck",
    "lab": "bee",
    "rain_tower": "owl",
}
ROOMS = tuple(ANIMAL_OF)
TOWERS = tuple(room for room in ROOMS if room.endswith("_tower"))
BOX_ROOMS = 14  # secrets keeps to the boxed game's rooms, however many are added
ROOM_CARDS = tuple(room for room in ROOMS[:BOX_ROOMS] if room != START)
ANIMALS = tuple(dict.fromkeys(ANIMAL_OF.values()))
KEYS = (*ANIMALS, SLIDE)
SIZES = (5, 7, 10, *range(BOX_ROOMS, len(ROOMS) + 1))  # how many rooms can be open

DOORS = (
    ("sun_tower", "library"),
    ("library", "music_room"),
    ("music_room", "bedroom"),
    ("bedroom", "rain_tower"),
    ("sun_tower", "kitchen"),
    ("music_room", "saloon"),
    ("bedroom", "bathroom"),
    ("rain_tower", "lab"),
    ("kitchen", "saloon"),
    ("bathroom", "lab"),
    ("saloon", "hall"),
    ("bathroom", "garden"),
    ("ivy_tower", "hall"),
    ("hall", "playroom"),
    ("playroom", "garden"),
    ("garden", "fire_tower"),
)


def key_between(room: str, neighbour: str) -> str:
    return SLIDE if room in TOWERS and neighbour in TOWERS else ANIMAL_OF[neighbour]


@dataclass(frozen=True)
class House:
    """The rooms that are open."""

    rooms: tuple[str, ...]
    neighbours: dict[str, tuple[str, ...]]  # through a door or down the slide
    distances: dict[str, dict[str, int]]

    def distance(self, start: str, goal: str) -> int:
        return self.distances[start][goal]

    def opened_by(self, room: str, key: str) -> tuple[str, ...]:
        """Where this key leads from this room: nowhere, through one door, or to any other tower."""
        return tuple(other for other in self.neighbours[room] if key_between(room, other) == key)

    def keys(self, room: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key_between(room, other) for other in self.neighbours[room]))

    def is_on_the_way(self, start: str, room: str, goal: str) -> bool:
        return self.distance(start, room) + self.distance(room, goal) == self.distance(start, goal)


@cache
def house(size: int) -> House:
    rooms = ROOMS[:size]

    def joined(one: str, other: str) -> bool:
        by_slide = one != other and one in TOWERS and other in TOWERS
        return by_slide or (one, other) in DOORS or (other, one) in DOORS

    neighbours = {room: tuple(other for other in rooms if joined(room, other)) for room in rooms}
    distances = {room: {room: 0} for room in rooms}
    for found in distances.values():
        queue = list(found)
        for room in queue:
            for other in neighbours[room]:
                if other not in found:
                    found[other] = found[room] + 1
                    queue.append(other)
    return House(rooms, neighbours, distances)
