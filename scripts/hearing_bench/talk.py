"""How much of what children say is taken as they meant it, typed and spoken, and what table talk draws.

Each case of the TSV is put to the real host as one question. Its columns are:

- `game`, empty in the lobby;
- `asks`: a mode such as `turn` or `race`, or `choice`, `roar` or `challenge NAME`;
- `answers`, with commas, and after a `+` those that are accepted but not offered;
- `aliases`, such as `nearer=goose`;
- `text`, and its `meaning`: an answer, a command, `passed` or `failed`, or a remark such as `question where
  drink`. Several that would all do have `;` between them.

The voices are synthetic, so the spoken figures say nothing of how real children are heard.
"""

import argparse
import atexit
import csv
import hashlib
import sys
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import cycle
from pathlib import Path

import numpy as np
import soundfile

from scripts.hearing_bench import kokoro_voices
from scripts.hearing_bench.cache import Cache, open_test_opinion
from voice_game import speaking
from voice_game.api import Expect, Prompt, Question, Reply, Script, line
from voice_game.api.errors import VoiceGameError
from voice_game.devices.samples import Samples
from voice_game.host import messages as m
from voice_game.host.challenge_judge import Task
from voice_game.host.commands import EVERYWHERE, IN_A_GAP
from voice_game.host.grammar import Asked, Remarked, is_quick
from voice_game.host.machine import Host
from voice_game.host.outbox import Outbox
from voice_game.language import Language
from voice_game.language.corrections import Corrections
from voice_game.listening import RATE
from voice_game.listening.changed_answers import ChangedAnswer
from voice_game.listening.recognisers import Recogniser, load_recogniser
from voice_game.listening.second_opinion import SecondOpinion
from voice_game.runtime.installed_games import load_language
from voice_game.runtime.listener_adapter import ListenerAdapter
from voice_game.runtime.playout import done
from voice_game.runtime.session import Session
from voice_game.runtime.virtual_run import VirtualRun
from voice_game.speaking.effects import pitch_ratio, resample, shift_pitch
from voice_game.speaking.engines import PiperEngine
from voice_game.speaking.loudness import level, trim

CACHE = Path(__file__).resolve().parents[2] / ".cache"
SEMITONES = 4  # towards a child's pitch
BEFORE, AFTER = 0.6, 2.5  # seconds of a quiet room
SOFTLY = 0.1  # of the usual level, for a password that is to be whispered
SECONDS = 8.0  # to answer in
BLOCK = RATE // 50
PROMPT = Prompt((line("ask.ready"),))
VOICES = (
    "af_bella af_heart af_jessica af_nova af_sarah af_sky am_adam am_liam am_puck bf_emma bf_lily bm_george"
)
Models = tuple[Recogniser, SecondOpinion | None]


@dataclass(frozen=True)
class Case:
    game: str
    asked: Asked
    text: str
    meanings: tuple[str, ...]


@dataclass(frozen=True)
class Outcome:
    meaning: str = "chatter"  # to say nothing is a right reply to that
    moves: bool = False
    replies: bool = False
    delay: float = (
        0.0  # from the end of the speech, in real time if each block had to wait for the one before
    )

    def is_right(self, case: Case) -> bool:
        return any(f"{self.meaning} ".startswith(f"{meaning} ") for meaning in case.meanings)


class Asker:
    """Stands in for the evening: it asks whatever is `next`, and keeps the reply."""

    recording = False

    def __init__(self, language: Language) -> None:
        self.out = Outbox(language, 0, {})
        self.next = Asked(Question("", PROMPT, Expect()), 0, ())
        self.reply: Reply | None = None
        self.run = VirtualRun(Session(Host(self), language))
        self.run.start()

    def script(self) -> Script[None]:
        while True:
            self.reply = yield self.next

    def ask(self, case: Case) -> None:
        self.next, self.reply = case.asked, None
        self.out.game = case.game
        while self.reply is None:
            self.run.keep_silent()
        self.reply = None

    def outcome(self) -> Outcome:
        reply = self.reply
        if reply is None or reply.kind == "silence":
            return Outcome()
        if isinstance(reply, Remarked):
            parts = (reply.remark.kind, reply.remark.about, reply.remark.thing)
            return Outcome(" ".join(dict.fromkeys(filter(None, parts))), replies=True)
        if isinstance(self.next.question.expect, Task) and reply.answer:
            passed = reply.answer == "yes"  # To be heard talking in a freeze is the game's own rule.
            return Outcome("passed" if passed else "failed", moves=passed, replies=True)
        meaning = (reply.meaning or reply.kind) + "?" * (reply.kind == "unsure")
        return Outcome(meaning, moves=reply.kind in ("answer", "roar"), replies=True)


