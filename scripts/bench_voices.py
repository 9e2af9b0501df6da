"""Has Whisper transcribe every English line in each voice, and counts the words that it gets wrong.

It needs more than the game does, so give it an environment of its own:

    python -m venv .venv-whisper
    .venv-whisper/bin/pip install -e ".[piper]" torch transformers jiwer
    .venv-whisper/bin/python scripts/bench_voices.py [VOICE ...]

Speech and transcripts are kept by their text in the --work folder. Delete it after changing how voices sound.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import jiwer
import numpy as np
import pocketsphinx
import torch
from tqdm import tqdm
from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

from voice_game.devices.samples import Samples
from voice_game.language import Language
from voice_game.language.characters import NARRATOR, Character
from voice_game.models.catalogue import catalogue
from voice_game.runtime.installed_games import load_language
from voice_game.speaking import RATE
from voice_game.speaking.effects import resample
from voice_game.speaking.engines import START_TIME_OUT
from voice_game.speaking.failover import RETRY_AFTER
from voice_game.speaking.narrator import Narrator, open_narrator

WHISPER_RATE = 16000
WINDOW_SECONDS = 26  # Whisper reads 30 s at a time, however short the sound, so lines share a window
GAP_SECONDS = 0.8
BATCH = 12
MOST_HEARD_ALONE = 50  # a line alone costs Whisper a whole window
NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
SPELLINGS = {"dr": "doctor", "ok": "okay"} | {str(number): word for number, word in enumerate(NUMBERS)}


class Line(NamedTuple):
    text: str
    character: Character = NARRATOR
    whisper: bool = False

    @property
    def id(self) -> str:
        return f"{'whisper' if self.whisper else self.character.name}: {self.text}"


class Whisper:
    def __init__(self, name: str) -> None:
        logging.set_verbosity_error()
        self._processor = WhisperProcessor.from_pretrained(name)
        self._model = WhisperForConditionalGeneration.from_pretrained(name).eval()

    def transcribe(self, sounds: list[Samples]) -> list[str]:
        """Greedy, with no prompt: it knows nothing of the game's words."""
        features = self._processor(sounds, sampling_rate=WHISPER_RATE, return_tensors="pt").input_features
        with torch.inference_mode():
            tokens = self._model.generate(features, language="en", max_new_tokens=140)
        return self._processor.batch_decode(tokens, skip_special_tokens=True)


@functools.cache
def pronunciations() -> dict[str, set[str]]:
    """The CMU dictionary, as PocketSphinx ships it."""
    table = defaultdict(set)
    for entry in Path(pocketsphinx.get_model_path("en-us/cmudict-en-us.dict")).read_text().splitlines():
        word, sounds = entry.split(" ", 1)
        table[word.split("(")[0]].add(sounds)
    return dict(table)


def words(text: str) -> list[str]:
    found = re.findall(r"[a-z]+(?:'[a-z]+)?|\d+", text.lower().replace("\u2019", "'"))
    return [SPELLINGS.get(word, word) for word in found]


def same_sound(said: list[str], heard: list[str]) -> bool:
    """Spelling is not the voice's doing: "read" is "red", "color" is "colour", "bee hive" is "beehive"."""

    def readings(phrase: list[str]) -> set[str]:
        ways = {""}
        for word in phrase:
            ways = {f"{way} {sound}" for way in ways for sound in pronunciations().get(word, {word})}
        return ways | {"".join(phrase).replace("'", "").replace("our", "or")}

    return bool(readings(said) & readings(heard))


def align(said: list[str], heard: list[str]) -> list[list[str]]:
    """For each word that was said, what was heard in its place: itself, nothing, or one or more others."""
    result: list[list[str]] = [[] for _ in said]
    for chunk in jiwer.process_words(" ".join(said), " ".join(heard)).alignments[0]:
        for offset, word in enumerate(heard[chunk.hyp_start_idx : chunk.hyp_end_idx]):
            index = chunk.ref_start_idx + offset if chunk.type != "insert" else chunk.ref_start_idx - 1
            result[max(index, 0)].append(word)
    for size in (1, 2, 3):
        for start in range(len(said) - size + 1):
            span = slice(start, start + size)
            if same_sound(said[span], [word for part in result[span] for word in part]):
                result[span] = [[word] for word in said[span]]
    return result


def errors(word: str, heard: list[str]) -> int:
    return max(1, len(heard)) - (word in heard)


def spoken(line: Line, narrator: Narrator, voice: str) -> Samples:
    """Never by the fallback, which speaks for a while after the voice has failed."""
    deadline = time.monotonic() + RETRY_AFTER + START_TIME_OUT
    while time.monotonic() < deadline:
        if narrator.voice == voice:
            speech = narrator.request(line.text, line.character, 1.0, line.whisper).result()
            if narrator.voice == voice:
                return speech
        time.sleep(1)
    sys.exit(f"{voice} is not speaking, so it can't be measured.")


def windows(lines: Iterable[Line], voice: str, seconds: float) -> Iterator[tuple[list[Line], Samples]]:
    """As many lines as fit, and at least one, rendered by the game's own narrator."""
    gap = np.zeros(round(GAP_SECONDS * WHISPER_RATE), np.float32)
    packed: list[Line] = []
    sound = gap
    with closing(open_narrator(voice, fetch=True)) as narrator:
        for line in lines:
            speech = resample(spoken(line, narrator, voice), RATE, WHISPER_RATE)
            if packed and len(sound) + len(speech) > seconds * WHISPER_RATE:
                yield packed, sound
                packed, sound = [], gap
            packed.append(line)
            sound = np.concatenate([sound, speech, gap])
    if packed:
        yield packed, sound


