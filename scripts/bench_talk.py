#!/usr/bin/env python3
"""How much of what children say is taken as they meant it, typed and spoken, and what table talk draws.

The TSV has the columns `game` (empty in the lobby), `answers` (with commas, and after `race:` in a race),
`aliases` (such as `nearer=pond`), `text` and `meaning`. A meaning is an answer, a command, or a remark such
as `question where drink`; several that would all do have `;` between them. The voices are synthetic, so the
spoken figures say nothing of how real children are heard.
"""

import argparse
import csv
import hashlib
import os
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT))

import numpy as np  # noqa: E402
import soundfile  # noqa: E402

from voice_game import speaking  # noqa: E402
from voice_game.api import Expect, Prompt, Question, Reply  # noqa: E402
from voice_game.errors import VoiceGameError  # noqa: E402
from voice_game.host.commands import EVERYWHERE, IN_A_GAP  # noqa: E402
from voice_game.host.grammar import Asked, Grammar, Grammars, Remarked, counts_misses  # noqa: E402
from voice_game.installed_games import load_language  # noqa: E402
from voice_game.listening import RATE  # noqa: E402
from voice_game.listening.events import Nothing, Roar, Word  # noqa: E402
from voice_game.listening.listener import Listener  # noqa: E402
from voice_game.listening.phrases import PhrasePass  # noqa: E402
from voice_game.listening.recognisers import Recogniser, load_recogniser  # noqa: E402
from voice_game.samples import Samples  # noqa: E402
from voice_game.speaking.effects import pitch_ratio, resample, shift_pitch  # noqa: E402
from voice_game.speaking.loudness import level, trim  # noqa: E402

CACHE = PROJECT / ".cache"
SEMITONES = 4  # towards a child's pitch
BEFORE, AFTER = 0.6, 2.5  # seconds of a quiet room
BLOCK = RATE // 50
# None of these was used to set a threshold.
VOICES = (
    "af_bella af_heart af_jessica af_nova af_sarah af_sky am_adam am_liam am_puck bf_emma bf_lily bm_george"
)


@dataclass(frozen=True)
class Case:
    text: str
    meanings: tuple[str, ...]
    grammar: Grammar


@dataclass(frozen=True)
class Outcome:
    reply: Reply | None
    words: str = ""
    delay: float = 0.0  # from the end of the speech, in real time if each block took its processor time

    @property
    def meaning(self) -> str:
        """To say nothing is a right reply to chatter."""
        if isinstance(self.reply, Remarked):
            remark = self.reply.remark
            return " ".join(dict.fromkeys(filter(None, (remark.kind, remark.about, remark.thing))))
        if self.reply is None:
            return "chatter"
        return (self.reply.meaning or self.reply.kind) + "?" * (self.reply.kind == "unsure")

    @property
    def moves(self) -> bool:
        return self.reply is not None and self.reply.kind in ("answer", "roar")

    def is_right(self, case: Case) -> bool:
        return any(f"{self.meaning} ".startswith(f"{meaning} ") for meaning in case.meanings)


def read_cases(path: Path) -> list[Case]:
    grammars, cases = Grammars(load_language()), []
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        for row in rows:
            try:
                grammar = grammars.of(_asked(row["game"], row["answers"], row["aliases"]), row["game"])
                cases.append(Case(row["text"], tuple(row["meaning"].split(";")), grammar))
            except KeyError as error:
                raise VoiceGameError(
                    f"{path}, line {rows.line_num}: no column or meaning {error}."
                ) from error
    return cases


def _asked(game: str, listed: str, pairs: str) -> Asked:
    answers = tuple(listed.removeprefix("race:").split(","))
    if listed.startswith("race:"):
        return Asked(Question("", Prompt(), Expect(answers, mode="race")), 0, (*IN_A_GAP, "oops"))
    expect = Expect(
        answers,
        sounds=("roar",) if "roar" in answers else (),
        options=() if "yes" in answers or len(answers) < 2 else answers,
        aliases=dict(pair.partition("=")[::2] for pair in pairs.split(",") if pair),
    )
    return Asked(Question("", Prompt(), expect), 0, (*EVERYWHERE, "bye"))


def speech(text: str, voice: str, kokoro: Path) -> Samples:
    """Each clip is kept, since it takes longer to make than to say."""
    kept = CACHE / "spoken-phrases" / voice / f"{hashlib.sha256(text.encode()).hexdigest()[:16]}.npy"
    if not kept.exists():
        import kokoro_voices

        said = kokoro_voices.speak(kokoro, voice, text, 1 / pitch_ratio(SEMITONES))
        said = shift_pitch(resample(said, kokoro_voices.RATE, speaking.RATE), SEMITONES)
        kept.parent.mkdir(parents=True, exist_ok=True)
        np.save(kept, resample(level(trim(said)), speaking.RATE, RATE))
    return np.asarray(np.load(kept))


