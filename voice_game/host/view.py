"""The evening as the table screen shows it."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from voice_game.api import Game
from voice_game.host.challenge_judge import Task
from voice_game.host.commands import buttons
from voice_game.host.dialogue import Dialogue
from voice_game.host.grammar import Asked


@dataclass(frozen=True)
class Ending:
    winners: list[str]
    story: list[dict[str, object]]


def evening_view(
    dialogue: Dialogue, game: Game[Any] | None, chapter: dict[str, object] | None, ending: Ending | None
) -> dict[str, Any]:
    return {
        "game": game.name if game else chapter and "adventure",
        "board": game.view() if game else chapter and {**chapter},
        "players": [_card(dialogue, name) for name in (game.seated() if game else dialogue.seats)],
        "winners": ending.winners if ending else None,
        "story": ending.story if ending else None,
        "commands": [{"id": one, "label": dialogue.out.name(one)} for one in buttons(dialogue)],
    }


def _card(dialogue: Dialogue, name: str) -> dict[str, Any]:
    """The children of a colour stand in a fixed order, and `child` is the one whose turn it is."""
    seat = dialogue.seats.get(name)
    children = sorted(seat.members, key=lambda one: one.profile) if seat else []
    return {
        "name": name,
        "away": name in dialogue.away(),
        "children": [child.size for child in children],
        "child": children.index(seat.player) if seat else 0,
    }


def question_view(asked: Asked, name: Callable[[str], str], done: Sequence[object]) -> dict[str, Any]:
    """`done` is how far the children have come with a challenge."""
    expect, hints = asked.question.expect, asked.question.screen
    view: dict[str, Any] = {
        "topic": asked.question.topic,
        "about": hints.about,
        "places": hints.places,
        "answers": [{"id": one, "label": name(one)} for one in expect.answers + hints.buttons],
        "commands": [{"id": one, "label": name(one)} for one in asked.commands],
    }
    if isinstance(expect, Task):
        view["challenge"] = {"name": expect.name, "words": expect.words, "count": expect.count, "done": done}
    return view


def board_in_play(view: dict[str, Any]) -> dict[str, Any] | None:
    """A copy of the game's part of a view, to be shown when the line that is being told begins to sound."""
    if view["board"] is None or view["winners"] is not None:
        return None
    return deepcopy({part: view[part] for part in ("game", "board", "players", "winners")})
