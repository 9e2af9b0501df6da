"""`voice-game settings`: show and change the settings."""

import argparse
import os
from contextlib import suppress
from pathlib import Path

from voice_game.api.errors import VoiceGameError
from voice_game.api.players import NAMES
from voice_game.cli.common import add_session_arguments
from voice_game.cli.game_settings import game_options, group_name, load_settings
from voice_game.cli.language import check_file
from voice_game.files.paths import settings_file
from voice_game.settings.document import Keys
from voice_game.settings.editing import change, create_if_missing, reset, reset_all
from voice_game.settings.line_editor import as_line, dotted
from voice_game.settings.registry import GROUPS, Mistake, Setting, child_keys, child_of, declared, find
from voice_game.settings.values import Settings

HELP = "show or change the settings"

_EXAMPLES = """examples:
  voice-game settings                   show them all, and where their file is
  voice-game settings volume 60         change one
  voice-game settings red.size little   change one for the child who plays as Red
  voice-game settings --group owls red.name Tom   the same, for the Red of a group
  voice-game settings reset volume      put one back; `reset red` puts back all of Red's
  voice-game settings reset             start afresh, and keep a copy of the old file"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("name", nargs="?", help="a setting, such as volume or red.size; or reset")
    parser.add_argument("value", nargs="*", help="its new value")
    add_session_arguments(parser, "group")


def run(args: argparse.Namespace) -> int:
    group = group_name(getattr(args, "group", None))
    try:
        if args.name is None:
            _show_all()
        elif args.name.lower() == "reset":
            _reset(args.value, group)
        elif "=" in args.name:
            name, _, value = args.name.partition("=")
            _change(_keys(name, group), " ".join([value, *args.value]))
        elif args.value:
            _change(_keys(args.name, group), " ".join(args.value).removeprefix("= "))
        else:
            _show(_keys(args.name, group))
    except Mistake as mistake:
        raise VoiceGameError(str(mistake)) from None
    return 0


def _keys(name: str, group: str | None) -> Keys:
    """A - stands for a _, except in the name of a game or a group."""
    typed = tuple(name.strip().lower().split("."))
    start = 2 if typed[0] == GROUPS else 0
    keys = (
        *typed[:start],
        *(key if key in game_options() else key.replace("-", "_") for key in typed[start:]),
    )
    return (*child_keys(group, keys[0]), *keys[1:]) if keys[0] in NAMES else keys


def _show_all() -> None:
    games = game_options()
    with suppress(VoiceGameError):  # the defaults can be shown from a read-only disk too
        create_if_missing(games)
    settings = load_settings()
    print(f"# {settings_file()}")
    for child in ((), *(child_keys(group, name) for group, names in settings.by_group() for name in names)):
        for setting in declared(games, *child):
            if not child or setting.value_in(settings) != setting.default:
                print(_line(settings, setting, setting.keys))


def _show(keys: Keys) -> None:
    games = game_options()
    if child_of(keys) == keys:
        wanted = {one.keys: one for one in declared(games, *keys)}
    else:
        of_game = {one.spellings[1]: one for one in declared(games) if one.spellings[1][:-1] == keys}
        wanted = of_game or {keys: find(games, keys)}
    settings = load_settings()
    print("\n".join(_line(settings, setting, shown) for shown, setting in wanted.items()))


def _line(settings: Settings, setting: Setting, keys: Keys) -> str:
    value = setting.value_in(settings)
    return f"# {dotted(keys)} is not set" if value is None and len(keys) > 1 else as_line(keys, value)


def _change(keys: Keys, typed: str) -> None:
    with suppress(OSError):  # a typed path starts from here, wherever the game is started later
        if keys in (("language",), ("voice",)) and Path(typed).suffix and Path(typed).is_file():
            typed = str(Path(typed).absolute())
    if keys == ("voice",) and typed:
        from voice_game.speaking.voice_choice import natural_voice

        natural_voice(typed, fetch=False)  # refuses a name that it doesn't know
    if keys == ("language",) and os.path.isfile(file := settings_file().parent / os.path.expanduser(typed)):  # noqa: PTH111, PTH113 (never raise)
        check_file(file, None)
    change(game_options(), keys, typed)
    _show(keys)


def _reset(names: list[str], group: str | None) -> None:
    if group and not names:
        reset(game_options(), (GROUPS, group))
        print(f"The settings of {group} are reset.")
    elif not names:
        kept = reset_all(game_options())
        print("The settings are back to their defaults." + (f" The old ones are in {kept}" if kept else ""))
    for name in names:
        reset(game_options(), _keys(name, group))
        print(f"{name} is reset.")
    load_settings()  # names any mistake that is still in the file
