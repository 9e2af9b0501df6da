"""The folder of answers that a parent has asked for: a FLAC file each, and a manifest that lists them."""

import csv
import io
import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile

import soundfile

from voice_game.api.errors import VoiceGameError
from voice_game.devices.samples import Samples
from voice_game.files.writing import write_whole
from voice_game.listening import RATE

VERSION = "1"
COLUMNS = ("file", "kind", "text", "speaker", "words", "question", "outcome", "version")


@dataclass(frozen=True)
class Answer:
    samples: Samples
    text: str  # the game's guess, or ""
    speaker: str  # who was asked
    words: tuple[str, ...]
    question: str
    outcome: str


class AnswerFolder:
    """Making one checks that answers can be kept there."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._manifest = folder / "manifest.tsv"
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
        except (OSError, ValueError) as error:
            raise self._refusal(error, "Give --record-answers a folder that you may write to.") from error
        self._read()

    def keep(self, answer: Answer) -> None:
        """A parent may have corrected the manifest meanwhile, so it is read again each time."""
        columns, rows = self._read()
        name = f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.flac"
        kind = "word" if answer.text else "chatter"
        cells = (name, kind, answer.text, answer.speaker, ",".join(answer.words), answer.question)
        row = dict(zip(COLUMNS, (*cells, answer.outcome, VERSION), strict=True))
        sound, table = io.BytesIO(), io.StringIO()
        soundfile.write(sound, answer.samples.clip(-1, 1), RATE, format="FLAC", subtype="PCM_16")
        rows.append([row.get(column, "") for column in columns])
        csv.writer(table, delimiter="\t", lineterminator="\n").writerows([columns, *rows])
        try:
            write_whole(self.folder / name, sound.getvalue())
            write_whole(self._manifest, table.getvalue().encode())
        except OSError as error:
            with suppress(OSError):
                (self.folder / name).unlink()
            raise self._refusal(error, "Make room there, or choose another folder.") from error

    def _read(self) -> tuple[list[str], list[list[str]]]:
        try:
            with self._manifest.open(encoding="utf-8-sig", newline="") as file:
                filled = [row for row in csv.reader(file, delimiter="\t") if "".join(row).strip()]
        except FileNotFoundError:
            return [*COLUMNS], []
        except (OSError, UnicodeError, csv.Error) as error:
            raise self._refusal(error, "Save its manifest.tsv as tab-separated UTF-8.") from error
        header, *rows = filled or [[*COLUMNS]]
        columns = [one.strip().lower() if one.strip().lower() in COLUMNS else one for one in header]
        if missing := [column for column in COLUMNS if column not in columns]:
            problem = f"the first row of its manifest.tsv has no column {missing[0]!r}"
            raise self._refusal(
                problem, "Put that back, with tabs between columns, or choose another folder."
            )
        return columns, rows

    def _refusal(self, problem: object, cure: str) -> VoiceGameError:
        cause = getattr(problem, "strerror", None) or problem
        return VoiceGameError(f"Can't keep answers in {self.folder} ({cause}). {cure}")
