"""Speech engines behind one interface."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from voice_game.errors import VoiceGameError
from voice_game.hearing import RATE, Samples


class Recogniser(Protocol):
    engine: str

    def check_words(self, phrases: Iterable[str]) -> None: ...

    def decode(self, samples: Samples, phrases: Sequence[str]) -> list[tuple[str, float, float]]: ...


def _pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


class _Vosk:
    engine = "vosk"

    def __init__(self, folder: Path) -> None:
        import vosk

        vosk.SetLogLevel(-3)
        try:
            self._model = vosk.Model(str(folder))
        except Exception as error:
            raise VoiceGameError(f"Vosk can't load the model in {folder}. Unpack it again.") from error

    def check_words(self, phrases: Iterable[str]) -> None:
        for word in " ".join(phrases).split():
            if self._model.vosk_model_find_word(word) < 0:
                raise VoiceGameError(f'The speech model doesn\'t know "{word}". Choose another word.')

    def decode(self, samples: Samples, phrases: Sequence[str]) -> list[tuple[str, float, float]]:
        import vosk

        decoder = vosk.KaldiRecognizer(self._model, RATE, json.dumps([*phrases] * 5 + ["[unk]"]))
        decoder.SetWords(True)
        decoder.AcceptWaveform(_pcm(samples))
        return [
            (w["word"], w["start"], w["end"]) for w in json.loads(decoder.FinalResult()).get("result", [])
        ]


class _Sphinx:
    engine = "pocketsphinx"

    def __init__(self) -> None:
        import pocketsphinx

        self._decoder = pocketsphinx.Decoder(lm=None, loglevel="FATAL")

    def check_words(self, phrases: Iterable[str]) -> None:
        for word in " ".join(phrases).split():
            if self._decoder.lookup_word(word) is None:
                raise VoiceGameError(f'The speech model doesn\'t know "{word}". Choose another word.')

    def decode(self, samples: Samples, phrases: Sequence[str]) -> list[tuple[str, float, float]]:
        decoder = self._decoder
        decoder.add_jsgf_string("g", f"#JSGF V1.0; grammar g; public <g> = {' | '.join(phrases)};")
        decoder.activate_search("g")
        decoder.start_utt()
        decoder.process_raw(_pcm(samples), full_utt=True)
        decoder.end_utt()
        found = decoder.hyp()
        return [(word, 0.0, len(samples) / RATE) for word in (found.hypstr.split() if found else [])]


def load_recogniser(model_folder: Path | None) -> Recogniser:
    """Vosk with the model in that folder, or PocketSphinx with its built-in one."""
    return _Sphinx() if model_folder is None else _Vosk(model_folder)
