"""`voice-game voices`: lists the voices, and plays them."""

import argparse
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from voice_game.api.errors import VoiceGameError
from voice_game.language.characters import NARRATOR, Character
from voice_game.runtime.installed_games import load_language

if TYPE_CHECKING:
    from voice_game.devices.samples import Samples

HELP = "list the voices, or hear one"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="play this voice as each character, fetching it if need be")
    parser.add_argument("--say", metavar="TEXT", help="speak this instead")
    parser.add_argument("--out", metavar="FILE.wav", type=Path, help="write a file instead of playing")


def run(args: argparse.Namespace) -> int:
    from voice_game.cli.game_settings import load_settings
    from voice_game.speaking import RATE

    settings = load_settings()
    if args.name is None and args.say is None and args.out is None:
        _list(settings.voice)
        return 0
    cast: dict[str, tuple[Character, str]] = {}
    for one in load_language().characters.values():
        if one.sample:
            cast.setdefault(one.name, (one, one.sample))  # two games may have the same dragon
    lines = list(cast.values()) if args.say is None else [(NARRATOR, args.say)]
    samples = _render(args.name or settings.voice, lines, settings.speed)
    if args.out:
        _write(samples, args.out)
    else:
        from voice_game.devices.loudspeaker import gain, play_once

        volume = min(settings.volume, settings.top_volume) / 100
        play_once(samples * gain(volume), RATE, settings.loudspeaker)
    return 0


def _list(chosen: str) -> None:
    from voice_game.models.catalogue import catalogue
    from voice_game.models.locate import installed_file
    from voice_game.speaking.voice_choice import INSTALL_PIPER, piper_is_installed

    models = catalogue("piper")
    for model in models:
        megabytes = round(sum(file.size for file in model.files) / 1e6)
        state = "ready" if installed_file(model) else f"{megabytes} MB to fetch"
        default = " (the default)" if model is models[0] else ""
        print(f"{model.voice:10}{state if piper_is_installed() else 'needs Piper':17}{model.title}{default}")
    print(f"{'pyttsx3':10}{'built in':17}the computer's own plain voice\n")
    if not piper_is_installed():
        print(f"To install Piper, {INSTALL_PIPER}")
    print(f"Hear one:    voice-game voices {models[0].voice}")
    print(f"Choose one:  voice-game settings voice {models[0].voice}   (it is now {chosen})")


def _render(voice: str, lines: list[tuple[Character, str]], speed: float) -> "Samples":
    import numpy as np

    from voice_game.speaking.loudness import is_silent, silence
    from voice_game.speaking.narrator import open_narrator
    from voice_game.speaking.text import sentences

    if not all(sentences(text) for _, text in lines):
        raise VoiceGameError('There are no words to speak. Try: --say "Hello there"')
    parts = []
    with closing(open_narrator(voice, fetch=True)) as narrator:
        for character, text in lines:
            parts += [narrator.request(text, character, speed).result(), silence(0.5)]
            print(f"{character.name} ({narrator.voice}): {text}")
    samples = np.concatenate(parts)
    if is_silent(samples):
        raise VoiceGameError("The voice made no sound. To find out why, run: voice-game check")
    return samples


def _write(samples: "Samples", file: Path) -> None:
    from voice_game.speaking.segments import to_segment

    try:
        with file.open("wb") as output:
            to_segment(samples).export(output, format="wav")
    except OSError as error:
        raise VoiceGameError(f"{file} can't be written ({error.strerror}). Choose another --out.") from error
