"""Changes a settings file line by line, so that each of a parent's comments stays where it was."""

import json
from collections.abc import Callable, MutableMapping
from typing import Any

import tomlkit

from voice_game.files.toml import comments_in, parse_toml
from voice_game.settings.document import Document, Keys, Statement, parse_document, value_at
from voice_game.settings.registry import child_of
from voice_game.settings.value_types import as_written

Table = MutableMapping[str, Any]


def dotted(keys: Keys) -> str:
    return ".".join(tomlkit.key(key).as_string() for key in keys)


def as_line(keys: Keys, value: object) -> str:
    return f"{dotted(keys)} = {json.dumps(as_written(value), ensure_ascii=False)}"


def with_value(document: Document, keys: Keys, value: object) -> Document:
    for statement in document.statements:
        inner = keys[len(statement.heading) :]
        if statement.data and keys == statement.heading + inner and _holds(document, statement, inner):
            return _edited(document, statement, lambda table: _put(table, inner, value))  # noqa: B023 (called at once)
    above = [one for one in document.statements if keys[: len(one.heading)] == one.heading]
    heading = max((one.heading for one in above), key=len, default=())
    section = [one for one in above if one.heading == heading]
    if heading or len(keys) == 1 or any(keys[0] in one.data for one in section):
        at = section[-1].lines.stop if section else _above_first_heading(document)
        return replaced(document, range(at, at), [as_line(keys[len(heading) :], value)])
    heading, end = (
        child_of(keys) or keys[:1],
        len(document.text.rstrip().split("\n")) * bool(document.text.strip()),
    )
    added = [*[""] * bool(end), f"[{dotted(heading)}]", as_line(keys[len(heading) :], value), ""]
    return replaced(document, range(end, len(document.lines)), added)


def without(document: Document, keys: Keys, *, headings: bool = True) -> Document:
    """Without all that is set at or below `keys`. A comment on such a line stays."""
    for statement in reversed(document.statements):
        inside = [path[: len(keys)] == keys for path in statement.paths()]
        if all(inside) and (statement.data or headings):
            text = "\n".join(document.lines[line] for line in statement.lines)
            document = replaced(document, statement.lines, comments_in(text))
        elif any(inside) and statement.data:
            inner = keys[len(statement.heading) :]
            document = _edited(document, statement, lambda table: _pop(table, inner))  # noqa: B023 (called at once)
    return document


def replaced(document: Document, lines: range, new: list[str]) -> Document:
    text = "\n".join([*document.lines[: lines.start], *new, *document.lines[lines.stop :]])
    return parse_document(document.path, text)


def first_of_note(document: Document, line: int) -> int:
    """Where the comment begins that stands right above this line."""
    while line and document.lines[line - 1].lstrip().startswith("#"):
        line -= 1
    return line


def _above_first_heading(document: Document) -> int:
    if document.statements:
        return first_of_note(document, document.statements[0].lines.start)
    return len(document.lines) - (not document.lines[-1])


def _holds(document: Document, statement: Statement, keys: Keys) -> bool:
    """Whether it sets these keys, or a value that they would be part of, such as `red = { gap = 2 }`."""
    depth = document.lines[statement.lines.start].partition("=")[0].count(".") + 1
    return len(keys) >= depth and value_at(statement.data, keys[:depth]) is not None


def _parsed(document: Document, statement: Statement) -> tomlkit.TOMLDocument:
    return tomlkit.parse(
        parse_toml(document.path, "\n".join(document.lines[one] for one in statement.lines)).text
    )


def _edited(document: Document, statement: Statement, edit: Callable[[Table], object]) -> Document:
    parsed = _parsed(document, statement)
    edit(parsed)
    return replaced(document, statement.lines, parsed.as_string().rstrip("\n").split("\n"))


def _spelling(table: Table, key: str) -> str:
    return next((written for written in table if written.lower() == key), key)


def _put(table: Table, keys: Keys, value: object) -> None:
    key = _spelling(table, keys[0])
    if len(keys) > 1 and not isinstance(table.get(key), MutableMapping):
        table[key] = tomlkit.inline_table()
    if len(keys) > 1:
        _put(table[key], keys[1:], value)
    else:
        table[key] = as_written(value)


def _pop(table: Table, keys: Keys) -> None:
    key = _spelling(table, keys[0])
    _pop(table[key], keys[1:]) if keys[1:] else table.pop(key)
