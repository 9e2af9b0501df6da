"""The host with its side effects that need no sound: event log, save, screen and transcript."""

from collections.abc import Callable
from typing import Any, Protocol, TextIO

from voice_game.characters import NARRATOR
from voice_game.host.machine import Host
from voice_game.host.memory import Memory
from voice_game.host.messages import (
    HEARD_YOU,
    Input,
    Log,
    Play,
    Request,
    Save,
    Say,
    SoundRequest,
    Touched,
    Trouble,
)
from voice_game.language import Language
from voice_game.storage.saves import Saves


class Screen(Protocol):
    def show(self, view: dict[str, Any]) -> None: ...

    def caption(self, text: str, character: str, after: float) -> None: ...

    def pulse(self) -> None: ...

    def touches(self) -> list[tuple[str, int]]: ...


class Session:
    def __init__(
        self,
        host: Host,
        language: Language,
        *,
        saves: Saves | None = None,
        screen: Screen | None = None,
        transcript: TextIO | None = None,
    ) -> None:
        self.language = language
        self.watchers: list[Callable[[dict[str, Any]], None]] = []
        self.screen = screen
        self.transcript = transcript
        self.prints_secrets = False
        self.play_at_once: Callable[[Play], None] | None = None
        self.from_parent: Callable[[float], list[Input]] = lambda t: []
        self._host = host
        self._saves = saves
        self._told = (0, 0.0)  # the question that the last caption led up to, and when its first one began

    def start(self, t: float) -> list[SoundRequest]:
        return self._carry_out(t, self._host.start(t))

    def handle(self, message: Input) -> list[SoundRequest]:
        return self._carry_out(message.t, self._host.handle(message))

    def speaking(self, t: float, line: Say) -> None:
        """A line starts to sound."""
        if line.private:
            return
        self.log(t, "say", text=line.text, character=line.character.name)
        if self.screen and not line.secret:
            if self._told[0] != self._host.number:
                self._told = (self._host.number, t)
            self.screen.caption(line.text, line.character.name, t - self._told[1])
        if self.transcript and (self.prints_secrets or not line.secret):
            speaker = "" if line.character == NARRATOR else f"{line.character.name.title()}: "
            print(speaker + line.text, file=self.transcript, flush=True)

    def touches(self, t: float) -> list[Input]:
        """From the table screen and the parents' page. Asking tells the screen that the game still runs."""
        touched = []
        if self.screen:
            self.screen.pulse()
            touched = self.screen.touches()
        return [*(Touched(t, answer, question) for answer, question in touched), *self.from_parent(t)]

    def word_for_touch(self, by_touch: bool) -> None:
        self._host.word_for_touch(by_touch and self.screen is not None)

    def edit_memory(self, edit: Callable[[Memory], None]) -> None:
        snapshot = self._host.snapshot()
        edit(snapshot.memory)
        if self._saves:
            self._saves.store(snapshot)

    def log(self, t: float, event: str, /, **data: Any) -> None:
        logged = {"t": round(t, 2), "event": event, **data}
        for watcher in self.watchers:
            watcher(logged)

    def _carry_out(self, t: float, requests: list[Request]) -> list[SoundRequest]:
        sounds = [request for request in requests if not isinstance(request, Log | Save)]
        if self.play_at_once and sounds[:1] == [HEARD_YOU]:
            self.play_at_once(HEARD_YOU)  # it must not wait for a slow disk
            del sounds[0]
        # Before the log, so that whatever it has told is safe on disk.
        failed = self._saves and Save() in requests and not self._saves.store(self._host.snapshot())
        for request in requests:
            if isinstance(request, Log):
                self.log(t, request.event, **request.data)
        if self.screen:
            self.screen.show(self._host.view())
        return sounds + self.handle(Trouble(t, "save_failed")) if failed else sounds
