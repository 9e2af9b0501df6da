"""The second pass: decodes a whole sentence, and has the host's interpreter read each version of it."""

from concurrent.futures import Future
from dataclasses import replace
from typing import Protocol

import numpy as np

from voice_game.devices.samples import Samples
from voice_game.language.phrasebook import Parse
from voice_game.listening.declipping import declipped
from voice_game.listening.preprocessing import FIRST_DECODE, for_second_opinion
from voice_game.listening.readings import UNKNOWN, Reading
from voice_game.listening.recognisers import Recogniser
from voice_game.listening.second_opinion import SecondOpinion, Transcript
from voice_game.listening.sentence_confidence import judge
from voice_game.listening.sentence_tracking import Match, NoAnswer
from voice_game.listening.transcript_confidence import is_plain_speech, judge_transcript

_LONGEST_SHOUT = 6  # words


class Phrasebook(Protocol):
    @property
    def examples(self) -> tuple[str, ...]: ...

    def parse(self, text: str) -> Parse: ...

    def may_open_a_question(self, phrase: str) -> bool: ...


class SentenceDecoder:
    """In a `challenge`, a short answer is left to the lone words.

    There, and where a `roar` is wanted, other talk is reported too, since it would pass for a try.
    """

    def __init__(
        self, recogniser: Recogniser, phrasebook: Phrasebook, *, challenge: bool = False, roar: bool = False
    ) -> None:
        self.reading: Match | NoAnswer | None = None  # of the last sound, by the first model alone
        self._recogniser, self._phrasebook = recogniser, phrasebook
        self._challenge, self._roar = challenge, roar
        self._sound: Samples = np.zeros(0, np.float32)
        self._parsed: list[tuple[Reading, Parse]] = []

    def __call__(self, samples: Samples) -> Match | NoAnswer | None:
        self._sound = declipped(samples)
        sound = FIRST_DECODE.shaped(self._sound)
        readings = self._recogniser.transcribe(sound, self._phrasebook.examples)
        parsed = ((reading, self._phrasebook.parse(reading.text)) for reading in readings)
        # Vosk has the answers among its words, so one that only sounds like an answer is none.
        self._parsed = [(reading, parse) for reading, parse in parsed if not (parse.by_ear and parse.phrase)]
        self.reading = self._wanted(judge(self._parsed))
        return self.reading

    @property
    def text(self) -> str:
        """The first model's best reading of the last sound."""
        return self._parsed[0][0].text if self._parsed else ""

    def ask(self, second_opinion: SecondOpinion) -> Future[Transcript | None]:
        hints = [
            token.word for reading, _ in self._parsed[:1] for token in reading.tokens if token.word != UNKNOWN
        ]
        return second_opinion.transcribe(for_second_opinion(self._sound), hints)

    def revise(self, transcript: Transcript) -> Match | NoAnswer | None:
        transcript, parse = self._without_an_um(transcript)
        verdict = self._wanted(judge_transcript(transcript, parse, self._parsed))
        shouted = self._roar and parse.remark and parse.remark.about == "chatter"  # "wake up, goose!" will do
        shouted = shouted and len(transcript.text.split()) <= _LONGEST_SHOUT
        if isinstance(verdict, Match) or shouted or not (self._challenge or self._roar):
            return verdict
        if is_plain_speech(transcript, self._parsed):
            best, its = self._parsed[0]  # Vosk knows the words of a challenge better
            return Match(
                best.text if its.mentions > parse.mentions else transcript.text, sure=True, remark=True
            )
        return verdict

    def may_open_a_question(self, phrase: str) -> bool:
        return self._phrasebook.may_open_a_question(phrase)

    def is_command(self, phrase: str) -> bool:
        return not self._phrasebook.parse(phrase).is_answer

    def _without_an_um(self, transcript: Transcript) -> tuple[Transcript, Parse]:
        """An "um" often comes out as a little word, which hides the start of a question."""
        parse = self._phrasebook.parse(transcript.text)
        if parse.remark and parse.remark.kind == "chatter":
            rest = replace(transcript, text=transcript.text.partition(" ")[2])
            its = self._phrasebook.parse(rest.text)
            if its.remark and its.remark.kind == "question" and (its.remark.on_topic or self._roar):
                return rest, its
        return transcript, parse

    def _wanted(self, verdict: Match | NoAnswer | None) -> Match | NoAnswer | None:
        is_remark = isinstance(verdict, Match) and verdict.remark
        return verdict if is_remark or not self._challenge else None
