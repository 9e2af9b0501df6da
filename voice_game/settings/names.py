"""The names of the settings, each with its kind."""

from difflib import get_close_matches

from voice_game.players import NAMES, SIZES
from voice_game.settings import kinds

FOR_ALL: dict[str, kinds.Kind] = {
    "voice": kinds.voice,
    "language": kinds.text,
    "volume": kinds.number(10, 100, whole=True),
    "top_volume": kinds.number(10, 100, whole=True),
    "speed": kinds.number(0.7, 1.3),
    "microphone": kinds.text,
    "loudspeaker": kinds.text,
    "level": kinds.one_of(("easy", "normal", "hard")),
    "gentle_dragon": kinds.yes_or_no,
    "play_minutes": kinds.number(0, 1440, whole=True),
    "quiet_hours": kinds.hours,
}

FOR_A_CHILD: dict[str, kinds.Kind] = {
    "size": kinds.one_of(SIZES),
    "answers_by": kinds.one_of(("voice", "clap", "switch")),
    "gap": kinds.number(1, 30),
    "no_clock": kinds.yes_or_no,
    "gentle_dragon": kinds.yes_or_no,
    "key": kinds.key,
    "pin": kinds.number(2, 27, whole=True),
}


class Mistake(Exception):
    """A problem and its cure, with the keys of the setting that has it."""

    def __init__(self, keys: tuple[str, ...], problem_and_cure: str) -> None:
        super().__init__(problem_and_cure)
        self.keys = keys


def kind_of(keys: tuple[str, ...]) -> kinds.Kind:
    """`keys` is a name such as ("volume",) or ("red", "size")."""
    match keys:
        case (name,) if name in FOR_ALL:
            return FOR_ALL[name]
        case (child, name) if child in NAMES and name in FOR_A_CHILD:
            return FOR_A_CHILD[name]
        case (child,) if child in NAMES:
            problem = f"{child} is a child, with settings such as {child}.size. Name one of them."
        case (name,) if name in FOR_A_CHILD:
            problem = (
                f"{name} is set for one child. Write red.{name}, or put it below a heading such as [red]."
            )
        case (child, name) if child in NAMES and name in (*FOR_ALL, "format"):
            problem = f"{name} is set for everyone, not for {child}. Put it alone, above every [heading]."
        case (child, *rest) if child in NAMES:
            problem = _unknown("setting for a child", ".".join(rest), list(FOR_A_CHILD))
        case (name,):
            problem = _unknown("setting", name, list(FOR_ALL))
        case _:
            keys = keys[:1]
            problem = _unknown("player", keys[0], list(NAMES))
    raise Mistake(keys, problem)


def read_value(keys: tuple[str, ...], value: object) -> object:
    try:
        return kind_of(keys)(value)
    except kinds.Unfit as wanted:
        raise Mistake(keys, f"{'.'.join(keys)} can't be {value!r}. It must be {wanted}.") from None


def _unknown(what: str, name: str, known: list[str]) -> str:
    nearest = get_close_matches(name, known, n=1)
    cure = f"Did you mean {nearest[0]}?" if nearest else f"Use one of: {', '.join(known)}."
    return f"there is no {what} called {name!r}. {cure}"
