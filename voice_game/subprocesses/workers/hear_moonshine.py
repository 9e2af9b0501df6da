"""Loads the Moonshine speech model, and then transcribes sounds or scores phrases against them.

A request has `sound`, which is 16 kHz float32 in base64, and either `hints` or `phrases`. The reply is JSON.
"""

import base64
import json
import os
import queue
import sys
import time
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .pipe import Pipe

Floats = NDArray[np.float32]

_START, _END = 1, 2  # tokens
_SPACE = "\u2581"
_TOKENS_A_SECOND = 7  # more than anyone says
_SHORTEST_LOOP = 5  # tokens; children do say "oh no, oh no"
_LEAN = 2.0  # added to a log-probability
_RATE = 16_000
_HEADS, _HEAD_SIZE = 8, 52


class Moonshine:
    def __init__(self, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import
        import onnxruntime  # type: ignore[import-untyped]

        self._ids: dict[str, int] = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
        self._pieces = {number: piece for piece, number in self._ids.items() if not piece.startswith("<")}
        self._endings = [_END, *(self._ids[mark] for mark in ".,!?")]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # no two sounds have the same shape
        self._encoder, self._decoder = (
            onnxruntime.InferenceSession(str(folder / name), options, providers=["CPUExecutionProvider"])
            for name in ("encoder_model_quantized.onnx", "decoder_model_merged_quantized.onnx")
        )
        names = [one.name for one in self._decoder.get_inputs() if one.name.startswith("past")]
        self._no_past = {name: np.zeros((0, _HEADS, 1, _HEAD_SIZE), np.float32) for name in names}

    def transcribe(self, sound: Floats, hints: list[str]) -> dict[str, Any]:
        """It leans towards the words in `hints`, which settles "rock" against "rug"."""
        heard, past = self._encode(sound), self._no_past
        spellings = [self._tokens(form) for word in hints for form in (word, word.capitalize())]
        tokens, scores = [_START], list[float]()
        while tokens[-1] != _END and len(tokens) < (1 + len(sound) / _RATE) * _TOKENS_A_SECOND:
            first = len(tokens) == 1
            inputs = {"input_ids": [tokens[-1:]], "encoder_hidden_states": heard}
            logits, *present = self._decoder.run(None, {**inputs, "use_cache_branch": [not first], **past})
            # The attention to the sound is worked out only in the first step.
            past = {
                name: new if first or "decoder" in name else old
                for (name, old), new in zip(past.items(), present, strict=True)
            }
            following = _log_probabilities(logits, first=first)[0, -1]
            leaning = following.copy()
            # Punctuation gets the same lean, or the words would crowd it out.
            leaning[[*_next_of(spellings, tokens), *self._endings]] += _LEAN
            tokens.append(int(leaning.argmax()))
            scores.append(float(following[tokens[-1]]))
            if repeat := _repeat(tokens):
                del tokens[-repeat:]
                break
        text = "".join(self._pieces.get(token, "") for token in tokens).replace(_SPACE, " ")
        return {"text": text.strip().lower(), "score": sum(scores) / len(scores)}

    def score(self, sound: Floats, phrases: list[str]) -> dict[str, Any]:
        spelled = [self._tokens(phrase.capitalize()) for phrase in phrases]
        longest = max(map(len, spelled))
        inputs = {
            "input_ids": [[_START, *tokens, *[_END] * (longest - len(tokens))] for tokens in spelled],
            "encoder_hidden_states": self._encode(sound).repeat(len(phrases), axis=0),
        }
        (logits,) = self._decoder.run(["logits"], {**inputs, "use_cache_branch": [False], **self._no_past})
        return {
            phrase: {
                "words": float(steps[np.arange(len(tokens)), tokens].sum()),
                "ending": float(np.logaddexp.reduce(steps[len(tokens), self._endings])),
                "tokens": len(tokens),
            }
            for phrase, tokens, steps in zip(
                phrases, spelled, _log_probabilities(logits, first=True), strict=True
            )
        }

    def _encode(self, sound: Floats) -> Floats:
        return np.asarray(self._encoder.run(None, {"input_values": sound[None]})[0])

    def _tokens(self, text: str) -> list[int]:
        """Byte-pair encoding. The `tokenizers` package would bring a model hub's client with it."""
        pieces = [letter for letter in f" {text}".replace(" ", _SPACE) if letter in self._ids]
        while joins := [
            (self._ids[one + other], at)
            for at, (one, other) in enumerate(pairwise(pieces))
            if one + other in self._ids
        ]:
            _, at = min(joins)
            pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
        return [self._ids[piece] for piece in pieces]


def _next_of(spellings: list[list[int]], tokens: list[int]) -> list[int]:
    """The tokens that would start one of these words, or go on with one."""
    return [
        word[at] for word in spellings for at in range(len(word)) if tokens[len(tokens) - at :] == word[:at]
    ]


def _repeat(tokens: list[int]) -> int:
    """The length of a run that has just come twice. Once the model starts on that, it seldom stops."""
    lengths = range(_SHORTEST_LOOP, len(tokens) // 2 + 1)
    return next((size for size in lengths if tokens[-size:] == tokens[-2 * size : -size]), 0)


def _log_probabilities(logits: Floats, *, first: bool) -> Floats:
    if first:  # Left to itself, the model takes many a child's short word for silence.
        logits[:, 0, _END] = -np.inf
    logits = logits - logits.max(axis=-1, keepdims=True)
    return np.asarray(logits - np.log(np.exp(logits).sum(axis=-1, keepdims=True)))


def main(folder: str) -> None:
    requests: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
    pipe, model = Pipe(requests.put), Moonshine(Path(folder))
    pipe.ready()
    while True:
        request, began = requests.get(), time.process_time()
        sound = np.frombuffer(base64.b64decode(request["sound"]), "<f4")
        scores = "phrases" in request
        result = (
            model.score(sound, request["phrases"]) if scores else model.transcribe(sound, request["hints"])
        )
        pipe.reply(json.dumps({"result": result, "seconds": time.process_time() - began}).encode())


if __name__ == "__main__":
    main(sys.argv[1])
