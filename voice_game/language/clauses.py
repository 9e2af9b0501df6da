"""Follows a child's clauses to the answer that they mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from voice_game.language.templates import Part

_ANYWHERE: frozenset[Part] = frozenset({"fillers", "corrections", "denials", "alternatives"})
_OPENERS: frozenset[Part] = frozenset({"before", "denials"})
_MOST_DESCRIBING = 2  # unknown words between a wish and its answer: "I want the big spooky library"


class Rank(IntEnum):
    """How firmly a piece gives its meaning."""

    WEAK = 0  # another way to say it, but also a filler or a lead-in: "okay"
    YIELDING = 1  # the meaning's own phrase, but also a filler: "yes" in "yes, the pond"
    IMPLIED = 2  # another way to say it: "me and my sister" for two
    FIRM = 3


@dataclass(frozen=True, slots=True)
class Piece:
    """A run of words that the templates know. One with no parts and no phrase is unknown."""

    parts: frozenset[Part] = frozenset()
    phrase: str = ""  # the expected phrase that it stands for
    rank: Rank = Rank.FIRM
    is_answer: bool = False  # and not a command
    takes_lead_in: bool = True
    number: int | None = None

    @property
    def denies(self) -> bool:
        return "denials" in self.parts and "corrections" not in self.parts

    @property
    def may_lead_on(self) -> bool:
        return self.rank is Rank.WEAK and bool(self.parts & _OPENERS)


UNKNOWN = Piece()


def starts_a_clause(piece: Piece, clause: Sequence[Piece]) -> bool:
    """Children don't pause at every comma."""
    answered = any(one.is_answer for one in clause)
    if "corrections" in piece.parts:  # "No" corrects only an answer: "there's no" is one clause.
        return bool(clause) and (answered or "denials" not in piece.parts)
    afresh = {"before", "asides"} <= piece.parts and "after" not in piece.parts  # "I'm Mia I'm blue"
    return afresh and UNKNOWN in clause and not any("denials" in one.parts for one in clause)


class Choice:
    """The first answer stands unless it is corrected or denied."""

    def __init__(self) -> None:
        self.framed = False  # the answer had a lead-in, such as "I want"
        self.stray_words = 0  # in other talk before the answer, and unknown ones in no aside after it
        self._chosen: Piece | None = None
        self._correcting = self._denying = self._undecided = self._retracted = False
        self._questioned = self._unrelated_before = self._unrelated_after = self._doubted = False

    def phrase(self) -> str | None:
        chosen = self._chosen
        if chosen is None or self._doubted or (self._denying and "denials" not in chosen.parts):
            return None  # "The dragon? I don't want that."
        if not chosen.is_answer:
            return None if self._unrelated_before else chosen.phrase  # "Tom, stop!"
        in_passing = chosen.rank is Rank.WEAK and "fillers" in chosen.parts  # "Okay, give it back."
        return None if in_passing and (self._unrelated_before or self._unrelated_after) else chosen.phrase

    @property
    def taken_back(self) -> bool:
        """As in "red, no", with nothing in its place yet."""
        return self._retracted and self._chosen is None

    def take(self, clause: list[Piece], *, asks: bool) -> None:
        fitting = _fitting(clause)
        if fitting is None:
            self._pass_over(clause)
            return
        earlier, led_in, denied, offered = self._chosen, False, "", ""
        for at, piece in enumerate(fitting):
            rest = fitting[at + 1 :]
            if denied and "after" in piece.parts and not piece.is_answer:
                continue  # "not the pond again"
            if _is_meant(piece, rest) and not (self._denying and "denials" in piece.parts):
                if self._denying or self._undecided or piece.phrase == denied:
                    denied = piece.phrase
                    self._withdraw(denied)
                elif piece.takes_lead_in or not led_in:
                    offered = "" if "denials" in piece.parts else piece.phrase
                    self._offer(piece, framed=led_in)
                led_in = False
            elif "corrections" in piece.parts:
                self._correct(piece, rest)
            elif "alternatives" in piece.parts:
                self._chosen, self._undecided = None, True
            elif "denials" in piece.parts:
                self._denying = True
            elif "fillers" not in piece.parts:
                led_in |= "before" in piece.parts
        if self._denying and offered and self._chosen and offered != self._chosen.phrase:
            self._denying = False  # "The pond, the beehive is scary."
        if self._chosen is not earlier:
            self._questioned = asks and not self.framed

    def _pass_over(self, clause: list[Piece]) -> None:
        """A clause that fits no template is no answer, but it may take one back."""
        denies = False
        for piece in clause:
            if denies and piece.phrase:
                self._withdraw(piece.phrase)
            denies |= piece.denies
        if {"corrections", "denials"} <= clause[0].parts:  # "The pond, no, the one with the bees."
            self._correct(clause[0], ())
        opening = next((piece for piece in clause if "fillers" not in piece.parts), UNKNOWN)
        unrelated = not opening.parts & {"asides", "denials"}
        if self._chosen is None:
            self.stray_words += len(clause)
        elif unrelated:
            self.stray_words += clause.count(UNKNOWN)
        if unrelated:
            self._unrelated_before |= self._chosen is None
            self._unrelated_after |= self._chosen is not None
        self._doubted |= self._chosen is not None and self._questioned  # "Blue? That's for boys."
        trails_off = not clause[-1].phrase and clause[-1].parts & {"denials", "before", "fillers"}
        self._denying, self._undecided = denies and self._chosen is None and bool(trails_off), False

    def _withdraw(self, phrase: str) -> None:
        if self._chosen and self._chosen.phrase == phrase:
            self._chosen = None
        self._denying = self._undecided = False

    def _correct(self, piece: Piece, rest: Sequence[Piece]) -> None:
        self._correcting, self._denying = True, False
        if "denials" not in piece.parts:
            return
        if self._chosen is None:  # "No dragon" is a denial, and "leaf, no, no, stone" is not.
            self._denying = bool(rest) and _is_meant(rest[0], rest[1:]) and not self._retracted
        elif self._chosen.is_answer and "denials" not in self._chosen.parts:
            self._chosen, self._retracted = None, True

    def _offer(self, piece: Piece, *, framed: bool) -> None:
        chosen = self._chosen
        if chosen and chosen.phrase == piece.phrase:
            self.framed |= framed
            self._chosen, self._doubted = max(chosen, piece, key=lambda one: one.rank), False
        elif chosen is None or self._doubted or self._beats(piece, chosen):
            self._chosen, self.framed, self._doubted = piece, framed, False
        self._correcting = "corrections" in piece.parts and not piece.is_answer

    def _beats(self, piece: Piece, chosen: Piece) -> bool:
        if piece.rank is Rank.WEAK:
            return chosen.rank is Rank.WEAK and self._correcting and piece.is_answer
        if chosen.rank is Rank.WEAK:
            return True
        if not piece.is_answer:
            return not chosen.is_answer and (self._correcting or _yields(chosen))
        counts_on = chosen.number is not None and piece.number == chosen.number + 1
        corrects = self._correcting or "corrections" in piece.parts
        says_it_outright = chosen.rank is Rank.IMPLIED and piece.rank is Rank.FIRM
        return corrects or counts_on or says_it_outright or not chosen.is_answer or _yields(chosen)


