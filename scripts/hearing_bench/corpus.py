"""A folder of children's recordings with a manifest, and its split by speaker."""

import csv
from dataclasses import dataclass
from pathlib import Path

from voice_game.errors import VoiceGameError
from voice_game.listening.recordings import read_recording
from voice_game.samples import Samples

WORD_START, WORD_TAIL = 0.4, 1.0  # seconds of padding round the word in a `word` clip
GROUPS = (
    ("zero", "one", "red", "yes", "dog"),
    ("two", "five", "blue", "no", "fish"),
    ("three", "six", "green", "go", "cat"),
    ("four", "seven", "brown", "wait", "tiger"),
    ("eight", "nine", "again", "help", "red"),
)


@dataclass(frozen=True, eq=False)
class Clip:
    name: str
    kind: str  # word, chatter (a sentence with no keyword) or mention (a sentence with one)
    text: str
    speaker: str
    age: int
    samples: Samples
    group: tuple[str, ...]  # the words that are listened for beside this clip's keyword


def read_corpus(folder: Path, part: str) -> list[Clip]:
    """`part` is "all", or "tune" or "report": every other speaker, in order of age."""
    try:
        with (folder / "manifest.tsv").open(encoding="utf-8-sig", newline="") as file:
            rows = [
                (row["file"], row["kind"], row["text"].lower(), row["speaker"], int(row["age"]))
                for row in csv.DictReader(file, delimiter="\t", restval="")
            ]
    except (OSError, KeyError, ValueError) as error:
        raise VoiceGameError(
            f"{folder} needs a manifest.tsv with the columns file, kind, text, speaker and age."
        ) from error
    speakers = [speaker for _, speaker in sorted({(age, speaker) for *_, speaker, age in rows})]
    chosen = {"all": speakers, "tune": speakers[0::2], "report": speakers[1::2]}[part]
    groups = _groups({text for _, kind, text, *_ in rows if kind == "word"})
    return [
        Clip(Path(file).name, kind, text, speaker, age, read_recording(folder / file), _group(text, groups))
        for file, kind, text, speaker, age in rows
        if speaker in chosen
    ]


def _groups(words: set[str]) -> list[tuple[str, ...]]:
    """The fixed groups, and any other words dealt into groups of at most five."""
    others = sorted(words.difference(*GROUPS))
    count = -(-len(others) // 5)
    return [*GROUPS, *(tuple(others[first::count]) for first in range(count))]


def _group(text: str, groups: list[tuple[str, ...]]) -> tuple[str, ...]:
    return next((group for word in (text, *text.split()) for group in groups if word in group), ())
