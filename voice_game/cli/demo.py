"""`voice-game demo`: a whole game to listen to, made with no sound card."""

import argparse
import os
import wave
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from voice_game.api.errors import VoiceGameError
from voice_game.cli.common import add_session_arguments, chosen_seed, open_session
from voice_game.cli.game_flags import add_game_arguments, bots_unless_named
from voice_game.cli.game_settings import load_settings

HELP = "record a whole game, played by synthetic children"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument("--out", metavar="FILE.wav", required=True, help="where to write the recording")
    add_session_arguments(parser, "events", "model", "voice", "language", "seed")


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from voice_game.devices.samples import Samples
    from voice_game.devices.simulated import Acoustics, SimulatedRoom
    from voice_game.devices.sound import BLOCK_SECONDS
    from voice_game.listening.second_opinion import open_second_opinion
    from voice_game.models.locate import moonshine_model, vosk_model
    from voice_game.runtime.audio_io import checked_recogniser
    from voice_game.speaking import RATE
    from voice_game.speaking.narrator import open_narrator
    from voice_game.tools.bots import BotTeam
    from voice_game.tools.demo import SyntheticChildren, play_demo, simulated_audio

    out = _writable(args.out)
    bots_unless_named(args)
    args.seed = chosen_seed(args)
    settings = replace(load_settings(), children={}, volume=100, top_volume=100)
    recording = bytearray()

    def record(block: Samples) -> None:
        recording.extend((block * 32767).astype("<i2").tobytes())

    room = SimulatedRoom(Acoustics(), record=record, record_rate=RATE)
    folder = vosk_model(args.model, fetch=True)
    with (
        open_second_opinion(moonshine_model(fetch=True) if folder else None, live=False) as second_opinion,
        open_session(args, settings, game=True, saving=False, transcript=False) as session,
        closing(open_narrator(args.voice or settings.voice, fetch=True)) as narrator,
    ):
        recogniser = checked_recogniser(folder, session.language.all_phrases())
        audio = simulated_audio(room, recogniser, narrator, settings, second_opinion)
        children = SyntheticChildren(BotTeam(args.seed), room, narrator)
        with tqdm(bar_format="{n:.0f} seconds of play recorded", disable=None, leave=False) as progress:
            winners = play_demo(session, audio, children, lambda: progress.update(BLOCK_SECONDS))
    _write(out, recording, RATE)
    result = f"{', '.join(winners)} won" if winners else "the children lost"
    if args.events != "-":
        print(f"Wrote {out}: {room.now / 60:.1f} minutes with seed {args.seed}, and {result}.")
    return 0


def _writable(name: str) -> Path:
    """Checked first, so that a slip in the name does not cost the wait for a whole game."""
    out = Path(os.path.expanduser(name))  # noqa: PTH111 (never raises)
    try:
        existed = out.exists()
        out.open("ab").close()
        if not existed:
            out.unlink()
    except OSError as error:
        raise _unwritten(out, error) from error
    return out


def _write(out: Path, recording: bytearray, rate: int) -> None:
    try:
        with out.open("wb") as file, wave.open(file, "wb") as sound:
            sound.setparams((1, 2, rate, len(recording) // 2, "NONE", ""))
            sound.writeframes(recording)
    except OSError as error:
        raise _unwritten(out, error) from error


def _unwritten(out: Path, error: OSError) -> VoiceGameError:
    return VoiceGameError(f"{out} can't be written ({error.strerror}). Give --out another place.")
