"""A settings file as its lines: what each sets, below which heading, and which of them can't be read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from voice_game.api.errors import VoiceGameError
from voice_game.api.players import NAMES
from voice_game.files.toml import MOST_NAMES, SYNTAX, limit_passed_by, parse_toml, read_text

Keys = tuple[str, ...]  # such as ("volume",), ("red", "size") or (GAME, OPTION)
Table = dict[str, Any]

MOST_FAULTS = 20  # the rest of the file is then left unread
_LONGEST_VALUE = 100  # lines
_PLAIN_NAME = re.compile(r"\s*([\w.-]+)\s*=")
_UNDECODED = re.compile("[\udc80-\udcff]")
_NOT_UTF_8 = "this is not UTF-8. Save the file again, and choose UTF-8 as the encoding."
_LAYOUT = "Write a heading as [blue], a setting as name = value, and a note after a #."
_OWNERLESS = "Until then, the lines from here to the next heading don't count."


@dataclass(frozen=True)
class Statement:
    """A heading, or a name with its value."""

    lines: range
    heading: Keys  # its own, or the one above it
    data: Table  # of these lines alone, in lower case; empty for a heading

    def paths(self) -> list[Keys]:
        """The full keys of all that it sets."""
        return list(_paths(self.data, self.heading))


@dataclass
class Document:
    """Nothing is guessed: what follows a line that may have been a heading belongs to nobody."""

    path: Path
    lines: list[str]
    statements: list[Statement] = field(default_factory=list)
    data: Table = field(default_factory=dict)
    faults: dict[int, str] = field(default_factory=dict)  # by line, from 0

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def line_of(self, keys: Keys) -> int | None:
        found = (one for one in self.statements if any(path[: len(keys)] == keys for path in one.paths()))
        return next((one.lines.start for one in found), None)

    def worded(self, line: int | None, problem: str, keys: Keys = ()) -> str:
        parts = [str(self.path), "" if line is None else f"line {line + 1}"]
        parts.append((keys and "at " + ".".join(f"{key:.60}" for key in keys)) or "")
        return " ".join(f"{', '.join(filter(None, parts))}: {problem}".splitlines())


def read_document(path: Path) -> Document:
    """Raises only if no line at all can be had."""
    return parse_document(path, read_text(path, errors="surrogateescape"))


def parse_document(path: Path, text: str) -> Document:
    document = Document(path, text.split("\n"))
    whole = _why_not(path, text)
    if whole and sum(line.strip()[:1] not in ("", "#") for line in document.lines) > MOST_NAMES:
        raise whole
    undecoded = [number for number, line in enumerate(document.lines) if _UNDECODED.search(line)]
    if undecoded[:1] == [0] and "\0" in text:  # UTF-16, of which no line makes sense
        document.faults[0] = _NOT_UTF_8
        return document
    _split(document, sound=whole is None)
    document.faults |= dict.fromkeys(undecoded[:MOST_FAULTS], _NOT_UTF_8)
    if whole and not document.faults:
        raise whole
    return document


def parse_alone(path: Path, text: str, heading: Keys, lines: range = range(0)) -> Statement | None:
    try:
        data = parse_toml(path, text).data
    except VoiceGameError:
        return None
    if text.lstrip().startswith("["):
        return None if text.lstrip().startswith("[[") else Statement(lines, next(_paths(data, ())), {})
    return Statement(lines, heading, data)


def nested(keys: Keys, value: Any) -> Any:
    return {keys[0]: nested(keys[1:], value)} if keys else value


def value_at(table: Any, keys: Keys) -> Any:
    for key in keys:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _split(document: Document, *, sound: bool) -> None:
    heading: Keys = ()
    owned, start, seen = True, 0, set()
    while start < len(document.lines) and len(document.faults) < MOST_FAULTS:
        line, found = document.lines[start], _statement_at(document, start, heading)
        if found is None:
            name = _PLAIN_NAME.match(line)
            plain = line.lstrip().startswith("#") or (name and name[1].lower() not in NAMES)
            document.faults[start] = _fault_of(line) + f" {_OWNERLESS}" * (not plain)
            owned &= bool(plain)
        elif line.lstrip().startswith("["):
            heading, owned = found.heading, sound or found.heading not in seen
            seen.add(heading)
            if not (owned := owned and _take(document, found)):
                document.faults[start] = f"this heading is in the file twice. Change one. {_OWNERLESS}"
        elif found.data and owned and not _take(document, found):
            owned = not heading  # below a heading, the next child's may be missing
            problem = "this name is in the file twice. Keep only one, or add the heading that is missing."
            document.faults[start] = problem + f" {_OWNERLESS}" * (not owned)
        start = found.lines.stop if found else start + 1


def _fault_of(line: str) -> str:
    if limit := limit_passed_by(line):
        return f"this line is over the limit of {limit}. Take out what is too much."
    return f"this line can't be read. {SYNTAX if '=' in line else _LAYOUT}"


def _statement_at(document: Document, start: int, heading: Keys) -> Statement | None:
    first = document.lines[start]
    if not first.strip():
        return Statement(range(start, start + 1), heading, {})
    may_run_on = re.search(r"""=.*(\[|"{3}|'{3})""", first[:1000])
    for end in range(start + 1, min(len(document.lines), start + (_LONGEST_VALUE if may_run_on else 1)) + 1):
        text = "\n".join(document.lines[start:end])
        if found := parse_alone(document.path, text, heading, range(start, end)):
            return found
    return None


def _take(document: Document, statement: Statement) -> bool:
    """False if it sets something that is already set."""
    added = nested(statement.heading, statement.data)
    if _clash(document.data, added):
        return False
    _add(document.data, added)
    document.statements.append(statement)
    return True


def _clash(table: Any, added: Any) -> bool:
    if not (isinstance(table, dict) and isinstance(added, dict)):
        return True
    return any(_clash(table[key], value) for key, value in added.items() if key in table)


def _add(table: Table, added: Table) -> None:
    for key, value in added.items():
        if isinstance(value, dict):
            _add(table.setdefault(key, {}), value)
        else:
            table[key] = value


def _paths(value: Any, keys: Keys) -> Iterator[Keys]:
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from _paths(inner, (*keys, key))
    else:
        yield keys


def _why_not(path: Path, text: str) -> VoiceGameError | None:
    try:
        parse_toml(path, text)
    except VoiceGameError as error:
        return error
    return None
