"""`voice-game language`"""

import argparse
import sys
from pathlib import Path

from voice_game.api.errors import VoiceGameError
from voice_game.cli.common import add_session_arguments
from voice_game.language.overlay import as_family_file
from voice_game.language.unspeakable_noises import spelled_out
from voice_game.runtime.installed_games import load_language

HELP = "print every word, name and line as a language file; with FILE, check that file"

_MOST_NAMED = 20  # words


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a family's own language file")
    add_session_arguments(parser, "model")


def run(args: argparse.Namespace) -> int:
    if args.file:
        check_file(args.file, args.model)
    print(f"{args.file} has no mistakes." if args.file else as_family_file(load_language()))
    return 0


def check_file(file: Path, model: str | None) -> None:
    """Raises for all that would stop a game, and prints the rest."""
    language = load_language(file)
    for notice in language.notices:
        print(notice, file=sys.stderr)
    for place, word in spelled_out(language):
        advice = f'a voice may spell "{word}" out letter by letter. Use a real word.'
        print(f"{file}, at {place}: {advice}", file=sys.stderr)
    own = set(" ".join(language.all_phrases()).split()) - set(" ".join(load_language().all_phrases()).split())
    if own and (unknown := _unknown(sorted(own), model)):
        raise VoiceGameError(
            f"{file}: the speech model doesn't know {', '.join(map(repr, unknown[:_MOST_NAMED]))}, so the "
            'game would not start. Under [words], write it in common words that sound alike, as "moo moo".'
        )


def _unknown(words: list[str], model: str | None) -> list[str]:
    from voice_game.listening.recognisers import load_recogniser
    from voice_game.models.locate import vosk_model

    recogniser, unknown = load_recogniser(vosk_model(model, fetch=True)), []
    for word in words:
        try:
            recogniser.check_words([word])
        except VoiceGameError:
            unknown.append(word)
    return unknown
