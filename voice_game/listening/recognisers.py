"""Speech engines behind one interface."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol

from voice_game.api.errors import VoiceGameError
from voice_game.devices.samples import Samples
from voice_game.listening.readings import Reading


class Recogniser(Protocol):
    engine: str
    decoys: tuple[str, ...]  # words to hold an answer against; none if `read` needs no such help

    def check_words(self, phrases: Iterable[str]) -> None:
        """Raises `VoiceGameError`, naming the first word that the model lacks."""

    def read(self, samples: Samples, phrases: Sequence[str]) -> list[Reading]:
        """Ways to read the sound as those phrases, unknown speech or silence, best first."""

    def transcribe(self, samples: Samples, examples: tuple[str, ...]) -> list[Reading]:
        """Ways to read a sentence, best first. Words of the examples that the model lacks are left out."""


def load_recogniser(model_folder: Path | None) -> Recogniser:
    """Vosk with the model in that folder, or PocketSphinx with its built-in one."""
    if model_folder is None:
        try:
            from voice_game.listening.sphinx_recogniser import SphinxRecogniser
        except ImportError as error:
            raise VoiceGameError(
                "There is no Vosk model, and PocketSphinx is not installed. Go online to fetch the model."
            ) from error
        return SphinxRecogniser()
    try:
        from voice_game.listening.vosk_recogniser import VoskRecogniser
    except OSError as error:
        raise VoiceGameError(f"Vosk can't start ({error}). On a Raspberry Pi, install libatomic1.") from error
    return VoskRecogniser(model_folder)
