"""Follows a stream of sound, and says when an answer begins and what it was."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from voice_game.devices.samples import Samples
from voice_game.listening.bursts import AUDIBLE, LONGEST, Burst, BurstFinder
from voice_game.listening.candidates import Candidate, Evidence
from voice_game.listening.claps import ClapFinder
from voice_game.listening.confidence import (
    MAY_BE_SPEECH,
    Certainty,
    ConfidenceModel,
    Verdict,
    confidence_model,
    decide,
)
from voice_game.listening.events import Began, Clap, Event, Noise, Nothing, Roar, Word
from voice_game.listening.features import speech_features
from voice_game.listening.history import SILENCE, History, frames, seconds
from voice_game.listening.loudness import Loudness
from voice_game.listening.recognisers import Recogniser
from voice_game.listening.second_opinion import SecondOpinion
from voice_game.listening.sentence_tracking import SecondPass, Sentence

_PATIENCE = frames(0.8)  # after a burst that was not plainly an answer: does a sentence go on?
_LONGEST_HOLD = frames(3.5)  # from `Began` to its outcome
_SAME_BREATH = frames(0.7)  # the longest pause within a phrase, or between its repeats
_SHORTEST_WORD = frames(0.06)
_SHORTEST_ROAR = frames(0.3)
_LONGEST_ATTEMPT = frames(1.2)
_LONGEST_PHRASE = frames(1.8)
_NEW_TOPIC = frames(1.8)  # a sound that follows another sooner is part of the same talk
_STANDS_OUT = 15.0  # decibels above the talk before it, for a roar or an attempt to answer


class Listener:
    """Takes 16 kHz mono sound, in blocks of any size. It starts muted."""

    def __init__(
        self,
        recogniser: Recogniser,
        second_opinion: SecondOpinion | None = None,
        confidence: ConfidenceModel | None = None,
    ) -> None:
        self._recogniser = recogniser
        self._second_opinion = second_opinion if recogniser.engine == "vosk" else None
        self._confidence = confidence or confidence_model(recogniser.engine)
        self._history = History()
        self._finder = BurstFinder(self._history)
        self._clap_finder = ClapFinder(self._history)
        self._loudness = Loudness()
        self._phrases: tuple[str, ...] = ()
        self._open = self._claps = self._roar = self._strict = False
        self._sentence = Sentence(self._history, self._second_opinion)
        self._events: list[Event] = []
        self._accepted = "", 0  # the last phrase since opening, and where it ended
        self._began: int | None = None  # until its outcome is reported
        self._attempt = False
        self._talk_ended: int | None = None
        self._waiting: list[Candidate] = []  # to hear what follows them
        self._doubt: tuple[Candidate, float] | None = None  # the best that is worth asking about
        self._last: Candidate | None = None  # the next burst may finish its phrase, or repeat it
        self._loud: tuple[Burst, Roar] | None = None  # a roar, unless it turns out to be a sentence

    def expect(
        self,
        phrases: Sequence[str],
        *,
        claps: bool = False,
        roar: bool = False,
        strict: bool = False,
        second_pass: SecondPass | None = None,
    ) -> None:
        """Opens listening, or changes what is listened for without losing speech in progress.

        `strict` is for a long wait, in which most speech is not meant for the game: a word must be very sure.
        """
        self._recogniser.check_words(phrases)
        changed = tuple(phrases) != self._phrases
        self._phrases, self._claps, self._roar, self._strict = tuple(phrases), claps, roar, strict
        self._sentence.second_pass, self._sentence.strict = second_pass, strict
        if not self._open:
            self._open, self._accepted = True, ("", 0)
            self._history.open()
            self._clap_finder.restart()
            self._start_afresh()
        elif changed:
            self._doubt = self._last = None
            self._sentence.restart()
            self._waiting = [self._decode(candidate.burst) for candidate in self._waiting if phrases]

    @property
    def usual_answer(self) -> float:
        """How loud an answer is here, in decibels."""
        return self._loudness.usual_answer

    def mute(self) -> None:
        """The game is making a sound. Go on feeding: that keeps the clock, and tells how loud its echo is."""
        self._open = False
        self._history.mute()

    def feed(self, samples: Samples) -> list[Event]:
        for _ in self._history.advance(samples):
            if self._open:
                self._step()
        events, self._events = self._events, []
        return events

    def _start_afresh(self) -> None:
        self._finder.restart()
        self._began = self._doubt = self._last = self._loud = self._talk_ended = None
        self._sentence.restart()
        self._attempt, self._waiting = False, []

    def _step(self) -> None:
        history = self._history
        if history.level > SILENCE and self._loudness.changes_with(history.level):
            self._events.append(Noise(self._loudness.loud))
        if (clap := self._clap_finder.step(self._loudness.usual_answer, asked=self._claps)) is not None:
            self._on_clap(clap)
        elif burst := self._finder.step():
            self._consider(burst)
        revised = self._sentence.takes_transcript()
        goes_on = self._sentence.is_open(self._finder.current)
        if not goes_on and self._accepts_sentence(sure=True):
            return
        if self._loud and not self._sentence.may_be_words(goes_on):
            self._conclude(*self._loud)
            return
        for candidate in self._waiting:
            news = candidate.takes_opinion() or revised
            if news and self._accepts_at_once(candidate, self._verdict(candidate)):
                return
        while self._waiting and history.now - self._waiting[0].burst.end >= _PATIENCE:
            self._reconsider(self._waiting.pop(0))
        rising = self._finder.current
        if rising and not (_rises(rising) or _ends_a_chant(rising) or self._began_the_hold(rising)):
            rising = None
        overdue = self._began is not None and history.now - self._began >= _LONGEST_HOLD
        overdue &= not (goes_on and self._sentence.is_understood)
        doubtful = self._doubt[0] if self._doubt else None
        if doubtful and (overdue or not self._may_be_bettered(doubtful.burst)) and self._asks_about(doubtful):
            return
        if self._began is None:
            if rising:
                self._begin(rising.first)
            elif not (goes_on or self._waiting or self._doubt):
                self._accepts_sentence(sure=False)
        elif overdue or not (
            rising or goes_on or self._waiting or self._doubt or self._clap_finder.undecided
        ):
            if not goes_on and self._accepts_sentence(sure=False):
                return
            attempt = self._attempt and not self._sentence.is_talk
            self._events.append(Nothing(seconds(self._began), seconds(history.now), attempt))
            self._began, self._attempt = None, False

    def _began_the_hold(self, burst: Burst) -> bool:
        """A late stress doesn't rise above the start of its own sentence, yet the sentence goes on."""
        first = (burst.lead_in or burst).first
        return self._began is not None and abs(first - self._began) <= _SHORTEST_WORD

    def _on_clap(self, first: int) -> None:
        """Asked for or not, a clap is no word. A word that it cuts short is still considered."""
        history, burst = self._history, self._finder.current
        self._finder.restart()
        history.ignore_ringing()
        self._waiting = [candidate for candidate in self._waiting if candidate.burst.first < first - 2]
        if burst and first - (burst := burst.lead_in or burst).first > 2 * _SHORTEST_WORD:
            peak = float(history.levels(burst.first, first - 1).max())
            self._consider(replace(burst, end=min(burst.end, first - 1), peak=peak))
        history.forget(first - 1, history.now)
        if self._claps:
            if self._began is None:
                self._begin(first)
            self._events.append(Clap(seconds(first)))
            self._began, self._attempt = None, False

    def _consider(self, burst: Burst) -> None:
        """A burst has just ended."""
        history, length = self._history, burst.end - burst.first
        if self._roar and length >= _SHORTEST_ROAR and burst.peak > burst.floor + _STANDS_OUT:
            self._consider_roar(burst)
            return
        alone = self._began is not None and burst.first - self._began < frames(0.3)
        alone &= self._talk_ended is None or burst.first - self._talk_ended > _NEW_TOPIC
        if burst.peak > burst.floor + _STANDS_OUT:
            self._talk_ended = burst.end
        self._attempt = (
            alone
            and burst.peak > burst.talk + _STANDS_OUT
            and 2 * _SHORTEST_WORD <= length <= _LONGEST_ATTEMPT
            and speech_features(history, burst.first, burst.end)["speech"] > MAY_BE_SPEECH
        )
        # Beside other sound, a burst is only the tip of its word.
        shortest = _SHORTEST_WORD if burst.depth > 10 else _SHORTEST_WORD - 1
        if not self._phrases or length < shortest or burst.peak < history.floor + AUDIBLE:
            return
        self._sentence.add(burst)
        for candidate in self._candidates(burst):
            verdict = self._verdict(candidate)
            if self._accepts_at_once(candidate, verdict):
                return
            self._waiting.append(candidate)
            # In a long wait, all the talk in the house would keep the second model busy.
            if verdict and self._second_opinion and not self._strict:
                candidate.ask(self._second_opinion)
            if verdict and verdict.odds > 0 and " " in verdict.evidence.phrase:
                break  # "me" must not get ahead of a likely "not me"
        self._sentence.read()

    def _consider_roar(self, burst: Burst) -> None:
        """Any loud sound is one, but for a sure word or a sure sentence such as "I'm scared"."""
        self._sentence.add(burst)
        short = burst.end - burst.first <= _LONGEST_ATTEMPT
        candidate = self._decode(burst) if self._phrases and short else None
        if candidate and self._accepts_at_once(candidate, self._verdict(candidate)):
            return
        self._sentence.read()
        self._loud = burst, Roar(seconds(burst.first), self._history.audio(burst.first - 3, burst.end + 5))

    def _accepts_sentence(self, *, sure: bool) -> bool:
        match, span = self._sentence.match, self._sentence.span
        if not match or not span or match.sure != sure:
            return False
        for candidate in self._waiting if self._sentence.is_brief_answer else ():
            verdict = self._verdict(candidate)
            # Two children at once, with "eight" and "nine", read as "a nine". The first is asked about.
            if verdict and verdict.certainty is Certainty.SURE and verdict.evidence.phrase != match.phrase:
                self._accept(candidate.burst, verdict.evidence, sure=False)
                return True
        self._report(span, match.phrase, span.first, sure=sure)
        return True

    def _candidates(self, burst: Burst) -> Iterator[Candidate]:
        """The burst joined to one that may have been the start of its phrase, and the burst alone."""
        last = self._last if self._last and _continues(self._last.burst, burst) else None
        self._last = None
        earlier = last.burst if last else burst.lead_in
        if earlier and (self._may_be_one_phrase(earlier, burst) or _ends_a_chant(burst)):
            joined = self._decode(replace(earlier, end=burst.end, peak=max(earlier.peak, burst.peak)))
            if joined.only_halves:
                self._withdraw(last)
                return
            self._last = joined
            yield joined
        previous = last.likeliest() if last else None
        # A repeat need not rise above the talk before it, which is the same child's.
        if burst.end - burst.first <= LONGEST and burst.peak > burst.talk + (-4 if previous else 1):
            alone = self._decode(burst, previous)
            self._last = self._last or alone
            yield alone

    def _withdraw(self, candidate: Candidate | None) -> None:
        self._waiting = [other for other in self._waiting if other is not candidate]
        if self._doubt and self._doubt[0] is candidate:
            self._doubt = None

    def _may_be_one_phrase(self, earlier: Burst, burst: Burst) -> bool:
        alone = earlier.peak > earlier.talk + _STANDS_OUT and burst.end - earlier.first <= _LONGEST_PHRASE
        return alone and any(" " in phrase for phrase in self._phrases)

    def _decode(self, burst: Burst, previous: Evidence | None = None) -> Candidate:
        return Candidate(burst, self._history, self._recogniser, self._phrases, previous)

    def _verdict(self, candidate: Candidate) -> Verdict | None:
        return decide(candidate.evidence(), self._confidence, strict=self._strict)

    def _is_sure(self, verdict: Verdict) -> bool:
        return verdict.certainty is Certainty.SURE and not self._sentence.doubts(verdict.evidence)

    def _is_overruled(self, verdict: Verdict) -> bool:
        return self._sentence.overrules(verdict.evidence, sure=verdict.certainty is Certainty.SURE)

    def _accepts_at_once(self, candidate: Candidate, verdict: Verdict | None) -> bool:
        """Accepts the candidate if there is no need to wait."""
        if verdict is None or not self._is_sure(verdict):
            return False
        self._accept(candidate.burst, verdict.evidence, sure=True)
        return True

    def _reconsider(self, candidate: Candidate) -> None:
        if self._verdict(candidate) is None:
            return
        candidate.decode_again()
        verdict = self._verdict(candidate)
        if verdict is None or self._is_overruled(verdict):
            return
        if self._is_sure(verdict):
            self._accept(candidate.burst, verdict.evidence, sure=True)
        elif not self._strict and (self._doubt is None or verdict.odds > self._doubt[1]):
            self._doubt = candidate, verdict.odds

    def _asks_about(self, candidate: Candidate) -> bool:
        """Reports it as doubtful, unless what has been said since shows that it only began a sentence."""
        self._doubt = None
        verdict = self._verdict(candidate)
        if verdict is None or self._is_overruled(verdict):
            return False
        self._accept(candidate.burst, verdict.evidence, sure=False)
        return True

    def _may_be_bettered(self, doubtful: Burst) -> bool:
        """By what follows it, the doubtful sound may have been an "um", or the "let's" of "let's go"."""
        current = self._finder.current
        if current and _continues(doubtful, current) and self._may_be_one_phrase(doubtful, current):
            return True
        later = [candidate.burst for candidate in self._waiting] + [current]
        return any(burst and burst.peak > doubtful.peak - 3 for burst in later)

    def _accept(self, burst: Burst, evidence: Evidence, *, sure: bool) -> None:
        history = self._history
        # The recogniser finds the word within the burst, and the levels say exactly where its sound starts.
        first = evidence.first - 2
        audible = history.levels(first, evidence.end) > max(burst.talk + AUDIBLE / 2, burst.peak - 30)
        first = first + int(np.argmax(audible)) if audible.any() else burst.first
        self._report(burst, evidence.phrase, first, sure=sure)

    def _report(self, burst: Burst, phrase: str, first: int, *, sure: bool) -> None:
        (earlier, end), now = self._accepted, seconds(self._history.now)
        self._accepted = phrase, burst.end
        if earlier == phrase and burst.first - end < _SAME_BREATH:  # the rest of "red, red, red"
            self._conclude(burst, Nothing(seconds(first), now, attempt=False))
        else:
            self._conclude(burst, Word(phrase, seconds(first), now, sure))

    def _begin(self, first: int) -> None:
        self._began = first
        self._events.append(Began(seconds(first)))

    def _conclude(self, burst: Burst, outcome: Word | Nothing | Roar) -> None:
        if self._began is None:
            self._begin(burst.first)
        self._events.append(outcome)
        self._loudness.answered(burst.peak, self._history.now - burst.first)
        self._history.forget(burst.first - frames(0.2), burst.end)
        self._start_afresh()


def _rises(burst: Burst) -> bool:
    """Whether the burst is worth holding the game for."""
    return burst.end - burst.first >= 2 and burst.peak > max(burst.floor + AUDIBLE + 2, burst.talk + 5)


def _ends_a_chant(burst: Burst) -> bool:
    """In "red red RED", the repeats that lead in are not another child's talk."""
    lead_in = burst.lead_in
    return (
        lead_in is not None
        and lead_in.peak > max(lead_in.talk + _STANDS_OUT, burst.peak - 4)
        and burst.end - lead_in.first <= LONGEST
    )


def _continues(earlier: Burst, burst: Burst) -> bool:
    near = burst.first - earlier.end <= _SAME_BREATH and burst.end - earlier.first <= LONGEST
    return near and abs(burst.peak - earlier.peak) < 12
