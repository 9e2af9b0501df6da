"""Templates in hassil's form, such as `i (want|pick) [the]`, and the phrases that each stands for."""

import math
import re
from functools import cache
from typing import TYPE_CHECKING, Literal, get_args

if TYPE_CHECKING:
    from hassil import Expression

Part = Literal[
    "fillers",
    "wishes",
    "before",
    "after",
    "numbers",
    "asides",
    "corrections",
    "denials",
    "alternatives",
    "others",
    "usual",
]
PARTS: tuple[Part, ...] = get_args(Part)

WORD = "{word}"  # stands for each answer in the usual sentences
LONGEST_TEMPLATE = 300  # characters
DEEPEST = 5  # brackets within brackets
MOST_EXPANSIONS = 500  # of one template

_ALLOWED = re.compile(r"(?:[^\W\d_]|[ '()\[\]|-])+")
_INNERMOST = re.compile(r"\([^()\[\]]+\)|\[[^()\[\]]+\]")


@cache
def expand(template: str) -> tuple[str, ...]:
    import hassil  # slow to import, and bots never need it

    found = hassil.sample_expression(hassil.parse_sentence(template).expression, expand_lists=False)
    return tuple(dict.fromkeys(" ".join(text.split()) for text in found if text.strip()))


def checked_size(template: str, part: Part | None = None) -> int:
    """How many phrases it makes, without making them. Raises ValueError with any fault and its cure."""
    import hassil

    if len(template) > LONGEST_TEMPLATE:
        raise ValueError(f"this is over the limit of {LONGEST_TEMPLATE} characters. Split it in two.")
    if part == "usual":
        template = template.replace(WORD, "word")
    if not _ALLOWED.fullmatch(template) or not any(map(str.isalpha, template)):
        raise ValueError("a template has only words, (this|that) and [maybe this]. Take the rest out.")
    flat = template
    for _ in range(DEEPEST):
        flat = _INNERMOST.sub("x", flat)
    if re.search(r"[()\[\]]", flat):
        raise ValueError(f"a bracket is empty, has no partner, or is over {DEEPEST} deep. Mend it.")
    if (size := _count(hassil.parse_sentence(template).expression)) > MOST_EXPANSIONS:
        raise ValueError(f"this makes over the limit of {MOST_EXPANSIONS} phrases. Give fewer choices.")
    return size


def _count(expression: "Expression") -> int:
    import hassil

    if not isinstance(expression, hassil.Group):
        return 1
    counts = map(_count, expression.items)
    return sum(counts) if isinstance(expression, hassil.Alternative) else math.prod(counts)