def _yields(piece: Piece) -> bool:
    return piece.rank is Rank.YIELDING and bool(piece.parts & {"fillers", "before"})


def _is_meant(piece: Piece, rest: Sequence[Piece]) -> bool:
    """Whether it stands for its meaning here: "I want to" is a yes, but not in "I want to stop"."""
    if not piece.may_lead_on:
        return bool(piece.phrase)
    only_trimmings = all(one.phrase == piece.phrase or one.parts & {"fillers", "after"} for one in rest)
    return only_trimmings and all(one.phrase in ("", piece.phrase) or one.rank is Rank.WEAK for one in rest)


def _fitting(clause: list[Piece]) -> list[Piece] | None:
    """The clause if the templates cover it, or its start if an aside follows an answer."""
    clause = _without_description(clause)
    if _is_covered(clause):
        return clause
    for at, piece in enumerate(clause):
        start = clause[:at]
        # "Let's go to the pond" may run on in more ways than "the pond" may.
        runs_on = "before" in piece.parts and at > 0 and clause[at - 1].is_answer and _is_wish(start)
        runs_on &= at > 0 and clause[at - 1].rank >= Rank.IMPLIED
        said = any(one.phrase and not one.may_lead_on for one in start)
        if ((said and "asides" in piece.parts) or runs_on or _gives_a_reason(start, piece)) and _is_covered(
            start
        ):
            return start
    return None


def _gives_a_reason(start: Sequence[Piece], piece: Piece) -> bool:
    """As in "I don't want to because", where "I don't want to" is a whole answer."""
    return piece.parts == {"asides"} and any(one.phrase for one in start)


def _is_wish(pieces: Sequence[Piece]) -> bool:
    return any("wishes" in piece.parts for piece in pieces)


def _without_description(clause: list[Piece]) -> list[Piece]:
    at = next((at for at, piece in enumerate(clause) if piece.is_answer and piece.rank >= Rank.IMPLIED), 0)
    first = next((first for first in range(at) if clause[first] == UNKNOWN), at)
    if _is_wish(clause[:first]) and clause[:at].count(UNKNOWN) <= _MOST_DESCRIBING:
        return [piece for piece in clause[:at] if piece != UNKNOWN] + clause[at:]
    return clause


def _is_covered(clause: Sequence[Piece]) -> bool:
    """Whether every lead-in leads to an answer, and every tail follows an answer or a denial."""
    answered = denied = unfinished = False
    for piece in clause:
        denied |= "denials" in piece.parts
        if piece.phrase:
            answered, unfinished = True, False
        elif not (piece.parts & _ANYWHERE or ("after" in piece.parts and (answered or denied))):
            if "before" not in piece.parts:
                return False
            unfinished = answered
    return not unfinished
