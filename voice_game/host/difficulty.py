"""Fits riddles and boards to how each child is doing."""

from collections.abc import Iterable

from voice_game.api.players import SIZES, Size
from voice_game.host.memory import Form, Profile, Record

RIGHT_UNTIL_HARDER, WRONG_UNTIL_EASIER = 5, 2  # answers in a row
WINS_UNTIL_HARDER, LOSSES_UNTIL_EASIER = 3, 2


def riddle_size(profile: Profile, size: Size) -> Size:
    return SIZES[min(max(SIZES.index(size) + profile.riddles.shift, 0), len(SIZES) - 1)]


def board_shift(profiles: Iterable[Profile], game: str) -> int:
    """From -1 to 1: the children's mean, so that one newcomer doesn't get the experts' board."""
    shifts = [profile.record.get(game, Record()).form.shift for profile in profiles]
    return max(-1, min(1, round(sum(shifts) / len(shifts))))


def note_answer(profile: Profile, right: bool) -> None:
    _note(profile.riddles, right, RIGHT_UNTIL_HARDER, WRONG_UNTIL_EASIER)


def note_game(record: Record, won: bool) -> None:
    record.played += 1
    record.won += won
    _note(record.form, won, WINS_UNTIL_HARDER, LOSSES_UNTIL_EASIER)


def shift(form: Form, step: int) -> bool:
    """False if it is as easy or as hard as it gets."""
    before, form.run = form.shift, 0
    form.shift = max(-1, min(1, before + step))
    return form.shift != before


def _note(form: Form, success: bool, until_harder: int, until_easier: int) -> None:
    form.run = max(form.run, 0) + 1 if success else min(form.run, 0) - 1
    if form.run >= until_harder or form.run <= -until_easier:
        shift(form, 1 if success else -1)
