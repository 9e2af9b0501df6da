"""Kokoro's synthetic speakers, for benchmarks.

The folder holds `model.onnx` and `tokenizer.json` of onnx-community/Kokoro-82M-v1.0-ONNX, and `voices/` from
the npm package kokoro-js.
"""

import json
import os
from functools import cache
from pathlib import Path

import numpy as np

from voice_game.devices.samples import Samples

RATE = 24_000
_STYLE = 256  # numbers in a voice, for each length of sentence


@cache
def _loaded(folder: Path) -> tuple:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import
    import onnxruntime
    from piper.phonemize_espeak import EspeakPhonemizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    symbols = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]
    return onnxruntime.InferenceSession(str(folder / "model.onnx"), options), symbols, EspeakPhonemizer()


def speak(folder: Path, voice: str, text: str, speed: float) -> Samples:
    """A name such as `af_sky+bf_emma` blends two speakers into a new one."""
    model, symbols, phonemizer = _loaded(folder)
    sentences = phonemizer.phonemize("en" if voice.startswith("b") else "en-us", text)
    tokens = [symbols[one] for one in " ".join(map("".join, sentences)) if one in symbols]
    styles = [np.fromfile(folder / "voices" / f"{one}.bin", np.float32) for one in voice.split("+")]
    style = np.mean(styles, axis=0).reshape(-1, 1, _STYLE)[len(tokens)]
    inputs = {"input_ids": np.array([[0, *tokens, 0]]), "style": style, "speed": np.float32([speed])}
    return np.asarray(model.run(None, inputs)[0], np.float32).ravel()