def read_cases(path: Path) -> list[Case]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        try:
            return [
                Case(row["game"], _asked(row), row["text"], tuple(row["meaning"].split(";"))) for row in rows
            ]
        except KeyError as error:
            raise VoiceGameError(f"{path} has no column {error}. See --help for the columns.") from error


def _asked(row: dict[str, str]) -> Asked:
    listed, _, more = row["answers"].partition("+")
    answers, unlisted = (tuple(filter(None, part.split(","))) for part in (listed, more))
    asks, _, challenge = row["asks"].partition(" ")
    sounds = ("roar",) if "roar" in (asks, challenge) else ()
    if challenge:
        words = () if challenge == "claps" else unlisted or answers
        count = {"claps": 3, "still": 0}.get(challenge, len(words))
        task = Task(answers, mode="passing", sounds=sounds, name=challenge, words=words, count=count)
        return Asked(Question("", PROMPT, task, kind="group"), SECONDS, IN_A_GAP)
    expect = Expect(
        answers,
        mode="turn" if asks in ("choice", "roar") else asks,
        unlisted=unlisted,
        sounds=sounds,
        options=answers if asks == "choice" else (),
        aliases=dict(pair.partition("=")[::2] for pair in row["aliases"].split(",") if pair),
    )
    commands = IN_A_GAP if is_quick(expect) else (*EVERYWHERE, *("bye",) * bool(row["game"]))
    return Asked(Question("", PROMPT, expect), SECONDS, tuple(dict.fromkeys((*commands, "oops"))))


def typed(asker: Asker, case: Case) -> Outcome:
    asker.ask(case)
    asker.run.say(case.text.lower())
    return asker.outcome()


@cache
def _piper(voice: Path) -> PiperEngine:
    engine = PiperEngine(voice.stem, voice)
    atexit.register(engine.close)
    return engine


def speech(text: str, voice: str, kokoro: Path | None) -> Samples:
    """A voice is one of Kokoro's, or a Piper file. Each clip is kept, since it is slow to make."""
    name = hashlib.sha256(text.encode()).hexdigest()[:16]
    kept = CACHE / "spoken-phrases" / Path(voice).stem / f"{name}.npy"
    if not kept.exists():
        speed = 1 / pitch_ratio(SEMITONES)
        if voice.endswith(".onnx"):
            said = _piper(Path(voice)).speak(text, speed)
        else:
            said = resample(
                kokoro_voices.speak(kokoro, voice, text, speed), kokoro_voices.RATE, speaking.RATE
            )
        kept.parent.mkdir(parents=True, exist_ok=True)
        np.save(kept, resample(level(trim(shift_pitch(said, SEMITONES))), speaking.RATE, RATE))
    return np.asarray(np.load(kept))


