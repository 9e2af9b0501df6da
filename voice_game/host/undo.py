"""What "oops" takes back: the last thing that a child did, and only that."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from voice_game.api import Restart
from voice_game.host.dialogue import Dialogue


class _Cancelled(Exception):
    """A child has taken back the command whose question is being asked."""


def can_take_back(dialogue: Dialogue) -> bool:
    return bool(dialogue.undos) or _last_move(dialogue) is not None


def take_back(dialogue: Dialogue, *, silently: bool = False) -> None:
    """Raises whatever brings the script back to its question, if that is another one now."""
    if not can_take_back(dialogue):
        dialogue.out.say("host.nothing_to_undo")
        return
    dialogue.out.log("undone")
    if not silently:
        dialogue.out.say("host.undone")
    game, before = dialogue.game, _last_move(dialogue)
    if game is None or before is None:
        dialogue.undos.pop()()
        return
    for states, restore in reversed(dialogue.move_undos):
        if any(state is before for state in states):
            restore()
    forget(dialogue)
    game.before = None
    game.commit(before)
    raise Restart


def remember(dialogue: Dialogue, restore: Callable[[], None]) -> None:
    """For something that is no move of the game. The move before it waits for a second "oops"."""
    game, before = dialogue.game, _last_move(dialogue)

    def undo() -> None:
        if game and before is not None:
            game.before = before
        restore()

    if game and before is not None:
        game.before = None
        dialogue.undos.clear()
    dialogue.undos.append(undo)


def with_last_move(dialogue: Dialogue, restore: Callable[[], None]) -> None:
    """For what a move changes outside the game's state, such as whose turn it is within a team.

    A game may call for that before it sets `before`, so the state at the last reply identifies it too.
    """
    dialogue.move_undos.append(((dialogue.replied_in, _last_move(dialogue)), restore))


def forget(dialogue: Dialogue) -> None:
    dialogue.undos.clear()
    dialogue.move_undos.clear()


@contextmanager
def cancellable(dialogue: Dialogue) -> Iterator[None]:
    """Round a command's own questions, where "oops" drops that command. They must change nothing."""
    game, before, undos = dialogue.game, _last_move(dialogue), dialogue.undos

    def cancel() -> None:
        raise _Cancelled

    dialogue.undos = [cancel]
    if game:
        game.before = None
    try:
        yield
    except _Cancelled:
        pass
    finally:
        dialogue.undos = undos
        if game:
            game.before = before


def _last_move(dialogue: Dialogue) -> object | None:
    return dialogue.game.before if dialogue.game and dialogue.playing else None
