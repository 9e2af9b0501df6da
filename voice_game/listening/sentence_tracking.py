"""Follows a child's sentence across its pauses, and has it read as a whole."""

from concurrent.futures import Future
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Protocol

import numpy as np

from voice_game.devices.samples import Samples
from voice_game.listening.bursts import Burst
from voice_game.listening.candidates import Evidence
from voice_game.listening.history import SILENCE, History, frames
from voice_game.listening.preprocessing import LEAD, TRAIL
from voice_game.listening.second_opinion import SecondOpinion, Transcript
from voice_game.listening.voice_activity import speech_odds

_STANDS_OUT = 10.0  # decibels above the talk before it, for the start of a sentence
_CLEAR = 20.0  # decibels likewise. With less, other people's words get into the reading.
# Decibels by which a part of a sentence may be softer or louder than what came before. A word that is
# louder still is a child speaking up over someone else's talk.
_SOFTER, _LOUDER = 12.0, 6.0
_SPEECH = 2.0  # log-odds, at its clearest: a bark or a cry is not worth reading
_LONGEST_PAUSE = frames(1.1)
_LONGEST = frames(4.5)
_MOST_READINGS = 4  # of one sentence; each costs the CPU of all of it again
_SHORTEST = frames(0.16)
_ROOM_FOR_A_WORD = frames(0.16)  # beside a lone word, such as for a "not"
_SURELY_A_SENTENCE = frames(0.7)
_SETTLES = frames(0.44)  # after an answer, in case a correction follows
_TRANSCRIPT_TAKES, _TOO_LATE = frames(0.2), frames(0.9)  # after it is asked for
_MAY_GO_ON = frames(0.8)  # after one that is doubtful or unfinished, and after a remark


@dataclass(frozen=True)
class Match:
    phrase: str
    sure: bool
    unfinished: bool = False  # it may only be the start of a sentence, as "I want to" is
    negative: bool = False  # it holds a denial, as "not red, blue" does
    remark: bool = False  # it is a question, a feeling or the like, and `phrase` is all its words


class NoAnswer(Enum):
    DENIAL = auto()  # no word in it is an answer
    MENTION = auto()  # "my bedroom is messy": an answer in it is at best worth asking about
    TALK = auto()  # no word in it is an answer, and it is not worth following
    BABBLE = (
        auto()
    )  # the models can't agree on it, so only a word that is sure by itself is worth asking about


class SecondPass(Protocol):
    def __call__(self, samples: Samples, /) -> Match | NoAnswer | None:
        """Takes the sound with its `LEAD` and `TRAIL`. None leaves the matter to the lone words."""

    def ask(self, second_opinion: SecondOpinion, /) -> Future[Transcript | None]:
        """For a transcript of the last sound."""

    def revise(self, transcript: Transcript, /) -> Match | NoAnswer | None:
        """The last sound's reading, now that the second model has heard it too."""

    def may_open_a_question(self, phrase: str, /) -> bool: ...

    def is_command(self, phrase: str, /) -> bool: ...


