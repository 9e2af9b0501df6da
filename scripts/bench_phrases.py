#!/usr/bin/env python3
"""How many answers in phrases get their meaning, and how many denials are taken, typed and spoken.

The TSV has the columns `answers` (the meanings that the question accepts, with commas), `game` (empty for the
host's), `text` and `meaning` (an answer or a command, or empty for neither). The voices are synthetic,
so the spoken figures say nothing of how real children are heard.
"""

import argparse
import csv
import hashlib
import os
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT))

import numpy as np  # noqa: E402

from voice_game import speaking  # noqa: E402
from voice_game.api import Expect, Prompt, Question  # noqa: E402
from voice_game.errors import VoiceGameError  # noqa: E402
from voice_game.host.commands import EVERYWHERE  # noqa: E402
from voice_game.host.grammar import Asked, Grammar, Grammars  # noqa: E402
from voice_game.installed_games import load_language  # noqa: E402
from voice_game.listening import RATE  # noqa: E402
from voice_game.listening.events import Word  # noqa: E402
from voice_game.listening.listener import Listener  # noqa: E402
from voice_game.listening.phrases import PhrasePass  # noqa: E402
from voice_game.listening.recognisers import Recogniser, load_recogniser  # noqa: E402
from voice_game.samples import Samples  # noqa: E402
from voice_game.speaking.children import child_voice  # noqa: E402
from voice_game.speaking.effects import pitch_ratio, resample, shift_pitch  # noqa: E402
from voice_game.speaking.engines import PiperEngine  # noqa: E402
from voice_game.speaking.loudness import level, trim  # noqa: E402

CACHE = PROJECT / ".cache"
SEMITONES = 4  # towards a child's pitch
BEFORE, AFTER = 0.6, 2.0  # seconds of a quiet room
BLOCK = RATE // 50


@dataclass(frozen=True)
class Case:
    text: str
    meaning: str
    answers: tuple[str, ...]
    grammar: Grammar


@dataclass(frozen=True)
class Outcome:
    meaning: str = ""
    sure: bool = False
    delay: float = 0.0  # from the end of the speech, in real time if each block took its CPU time


def read_cases(path: Path) -> list[Case]:
    grammars, cases = Grammars(load_language()), []
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        if not {"answers", "game", "text", "meaning"} <= {*(rows.fieldnames or ())}:
            raise VoiceGameError(
                f"{path} needs the columns answers, game, text and meaning, with tabs between."
            )
        for row in rows:
            if not row["text"].strip():
                continue
            try:
                answers = tuple(answer.strip() for answer in row["answers"].split(","))
                game, meaning = row["game"].strip(), row["meaning"].strip()
                commands = (*EVERYWHERE, *(("bye",) if game else ()))
                asked = Asked(Question("", Prompt(), Expect(answers)), 0, commands)
                cases.append(Case(row["text"], meaning, answers, grammars.of(asked, game)))
            except KeyError as error:
                raise VoiceGameError(
                    f"{path}, line {rows.line_num}: no meaning {error}. `voice-game language` lists them."
                ) from error
            if meaning and meaning not in answers + commands:
                raise VoiceGameError(f"{path}, line {rows.line_num}: add {meaning} to the answers.")
    return cases


def typed(case: Case) -> Outcome:
    phrasebook = case.grammar.listen.phrasebook
    assert phrasebook
    parse = phrasebook.parse(case.text)
    phrase = parse.phrase or parse.guess
    return Outcome(case.grammar.meanings[phrase], sure=bool(parse.phrase)) if phrase else Outcome()


def speech(texts: Sequence[str], voice: str) -> Iterator[Samples]:
    """Piper's takes vary, so each is kept."""
    if voice == "espeak":
        yield from (child_voice(text, number) for number, text in enumerate(texts))
        return
    folder = CACHE / "spoken-phrases" / Path(voice).stem
    folder.mkdir(parents=True, exist_ok=True)
    with closing(PiperEngine(Path(voice).stem, Path(voice))) as engine:
        for text in texts:
            kept = folder / f"{hashlib.sha256(text.encode()).hexdigest()[:16]}.npy"
            if not kept.exists():
                said = engine.speak(text, 1 / pitch_ratio(SEMITONES))
                assert said is not None
                np.save(kept, resample(level(trim(shift_pitch(said, SEMITONES))), speaking.RATE, RATE))
            yield np.load(kept)


