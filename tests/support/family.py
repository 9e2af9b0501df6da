"""Evenings in the test's own home folder, with its settings and saves, as the command would host them."""

from tests.support.evening import Played
from voice_game.cli.game_settings import game_options, load_settings
from voice_game.parents.page_model import Household
from voice_game.parents.settings_watcher import Flags, SettingsWatch
from voice_game.runtime.installed_games import installed_games
from voice_game.settings.editing import change
from voice_game.storage.saves import Saves, save_folder


def saves_of(group=None):
    return Saves(save_folder(group), installed_games())


def evening(game=None, players="red,blue", *, group=None, **more):
    saves, settings = saves_of(group), load_settings(group)
    return Played(game, players, settings=settings, kept=saves.load(), saves=saves, family=True, **more)


def some_turns(played, listens=6):
    enough = len(played.all("listen")) + listens
    return played.bots_play(until=lambda: len(played.all("listen")) >= enough)


def said(played):
    return " ".join(event["text"] for event in played.all("say"))


def set_to(name, value):
    change(game_options(), tuple(name.split(".")), value)


def household(group=None, *, speaker=False, **flags):
    return Household(SettingsWatch(game_options(), Flags(group=group, **flags)), speaker=speaker)


def traces(folder, name):
    """The files that hold this name, however it is encoded or capitalised."""
    spellings = [name.lower(), name.encode("unicode_escape").decode().replace("\\x", "\\u00").lower()]
    found = []
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        content = path.read_bytes().replace(b"\0", b"")
        text = f"{path.name} {content.decode(errors='replace')} {content.decode('latin-1')}".lower()
        if any(spelling in text for spelling in spellings):
            found.append(path)
    return sorted(found)
