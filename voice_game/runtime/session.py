"""The host with its side effects that need no sound: event log, save, screen and transcript."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, Protocol, TextIO

from voice_game.host.machine import Host
from voice_game.host.messages import (
    HEARD_YOU,
    Closing,
    Hush,
    Input,
    Listen,
    Log,
    Play,
    Quit,
    Request,
    Save,
    Say,
    SoundRequest,
    TimeUp,
    Touched,
    Trouble,
)
from voice_game.language import Language
from voice_game.language.characters import NARRATOR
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
        self.has_sound = False  # then lines take time, and the screen keeps in step with them
        self.play_at_once: Callable[[Play], None] | None = None
        self.from_parent: Callable[[float], list[Input]] = lambda t: []
        self.deleted = False  # a parent has deleted a child or more, which has ended this evening
        self.ended_in_silence = False
        self._timed_out = False
        self._host = host
        self._saves = saves
        self._line: Say | None = None  # whose view the screen shows
        self._told = (0, 0.0)  # the question that the last caption led up to, and when its first one began

    def start(self, t: float) -> list[SoundRequest]:
        if self.screen and self.has_sound:
            self._host.give_lines_their_views()
        return self._step(t, lambda: self._host.start(t))

    def handle(self, message: Input) -> list[SoundRequest]:
        self._timed_out = isinstance(message, TimeUp)
        return self._step(message.t, lambda: self._host.handle(message))

    def speaking(self, t: float, line: Say) -> None:
        """A line starts to sound."""
        if line.private:
            return
        self.log(t, "say", text=line.text, character=line.character.name)
        if self.has_sound:
            self._line = line
            self._show()
        if self.screen and not line.secret:
            if self._told[0] != self._host.number:
                self._told = (self._host.number, t)
            after = t - self._told[1]
            # A line that sounds is due at once, even if the one before reached the screen late.
            self.screen.caption(
                line.text, line.character.name, min(after, 0.001) if self.has_sound else after
            )
        if self.transcript and (self.prints_secrets or not line.secret):
            speaker = "" if line.character == NARRATOR else f"{line.character.name.title()}: "
            print(speaker + line.text, file=self.transcript, flush=True)

    def touches(self, t: float) -> list[Input]:
        """From the table screen and the parents' page. Asking tells the screen that the game still runs."""
        if self._saves and self._saves.was_deleted():
            return [Closing(t)]
        touched = []
        if self.screen:
            self.screen.pulse()
            touched = self.screen.touches()
        return [*(Touched(t, answer, question) for answer, question in touched), *self.from_parent(t)]

    def word_for_touch(self, by_touch: bool) -> None:
        self._host.word_for_touch(by_touch and self.screen is not None)

    def log(self, t: float, event: str, /, **data: Any) -> None:
        logged = {"t": round(t, 2), "event": event, **data}
        for watcher in self.watchers:
            watcher(logged)

    def _step(self, t: float, step: Callable[[], list[Request]]) -> list[SoundRequest]:
        """One transaction: the host goes on from what is stored now, and what it changes is stored."""
        with self._saves.transaction() if self._saves else nullcontext():
            if self._saves and self._saves.was_deleted():
                self._saves, self.deleted = None, True
                requests = self._host.handle(Closing(t)) or [Quit()]
            else:
                if self._saves and (kept := self._saves.changed_elsewhere()):
                    self._host.take_up(kept)
                requests = step()
            sounds = [request for request in requests if not isinstance(request, Log | Save)]
            if self.play_at_once and sounds[:1] == [HEARD_YOU]:
                self.play_at_once(HEARD_YOU)  # it must not wait for a slow disk
                del sounds[0]
            failed = not self._store(asked=Save() in requests)  # before the log, so all that it tells is safe
        logged = [request.event for request in requests if isinstance(request, Log)]
        self.ended_in_silence |= self._timed_out and "goodbye" in logged and "end" not in logged
        for request in requests:
            if isinstance(request, Log):
                self.log(t, request.event, **request.data)
        if any(isinstance(request, Say | Listen | Hush | Quit) for request in sounds):
            self._line = next((one for one in sounds if isinstance(one, Say) and not one.private), None)
        self._show()
        return sounds + self.handle(Trouble(t, "save_failed")) if failed else sounds

    def _show(self) -> None:
        if self.screen:
            told = self._line.view if self._line else None
            self.screen.show(self._host.view() | (told or {}))

    def _store(self, *, asked: bool) -> bool:
        if self._saves is None:
            return True
        snapshot = self._host.snapshot()
        return self._saves.store(snapshot) if asked or self._saves.is_behind(snapshot.memory) else True
