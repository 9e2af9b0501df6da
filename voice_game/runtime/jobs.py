"""Work that any thread may ask for, and that the game's own thread does."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass

from voice_game.api.errors import VoiceGameError


@dataclass(frozen=True)
class _Job:
    work: Callable[[], None]
    ends_evening: bool
    done: Future[None]


class Jobs:
    def __init__(self) -> None:
        self._waiting: deque[_Job] = deque()

    def add(self, work: Callable[[], None], *, ends_evening: bool) -> Future[None]:
        """`ends_evening` is for work that needs the sound or the save to itself. A game is saved first."""
        job = _Job(work, ends_evening, Future())
        self._waiting.append(job)
        return job.done

    def next_ends_evening(self) -> bool:
        return bool(self._waiting) and self._waiting[0].ends_evening

    def run(self, *, during_evening: bool = False) -> None:
        while self._waiting and not (during_evening and self.next_ends_evening()):
            job = self._waiting.popleft()
            if job.done.set_running_or_notify_cancel():
                try:
                    job.work()
                    job.done.set_result(None)
                except VoiceGameError as error:
                    job.done.set_exception(error)
                finally:
                    if not job.done.done():  # the game is going down, and nobody must wait for it
                        job.done.set_exception(VoiceGameError("The game has stopped. Start it again."))
