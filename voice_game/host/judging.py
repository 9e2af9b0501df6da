"""Follows one group challenge while the host listens, and says whether the children passed."""

from collections.abc import Mapping
from dataclasses import dataclass

from voice_game.api import Challenge, Expect
from voice_game.host import messages as m

NEXT_ONE_SECONDS = 2.5  # for the next clap or animal
ONE_TOO_MANY_SECONDS = 1.2

# Passed or failed; or how many seconds longer to listen; or nothing new.
Ruling = bool | float | None


@dataclass(frozen=True, slots=True)
class Task(Expect):
    """What a challenge listens for. It may take several sounds, so a `Judge` gives the reply."""

    name: Challenge = "roar"
    words: tuple[str, ...] = ()  # the password, or the animals
    count: int = 1  # of claps or presses


class Judge:
    def __init__(self, task: Task, meanings: Mapping[str, str], *, loud: bool) -> None:
        self._task = task
        self._meanings = meanings
        self._doubt = loud
        self._signals = 0
        self._said: set[str] = set()

    def take(self, message: m.Input) -> Ruling:
        match message:
            case m.TimeUp():
                return self._task.name == "still" or self._doubt or self._signals == self._task.count
            case m.Touched() if message.answer in self._task.answers and message.answer != "clap":
                return self._words([message.answer])
            case m.Clapped() | m.Pressed() | m.Touched():
                return self._signal()
            case m.Heard():
                return self._words(self._meanings.get(message.word, "").split())
            case m.Roared() if self._task.name in ("roar", "still", "whisper"):
                return self._task.name == "roar" or self._doubt
            case m.SpeechMissed() if self._task.name == "still":
                return self._doubt
        return None

    def _signal(self) -> Ruling:
        if self._task.name in ("roar", "still", "whisper"):
            return self._task.name != "still"
        self._signals += 1
        return NEXT_ONE_SECONDS if self._signals < self._task.count else ONE_TOO_MANY_SECONDS

    def _words(self, words: list[str]) -> Ruling:
        if self._task.name == "still":
            return self._doubt
        self._said.update(words)
        if self._task.words and self._said.issuperset(self._task.words):
            return True
        return NEXT_ONE_SECONDS if self._task.name == "animals" else None