def spoken(case: Case, said: Samples, recogniser: Recogniser) -> Outcome:
    """The first word reported, since the host acts on that."""
    listen, listener = case.grammar.listen, Listener(recogniser)
    second_pass = PhrasePass(recogniser, listen.phrasebook) if listen.phrasebook else None
    listener.expect(listen.phrases, second_pass=second_pass)
    sound = np.pad(said, (round(BEFORE * RATE), round(AFTER * RATE)))
    sound = (sound + np.random.default_rng(0).normal(0, 5e-4, len(sound))).astype(np.float32)
    clock = 0.0
    for first in range(0, len(sound), BLOCK):
        began = time.process_time()
        events = listener.feed(sound[first : first + BLOCK])
        clock = max(clock, (first + BLOCK) / RATE) + time.process_time() - began
        if word := next((event for event in events if isinstance(event, Word)), None):
            return Outcome(case.grammar.meanings[word.word], word.sure, clock - BEFORE - len(said) / RATE)
    return Outcome()


def report(name: str, results: Sequence[tuple[Case, Outcome]], *, verbose: bool) -> None:
    answers = [(case, got) for case, got in results if case.meaning]
    right = [got for case, got in answers if got.meaning == case.meaning]
    wrong = sum(got.sure and got.meaning != case.meaning for case, got in answers)
    # To a denial, "I don't know" may be the right reading. Any other command is a false move.
    denials = [got if got.meaning != "dont_know" else Outcome() for case, got in results if not case.meaning]
    taken = sum(got.sure for got in denials)
    sure = [got.delay for got in right if got.sure]
    # One that is taken on a lone word, before its sentence has ended, would flatter the median.
    delays = [delay for delay in sure if delay > 0]
    print(
        f"| {name} | {len(sure)} + {len(right) - len(sure)} of {len(answers)} | {wrong} "
        f"| {taken} + {sum(bool(got.meaning) for got in denials) - taken} of {len(denials)} "
        f"| {f'{1000 * statistics.median(delays):.0f}' if delays else '-'} |",
        flush=True,
    )
    for case, got in results if verbose else ():
        if got.meaning != case.meaning or (got.meaning and not got.sure):
            heard = got.meaning + ("" if got.sure else "?") if got.meaning else "nothing"
            print(f"    {case.text} ({case.meaning or 'no answer'}): {heard}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="?", default=PROJECT / "scripts" / "phrases.tsv")
    parser.add_argument("--model", default=str(CACHE / "test-model"), help="a Vosk folder, or pocketsphinx")
    parser.add_argument(
        "--voices",
        nargs="*",
        default=[*map(str, sorted(CACHE.glob("test-voices/*/*.onnx")))] or ["espeak"],
        help="Piper's .onnx files, or espeak; with none, only typed",
    )
    parser.add_argument("--verbose", action="store_true", help="list each case that is not right and sure")
    args = parser.parse_args()
    cases = read_cases(args.cases)
    print("| | right, sure + doubtful | sure but wrong | denials taken, sure + doubtful | median ms |")
    print("| --- | --- | --- | --- | --- |")
    report("typed", [(case, typed(case)) for case in cases], verbose=args.verbose)
    if args.voices:
        recogniser = load_recogniser(None if args.model == "pocketsphinx" else Path(args.model))
    for voice in args.voices:
        sounds = speech([case.text for case in cases], voice)
        results = [(case, spoken(case, said, recogniser)) for case, said in zip(cases, sounds, strict=True)]
        report(f"{Path(voice).stem}, synthetic", results, verbose=args.verbose)


if __name__ == "__main__":
    try:
        main()
    except (VoiceGameError, OSError) as error:
        sys.exit(str(error))
