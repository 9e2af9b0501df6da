"""Merges two copies' changes to the JSON of a save, so that neither loses what the other has played."""

from typing import Any

_WHOLE = (
    "team",
    "player",
    "form",
    "riddles",
    "adventure",
    "moment",
)  # of these, half of each would be nonsense


def merge(base: Any, mine: Any, theirs: Any) -> Any:
    """`base` is what `mine` grew from, and None stands for what is missing. In a true conflict, mine wins."""
    if mine == base:
        return theirs
    if theirs == base or mine is None or theirs is None:
        return mine
    if isinstance(mine, dict) and isinstance(theirs, dict):
        base = base or {}
        merged = {
            key: mine[key]
            if key in _WHOLE and mine.get(key, base.get(key)) != base.get(key)
            else merge(base.get(key), mine.get(key), theirs.get(key))
            for key in {**theirs, **mine}
        }
        return {key: value for key, value in merged.items() if value is not None}
    if isinstance(mine, list) and isinstance(theirs, list):
        base = base or []
        kept = [item for item in theirs if item in mine or item not in base]
        return kept + [item for item in mine if item not in base and item not in theirs]
    if type(mine) is type(theirs) is int:  # every number is a count
        return theirs + mine - (base or 0)
    return mine
