"""Reading a TOML file that a parent wrote by hand, so that every mistake gets its line and its cure."""

import codecs
import re
import tomllib
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from voice_game.errors import VoiceGameError

Keys = Sequence[str | int]

_POSITION = re.compile(r"\(at line (\d+), column (\d+)\)")
_CAPITAL_BOOLEAN = re.compile(r"(?!true|false)(?i:true|false)\b", re.ASCII)
_SAVE_AS_UTF8 = "Save it again, and choose UTF-8 as the encoding."
_TWICE = "this name is in the file twice. Keep only one."
_INVISIBLE = "there is an invisible character here. Type the line again."

# What completes a file that was cut off inside a list, a long text or an inline table.
_ENDINGS = ("", "\n]", '"""', "'''", '"""]', "''']", "\n]]", "\n]}")

# By words in tomllib's own message. The first that matches is used.
_CURES = (
    ("overwrite|twice|redefine|Duplicate|immutable", _TWICE),
    (
        "Unescaped|hex value|Escaped character",
        "a backslash is special between double quotes. Use / in a path, or use 'single quotes'.",
    ),
    (r"character '\\n'|Unterminated|Expected \"'", "a quote is not closed. Add the closing quote."),
    ("character '", _INVISIBLE),
    ("Unclosed array", "a list is broken here or just above. Put commas between its items and ] at its end."),
    ("Unclosed inline", "a { is not closed. Put commas between its items and } at the end of the line."),
    ("Expected ']", "this heading is not one word in brackets. Write it like [name]."),
    ("Expected '='|Invalid statement|key part", "this is not name = value. Mend it, or put # before a note."),
    (
        "Expected newline",
        "there is more after the value. Write a number like 1.5, text in one pair of quotes, a note after #.",
    ),
    ("", 'the value can\'t be read. Write a number, true, false, "text in quotes" or a [list].'),
)


@dataclass(frozen=True)
class TomlFile:
    path: Path
    text: str  # valid TOML, with plain line ends
    data: dict[str, Any]  # every key is in lower case

    def error(self, keys: Keys, problem_and_cure: str) -> VoiceGameError:
        """An error at the line that holds `keys`, or as many of them as there are. An int indexes a list."""
        found = [key.lower() if isinstance(key, str) else key for key in keys]
        while found and not _holds(self.data, found):
            found.pop()
        line = _line_of(self.text, lambda data: _holds(_lowered(data), found)) if found else None
        return _mistake(self.path, line, problem_and_cure)


def read_toml(path: Path) -> TomlFile:
    try:
        raw = path.read_bytes()
    except FileNotFoundError:
        raise _mistake(path, None, "there is no such file. Check its name and its folder.") from None
    except OSError as error:
        if path.is_dir():
            raise _mistake(path, None, "this is a folder, where a .toml file should be.") from None
        raise _mistake(path, None, f"it can't be read ({error.strerror}). Check its permissions.") from None
    return parse_toml(path, _decode(path, raw))


def parse_toml(path: Path, text: str) -> TomlFile:
    """`text` as if it had been read from `path`."""
    text = re.sub(r"\r\n?", "\n", text).replace("\u00a0", " ")  # text pasted from a page has no-break spaces
    while True:
        try:
            return TomlFile(path, text, _lowered(tomllib.loads(text)))
        except tomllib.TOMLDecodeError as error:
            text = _forgive(path, text, str(error))
        except _Doubled as doubled:
            raise _mistake(path, _line_of(text, partial(_holds, keys=doubled.keys)), _TWICE) from None


def _mistake(path: Path, line: int | None, problem_and_cure: str) -> VoiceGameError:
    place = f"{path}, line {line}" if line else str(path)
    return VoiceGameError(" ".join(f"{place}: {problem_and_cure}".splitlines()))


def _decode(path: Path, raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in raw[:2]:
        raise _mistake(path, 1, f"this file is saved as UTF-16, or is not text. {_SAVE_AS_UTF8}")
    raw = raw.removeprefix(codecs.BOM_UTF8)
    try:
        return raw.decode()
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise _mistake(path, line, f"a letter here is not UTF-8. {_SAVE_AS_UTF8}") from None


def _forgive(path: Path, text: str, complaint: str) -> str:
    """The text with the True or FALSE that tomllib stopped at in lower case. Any other mistake is raised."""
    lines = text.split("\n")
    if position := _POSITION.search(complaint):
        number, column = int(position[1]), int(position[2]) - 1
    else:
        number, column = _unfinished_line(lines), 0
    line = lines[number - 1]
    if "Invalid value" in complaint and (word := _CAPITAL_BOOLEAN.match(line, column)):
        lines[number - 1] = line[:column] + word[0].lower() + line[word.end() :]
        return "\n".join(lines)
    raise _mistake(path, number, _cure(line, column, complaint)) from None


def _cure(line: str, column: int, complaint: str) -> str:
    if re.match("[\u201c\u201d\u201e\u2018\u2019\u00ab]", line[column:]):
        return 'these quotes are curly. Use straight ones, like "this".'
    if re.match(r"[^\S \t]|[\u200b\ufeff]", line[column:]):
        return _INVISIBLE
    if "value (at end" in complaint and "[" in line:
        complaint = "Unclosed array"
    return next(cure for words, cure in _CURES if re.search(words, complaint))


def _parsed(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return None


def _unfinished_line(lines: list[str]) -> int:
    """Where the statement begins that the file's end cuts short."""
    return next(n for n in range(len(lines), 0, -1) if _parsed("\n".join(lines[: n - 1])) is not None)


def _line_of(text: str, holds: Callable[[dict[str, Any]], bool]) -> int:
    """tomllib keeps no positions, so this finds the shortest beginning of the file that `holds` a thing."""
    lines = text.split("\n")

    def held_by(count: int) -> bool:
        beginnings = ("\n".join(lines[:n]) for n in range(count, len(lines) + 1))
        attempts = (_parsed(beginning + ending) for beginning in beginnings for ending in _ENDINGS)
        return holds(next(data for data in attempts if data is not None))

    return bisect_left(range(len(lines)), True, key=held_by)


def _holds(value: Any, keys: Keys) -> bool:
    for key in keys:
        if isinstance(key, int):
            if not isinstance(value, list) or key >= len(value):
                return False
        elif not isinstance(value, dict) or key not in value:
            return False
        value = value[key]
    return True


class _Doubled(Exception):
    def __init__(self, keys: Keys) -> None:
        self.keys = keys


def _lowered(value: Any, keys: Keys = (), into: dict[str, Any] | None = None) -> Any:
    """`value` with its keys in lower case. [Lines] and [lines.dragon] become one table."""
    if isinstance(value, list):
        return [_lowered(item, (*keys, index)) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    table = into or {}
    for key, item in value.items():
        earlier = table.get(key.lower())
        if earlier is not None and not (isinstance(earlier, dict) and isinstance(item, dict)):
            raise _Doubled((*keys, key))
        table[key.lower()] = _lowered(item, (*keys, key), earlier)
    return table