def hear(said: Samples, grammar: Grammar, recogniser: Recogniser) -> Outcome:
    """The first thing that the host would act on."""
    listen, listener = grammar.listen, Listener(recogniser)
    listener.expect(listen.phrases, roar=listen.roar, second_pass=PhrasePass(recogniser, grammar.interpreter))
    sound = np.pad(said, (round(BEFORE * RATE), round(AFTER * RATE)))
    sound = (sound + np.random.default_rng(0).normal(0, 5e-4, len(sound))).astype(np.float32)
    clock = 0.0
    for first in range(0, len(sound), BLOCK):
        began = time.process_time()
        events = listener.feed(sound[first : first + BLOCK])
        clock = max(clock, (first + BLOCK) / RATE) + time.process_time() - began
        for event in events:
            if isinstance(event, Word) and (reply := grammar.reply(event.word, sure=event.sure)):
                return Outcome(reply, event.word, clock - BEFORE - len(said) / RATE)
            if isinstance(event, Nothing) and event.attempt and counts_misses(grammar.asked.question.expect):
                return Outcome(Reply("miss"))
            if isinstance(event, Roar):
                return Outcome(Reply("roar"))
    return Outcome(None)


def report(name: str, results: Sequence[tuple[Case, Outcome]], *, verbose: bool) -> None:
    wrong = [(case, got) for case, got in results if not got.is_right(case)]
    moves = sum(got.moves for _, got in wrong)
    questions = [got for case, got in results if got.is_right(case) and got.meaning.startswith("question")]
    delays = np.percentile([got.delay for got in questions] or [0], [50, 95, 100])
    share = 1 - len(wrong) / len(results)
    print(
        f"| {name} | {len(results) - len(wrong)} of {len(results)} ({share:.0%}) | {moves} "
        f"| {', '.join(f'{delay:.2f}' for delay in delays)} |",
        flush=True,
    )
    for case, got in wrong if verbose else ():
        heard = f"{'MOVE ' * got.moves}{got.meaning} {got.words!r}"
        print(f"    {case.text} ({';'.join(case.meanings)}): {heard}", file=sys.stderr)


def table_talk(folder: Path, every: int) -> Iterator[Samples]:
    for path in sorted(folder.glob("*.flac"))[::every]:
        yield soundfile.read(path, dtype="float32")[0]


def report_table_talk(clips: Sequence[Samples], cases: Sequence[Case], recogniser: Recogniser) -> None:
    """Each clip comes at one of the cases' questions in turn, but for a roar, which any voice may be."""
    grammars = {id(case.grammar): case.grammar for case in cases if not case.grammar.listen.roar}
    heard = [hear(clip, one, recogniser) for clip, one in zip(clips, cycle(grammars.values()), strict=False)]
    replies, minutes = [one for one in heard if one.reply], sum(map(len, clips)) / RATE / 60
    print(
        f"Table talk, {minutes:.1f} minutes: {len(replies) / minutes:.2f} replies a minute, "
        f"{sum(one.moves for one in replies)} moves in all. {dict(Counter(one.meaning for one in replies))}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="?", default=PROJECT / "scripts" / "talk.tsv")
    parser.add_argument("--model", type=Path, default=CACHE / "test-model", help="a Vosk folder")
    parser.add_argument("--kokoro", type=Path, help="speak the cases: see scripts/kokoro_voices.py")
    parser.add_argument("--voices", nargs="+", default=VOICES.split(), help="they take the cases in turn")
    parser.add_argument("--table-talk", type=Path, help="a folder of 16 kHz FLAC files of other talk")
    parser.add_argument("--every", type=int, default=1, help="take only every so-manyth of those files")
    parser.add_argument("--verbose", action="store_true", help="list each case that is not right")
    args = parser.parse_args()
    cases = read_cases(args.cases)
    print("| | right | wrong moves | seconds to answer a question: median, p95, most |")
    print("| --- | --- | --- | --- |")
    report("typed", [(case, Outcome(case.grammar.reply(case.text))) for case in cases], verbose=args.verbose)
    if not (args.kokoro or args.table_talk):
        return
    recogniser = load_recogniser(args.model)
    if args.kokoro:
        sounds = (speech(case.text, voice, args.kokoro) for case, voice in zip(cases, cycle(args.voices)))
        results = [
            (case, hear(said, case.grammar, recogniser)) for case, said in zip(cases, sounds, strict=True)
        ]
        report(f"{len(args.voices)} synthetic voices", results, verbose=args.verbose)
    if args.table_talk:
        report_table_talk([*table_talk(args.table_talk, args.every)], cases, recogniser)


if __name__ == "__main__":
    try:
        main()
    except (VoiceGameError, OSError) as error:
        sys.exit(str(error))
