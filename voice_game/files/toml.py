"""Reading a TOML file that a parent wrote by hand."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

from voice_game.api.errors import VoiceGameError

Keys = Sequence[str | int]

LONGEST_FILE = 500_000  # characters
DEEPEST = 8  # brackets within brackets, and parts of a dotted name
LONGEST_LIST = 2_000
MOST_NAMES = 4_000
LONGEST_WORD = 100  # a name or a number, outside quotes

# The closing quotes are optional, so that a text which is left open is scanned only once.
_TEXT_OR_COMMENT = re.compile(
    r'("""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|"(?:\\.|[^"\\\n])*+"?'
    r"|'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?|#[^\n]*)",
    re.DOTALL,
)
_BOOLEAN = re.compile(r"\b(true|false)\b", re.IGNORECASE | re.ASCII)
SYNTAX = (
    "Close every quote and bracket. "
    'Write each name once, as name = value, with text in "straight quotes", '
    "a list as [1, 2], a number as 1.5, and / in a path."
)


@dataclass(frozen=True)
class TomlFile:
    path: Path
    text: str  # valid TOML, with plain line ends
    data: dict[str, Any]  # every key is in lower case

    def error(self, keys: Keys, problem_and_cure: str) -> VoiceGameError:
        """An error that names the file and the key. An int indexes a list."""
        return _mistake(self.path, problem_and_cure, keys)


def read_toml(path: Path) -> TomlFile:
    return parse_toml(path, unicodedata.normalize("NFC", read_text(path)))


def read_text(path: Path, errors: str = "strict") -> str:
    try:
        if path.exists() and not path.is_file():
            raise _mistake(path, "this is a folder, a device or a pipe. Name an ordinary .toml file.")
        with path.open(encoding="utf-8-sig", errors=errors) as file:
            return _within_limit(path, file.read(LONGEST_FILE + 1))
    except OSError as error:
        raise _mistake(
            path, f"it can't be read ({error.strerror}). Check its name and who may read it."
        ) from None
    except UnicodeDecodeError:
        raise _mistake(path, "this is not UTF-8. Save it again, and choose UTF-8 as the encoding.") from None


def parse_toml(path: Path, text: str) -> TomlFile:
    """`text` as if it had been read from `path`."""
    _within_limit(path, text)
    parts = _TEXT_OR_COMMENT.split(text.replace("\u00a0", " "))  # text from a web page has no-break spaces
    parts[::2] = [_BOOLEAN.sub(lambda word: word[0].lower(), part) for part in parts[::2]]
    if limit := _limit_passed('""'.join(parts[::2])):
        raise _mistake(path, f"this file is over the limit of {limit}. Take out what is too much.")
    text = "".join(parts)
    try:
        return TomlFile(path, text, _lowered(path, tomllib.loads(text), (), {}))
    except tomllib.TOMLDecodeError as error:
        raise _mistake(path, f"{error}. {SYNTAX}") from None


def limit_passed_by(line: str) -> str | None:
    return _limit_passed('""'.join(_TEXT_OR_COMMENT.split(line)[::2]))


def comments_in(text: str) -> list[str]:
    return [part for part in _TEXT_OR_COMMENT.findall(text) if part.startswith("#")]


def _within_limit(path: Path, text: str) -> str:
    if len(text) > LONGEST_FILE:
        raise _mistake(path, f"this file is over the limit of {LONGEST_FILE:,} characters. Shorten it.")
    return text


def _limit_passed(unquoted: str) -> str | None:
    """Checked before parsing: tomllib recurses into brackets, and is quadratic in a dotted name."""
    if (
        max(accumulate(1 if mark in "[{" else -1 for mark in re.findall(r"[][{}]", unquoted)), default=0)
        > DEEPEST
    ):
        return f"{DEEPEST} brackets within brackets"
    if any(name.count(".") >= DEEPEST for name in re.split(r"[=,\n]", unquoted)):
        return f"{DEEPEST} parts in a dotted name"
    if any(items.rstrip(", \t\n").count(",") >= LONGEST_LIST for items in re.split(r"[][]", unquoted)):
        return f"{LONGEST_LIST:,} items in a list"
    if unquoted.count("=") + sum(line.lstrip()[:1] == "[" for line in unquoted.split("\n")) > MOST_NAMES:
        return f"{MOST_NAMES:,} names and headings"
    if any(len(word) > LONGEST_WORD for word in re.findall(r"\w+", unquoted)):
        return f"{LONGEST_WORD} characters in a name or a number"
    return None


def _lowered(path: Path, table: dict[str, Any], keys: Keys, into: dict[str, Any]) -> dict[str, Any]:
    """`table` with its keys in lower case. [Lines] and [lines.jokes] become one table."""
    for written, value in table.items():
        key = written.lower()
        if isinstance(value, dict) and isinstance(into.setdefault(key, {}), dict):
            _lowered(path, value, (*keys, key), into[key])
        elif key in into:
            raise _mistake(path, "this name is in the file twice. Keep only one.", (*keys, key))
        else:
            into[key] = value
    return into


def _mistake(path: Path, problem_and_cure: str, keys: Keys = ()) -> VoiceGameError:
    name = "".join(f", item {key + 1}" if isinstance(key, int) else f".{key:.60}" for key in keys)[1:]
    place = f"{path}, at {name}" if name else path
    return VoiceGameError(" ".join(f"{place}: {problem_and_cure}".splitlines()))
