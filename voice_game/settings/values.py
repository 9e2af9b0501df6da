"""Each setting is declared here alone, as Annotated[type, kind, note in the file, example] = default."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import time
from typing import Annotated

from voice_game.players import NAMES, SIZES, AnswersBy, Size
from voice_game.settings import kinds
from voice_game.settings.kinds import Number, OneOf, text, whole, yes_or_no

GameValues = Mapping[tuple[str, str], object]  # by game and option
SHARED_OPTIONS = ("pieces",)  # one setting governs the option of that name in every game


@dataclass(frozen=True)
class Child:
    """What a parent has set for the child who plays under one colour. `None` leaves it to the lobby."""

    size: Annotated[Size | None, OneOf(SIZES), "little, middle or big", "little"] = None
    answers_by: Annotated[
        AnswersBy | None, OneOf(("voice", "clap", "switch")), "voice, clap or switch", "clap"
    ] = None
    gap: Annotated[float | None, Number(1, 30), "seconds to answer in, from 1 to 30", 5] = None
    no_clock: Annotated[bool, yes_or_no, "wait for this child for as long as it takes"] = False
    games: GameValues = field(default_factory=dict)
    key: Annotated[
        str | None, kinds.key, "their key or USB switch: a letter, a digit, space or enter", "space"
    ] = None
    pin: Annotated[
        int | None, whole(2, 27), "their button on a Raspberry Pi, by GPIO number: 2 to 27", 17
    ] = None
    name: Annotated[str | None, kinds.name, "their own name, in at most 30 letters", "Ruby"] = None
    age: Annotated[int | None, whole(2, 12), "their age, from 2 to 12; it gives their size", 4] = None
    cant_see: Annotated[bool, yes_or_no, "the host describes each new place, and offers a tour"] = False


@dataclass(frozen=True)
class Settings:
    voice: Annotated[
        str,
        kinds.voice,
        'Who tells the story: "auto" (the best there is), or a name from `voice-game voices`.',
    ] = "auto"
    language: Annotated[
        str, text, "A file of your own lines and jokes. A relative path starts from this file's folder."
    ] = ""
    volume: Annotated[int, whole(10, 100), "How loud the game starts, from 10 to 100."] = 80
    top_volume: Annotated[int, whole(10, 100), 'The loudest that "louder" ever makes it: 10 to 100.'] = 100
    speed: Annotated[float, Number(0.7, 1.3), "How fast the voice speaks, from 0.7 to 1.3."] = 1.0
    microphone: Annotated[str, text, 'A part of a name from `voice-game devices`. "" is the usual one.'] = ""
    loudspeaker: Annotated[str, text, "The same, for the loudspeaker."] = ""
    games: GameValues = field(default_factory=dict)
    pieces: Annotated[bool, yes_or_no, "Whether the host calls every move for the printed boards."] = False
    play_minutes: Annotated[int, whole(0, 1440), "Minutes until the bedtime story. 0 is no limit."] = 0
    quiet_hours: Annotated[
        tuple[time, time] | None,
        kinds.hours,
        'When `voice-game speaker` stays asleep, such as "19:30-07:00".',
    ] = None
    eager_answers: Annotated[bool, yes_or_no, "Whether a child may answer while the game speaks."] = True
    share_parents_page: Annotated[
        bool, yes_or_no, "Whether a phone on the same Wi-Fi may pair with the parents' page."
    ] = False
    parents_port: Annotated[
        int, whole(1024, 65535), "The port of the parents' page, where there is no table screen."
    ] = 8765
    children: Mapping[str, Child] = field(default_factory=dict)
    absent_games: tuple[str, ...] = ()  # named in the file, but not installed

    def options(self, game: str, colours: Iterable[str]) -> dict[str, object]:
        """What a parent has set for a game that these children play. A child's `true` wins."""
        own = (item for colour in colours for item in self.children.get(colour, Child()).games.items())
        chosen = {**self.games, **{option: value for option, value in own if value}}
        shared = {name: True for name in SHARED_OPTIONS if getattr(self, name)}
        return shared | {option: value for (owner, option), value in chosen.items() if owner == game}

    def keys(self) -> dict[str, str]:
        """The owner of each keyboard key: a number for every name, unless a parent gave that key away."""
        numbered = {str(number): name for number, name in enumerate(NAMES, start=1)}
        return numbered | {child.key: name for name, child in self.children.items() if child.key}

    def pins(self) -> dict[int, str]:
        """The owner of each GPIO pin."""
        return {child.pin: name for name, child in self.children.items() if child.pin is not None}
