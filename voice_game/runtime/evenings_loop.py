"""One start of the game beside the parents' page: evening after evening, on the same devices."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any

from voice_game.host.messages import Heard, Listen, Pressed
from voice_game.runtime.audio_io import AudioIO, open_sound, tell_parent
from voice_game.runtime.live import LiveSession
from voice_game.runtime.live_loop import LiveLoop
from voice_game.runtime.remote import Remote
from voice_game.runtime.session import Session
from voice_game.runtime.typed import run_typed
from voice_game.storage.recorded_answers import AnswerFolder

OpenEvening = Callable[[float | None], AbstractContextManager[Session]]


class Sitting:
    """A sound check or a deletion ends an evening, and the lobby opens again. After silence it sleeps."""

    def __init__(self, first: Session, remote: Remote, open_evening: OpenEvening) -> None:
        self._session = first
        self._remote = remote
        self._open_evening = open_evening
        self._watchers = first.watchers.copy()  # they write the log of every evening
        self._evenings = ExitStack()
        self._played = self._logged = self._clock_began = 0.0

    def close(self) -> None:
        self._evenings.close()

    def play_typed(self) -> None:
        while self._typed_evening():
            self._next_evening()

    def play_aloud(self, *, model: str | None, answers: AnswerFolder | None) -> None:
        """With no devices it goes on by keyboard and touch, and each later evening looks for them again."""
        remote = self._remote
        while True:
            settings, voice = remote.choices.settings, remote.choices.voice
            phrases = self._session.language.all_phrases()
            with open_sound(settings, phrases, model=model, voice=voice) as (audio, remote.missing):
                if audio:
                    self._clock_began = self._logged
                    with remote.attach(audio):
                        while self._evening_aloud(audio, answers):
                            self._next_evening()
                    return
            if not self._typed_evening():
                return
            self._next_evening()

    def _typed_evening(self) -> bool:
        """This and `_evening_aloud` say whether another follows."""
        self._clock_began = self._logged
        with self._hosting(0.0):
            run_typed(self._session)
        self._remote.do_jobs()
        return self._remote.interrupted

    def _evening_aloud(self, audio: AudioIO, answers: AnswerFolder | None) -> bool:
        with self._hosting(audio.card.now):
            LiveSession(self._session, audio, answers).run()
        self._remote.do_jobs()
        if self._remote.interrupted:
            return not audio.stopping()
        return self._session.ended_in_silence and self._time_left(0.0) != 0 and self._sleep(audio)

    @contextmanager
    def _hosting(self, began: float) -> Iterator[None]:
        self._session.watchers = [self._log]
        with self._remote.hosting(self._session, lambda t: self._time_left(t - began)):
            yield
        self._played += max(0.0, self._logged - self._clock_began - began)

    def _next_evening(self) -> None:
        self._remote.follow()
        self._evenings.close()
        self._session = self._evenings.enter_context(self._open_evening(self._time_left(0.0)))

    def _sleep(self, audio: AudioIO) -> bool:
        """True once a child wakes it, and False if it is told to stop."""
        remote, loop = self._remote, LiveLoop(audio)
        remote.doing = "asleep"
        self._log({"t": audio.card.now, "event": "sleep"})
        tell_parent(
            f'The game sleeps until someone says "{remote.language.phrases("lets_play")[0]}". Ctrl-C ends it.'
        )
        while not audio.stopping():
            for happened in loop.step():
                if isinstance(happened, Heard | Pressed):
                    by = "voice" if isinstance(happened, Heard) else "button"
                    self._log({"t": audio.card.now, "event": "wake", "by": by})
                    return True
            if remote.follow():
                audio.listener.mute()  # the words that wake it may be others now
            remote.do_jobs()
            if lines := remote.lines():
                loop.carry_out(lines)
            elif audio.playout.quiet and audio.listener.ready and not audio.listener.open:
                phrases = remote.language.phrases("lets_play")
                loop.carry_out([Listen(phrases, phrases, claps=False, strict=True)])
        return False

    def _time_left(self, this_evening: float) -> float | None:
        minutes = self._remote.choices.settings.play_minutes
        return max(0.0, minutes * 60.0 - self._played - this_evening) if minutes else None

    def _log(self, event: dict[str, Any]) -> None:
        """A typed evening's clock starts at 0, and the log's must not go back."""
        times = {name: round(event[name] + self._clock_began, 2) for name in ("t", "start") if name in event}
        self._logged = times["t"]
        for watcher in self._watchers:
            watcher(event | times)
