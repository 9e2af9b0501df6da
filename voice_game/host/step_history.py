"""Runs an evening as a chain of steps, so that "oops" can go back along it until a game has begun.

A step asks its question first. Then it acts on the answer, and returns the next step.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from voice_game.api import Reply, Restart, Script, Seat
from voice_game.host import undo
from voice_game.host.dialogue import Dialogue

Step = Callable[[], Script["Step | None"]]
Then = Callable[[], Step | None]  # tells what comes next, and returns the step that asks about it


@dataclass(frozen=True)
class _Checkpoint:
    step: Step
    seats: dict[str, Seat]
    gathering: bool
    newcomer: bool
    game: str
    changes: int


class _StepBack(Exception):
    def __init__(self, checkpoint: _Checkpoint) -> None:
        self.checkpoint = checkpoint


class Steps:
    def __init__(self, dialogue: Dialogue) -> None:
        self.dialogue = dialogue
        self._changes: list[Callable[[], None]] = []
        self._checkpoint: _Checkpoint | None = None
        self._kept = False

    def run(self, step: Step | None) -> Script[None]:
        while step:
            self.dialogue.on_reply = partial(self._note, step)
            self._checkpoint, self._kept = None, False
            try:
                step = yield from step()
            except Restart:
                continue
            except _StepBack as back:
                step = self._restore(back.checkpoint)
            else:
                self._keep()  # silence has settled it

    def on_undo(self, restore: Callable[[], None]) -> None:
        """For whatever a step changes that a checkpoint doesn't hold."""
        self._changes.append(restore)

    def forget(self) -> None:
        self._changes.clear()
        undo.forget(self.dialogue)

    def _note(self, step: Step, reply: Reply) -> None:
        dialogue = self.dialogue
        acted = reply.kind in ("answer", "clap", "press", "roar")
        if dialogue.playing:
            if acted:  # "ready" for the pieces is no move, so what goes with the last move is kept
                self._changes.clear()
                dialogue.undos.clear()
            return
        self._checkpoint = _Checkpoint(
            step,
            dict(dialogue.seats),
            dialogue.gathering,
            dialogue.newcomer,
            dialogue.out.game,
            len(self._changes),
        )
        if acted:
            self._keep()

    def _keep(self) -> None:
        if (checkpoint := self._checkpoint) is None or self._kept:
            return

        def go_back() -> None:
            raise _StepBack(checkpoint)

        self._kept = True
        undo.remember(self.dialogue, go_back)

    def _restore(self, checkpoint: _Checkpoint) -> Step:
        dialogue = self.dialogue
        while len(self._changes) > checkpoint.changes:
            self._changes.pop()()
        for colour in dialogue.seats:
            if colour not in checkpoint.seats:
                dialogue.out.log("left", player=colour)
        dialogue.seats, dialogue.out.game = dict(checkpoint.seats), checkpoint.game
        dialogue.gathering, dialogue.newcomer = checkpoint.gathering, checkpoint.newcomer
        return checkpoint.step
