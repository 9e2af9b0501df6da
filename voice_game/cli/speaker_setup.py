"""`voice-game speaker setup`: the choices that come before installing the service, and what to do next."""

import sys
from contextlib import suppress

from voice_game.api.errors import VoiceGameError
from voice_game.cli.game_settings import game_options, load_settings
from voice_game.devices.sound import DEVICES
from voice_game.files.paths import data_folder
from voice_game.parents import addresses
from voice_game.screen.address import home_address
from voice_game.service import speakerphone
from voice_game.settings import editing, value_types
from voice_game.storage.play_time import PlayTime

_SHARING = """
The parents' page lets you set bedtime, volume and the children's names from a phone on your Wi-Fi.
A phone gets in only with a code that the speaker says aloud. No sound is ever sent."""


def choose_devices() -> None:
    settings = load_settings()
    for kind in DEVICES:
        name = speakerphone.choose(kind, getattr(settings, kind))
        if name != getattr(settings, kind):
            editing.change(game_options(), (kind,), name)
        print(f"The {kind} is: {name or 'the usual one, since there is none on USB'}")


def ask_to_share() -> bool:
    """With no answer, it stays as it is: off, unless a parent has turned it on."""
    shared = load_settings().share_parents_page
    if not (sys.stdin and sys.stdin.isatty()):
        return shared
    print(_SHARING)
    while True:
        try:
            answer = input("Keep sharing it? [Y/n] " if shared else "Share it? [y/N] ").strip().lower()
        except EOFError:
            return shared
        with suppress(value_types.Unfit):
            return value_types.yes_or_no({"": shared, "y": True, "n": False}.get(answer, answer))
        print("Please type yes or no.")


def store_sharing(shared: bool) -> None:
    editing.change(game_options(), ("share_parents_page",), str(shared))


def tell_what_next(table_port: int | None) -> None:
    """A table screen serves the page on its own port."""
    settings = load_settings()
    if not PlayTime(settings, data_folder() / "play-time.json").until_quiet():
        print("These are the quiet hours, so it stays silent for now.")
    if not settings.share_parents_page:
        print("The parents' page is not shared. To share it, run this again in a terminal, and say yes.")
        return
    hosts = [addresses.local_name()]
    try:
        hosts.append(home_address())
    except VoiceGameError:
        print("This computer is on no home network. Join the Wi-Fi, and the speaker will say its address.")
    urls = [addresses.url(host, table_port or settings.parents_port) for host in hosts]
    print(f"On a phone on the same Wi-Fi, open {' or '.join(urls)}")
