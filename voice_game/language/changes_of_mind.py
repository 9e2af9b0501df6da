"""Follows a choice through a sentence that rambles: "The bee. No wait, bees sting, the goose"."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Clause:
    """What one clause says if it is read alone."""

    answer: str | None = None
    hints: tuple[str, ...] = ()  # the answers that it mentions or describes
    refused: str | None = None
    takes_back: bool = False  # it starts with "no, wait" or the like


@dataclass(frozen=True, slots=True)
class Outcome:
    answer: str | None
    sure: bool
    changed: bool  # something was taken back or turned down on the way


def follow(clauses: Sequence[Clause], options: Sequence[str]) -> Outcome:
    """The first answer stands until it is taken back. To turn down all but one option is to take that."""
    answer = hint = None
    left, dropped = [*options], set[str | None]()
    for one in clauses:
        # "No blue" turns blue down, but "red, no blue" has only lost its second comma.
        corrects = one.takes_back and answer and one.refused not in (None, answer)
        clause = Clause(one.refused, takes_back=True) if corrects else one
        opposes = {answer, clause.answer} == {"yes", "no"}
        if opposes or (clause.takes_back and answer and clause.answer != answer):
            dropped.add(answer)
        if clause.refused:
            dropped.add(clause.refused)
            left = [option for option in left if option != clause.refused]
        # What was dropped often comes up again in the reason: "not the bee, bees sting".
        answer = next((one for one in (answer, clause.answer) if one and one not in dropped), None)
        hint = next((one for one in (*clause.hints, hint) if one in left and one not in dropped), None)
    last = clauses[-1].answer
    if answer and last not in (None, answer, *dropped) and not all(one.answer for one in clauses):
        return Outcome(last, sure=False, changed=True)  # "Three. Oh, he's not playing. Two."
    if answer is None and len(left) == 1 < len(options):
        answer = left[0]
    return Outcome(answer or hint, answer is not None, bool(dropped))
