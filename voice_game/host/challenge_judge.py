"""Follows one group challenge while the host listens, and says whether the children passed."""

from collections import Counter
from dataclasses import dataclass

from voice_game.api import Challenge, Expect
from voice_game.host import messages as m

NEXT_ONE_SECONDS = 2.5  # for the next clap or animal
ONE_TOO_MANY_SECONDS = 1.2
COMMAND_SECONDS = 5.5  # for the recogniser to say whether a noise was "stop" or "I'm scared"
HOLD_SECONDS = 2.5  # for a sound that is still going as time runs out
SLIPS = 1  # wrong pictures that may be touched
MOST_WAITS = 16  # so that a clock or a chatterbox can't hold the game

# Passed or failed; or how many seconds longer to listen; or nothing new.
Ruling = bool | float | None


@dataclass(frozen=True, slots=True)
class Task(Expect):
    """What a challenge listens for. It may take several sounds, so a `Judge` gives the reply."""

    name: Challenge = "roar"
    words: tuple[str, ...] = ()  # the password, or the animals
    count: int = 1  # of claps or presses
    pause: float = NEXT_ONE_SECONDS


class Judge:
    def __init__(self, task: Task, *, loud: bool) -> None:
        self._task = task
        self._signs: Counter[str] = Counter(masked=int(loud))
        self._said: set[str] = set()
        self._verdict: bool | None = None  # reached while someone may be giving a command
        self._speaking = self._overdue = self._not_understood = False
        self._waits = 0

    def take(self, message: m.Input) -> Ruling:
        match message:
            case m.TimeUp():
                return self._time_up()
            case m.SpeechBegan():
                self._speaking = True
                return None
            case m.Sensed():
                return self._sensed(message.sign)
            case m.Touched():
                return self._touched(message.answer) if message.answer in self._task.answers else None
            case m.Pressed():
                return self._task.name != "still" and self._signal("press")
        return self._sound_ended(message)

    def _touched(self, answer: str) -> Ruling:
        """Settled without a time-out, which typed play beside the screen doesn't have."""
        if answer == "clap":
            ruling = self._signal("press")
            return self._signs["press"] == self._task.count or ruling
        self._signs["slip"] += answer not in self._task.words
        return self._signs["slip"] <= SLIPS and self._words([answer])

    @property
    def has_a_try(self) -> bool:
        """Beats, a whisper and a loud voice don't count here, since talk makes those too."""
        return bool(self._said or self._signs["press"] or self._signs["clap"])

    def done(self) -> list[str]:
        """The words that have been given, and a "clap" for each press or touch."""
        return [*sorted(self._said), *["clap"] * self._signs["press"]]

    def _sound_ended(self, message: m.Input) -> Ruling:
        self._speaking = False
        if self._verdict is not None:
            return self._verdict
        ruling: Ruling = None
        if isinstance(message, m.Heard):
            ruling = self._words(message.word.split())  # the machine has made them meanings
            self._not_understood |= not message.sure
        elif isinstance(message, m.Clapped) and self._task.name != "still":
            ruling = self._signal("clap")
        elif isinstance(message, m.SpeechMissed) and self._task.name == "animals" and self._signs["voice"]:
            self._not_understood, ruling = True, self._wait(self._task.pause)
        return self._time_up() if ruling is None and self._overdue else ruling

    def _time_up(self) -> Ruling:
        if self._verdict is not None:
            return self._verdict
        if self._speaking and not self._overdue:
            self._overdue = True
            return COMMAND_SECONDS if self._task.name == "still" else HOLD_SECONDS
        if self._task.name == "still" or self._signs["masked"]:
            return True
        # The microphone counts in two ways, and either will do.
        signs = self._signs
        counts = (signs["press"], signs["clap"], signs["beat"], signs["word"], signs["press"] + signs["clap"])
        return self._task.count in counts or (self._task.name == "animals" and self._in_doubt())

    def _in_doubt(self) -> bool:
        """The recogniser now and then drops one word from a run of several."""
        heard = len(self._said.intersection(self._task.words))
        return self._not_understood or bool(self._signs["voice"] and 2 <= heard == self._task.count - 1)

    def _sensed(self, sign: str) -> Ruling:
        if sign == "beat":
            return self._signal(sign)
        self._signs[sign] += 1
        if sign == "masked" or self._task.name == "animals" or self._verdict is not None:
            return None
        if sign in ("roar", "whisper"):
            self._verdict = True
        elif not self._signs["masked"]:
            self._verdict = False
        else:
            return None
        return COMMAND_SECONDS if self._speaking else self._verdict

    def _signal(self, how: str) -> Ruling:
        if self._task.name in ("roar", "whisper"):
            return True
        self._signs[how] += 1
        return self._wait(ONE_TOO_MANY_SECONDS if self._signs[how] == self._task.count else self._task.pause)

    def _words(self, words: list[str]) -> Ruling:
        if self._task.name == "claps":  # a child who can't clap may say it
            return [self._signal("word") for _ in words][-1]
        self._said.update(words)
        if self._task.words and self._said.issuperset(self._task.words):
            return True
        return self._wait(self._task.pause) if self._task.name == "animals" else None

    def _wait(self, seconds: float) -> float | None:
        self._waits += 1
        if self._waits > MOST_WAITS:
            return None
        self._overdue = False
        return seconds
