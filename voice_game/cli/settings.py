"""`voice-game settings`: show and change the settings."""

import argparse
import json
from contextlib import suppress
from pathlib import Path

from voice_game.errors import VoiceGameError
from voice_game.paths import settings_file
from voice_game.players import NAMES
from voice_game.settings.file import load_settings
from voice_game.settings.kinds import as_written
from voice_game.settings.names import FOR_A_CHILD, FOR_ALL, Mistake, kind_of
from voice_game.settings.values import Child, Settings

HELP = "show or change the settings"

_EXAMPLES = """examples:
  voice-game settings                   show them all, and where their file is
  voice-game settings volume 60         change one
  voice-game settings red.size little   change one for the child who plays as Red
  voice-game settings reset volume      put one back; `reset red` puts back all of Red's
  voice-game settings reset             start afresh, and keep a copy of the old file"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("name", nargs="?", help="a setting, such as volume or red.size; or reset")
    parser.add_argument("value", nargs="*", help="its new value")


def run(args: argparse.Namespace) -> int:
    try:
        if args.name is None:
            _show_all()
        elif args.name.lower() == "reset":
            _reset(args.value)
        elif "=" in args.name:
            name, _, value = args.name.partition("=")
            _change(_keys(name), " ".join([value, *args.value]))
        elif args.value:
            _change(_keys(args.name), " ".join(args.value).removeprefix("= "))
        else:
            _show(_keys(args.name))
    except Mistake as mistake:
        raise VoiceGameError(str(mistake)) from None
    return 0


def _keys(name: str) -> tuple[str, ...]:
    return tuple(name.strip().lower().replace("-", "_").split("."))


def _show_all() -> None:
    from voice_game.settings.editing import create_if_missing

    with suppress(VoiceGameError):  # the defaults can be shown from a read-only disk too
        create_if_missing()
    settings = load_settings()
    print(f"# {settings_file()}")
    for name in FOR_ALL:
        print(_line(settings, (name,)))
    for child, own in settings.children.items():
        for name in FOR_A_CHILD:
            if getattr(own, name) != getattr(Child(), name):
                print(_line(settings, (child, name)))


def _show(keys: tuple[str, ...]) -> None:
    if len(keys) == 1 and keys[0] in NAMES:
        wanted: list[tuple[str, ...]] = [(*keys, name) for name in FOR_A_CHILD]
    else:
        kind_of(keys)
        wanted = [keys]
    settings = load_settings()
    print("\n".join(_line(settings, each) for each in wanted))


def _line(settings: Settings, keys: tuple[str, ...]) -> str:
    name = ".".join(keys)
    if len(keys) == 1:
        value = getattr(settings, name)
    elif (value := getattr(settings.children.get(keys[0], Child()), keys[1])) is None:
        return f"# {name} is not set"
    return f"{name} = {json.dumps(as_written(value), ensure_ascii=False)}"


def _change(keys: tuple[str, ...], typed: str) -> None:
    from voice_game.settings.editing import change

    with suppress(OSError):  # a typed path starts from here, wherever the game is started later
        if keys in (("language",), ("voice",)) and Path(typed).suffix and Path(typed).is_file():
            typed = str(Path(typed).absolute())
    if keys == ("voice",) and typed:
        from voice_game.speaking.choice import natural_voice

        natural_voice(typed, fetch=False)  # refuses a name that it doesn't know
    change(keys, typed)
    _show(keys)


def _reset(names: list[str]) -> None:
    from voice_game.settings.editing import reset, reset_all

    if not names:
        kept = reset_all()
        print("The settings are back to their defaults." + (f" The old ones are in {kept}" if kept else ""))
    for name in names:
        reset(_keys(name))
        print(f"{name} is reset.")
    load_settings()  # names any mistake that is still in the file
