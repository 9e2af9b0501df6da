"""Folders of recordings, each with a manifest, and their split into tuning and report parts."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from scripts.hearing_bench.acoustics import loud_span
from voice_game.api.errors import VoiceGameError
from voice_game.devices.samples import Samples
from voice_game.listening import RATE
from voice_game.listening.recordings import read_recording
from voice_game.storage.recorded_answers import VERSION

WORD_START, WORD_TAIL = 0.4, 1.0  # seconds of padding round the word in a `word` clip
GROUPS = (
    ("zero", "one", "red", "yes", "dog"),
    ("two", "five", "blue", "no", "fish"),
    ("three", "six", "green", "go", "cat"),
    ("four", "seven", "brown", "wait", "tiger"),
    ("eight", "nine", "again", "help", "red"),
)
_COLUMNS = ("file", "kind", "text", "speaker")
Row = dict[str, str]


@dataclass(frozen=True, eq=False)
class Clip:
    name: str
    kind: str  # word, chatter (a sentence with no keyword), mention (one with), sound, clap or kept
    text: str
    speaker: str  # or the take, for a sound
    age: int | None  # only children have one
    samples: Samples
    group: tuple[str, ...]  # the words that are listened for beside this clip's keyword


def read_corpus(folders: Iterable[Path], part: str) -> list[Clip]:
    """`part` is "all", "tune" or "report"."""
    clips = []
    for folder in folders:
        rows = _read_manifest(folder)
        groups = _groups({row["text"] for row in rows if row["kind"] == "word"})
        clips += [
            _clip(folder, row, groups)
            for row, its_part in zip(rows, _parts(rows), strict=True)
            if part in ("all", its_part)
        ]
    return clips


def _read_manifest(folder: Path) -> list[Row]:
    manifest = folder / "manifest.tsv"
    try:
        with manifest.open(encoding="utf-8-sig", newline="") as file:
            table = csv.DictReader(file, delimiter="\t", restval="")
            rows = [{name: cell.strip() for name, cell in row.items() if name} for row in table]
    except (OSError, UnicodeError, csv.Error) as error:
        raise VoiceGameError(f"Can't read {manifest} ({error}). Save it as tab-separated UTF-8.") from error
    if not set(_COLUMNS) <= set(table.fieldnames or ()):
        raise VoiceGameError(f"{manifest} needs the columns file, kind, text and speaker.")
    rows = [row for row in rows if any(row.values())]
    for row in rows:
        if "words" in row:
            if row.get("version", VERSION) not in ("", VERSION):
                raise VoiceGameError(
                    f"{manifest} was written by a newer version of the game. Update this one."
                )
            row["kind"] = "kept"
        elif not row["speaker"] or not row.get("age", "0").isdecimal():
            raise VoiceGameError(f"In {manifest}, {row['file']} lacks its speaker, or its age in years.")
        row["text"] = _plain(row["text"])
    return rows


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())


def _parts(rows: list[Row]) -> list[str]:
    """Every other speaker is for tuning, in order of age, and every other take of each kind of sound.

    A family's kept answers are only reported on.
    """

    def place(row: Row) -> tuple[str, int, str]:
        sound = row["text"] if row["kind"] in ("sound", "clap") else ""
        return sound, _age(row) or 0, row["speaker"]

    places = sorted({place(row) for row in rows})
    tuned = {one for sound in {p[0] for p in places} for one in [p for p in places if p[0] == sound][::2]}
    return ["tune" if place(row) in tuned and row["kind"] != "kept" else "report" for row in rows]


def _age(row: Row) -> int | None:
    return int(row["age"]) if row.get("age", "").isdecimal() else None


def _clip(folder: Path, row: Row, groups: list[tuple[str, ...]]) -> Clip:
    samples, group = read_recording(folder / row["file"]), _group(row["text"], groups)
    if row["kind"] == "kept":
        group = tuple(filter(None, map(_plain, row["words"].split(","))))
    elif row["kind"] == "word" and "age" not in row:  # the children's come padded
        samples = padded(samples)
    return Clip(Path(row["file"]).name, row["kind"], row["text"], row["speaker"], _age(row), samples, group)


def padded(take: Samples) -> Samples:
    """The take's word with the usual padding: the take's own sound as far as that goes, then silence."""
    first, end = loud_span(take)
    before, after = int(WORD_START * RATE), int(WORD_TAIL * RATE)
    return np.pad(take - take.mean(), (before, after))[first : before + end + after]


def _groups(words: set[str]) -> list[tuple[str, ...]]:
    """The fixed groups, and any other words dealt into groups of at most five."""
    others = sorted(words.difference(*GROUPS))
    count = -(-len(others) // 5)
    return [*GROUPS, *(tuple(others[first::count]) for first in range(count))]


def _group(text: str, groups: list[tuple[str, ...]]) -> tuple[str, ...]:
    return next((group for word in (text, *text.split()) for group in groups if word in group), ())
