"""What the host does for a game."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from voice_game.api.cues import Cue, Line, Told
from voice_game.api.players import Seat, Size
from voice_game.api.questions import Challenge, Question, Reply, Script


class Output(Protocol):
    """Tells the children things. All of it sounds, in order, before the next question."""

    moods: tuple[str, ...]  # with "brief" here, the line `hint_brief` stands in for `hint`

    @property
    def by_touch(self) -> bool:
        """There is a screen and no sound, so a whisper would reach nobody."""

    def say(self, key: str, /, **values: str | int) -> None: ...

    def whisper(self, key: str, /, **values: str | int) -> None:
        """Say a secret, which is never captioned."""

    def aside(self, key: str, /, **values: str | int) -> None:
        """Say this unless the turn has much else to tell."""

    def joke(self, key: str) -> None:
        """An aside whose wordings each come once in a game at most."""

    def play(self, sound: str) -> None:
        """As `Play`."""

    def log(self, event: str, /, **data: Any) -> None: ...

    def tell(self, *cues: Cue) -> None: ...

    def fixed(self, line: Line) -> Line:
        """The line with one wording chosen for good, so that a riddle is the same when it is repeated."""

    def name(self, thing: str) -> str:
        """How a thing is spoken, for a label on the screen."""


class Context(Protocol):
    """Asks the children things, and knows them. Commands such as "again" are dealt with on the way."""

    @property
    def out(self) -> Output: ...

    @property
    def seats(self) -> Mapping[str, Seat]:
        """By colour, in the order of play."""

    @property
    def played(self) -> int:
        """How many of these games have been finished here."""

    def tell(self, *told: Told) -> None:
        """Tell a narration: every fact, the lessons that are due, and the asides that there is time for."""

    def ask(self, question: Question) -> Script[Reply]:
        """Ask once, and return whatever came."""

    def choose(self, question: Question, options: Sequence[str], *, default: str) -> Script[str]:
        """Offer the options in ever easier ways, until one is chosen. Silence gets the default.

        The prompt leads in, and its reminder, if it has one, stands in for the usual offer. The question's
        own answers and spots are accepted too.
        """

    def wait_for(self, question: Question, *, check_doubt: bool = True) -> Script[str | None]:
        """Wait for a child to start their turn. Returns their answer; None if the host went on for them."""

    def was_it(self, prompt: Line, word: str, colour: str | None) -> Script[bool]:
        """Check a doubtful word, once and briefly. Saying it again is a yes."""

    def challenge(self, name: Challenge, *, lead: tuple[Cue, ...] = (), harder: bool = False) -> Script[bool]:
        """Something for all at once. After `lead`, the host explains, listens and judges."""

    def wait_for_hands(self, *cues: Cue) -> Script[None]:
        """Say what to do with the printed pieces, and wait for "ready", a clap or a press."""

    def pause(self) -> Script[None]:
        """Wait until the children are back."""

    def silent_turn(self) -> Script[bool]:
        """Count a turn with no answer. True if that led to a pause, so the question is due again."""

    def stretched(self, seconds: float) -> float:
        """A wait, made longer for a slower voice and in a loud room."""

    def knows(self, lesson: str, colour: str) -> bool: ...

    def learn(self, lesson: str, colour: str) -> None:
        """Note in the profiles of this seat's children that they have had this lesson."""

    def teach(self, key: str, /, **values: str | int) -> bool:
        """Say a rule, if any child here has yet to hear it."""

    def difficulty(self, colour: str) -> Size:
        """The size of puzzle that suits this seat's child just now."""

    def record_answer(self, colour: str, *, right: bool) -> None:
        """Note how a puzzle went for the child that it was meant for, which moves their `difficulty`."""

    def next_child(self, colour: str, *, announce: bool = True) -> None:
        """This seat's turn is over. Where children share it, the next of them takes over.

        Without `announce`, the game's own prompt must tell them so.
        """

    def save(self) -> None: ...
