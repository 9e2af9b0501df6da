"""`voice-game hear`: what the game's listener makes of recordings."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from voice_game.api.errors import VoiceGameError
from voice_game.cli.common import add_session_arguments

if TYPE_CHECKING:
    from voice_game.listening.events import Event

HELP = "stream recordings through the game's listener, and print what it hears"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--words", required=True, help='what to listen for, such as red,blue,"let\'s go"')
    parser.add_argument("--claps", action="store_true", help="listen for claps too, and list when each began")
    add_session_arguments(parser, "model")
    parser.add_argument("files", nargs="+", metavar="FILE", help="a WAV, FLAC, MP3 or Ogg recording")


def run(args: argparse.Namespace) -> int:
    from voice_game.language.phrasebook import Phrasebook
    from voice_game.listening.recognisers import load_recogniser
    from voice_game.listening.recordings import play_to_listener, stream_recording
    from voice_game.listening.second_opinion import open_second_opinion
    from voice_game.models.locate import moonshine_model, vosk_model
    from voice_game.runtime.installed_games import load_language

    phrases = _phrases(args.words)
    for name in args.files:  # A bad file is reported before a model is fetched or a line is printed.
        for _ in stream_recording(Path(name)):
            pass
    folder = vosk_model(args.model, fetch=True)
    recogniser, phrasebook = load_recogniser(folder), Phrasebook.of_phrases(load_language(), phrases)
    recogniser.check_words(phrases)
    with open_second_opinion(moonshine_model(fetch=True) if folder else None, live=False) as second_opinion:
        how = {"claps": args.claps, "phrasebook": phrasebook, "second_opinion": second_opinion}
        for name in args.files:
            events = play_to_listener(stream_recording(Path(name)), recogniser, phrases, **how)
            print(
                json.dumps({"file": name, "engine": recogniser.engine, **_heard(events, args.claps)}),
                flush=True,
            )
    return 0


def _heard(events: "Sequence[Event]", claps: bool) -> dict[str, object]:
    from voice_game.listening.events import Clap, Word

    heard: dict[str, object] = {
        key: [
            {"word": event.word, "start": round(event.start, 2), "decided": round(event.decided, 2)}
            for event in events
            if isinstance(event, Word) and event.sure == sure
        ]
        for key, sure in (("heard", True), ("unsure", False))
    }
    if claps:
        heard["claps"] = [round(event.start, 2) for event in events if isinstance(event, Clap)]
    return heard


def _phrases(words: str) -> list[str]:
    plain = words.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").replace('"', " ")
    phrases = [" ".join(phrase.split()) for phrase in plain.split(",") if phrase.strip()]
    if not phrases:
        raise VoiceGameError("--words names no word. Give some, such as --words red,blue.")
    return list(dict.fromkeys(phrases))
