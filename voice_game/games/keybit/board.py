"""The mansion: its rooms, its doors, and the ways through it."""

from functools import cache

STAIRCASE_KEY = "slide"
TOWERS = ("sun_tower", "rain_tower", "ivy_tower", "fire_tower")

# By the box's rules, a door opens to the animal that lives behind it.
ANIMAL_OF = {
    "hall": "dog",
    "saloon": "lion",
    "kitchen": "pig",
    "library": "snake",
    "music_room": "rooster",
    "bedroom": "cat",
    "bathroom": "duck",
    "lab": "bee",
    "playroom": "monkey",
    "garden": "cow",
    **dict.fromkeys(TOWERS, "owl"),
}
ROOMS = tuple(ANIMAL_OF)
ROOM_CARDS = tuple(room for room in ROOMS if room != "hall")
ANIMALS = tuple(dict.fromkeys(ANIMAL_OF.values()))
KEYS = (*ANIMALS, STAIRCASE_KEY)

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
SECRET_ROOM = "secret_room"  # in the roof, with a ladder from each room below
UNDER_THE_ROOF = ("library", "music_room", "bedroom")


@cache
def next_door(room: str) -> tuple[str, ...]:
    if room == SECRET_ROOM:
        return UNDER_THE_ROOF
    return tuple(b if a == room else a for a, b in DOORS if room in (a, b))


@cache
def by_staircase(room: str) -> tuple[str, ...]:
    return tuple(tower for tower in TOWERS if tower != room) if room in TOWERS else ()


def neighbours(room: str) -> tuple[str, ...]:
    return next_door(room) + by_staircase(room)


@cache
def opened_by(room: str, key: str) -> tuple[str, ...]:
    """Where this key leads from this room: nowhere, through one door, or to any other tower."""
    if key == STAIRCASE_KEY:
        return by_staircase(room)
    return tuple(other for other in next_door(room) if ANIMAL_OF[other] == key)


@cache
def distance(start: str, goal: str) -> int:
    reached, moves = {start}, 0
    while goal not in reached:
        reached |= {other for room in reached for other in neighbours(room)}
        moves += 1
    return moves


def key_towards(room: str, goal: str) -> str:
    """The key for the first step of a shortest way, by the box's rules."""
    step = min(neighbours(room), key=lambda other: distance(other, goal))
    return ANIMAL_OF[step] if step in next_door(room) else STAIRCASE_KEY


@cache
def exits(room: str, came_from: str | None) -> tuple[str, ...]:
    """The Doctor doesn't turn straight back. No room is a dead end."""
    return tuple(other for other in neighbours(room) if other != came_from)


@cache
def route(room: str, came_from: str | None, goal: str) -> tuple[str, ...]:
    """The rooms of a shortest walk that never turns straight back."""
    walks: list[tuple[str, ...]] = [(other,) for other in exits(room, came_from)]
    while room != goal:
        if found := next((walk for walk in walks if walk[-1] == goal), None):
            return found
        walks = [(*walk, other) for walk in walks for other in exits(walk[-1], (room, *walk)[-2])]
    return ()
