"""All that goes into the host and comes out of it. Times are seconds on the session's one clock."""

from dataclasses import dataclass, field
from typing import Any, Literal

from voice_game.api import Log as Log
from voice_game.language.characters import NARRATOR, Character
from voice_game.language.corrections import Corrections
from voice_game.language.interpreter import Interpreter
from voice_game.settings.values import Settings


@dataclass(frozen=True, slots=True)
class SpeechBegan:
    """Someone has started to speak. The host holds its time-out until a `Heard` or `SpeechMissed` follows."""

    t: float
    start: float


@dataclass(frozen=True, slots=True)
class Heard:
    """A phrase of the last `Listen`, or a sentence to interpret. `start` decides races."""

    t: float
    word: str
    start: float
    sure: bool = True


@dataclass(frozen=True, slots=True)
class SpeechMissed:
    """The speech held no phrase. `attempt` is true if it was short like an answer, not table talk."""

    t: float
    attempt: bool = True


@dataclass(frozen=True, slots=True)
class CutIn:
    """A child spoke over the game: a phrase of a `Watch`, or None for a try that wasn't understood.

    The narrator goes on, unless the answer is `Hush`.
    """

    t: float
    word: str | None
    start: float
    unsaid: int = 0  # how many of the last lines and sounds have not been played to their end
    corrects: bool = False  # the word is a new answer to the question before
    sure: bool = True


@dataclass(frozen=True, slots=True)
class Clapped:
    t: float


@dataclass(frozen=True, slots=True)
class Roared:
    t: float


@dataclass(frozen=True, slots=True)
class Sensed:
    """What the sound itself shows in a challenge. `masked` means that the room is too loud to tell."""

    t: float
    sign: Literal["voice", "bang", "whisper", "shout", "roar", "beat", "masked"]


@dataclass(frozen=True, slots=True)
class Pressed:
    """A key or a switch: a child's own, or one with no owner. It also cuts a line short."""

    t: float
    player: str | None = None


@dataclass(frozen=True, slots=True)
class Touched:
    """A button on the screen. One that belongs to an earlier question is refused."""

    t: float
    answer: str
    question: int
    unsaid: int = 0  # as in `CutIn`


@dataclass(frozen=True, slots=True)
class LineFinished:
    """All that was asked for with `Say` and `Play` has been heard to its end."""

    t: float


@dataclass(frozen=True, slots=True)
class TimeUp:
    t: float


@dataclass(frozen=True, slots=True)
class RoomNoise:
    """The room has become too loud to hear well in, or calm again."""

    t: float
    loud: bool


@dataclass(frozen=True, slots=True)
class Trouble:
    """Something that the table should be told once. Play goes on."""

    t: float
    topic: Literal["save_failed", "microphone_muted"]


@dataclass(frozen=True, slots=True)
class DeviceLost:
    """The host saves, says so and waits for `DeviceBack`."""

    t: float
    device: Literal["microphone", "loudspeaker"]


@dataclass(frozen=True, slots=True)
class DeviceBack:
    t: float


@dataclass(frozen=True, slots=True)
class Closing:
    """Ctrl-C or the end of input: the host saves and quits without a word."""

    t: float


@dataclass(frozen=True, slots=True)
class SettingsChanged:
    """`time_left` is the seconds of play that they now allow, if limited."""

    t: float
    settings: Settings
    time_left: float | None


@dataclass(frozen=True, slots=True)
class VolumeChosen:
    """By a speakerphone's buttons, from 10 to 100."""

    t: float
    volume: int


@dataclass(frozen=True, slots=True)
class Announce:
    """A line for a parent, to be said as soon as that cuts nobody off."""

    t: float
    line: "Say"


FromChildren = SpeechBegan | Heard | SpeechMissed | Clapped | Roared | Sensed | Pressed | Touched
Input = (
    SpeechBegan
    | Heard
    | SpeechMissed
    | CutIn
    | Clapped
    | Roared
    | Sensed
    | Pressed
    | Touched
    | LineFinished
    | TimeUp
    | RoomNoise
    | Trouble
    | DeviceLost
    | DeviceBack
    | Closing
    | SettingsChanged
    | VolumeChosen
    | Announce
)


@dataclass(frozen=True, slots=True)
class Say:
    """Speak this after whatever is already sounding. Listening closes, and the timer is dropped."""

    text: str
    character: Character = NARRATOR
    secret: bool = False  # whispered, and never captioned
    private: bool = False  # for a parent's ears: neither captioned nor logged
    view: dict[str, Any] | None = field(default=None, compare=False, repr=False)  # for the screen meanwhile


@dataclass(frozen=True, slots=True)
class Play:
    """Like `Say`, for a sound."""

    sound: str
    module: str = field(default="", compare=False)  # of the game whose own sounds come before the host's


HEARD_YOU = Play("heard_you")
LAST_ROAR = Play("last_roar")  # no file, but the last roar that was heard, made deep


@dataclass(frozen=True, slots=True)
class Hush:
    """Drop all that is sounding or queued. No `LineFinished` comes for it."""


@dataclass(frozen=True, slots=True)
class Prepare:
    """Lines that may come next, the likeliest first, to be rendered ahead."""

    lines: tuple[Say, ...]


@dataclass(frozen=True, slots=True)
class Listen:
    words: tuple[str, ...]  # one for each answer, as the event log shows them
    phrases: tuple[str, ...]  # the recogniser's whole grammar: also other wordings and commands
    claps: bool = True
    roar: bool = False
    strict: bool = False  # most speech now is not meant for the game, so only a very sure word counts
    phrasebook: Interpreter | None = field(default=None, compare=False, kw_only=True)  # for whole sentences
    challenge: str = ""  # the name of the one that is on, whose signs come as `Sensed`


@dataclass(frozen=True, slots=True)
class Watch:
    """Listen for these during the sound that was just asked for. A voice stops only a `question`."""

    phrases: tuple[str, ...]
    question: bool
    phrasebook: Interpreter | None = field(default=None, compare=False)
    corrections: Corrections | None = field(default=None, compare=False)  # of the answer just given


@dataclass(frozen=True, slots=True)
class StartTimer:
    """Send `TimeUp` after this long. There is one timer, and a new one replaces it."""

    seconds: float


@dataclass(frozen=True, slots=True)
class Adjust:
    volume: float  # 0 to 1
    speed: float  # 1 is the voice's own pace


@dataclass(frozen=True, slots=True)
class Save:
    """Store `Host.snapshot()`."""


@dataclass(frozen=True, slots=True)
class Quit:
    """The evening is over. Nothing is sounding."""


SoundRequest = Say | Play | Hush | Prepare | Listen | Watch | StartTimer | Adjust | Quit
Request = SoundRequest | Log | Save
