"""Takes one child out of a settings file: their lines, the notes beside them, and notes that name them."""

import re
import unicodedata
from collections.abc import Collection

from voice_game.files.toml import comments_in
from voice_game.settings.document import Document, Keys, nested, parse_alone, parse_document, value_at
from voice_game.settings.line_editor import first_of_note, replaced, without
from voice_game.settings.registry import child_of
from voice_game.settings.values import EXAMPLE_NAMES


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def mentions(text: str, names: Collection[str]) -> bool:
    text = folded(text)
    return any(re.search(rf"(?<![^\W_]){re.escape(folded(name))}s?(?![^\W_])", text) for name in names)


def names_of(document: Document, child: Keys) -> set[str]:
    """The name that is set for this child, and those in lines that are commented out."""
    found = [value_at(document.data, (*child, "name"))]
    headings = {one.lines.start: one.heading for one in document.statements}
    heading: Keys = ()
    for number, line in enumerate(document.lines):
        heading = headings.get(number, heading)
        if line.lstrip().startswith("#") and (
            one := parse_alone(document.path, line.lstrip("# \t"), heading)
        ):
            heading = one.heading
            name = value_at(nested(heading, one.data), (*child, "name")) or value_at(
                one.data, (*child, "name")
            )
            found += [name] * (name not in EXAMPLE_NAMES)
    return {name.strip() for name in found if isinstance(name, str) and name.strip()}


def children_in(document: Document) -> set[Keys]:
    return {child_of(path) for one in document.statements for path in one.paths()} - {()}


def without_child(document: Document, child: Keys) -> Document:
    own: set[int] = set()
    for place, statement in enumerate(document.statements):
        if all(path[: len(child)] == child for path in statement.paths()):
            following = document.statements[place + 1 :]
            end = first_of_note(document, following[0].lines.start) if following else len(document.lines)
            below = end if statement.heading[: len(child)] == child else statement.lines.stop
            own.update(range(first_of_note(document, statement.lines.start), below))
    text = "\n".join(line for number, line in enumerate(document.lines) if number not in own)
    return without(parse_document(document.path, text), child)


def without_mentions(document: Document, names: Collection[str]) -> Document:
    for number, line in reversed([*enumerate(document.lines)]):
        for comment in comments_in(line):
            if mentions(comment, names):
                rest = line.removesuffix(comment).rstrip()
                document = replaced(document, range(number, number + 1), [rest] if rest else [])
    return document
