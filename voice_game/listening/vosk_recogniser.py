"""Vosk, set to keep its runners-up."""

import json
import os
import socket
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from importlib.resources import files
from pathlib import Path

from voice_game.api.errors import VoiceGameError
from voice_game.devices.samples import Samples
from voice_game.listening import RATE
from voice_game.listening.readings import UNKNOWN, WIDEST_MARGIN, Reading, Token, to_pcm
from voice_game.models.vosk_folder import check_files, with_settings

# Vosk imports urllib3, which would open a socket to see whether IPv6 works. The game opens none.
# Neither library has a switch for that, and urllib3 skips the test only on this flag.
_has_ipv6, socket.has_ipv6 = socket.has_ipv6, False
try:
    import vosk
finally:
    socket.has_ipv6 = _has_ipv6

# A model's own beams drop every reading but the best, and with it a word that babble makes look like silence.
# A later line overrides an earlier one. Without dither, the same sound always gives the same result.
_SETTINGS = {
    "model.conf": (
        f"--beam=18\n--lattice-beam={WIDEST_MARGIN}\n--frames-per-chunk=51\n--max-active=700\n"
        # Without these, tidying so wide a lattice can take minutes for a drawn-out vowel.
        "--determinize-max-delay=1000\n--phone-determinize=false\n--max-mem=1000000\n"
    ),
    "mfcc.conf": "--dither=0\n",
}
_READINGS = 16
_DECODERS_KEPT = 6  # one that has been used has built its part of the graph, and takes half the time
_CURE = "Unpack a small model from alphacephei.com/vosk/models, and give its folder with --model."


class VoskRecogniser:
    engine = "vosk"

    def __init__(self, folder: Path) -> None:
        check_files(folder)
        vosk.SetLogLevel(-3)  # below errors, which also come as exceptions
        with with_settings(folder, _SETTINGS) as source:
            try:
                with _no_native_errors():
                    self._model = vosk.Model(str(source))
                    # With a damaged graph the model loads. This then fails, where a grammar would crash.
                    vosk.KaldiRecognizer(self._model, RATE)
            except Exception as error:  # Vosk raises nothing narrower.
                raise VoiceGameError(f"Vosk can't load the model in {folder}. {_CURE}") from error
        lines = (files(__package__) / "decoys" / "en.txt").read_text(encoding="utf-8").splitlines()
        words = (word for line in lines if not line.startswith("#") for word in line.split())
        self.decoys = tuple(word for word in words if self._model.vosk_model_find_word(word) >= 0)
        self._decoder = lru_cache(_DECODERS_KEPT)(partial(_Decoder, self._model))

    def check_words(self, phrases: Iterable[str]) -> None:
        for word in " ".join(phrases).split():
            if not word.isprintable() or word[0] in "[<#!" or self._model.vosk_model_find_word(word) < 0:
                raise VoiceGameError(f"The speech model doesn't know the word {word!r}. Choose another.")

    def transcribe(self, samples: Samples, examples: tuple[str, ...]) -> list[Reading]:
        # Vosk makes a bigram model of the phrases, so they join freely. It leaves out words that it lacks.
        return self.read(samples, (*examples, *self.decoys))

    def read(self, samples: Samples, phrases: Sequence[str]) -> list[Reading]:
        return self._decoder(tuple(phrases)).read(samples)


class _Decoder:
    """Of one grammar, since changing a running decoder's aborts the process."""

    def __init__(self, model: vosk.Model, phrases: Sequence[str]) -> None:
        self._vosk = vosk.KaldiRecognizer(model, RATE, json.dumps([*phrases, UNKNOWN], ensure_ascii=False))
        self._vosk.SetWords(True)
        self._vosk.SetMaxAlternatives(_READINGS)
        self._samples_read = 0  # Vosk's clock runs on from one sound to the next

    def read(self, samples: Samples) -> list[Reading]:
        began = self._samples_read / RATE
        self._samples_read += len(samples)
        self._vosk.AcceptWaveform(to_pcm(samples))
        found = json.loads(self._vosk.FinalResult()).get("alternatives", [])
        return [
            Reading(
                tuple(
                    Token(word["word"], round(word["start"] - began, 2), round(word["end"] - began, 2))
                    for word in one.get("result", [])
                ),
                one["confidence"] - found[0]["confidence"],
                one["confidence"],
            )
            for one in found
        ]


@contextmanager
def _no_native_errors() -> Iterator[None]:
    """OpenFst writes about a damaged graph straight to standard error, whatever Vosk's log level."""
    if threading.current_thread() is not threading.main_thread():  # The game's messages would be lost too.
        yield
        return
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