def spoken(asker: Asker, case: Case, said: Samples, models: Models) -> Outcome:
    asker.ask(case)
    run, ears = asker.run, ListenerAdapter(done(models[0]), models[1])
    listen, began, clock = run.listen, run.t, 0.0
    sound = np.pad(said, (round(BEFORE * RATE), round(AFTER * RATE)))
    if listen.challenge == "whisper" and "passed" in case.meanings:
        sound = sound * SOFTLY
    sound = (sound + np.random.default_rng(0).normal(0, 5e-4, len(sound))).astype(np.float32)
    for end in range(BLOCK, len(sound), BLOCK):
        run.t, before = began + end / RATE, time.perf_counter()
        happened = [*ears.feed(sound[end - BLOCK : end], run.t)]
        for message in [*happened, *[m.TimeUp(run.t)] * (run.t > run.deadline)]:
            if asker.reply is None:
                run.send_alone(message)
        clock = max(clock, end / RATE) + time.perf_counter() - before
        if end == BLOCK:
            ears.expect(listen)
        if asker.reply:
            outcome = replace(asker.outcome(), delay=clock - BEFORE - len(said) / RATE)
            rest = sound[end - RATE // 5 : len(sound) - round((AFTER - 0.3) * RATE)]
            if outcome.moves and outcome.delay < 0 and not is_quick(case.asked.question.expect):
                return _after_a_correction(outcome, rest, listen, models)
            return outcome
    return Outcome()


def _after_a_correction(first: Outcome, rest: Samples, listen: m.Listen, models: Models) -> Outcome:
    """In play, the rest of "red... no, blue" is heard while the narrator holds still for it."""
    change = ChangedAnswer(*models, Corrections(listen.phrasebook, first.meaning))
    change.hear(rest)
    return replace(first, meaning=listen.phrasebook.meaning(phrase)) if (phrase := change.phrase()) else first


def report(name: str, cases: Sequence[Case], outcomes: Sequence[Outcome], *, verbose: bool) -> None:
    results = [*zip(cases, outcomes, strict=True)]
    wrong = [(case, got) for case, got in results if not got.is_right(case)]
    delays = [got.delay for case, got in results if got.is_right(case) and got.meaning.startswith("question")]
    seconds = (
        ", ".join(f"{delay:.2f}" for delay in np.percentile(delays, [50, 95, 100])) if any(delays) else ""
    )
    right, moves = len(results) - len(wrong), sum(got.moves for _, got in wrong)
    print(
        f"| {name} | {right} of {len(results)} ({right / len(results):.0%}) | {moves} | {seconds} |",
        flush=True,
    )
    for case, got in wrong if verbose else ():
        print(
            f"    {case.text} ({';'.join(case.meanings)}): {'MOVE ' * got.moves}{got.meaning}",
            file=sys.stderr,
        )


def report_table_talk(asker: Asker, cases: Sequence[Case], files: Sequence[Path], models: Models) -> None:
    """Each clip comes at the next case's question, but for roars and challenges, where any voice counts."""
    expects = ((case, case.asked.question.expect) for case in cases)
    asked = cycle(case for case, expect in expects if not (expect.sounds or isinstance(expect, Task)))
    clips = [soundfile.read(path, dtype="float32")[0] for path in files]
    replies = [one for clip in clips if (one := spoken(asker, next(asked), clip, models)).replies]
    minutes = sum(map(len, clips)) / RATE / 60
    print(
        f"Table talk, {minutes:.1f} minutes: {len(replies) / minutes:.2f} replies a minute, "
        f"{sum(one.moves for one in replies)} moves in all. {dict(Counter(one.meaning for one in replies))}"
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cases", type=Path, nargs="?", default=Path(__file__).with_name("talk_cases.tsv"))
    parser.add_argument("--model", type=Path, default=CACHE / "test-model", help="a Vosk folder")
    parser.add_argument("--kokoro", type=Path, help="speak the cases: see kokoro_voices.py")
    parser.add_argument("--voices", nargs="+", help="other voices of Kokoro's, or Piper files, taken in turn")
    parser.add_argument("--table-talk", type=Path, help="a folder of 16 kHz FLAC files of other talk")
    parser.add_argument("--verbose", action="store_true", help="list each case that is not right")
    parser.add_argument("--vosk-alone", action="store_true", help="listen without Moonshine")


def run(args: argparse.Namespace) -> None:
    cases, asker = read_cases(args.cases), Asker(load_language())
    print("| | right | wrong moves | seconds to answer a question: median, p95, most |")
    print("| --- | --- | --- | --- |")
    report("typed", cases, [typed(asker, case) for case in cases], verbose=args.verbose)
    voices = args.voices or (VOICES.split() if args.kokoro else [])
    if not (voices or args.table_talk):
        return
    with open_test_opinion(Cache(None)) as opinion:
        models = load_recogniser(args.model), None if args.vosk_alone else opinion
        if voices:
            sounds = [speech(case.text, voice, args.kokoro) for case, voice in zip(cases, cycle(voices))]
            heard = [spoken(asker, case, said, models) for case, said in zip(cases, sounds, strict=True)]
            report(f"{len(voices)} synthetic voices", cases, heard, verbose=args.verbose)
        if args.table_talk:
            report_table_talk(asker, cases, sorted(args.table_talk.glob("*.flac")), models)
