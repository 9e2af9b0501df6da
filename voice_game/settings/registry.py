"""Every setting by its name: those of `values`, and those of the installed games."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from difflib import get_close_matches
from typing import get_args

from voice_game.api.options import Option
from voice_game.api.players import NAMES
from voice_game.settings import value_types
from voice_game.settings.document import Keys
from voice_game.settings.values import SHARED_OPTIONS, About, Child, Settings

Games = Mapping[str, Sequence[Option]]

GROUPS = "groups"  # as in [groups.owls.red]
SHORT_NAMES = {("dragon", "level"): "level", ("dragon", "gentle_dragon"): "gentle_dragon"}


def child_keys(group: str | None, colour: str) -> Keys:
    return (GROUPS, group, colour) if group else (colour,)


def child_of(keys: Keys) -> Keys:
    """The first of the keys, as far as they name a child."""
    child = keys[:3] if keys[:1] == (GROUPS,) else keys[:1]
    return child if len(child) in (1, 3) and child[-1] in NAMES else ()


class Mistake(Exception):
    """A problem and its cure, with the keys of the setting that has it."""

    def __init__(self, keys: Keys, problem_and_cure: str) -> None:
        super().__init__(problem_and_cure)
        self.keys = keys


@dataclass(frozen=True)
class Setting:
    child: Keys  # () for everyone
    name: Keys
    default: object
    about: About
    option: tuple[str, str] | None = None

    @property
    def explained(self) -> str:
        """Its note in the file."""
        about, wanted = self.about, getattr(self.about.kind, "wanted", "")
        label = f"{self.option[0]}: {about.label}" if self.option else about.label
        return " ".join(
            filter(None, (f"{label}: {wanted}." if wanted else f"{label}.", about.note, about.hint))
        )

    @property
    def keys(self) -> Keys:
        return (*self.child, *self.name)

    @property
    def spellings(self) -> tuple[Keys, Keys]:
        """Its keys as shown, and in full. They differ for a short name."""
        return self.keys, (*self.child, *(self.option or self.name))

    def read(self, value: object) -> object:
        try:
            return self.about.kind(value)
        except value_types.Unfit as wanted:
            problem = f"{'.'.join(self.keys)} can't be {value!r:.60}. It must be {wanted}."
            raise Mistake(self.keys, problem) from None

    def value_in(self, settings: Settings) -> object:
        children = settings.for_group(self.child[1] if self.child[1:] else None).children
        owner = children.get(self.child[-1], Child()) if self.child else settings
        return owner.games.get(self.option, self.default) if self.option else getattr(owner, self.name[0])


def declared(games: Games, *child: str) -> Iterator[Setting]:
    """The settings for everyone, or for one child."""
    for field in fields(Child if child else Settings):
        if field.name == "games":
            for game, options in games.items():
                settable = (one for one in options if one.setting and (one.values is bool or not child))
                yield from (
                    _of_game(child, game, option) for option in settable if option.name not in SHARED_OPTIONS
                )
        elif hasattr(field.type, "__metadata__"):
            yield Setting(child, (field.name,), field.default, get_args(field.type)[1])


def _of_game(child: Keys, game: str, option: Option) -> Setting:
    kind: value_types.Kind = value_types.yes_or_no
    default = option.default
    if isinstance(option.values, tuple):
        kind = value_types.OneOf(option.values)
    elif isinstance(option.values, range):
        kind = value_types.whole(option.values[0], option.values[-1])
    else:
        default = bool(default) and not child
    full = (game, option.name)
    name = (SHORT_NAMES[full],) if full in SHORT_NAMES else full
    label, note = option.name.replace("_", " ").capitalize(), option.help.rstrip(".")
    return Setting(child, name, default, About(kind, label, f"{note[:1].upper()}{note[1:]}."), full)


def find(games: Games, keys: Keys) -> Setting:
    child = child_of(keys)
    known = list(declared(games, *child))
    if found := next((setting for setting in known if keys in setting.spellings), None):
        return found
    name = ".".join(keys[len(child) :])
    if not name:
        problem = f"{keys[-1]} is a child, with settings such as {keys[-1]}.size. Name one of them."
    elif keys[0] == GROUPS and not child:
        problem = f"a group holds only its children, each below a heading such as [{GROUPS}.owls.red]."
    elif child and (name == "format" or any(keys[len(child) :] in one.spellings for one in declared(games))):
        problem = f"{name} is set for everyone, not for {child[-1]}. Put it alone, above every [heading]."
    elif any(keys == other.name for other in declared(games, NAMES[0])):
        problem = f"{name} is set for one child. Write red.{name}, or put it below a heading such as [red]."
    elif child or len(keys) == 1:
        what = "setting for a child" if child else "setting"
        problem = _unknown(what, name, [".".join(setting.name) for setting in known])
    elif keys[0] in games:
        own = [setting.option[1] for setting in known if setting.option and setting.option[0] == keys[0]]
        problem = _unknown(f"setting for {keys[0]}", ".".join(keys[1:]), own)
        problem += " A setting for everyone goes above every [heading]."
    else:
        keys = keys[:1]
        problem = _unknown("player or game", keys[0], [*NAMES, *games])
    raise Mistake(keys, problem)


def _unknown(what: str, name: str, known: list[str]) -> str:
    nearest = get_close_matches(name, known, n=1)
    cure = f"Did you mean {nearest[0]}?" if nearest else f"Use one of: {', '.join(known)}."
    return f"there is no {what} called {name!r:.60}. {cure if known else 'Take it out.'}"