class Sentence:
    def __init__(self, history: History, second_opinion: SecondOpinion | None) -> None:
        self.second_pass: SecondPass | None = None
        self.strict = False  # then a sentence gives no answer, and is read only to overrule a lone word
        self.span: Burst | None = None
        self._history, self._second_opinion = history, second_opinion
        self._asked: tuple[Future[Transcript | None], int] | None = None  # and when
        self._earlier: Match | NoAnswer | None = None  # the reading before its last part was added
        self._reading: Match | NoAnswer | None = None
        self._readings = 0
        self._unread = self._clear = self._goes_on = self._transcribed = False

    def restart(self) -> None:
        self.span, self._reading, self._readings, self._unread = None, None, 0, False
        self._asked, self._transcribed = None, False

    def takes_transcript(self) -> bool:
        """True once, when the second model's transcript has come. One that is late is given up."""
        if not (self._asked and self.second_pass):
            return False
        asked, waited = self._asked[0], self._history.now - self._asked[1]
        if waited < (_TRANSCRIPT_TAKES if asked.done() else _TOO_LATE):
            return False
        self._asked = None
        if not (transcript := asked.done() and asked.result()):
            return False
        self._transcribed = len(transcript.text.split()) > 1
        self._settle(self.second_pass.revise(transcript))
        return True

    def add(self, burst: Burst) -> None:
        """A burst has just ended."""
        self._goes_on = False
        if self.span and self._continues_with(burst):
            self.span = replace(self.span, end=burst.end, peak=max(self.span.peak, burst.peak))
        elif self.span and burst.first - self.span.end <= _LONGEST_PAUSE and burst.peak < self.span.peak:
            return  # a fainter sound beside it
        else:
            self.restart()
            start = burst.lead_in if burst.lead_in and self._leads_to(burst.lead_in, burst) else burst
            rise = burst.peak - self._level_before(start.first, unheard=self._history.floor)
            if not self.second_pass or rise < _STANDS_OUT:
                return
            self.span, self._clear = replace(burst, first=start.first), rise > _CLEAR
        self._unread = True

    def read(self) -> None:
        if not self.strict:
            self._read()

    @property
    def match(self) -> Match | None:
        return self._reading if isinstance(self._reading, Match) and not self.strict else None

    @property
    def is_brief_answer(self) -> bool:
        match, span = self.match, self.span
        plain = match is not None and not (match.negative or match.remark)
        return plain and span is not None and span.end - span.first < _SURELY_A_SENTENCE

    @property
    def is_understood(self) -> bool:
        """So far, or perhaps in a moment. That is worth hearing out."""
        sure = [
            one for one in (self.match, self._asked and self._earlier) if isinstance(one, Match) and one.sure
        ]
        return bool(sure)

    @property
    def is_talk(self) -> bool:
        """It was heard as a sentence that holds no answer, so it was no try that went unheard."""
        return self._reading in (NoAnswer.TALK, NoAnswer.MENTION, NoAnswer.BABBLE)

    def is_open(self, current: Burst | None) -> bool:
        """Whether it may yet give an answer."""
        if self.span is None or self.strict or self._is_given_up(self._reading):
            return False
        match = self.match
        self._goes_on = bool(current and self._clear and self._continues_with(current))
        if self._goes_on:
            return self._readings < _MOST_READINGS or match is not None
        if match is None or self._asked:
            return self._asked is not None
        return self._history.now - self.span.end < (
            _SETTLES if match.sure and not (match.unfinished or match.remark) else _MAY_GO_ON
        )

    def may_be_words(self, goes_on: bool) -> bool:
        """Whether a loud sound is worth hearing out before it is called a roar."""
        return goes_on and (
            self.is_understood or self._asked is not None or (self._goes_on and self._transcribed)
        )

    def overrules(self, word: Evidence, *, sure: bool = False) -> bool:
        """Whether a lone word must give way to the whole sentence. It may be `sure` by itself."""
        reading = self._reading_round(word)
        if self.span and self._opens_it(word) and (self._goes_on or self.span.end - word.end > _SETTLES):
            return True
        if self._only_mentions(word):
            return self.second_pass is not None and self.second_pass.is_command(word.phrase)
        if not isinstance(reading, Match):
            return reading in (NoAnswer.DENIAL, NoAnswer.TALK) or (reading is NoAnswer.BABBLE and not sure)
        if reading.phrase == word.phrase:
            return reading.sure and self._clear and not self.strict  # to wait for a correction
        return reading.sure or reading.negative or (reading.remark and self._clear)

    def doubts(self, word: Evidence) -> bool:
        """Whether the sentence keeps a lone word from being sure."""
        reading = self._reading_round(word)
        rival = isinstance(reading, Match) and reading.phrase != word.phrase
        return rival or self._only_mentions(word) or self.overrules(word) or self._may_go_on(word)

    def _only_mentions(self, word: Evidence) -> bool:
        """Unless the word rises above the rest of the sentence, which is then someone else's talk."""
        span, levels = self.span, self._history.levels
        if span is None or self._reading_round(word) is not NoAnswer.MENTION:
            return False
        rest = np.concatenate([levels(span.first, word.first), levels(word.end, span.end)])
        return len(rest) < _ROOM_FOR_A_WORD or levels(word.first, word.end).max() <= rest.max() + _LOUDER

    def _is_given_up(self, reading: Match | NoAnswer | None) -> bool:
        """Vosk alone makes nothing of a sentence that starts as other talk."""
        return reading is NoAnswer.TALK and not (self._second_opinion and self._second_opinion.available)

    def _may_go_on(self, word: Evidence) -> bool:
        """The soft end of "what's" passes for a pause, so a lone "what" waits for what may follow."""
        return self._opens_it(word) and self.span is not None and self._history.now - self.span.end < _SETTLES

    def _opens_it(self, word: Evidence) -> bool:
        return bool(self.span and self.second_pass and self.second_pass.may_open_a_question(word.phrase))

    def _reading_round(self, word: Evidence) -> Match | NoAnswer | None:
        """A word that fills its sentence costs no reading."""
        span = self.span
        if span is None or word.first >= span.end or word.end <= span.first:
            return None
        beside = max(0, word.first - span.first) + max(0, span.end - word.end)
        holds_more = beside >= _ROOM_FOR_A_WORD or span.end - span.first >= _SURELY_A_SENTENCE
        if holds_more:
            self._read()
        if self.is_talk and (word.features["repeated"] or not holds_more):
            return None  # any word can be misread as two or three little ones
        return None if self._unread else self._reading

    def _read(self) -> None:
        if not (self._unread and self.span and self.second_pass):
            return
        self._earlier, self._unread, self._asked, reading = self._reading, False, None, None
        span = self.span
        if self._is_given_up(self._earlier) or span.end - span.first > _LONGEST:
            self._readings = _MOST_READINGS
        if self._readings < _MOST_READINGS and span.end - span.first >= _SHORTEST:
            sound = self._history.audio(span.first - frames(LEAD), span.end + frames(TRAIL))
            if self._readings or speech_odds(sound).max() > _SPEECH:
                self._readings += 1
                reading = self.second_pass(sound)
                if self._second_opinion and not self.strict:
                    self._asked = self.second_pass.ask(self._second_opinion), self._history.now
        self._settle(reading)

    def _settle(self, reading: Match | NoAnswer | None) -> None:
        """Weighs a reading against the room, and against the reading of the sentence's earlier part."""
        earlier = self._earlier
        firm = reading.sure if isinstance(reading, Match) else reading is NoAnswer.DENIAL
        if not (self._clear or firm):
            reading, self._readings = None, _MOST_READINGS
        if isinstance(earlier, Match) and not isinstance(reading, Match):
            if earlier.remark:
                reading = earlier  # "I'm scared" stands, whatever followed it
            elif earlier.sure and not (earlier.unfinished or firm):
                reading = replace(earlier, sure=False)  # what followed may have been someone else
        self._reading = reading

    def _leads_to(self, lead_in: Burst, burst: Burst) -> bool:
        """A stressed word may be far louder than the start of its sentence, if that was heard to start."""
        started = lead_in.peak - self._level_before(lead_in.first, unheard=lead_in.peak) > _STANDS_OUT
        return burst.peak - lead_in.peak < (_CLEAR if started else _LOUDER)

    def _level_before(self, first: int, unheard: float) -> float:
        """A burst's own `talk` counts the start of a sentence whose stress comes late."""
        levels = self._history.levels(first - frames(1.4), first - frames(0.2))
        heard = levels[levels > SILENCE]
        return float(np.percentile(heard, 80)) if len(heard) else unheard

    def _continues_with(self, burst: Burst) -> bool:
        span = self.span
        return bool(
            span and burst.first - span.end <= _LONGEST_PAUSE and -_SOFTER < burst.peak - span.peak < _LOUDER
        )
