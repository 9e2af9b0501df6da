"""Decodes a sentence with the Vosk model in the current folder. Damage may crash it, so it runs by itself.

`trial.wav` is that sentence in Piper's public-domain voice John.
"""

import json
import socket
import sys
import wave
from pathlib import Path

STARTED, MISHEARD = "started", 3  # what it prints first, and an exit status

_SAID = "the little yellow dragon goes into the kitchen"
_RIVALS = (
    "red blue green pink star moon rocket yes no stop help again louder one two three four five six seven "
    "eight dog cat cow duck pig owl lion snake monkey garden library bedroom tower forest bridge key chest"
)
_MOST_MISSED = 2  # words


def main() -> int:
    socket.has_ipv6 = False  # or urllib3 opens a socket as it is imported
    import vosk

    print(STARTED, flush=True)
    with wave.open(str(Path(__file__).with_suffix(".wav"))) as file:
        sound, rate = file.readframes(file.getnframes()), file.getframerate()
    model = vosk.Model(".")  # on Windows it opens only ASCII paths
    said = _SAID.split()
    grammar = json.dumps([*said, *_RIVALS.split(), "[unk]"])
    for decoder in (vosk.KaldiRecognizer(model, rate), vosk.KaldiRecognizer(model, rate, grammar)):
        decoder.SetWords(True)
        decoder.AcceptWaveform(sound)
        heard = json.loads(decoder.FinalResult())["text"].split()
    is_english = all(model.vosk_model_find_word(word) >= 0 for word in said)
    return MISHEARD if is_english and len(set(said) - set(heard)) > _MOST_MISSED else 0


if __name__ == "__main__":
    sys.exit(main())
