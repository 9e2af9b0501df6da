"""Loads one Piper voice, and speaks sentences until the game goes. An empty request abandons the last."""

import json
import os
import queue
import re
import sys
from pathlib import Path
from typing import Any

from .pipe import Pipe

# Without noise every take is the same, so what the benchmark has checked is what children hear.
_NOISE = 0.0
# From a standing start a voice swallows its first consonant, and "pink" becomes "think".
_LEAD_IN = ", "
# In English it is a long vowel that tells "pig" from "pick" and "lab" from "lap", and the voices clip it.
_CLIPPED_VOWEL = re.compile(r"(?<=\u02c8)[\u026aa](?=[\u0261b]\b)")
# At a full stop a g loses its voice, and "dog" becomes "dock". Held longer, and before a comma, it keeps it.
_LAST_G = re.compile(r"(\u0252?)\u0261[.!]")
# In one syllable, "owl" is heard as the letter L.
_OWL = re.compile(r"(?<=a\u028a)(?=l)")


def enunciate(phonemes: str) -> str:
    """Mends the English sounds that the voices slur."""
    phonemes = _CLIPPED_VOWEL.sub(lambda vowel: vowel[0] * (3 if vowel[0] == "a" else 2), phonemes)
    phonemes = _LAST_G.sub(lambda end: f"{end[1] * 3}\u0261," if end[1] else "\u0261\u0261,", phonemes)
    return _OWL.sub("w\u0259", phonemes)


def main(model: str) -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import
    import numpy as np
    import onnxruntime  # type: ignore[import-untyped]
    from piper import PiperConfig, PiperVoice
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    requests: queue.SimpleQueue[tuple[dict[str, Any], Any]] = queue.SimpleQueue()
    latest = onnxruntime.RunOptions()

    def on_request(request: dict[str, Any]) -> None:
        nonlocal latest
        if request:
            latest = onnxruntime.RunOptions()
            requests.put((request, latest))
        else:
            latest.terminate = True

    pipe = Pipe(on_request)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # no two sentences have the same shape
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    config = PiperConfig.from_dict(json.loads(Path(model + ".json").read_bytes()))
    # On Windows eSpeak opens only ASCII paths, and the game may be in a folder such as Jürgen's.
    os.chdir(ESPEAK_DATA_DIR.parent)
    voice = PiperVoice(session, config, espeak_data_dir=Path(ESPEAK_DATA_DIR.name))
    voice.phonemize("Ready.")  # loads the dictionary now, not while a child waits
    pipe.ready()

    while True:
        request, run = requests.get()
        phonemes = [phoneme for sentence in voice.phonemize(request["text"]) for phoneme in (*sentence, " ")]
        if config.espeak_voice.startswith("en") and not config.vowel_clusters:
            phonemes = list(enunciate("".join(phonemes)))
        ids = voice.phonemes_to_ids([*_LEAD_IN, *phonemes[:-1]])
        inputs = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array([_NOISE, config.length_scale / request["pace"], _NOISE], np.float32),
        }
        if config.num_speakers > 1:
            inputs["sid"] = np.array([config.default_speaker_id], np.int64)
        try:
            sound = session.run(None, inputs, run)[0].astype("<f4").tobytes()
        except Exception:  # onnxruntime's errors share no narrower class
            if not run.terminate:
                raise
            sound = b""
        pipe.reply(sound, config.sample_rate)


if __name__ == "__main__":
    main(sys.argv[1])
