"""What the game itself listens for, from the `[words]` of its language files."""

import tomllib
from functools import cache
from pathlib import Path

import voice_game

# A yes-or-no question, as the benchmark asks it.
YES_OR_NO = (
    "yes",
    "no",
    "stop",
    "again",
    "help",
    "wait",
    "oops",
    "slower",
    "faster",
    "louder",
    "quieter",
    "score",
    "story",
)
_GAP = "red blue green me again wait stop"
_COMMANDS = "again help wait oops stop slower faster louder quieter where score story sweetie bye back not_me"
_QUESTIONS = ("lets_go", "knock lets_go red blue green", "yes no", "pond windmill", "kitchen library")


@cache
def _words() -> dict[str, tuple[str, ...]]:
    files = sorted(Path(voice_game.__file__).parent.rglob("en.toml"))
    tables = [tomllib.loads(file.read_text(encoding="utf-8")).get("words", {}) for file in files]
    return {meaning: tuple(phrases) for table in tables for meaning, phrases in table.items()}


def _phrases(meanings: str) -> tuple[str, ...]:
    return tuple(phrase for meaning in meanings.split() for phrase in _words().get(meaning, ()))


def game_grammars() -> list[tuple[str, ...]]:
    """A key's gap and a question in turn, as in a game."""
    gap = _phrases(_GAP)
    questions = (*_QUESTIONS, "little middle big")
    return [grammar for answers in questions for grammar in (gap, _phrases(f"{answers} {_COMMANDS}"))]


def game_phrases() -> list[str]:
    return sorted({phrase for same in _words().values() for phrase in same})


def wordings(phrase: str) -> tuple[str, ...]:
    """The phrases that mean what this one does."""
    return next((same for same in _words().values() if phrase in same), (phrase,))


def asleep_grammar() -> tuple[str, ...]:
    return _phrases("lets_play")


def paused_grammar() -> tuple[str, ...]:
    return _phrases(f"lets_go lets_play {_COMMANDS}")
