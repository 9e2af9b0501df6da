"""A folder of children's recordings with a manifest, and its split by speaker."""

import csv
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from voice_game.errors import VoiceGameError
from voice_game.hearing import Samples
from voice_game.hearing.recordings import read_recording

WORD_START, WORD_TAIL = 0.4, 1.0  # seconds of padding round the word in a `word` clip
GROUPS = (
    ("zero", "one", "red", "yes", "dog"),
    ("two", "five", "blue", "no", "fish"),
    ("three", "six", "green", "go", "cat"),
    ("four", "seven", "brown", "wait", "tiger"),
    ("eight", "nine", "again", "help", "red"),
)


@dataclass(frozen=True)
class Clip:
    path: Path
    kind: str  # word, chatter (a sentence with no keyword) or mention (a sentence with one)
    text: str
    speaker: str
    age: int

    @cached_property
    def samples(self) -> Samples:
        return read_recording(self.path)

    @property
    def group(self) -> tuple[str, ...]:
        """The words that are listened for beside this clip's keyword."""
        for word in self.text.split():
            for group in GROUPS:
                if word in group:
                    return group
        raise VoiceGameError(f"{self.path} holds none of the benchmark's words. Mend the manifest.")


def read_corpus(folder: Path, part: str) -> list[Clip]:
    """`part` is "all", or "tune" or "report": every other speaker, in order of age."""
    try:
        with (folder / "manifest.tsv").open(encoding="utf-8", newline="") as file:
            clips = [
                Clip(folder / row["file"], row["kind"], row["text"], row["speaker"], int(row["age"]))
                for row in csv.DictReader(file, delimiter="\t")
            ]
    except (OSError, KeyError, ValueError) as error:
        raise VoiceGameError(
            f"{folder} needs a manifest.tsv with the columns file, kind, text, speaker and age."
        ) from error
    speakers = [speaker for _, speaker in sorted({(clip.age, clip.speaker) for clip in clips})]
    chosen = {"all": speakers, "tune": speakers[0::2], "report": speakers[1::2]}[part]
    return [clip for clip in clips if clip.speaker in chosen]