def hear(lines: list[Line], voice: str, whisper: Whisper, file: Path, seconds: float) -> dict[str, list]:
    """What was heard for each word of each line."""
    heard = json.loads(file.read_text()) if file.exists() else {}
    new = [line for line in lines if line.id not in heard]
    packs = list(windows(tqdm(new, f"{voice} speaks", disable=None), voice, seconds))
    for start in tqdm(range(0, len(packs), BATCH), "Whisper listens", disable=None):
        batch = packs[start : start + BATCH]
        for (packed, _), text in zip(batch, whisper.transcribe([sound for _, sound in batch]), strict=True):
            aligned = iter(align([word for line in packed for word in words(line.text)], words(text)))
            heard |= {line.id: [next(aligned) for _ in words(line.text)] for line in packed}
        file.write_text(json.dumps(heard))
    return heard


def error_rate(lines: list[Line], heard: dict[str, list]) -> str:
    pairs = [pair for line in lines for pair in zip(words(line.text), heard[line.id], strict=True)]
    return f"{sum(errors(*pair) for pair in pairs) / len(pairs):.1%} of {len(pairs)} words"


def garbled(line: Line, heard: dict[str, list], vital: set[tuple[str, ...]]) -> list[str]:
    said = words(line.text)
    return [
        " ".join(phrase)
        for phrase in vital
        for start in range(len(said))
        if tuple(said[start : start + len(phrase)]) == phrase
        and any(word not in heard[line.id][start + offset] for offset, word in enumerate(phrase))
    ]


def report_alone(
    lines: list[Line], vital: set[tuple[str, ...]], voice: str, whisper: Whisper, work: Path
) -> None:
    alone = hear(lines, voice, whisper, work / f"{voice}-alone.json", seconds=0)
    confirmed = [line for line in lines if garbled(line, alone, vital)]
    print(f"  garbled when heard alone: {len(confirmed)} of {len(lines)}", flush=True)
    for line in confirmed:
        print(f"    {line.id}  ->  {' '.join(word for part in alone[line.id] for word in part)}")


def measure(lines: list[Line], vital: set[tuple[str, ...]], voice: str, whisper: Whisper, work: Path) -> None:
    heard = hear(lines, voice, whisper, work / f"{voice}.json", WINDOW_SECONDS)
    print(f"\n{voice}: {len(lines)} lines, errors in {error_rate(lines, heard)}")
    manners = defaultdict(list)
    for line in lines:
        manners[line.id.split(":")[0]].append(line)
    for manner, own_lines in manners.items():
        print(f"  {manner}: {error_rate(own_lines, heard)}")
    # In a shared window Whisper now and then skips a line, or runs two together.
    suspects = [line for line in lines if garbled(line, heard, vital)]
    print(f"  lines with a colour, key or choice missed in a shared window: {len(suspects)}", flush=True)
    if len(suspects) <= MOST_HEARD_ALONE:
        report_alone(suspects, vital, voice, whisper, work)


def shuffled(lines: Iterable[Line]) -> list[Line]:
    """So that no neighbour in a window gives a line away, and the first N are a fair sample."""
    return sorted(lines, key=lambda line: hashlib.sha256(line.id.encode()).digest())


def key_race_lines(language: Language) -> list[Line]:
    """Every key, as it is called and as a child is told to listen for it."""
    wordings = (*language.lines["keybit.call"], *language.lines["keybit.need"])
    keys = language.things("key", "keybit.call")
    return shuffled(Line(language.fill(one, {"key": key}), one.character) for one in wordings for key in keys)


def english_lines(language: Language, pattern: str) -> list[Line]:
    """Every wording once, of the lines whose names match. Those for a screen are never spoken."""
    lines = (
        one for one in language.sample_lines() if re.match(pattern, one.key) and "_by_touch" not in one.key
    )
    return shuffled({Line(one.text, one.character, one.key == "keybit.secret") for one in lines})


def vital_phrases(language: Language) -> set[tuple[str, ...]]:
    """The colours, keys and choices: what a child must catch in order to answer."""
    kinds = ("player", "key", "room", "option")
    things = [thing for kind in kinds for thing in language.things(kind, "host")]
    spoken = [*things, *(language.name(thing) for thing in ("yes", "no", "lets_go"))]
    owners = [f"{language.name(player)}'s" for player in language.placeholders["player"]]
    return {tuple(words(phrase)) for phrase in spoken + owners}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("voices", nargs="*", default=[*(m.voice for m in catalogue("piper")), "pyttsx3"])
    parser.add_argument("--whisper", default="openai/whisper-small")
    parser.add_argument("--work", type=Path, default=Path(__file__).parent.parent / ".cache" / "bench-voices")
    parser.add_argument("--lines", default="", metavar="PATTERN", help="only lines whose names begin so")
    parser.add_argument("--sample", type=int, metavar="N", help="only N lines, the same for each voice")
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    os.environ["VOICE_GAME_HOME"] = str(args.work)
    transcripts = args.work / Path(args.whisper).name
    transcripts.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(args.threads)
    language, whisper = load_language(), Whisper(args.whisper)
    lines, vital = english_lines(language, args.lines)[: args.sample], vital_phrases(language)
    for voice in args.voices:
        measure(lines, vital, voice, whisper, transcripts)
        # In a window, one clear "pig" teaches Whisper to read the unclear ones.
        print("  the key race, with no neighbour to give a key away:")
        report_alone(key_race_lines(language)[: args.sample], vital, voice, whisper, transcripts)


if __name__ == "__main__":
    main()
