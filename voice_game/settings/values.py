"""One declaration gives a setting its check, its note in the file and its field on the page."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import time
from typing import Annotated

from voice_game.api.players import NAMES, SIZES, AnswersBy, Size
from voice_game.settings import value_types
from voice_game.settings.value_types import Kind, Number, OneOf, text, whole, yes_or_no

GameValues = Mapping[tuple[str, str], object]  # by game and option
SHARED_OPTIONS = ("pieces",)  # one setting governs the option of that name in every game
NIGHT = (time(20), time(8))
EXAMPLE_NAMES = ("Their name", "Ruby")  # in the notes of a new file, and of one from 0.1.0


@dataclass(frozen=True)
class About:
    kind: Kind
    label: str
    note: str = ""
    hint: str = ""  # how to write it, for the file alone
    unset: str = ""  # what no value means
    example: object = True
    step: float = 0  # of its slider


@dataclass(frozen=True)
class Child:
    """What a parent has set for the child who plays under one colour. `None` leaves it to the lobby."""

    size: Annotated[
        Size | None,
        About(
            OneOf(SIZES),
            "Plays as",
            "Little children get the most help.",
            unset="By their age",
            example="little",
        ),
    ] = None
    answers_by: Annotated[
        AnswersBy | None,
        About(OneOf(("voice", "clap", "switch")), "Answers by", unset="However they join in", example="clap"),
    ] = None
    gap: Annotated[
        float | None, About(Number(1, 30), "Seconds to answer in", unset="The usual", example=5)
    ] = None
    no_clock: Annotated[bool, About(yes_or_no, "Wait as long as it takes")] = False
    games: GameValues = field(default_factory=dict)
    key: Annotated[
        str | None,
        About(
            value_types.key,
            "Their key or USB switch",
            "One letter or digit, or space, or enter.",
            unset="None",
            example="space",
        ),
    ] = None
    pin: Annotated[
        int | None,
        About(
            whole(2, 27), "Their button on a Raspberry Pi", "Give its GPIO number.", unset="None", example=17
        ),
    ] = None
    name: Annotated[
        str | None, About(value_types.name, "Name", "The game greets them by it.", example=EXAMPLE_NAMES[0])
    ] = None
    age: Annotated[int | None, About(whole(2, 12), "Age", unset="The game asks", example=4)] = None
    cant_see: Annotated[
        bool, About(yes_or_no, "Can't see", "The host describes each new place, and offers a tour.")
    ] = False


_DEVICE = 'A part of a name from `voice-game devices`. "" is the usual one.'


@dataclass(frozen=True)
class Settings:
    voice: Annotated[
        str,
        About(
            value_types.voice, "Voice", hint='"auto" (the best there is), or a name from `voice-game voices`.'
        ),
    ] = "auto"
    language: Annotated[
        str,
        About(
            text,
            "Your own lines and jokes",
            "A file on the game's computer. It counts from the next greeting.",
            "A relative path starts from this file's folder.",
            unset="None",
        ),
    ] = ""
    volume: Annotated[int, About(whole(10, 100), "Volume", hint="How loud the game starts.", step=5)] = 80
    top_volume: Annotated[
        int, About(whole(10, 100), "Loudest it may get", 'However often a child says "louder".', step=5)
    ] = 100
    speed: Annotated[float, About(Number(0.7, 1.3), "Talking speed", step=0.05)] = 1.0
    microphone: Annotated[str, About(text, "Microphone", hint=_DEVICE, unset="The usual one")] = ""
    loudspeaker: Annotated[str, About(text, "Loudspeaker", hint=_DEVICE, unset="The usual one")] = ""
    games: GameValues = field(default_factory=dict)
    pieces: Annotated[
        bool,
        About(yes_or_no, "Use the printed pieces", "The host calls every move, and waits for hands."),
    ] = False
    play_minutes: Annotated[
        int,
        About(
            whole(0, 1440),
            "Minutes of play",
            "Then a story ends the game. The shelf speaker counts them for each day.",
            "0 is no limit.",
            unset="No limit",
        ),
    ] = 0
    quiet_hours: Annotated[
        tuple[time, time] | None,
        About(
            value_types.hours,
            "Bedtime",
            "The shelf speaker winds down before then, and stays silent.",
            'Like "19:30-07:00".',
        ),
    ] = None
    eager_answers: Annotated[bool, About(yes_or_no, "Children may answer while it talks")] = True
    share_parents_page: Annotated[
        bool, About(yes_or_no, "Let phones on this Wi-Fi pair", hint="They can then open the parents' page.")
    ] = False
    parents_port: Annotated[
        int,
        About(whole(1024, 65535), "The port of the parents' page", "A change changes the page's address."),
    ] = 8765
    children: Mapping[str, Child] = field(default_factory=dict)
    groups: Mapping[str, Mapping[str, Child]] = field(default_factory=dict)  # the children of each `--group`
    absent_games: tuple[str, ...] = ()  # named in the file, but not installed

    def for_group(self, group: str | None) -> "Settings":
        """A group's Red is another child than the family's."""
        return replace(self, children=self.groups.get(group, {})) if group else self

    def by_group(self) -> list[tuple[str | None, Mapping[str, Child]]]:
        """The family's children under `None`, and then each group's."""
        return [(None, self.children), *self.groups.items()]

    def options(self, game: str, colours: Iterable[str]) -> dict[str, object]:
        """What a parent has set for a game that these children play. A child's `true` wins."""
        own = (item for colour in colours for item in self.children.get(colour, Child()).games.items())
        chosen = {**self.games, **{option: value for option, value in own if value}}
        shared = {name: True for name in SHARED_OPTIONS if getattr(self, name)}
        return shared | {option: value for (owner, option), value in chosen.items() if owner == game}

    def names(self) -> list[str]:
        return [child.name for child in self.children.values() if child.name]

    def keys(self) -> dict[str, str]:
        """The owner of each keyboard key: a number for every name, unless a parent gave that key away."""
        numbered = {str(number): name for number, name in enumerate(NAMES, start=1)}
        return numbered | {child.key: name for name, child in self.children.items() if child.key}

    def pins(self) -> dict[int, str]:
        """The owner of each GPIO pin."""
        return {child.pin: name for name, child in self.children.items() if child.pin is not None}
