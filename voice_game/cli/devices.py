"""`voice-game devices`: the microphones and loudspeakers to choose from."""

import argparse

from voice_game.api.errors import VoiceGameError

HELP = "list the microphones and loudspeakers"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = 'To choose one, give any part of its name: voice-game settings microphone "USB"'


def run(args: argparse.Namespace) -> int:
    from voice_game.cli.game_settings import load_settings
    from voice_game.devices import portaudio
    from voice_game.devices.sound import DEVICES

    settings = load_settings()
    with portaudio.quiet():
        for kind, name in zip(DEVICES, (settings.microphone, settings.loudspeaker), strict=True):
            devices = portaudio.list_devices(kind)
            print(f"{kind.capitalize()}s")
            try:
                chosen = portaudio.choose_device(kind, name)
            except VoiceGameError as error:
                chosen = None
                print(f"  {error}")
            for device in devices:
                print(f"  {device.name}{'   <- the game uses this one' if device == chosen else ''}")
    print('To choose one, give any part of its name: voice-game settings microphone "USB"')
    return 0
