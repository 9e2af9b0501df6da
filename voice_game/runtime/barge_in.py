"""Listens while the game speaks: stops a question for a child who cuts in, and finds out what they said."""

import math
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from voice_game.devices.canceller import EchoCanceller, likeness
from voice_game.devices.samples import Samples
from voice_game.devices.sound import decibels
from voice_game.devices.subtraction import without_echo
from voice_game.host.messages import CutIn, Watch
from voice_game.listening.changed_answers import ChangedAnswer
from voice_game.listening.early_words import EarlyWord, hear_early
from voice_game.listening.history import FRAME, frames, seconds
from voice_game.listening.preprocessing import LEAD
from voice_game.listening.recognisers import Recogniser
from voice_game.listening.second_opinion import SecondOpinion
from voice_game.listening.sentence_decoding import SentenceDecoder
from voice_game.listening.voice_onsets import Voice, VoiceOnsets
from voice_game.runtime.playout import Playout

_PAUSE = frames(0.24)  # then a run of sound is decoded
_GIVE_UP = frames(0.46)  # of quiet after one that was not sure: "um, red" goes on sooner
_SHORTEST_RUN, _LONGEST_RUN = frames(0.08), frames(1.3)
_LONGEST_VOICE = frames(2.0)  # more is talk
_LONGEST_CHANGE, _PAUSE_IN_A_CHANGE = frames(3.4), frames(0.8)  # "no, wait... I forgot... six"
_NEARLY_OVER = 0.35  # seconds: a question with less left to play is left to end
_AFTER_AN_ANSWER = 1.0  # seconds in which a voice is that answer again, or a friend's
_CHANGE_OF_MIND = 1.1  # seconds after an answer is taken, in which a correction may begin
_SETTLING = 2.5  # seconds in which the canceller finds the echo again
_ONSET_FRAMES = frames(0.14)
_OWN_VOICE = 0.6  # likeness to what was played
_ONLY_ECHO = 10.0  # decibels that go with the echo


class Backoff:
    """A noise can stop the narrator twice, and after that ever more seldom."""

    _FORGIVEN_IN = 60.0  # seconds, for the first needless stop

    def __init__(self) -> None:
        self._debt = self._at = 0.0

    def allows(self, t: float) -> bool:
        return self._owed(t) < 1.5

    def stopped_in_vain(self, t: float, *, answer_like: bool) -> None:
        """A child's own tries count for little."""
        owed = self._owed(t)
        self._debt, self._at = owed + (0.3 if answer_like else 1 + 2 * owed), t

    def answered(self, t: float) -> None:
        self._debt, self._at = max(0.0, self._owed(t) - 0.3), t

    def _owed(self, t: float) -> float:
        return max(0.0, self._debt - (t - self._at) / self._FORGIVEN_IN)


@dataclass(frozen=True)
class _Echo:
    """AEC3 lets a syllable of the game's own through now and then, and above all when the delay jumps."""

    taken: float  # decibels that went with the echo
    likeness: float  # of the rest to what was played

    @classmethod
    def between(cls, captured: Samples, played: Samples, left: Samples, first: int, end: int) -> Self:
        """From and to so many frames ago."""
        span = np.s_[-first * FRAME : len(left) - end * FRAME]
        return cls(decibels(captured[span]) - decibels(left[span]), likeness(left[span], played[: span.stop]))

    @property
    def is_all(self) -> bool:
        return self.taken > _ONLY_ECHO or self.likeness > _OWN_VOICE


@dataclass
class _Attempt:
    voice: Voice
    watch: Watch
    start: float
    heeded: bool  # it may stop the narrator, and be asked for again
    corrects: bool = False  # it began so soon after an answer that it can only be a change of mind
    decoded_to: int = 0
    heard: EarlyWord = field(default_factory=EarlyWord)  # at its last pause
    change: ChangedAnswer | None = None


class BargeIn:
    """Raises `VoiceGameError` where there is no echo canceller."""

    def __init__(
        self,
        recogniser: Future[Recogniser],
        playout: Playout,
        second_opinion: SecondOpinion | None = None,
        *,
        enabled: bool = True,
    ) -> None:
        self.enabled = enabled
        self.stops = 0  # times that it has held the narrator up, or had a question asked again
        self.last_sound: Samples = np.zeros(0, np.float32)  # of the last `CutIn`, less the echo
        self.denied = False  # the last `CutIn` was a sentence such as "not red", whose end is no answer
        self.backoff = Backoff()
        self._canceller = EchoCanceller()
        self._onsets = VoiceOnsets()
        self._recogniser, self._second_opinion, self._playout = recogniser, second_opinion, playout
        self._watch: Watch | None = None
        self._attempt: _Attempt | None = None
        self._since, self._until = 0.0, math.inf  # when a voice must begin
        self._next_look = self._settled = 0.0
        self._answered = -math.inf

    @property
    def judging(self) -> bool:
        """A voice that began over the question has yet to be understood."""
        return self._attempt is not None and self._attempt.watch.question

    def watch(self, watch: Watch | None) -> None:
        """For the sound that was last asked for. A "stop" that is under way outlasts the story's end."""
        self._watch, self._until = watch, math.inf
        if self.judging:
            self.drop()

    def listening_opened(self, t: float) -> None:
        self._until = min(self._until, t)

    def answered(self, start: float, t: float) -> None:
        self._answered, self._since = t, t + _AFTER_AN_ANSWER
        self._onsets.forget(frames(t - start))

    def echo_moved(self, t: float) -> None:
        """A busy computer has let a buffer run dry, so the narrator may pass for a child for a while."""
        self._settled = t + _SETTLING

    def drop(self) -> None:
        self._attempt = None
        self._playout.resume()

    def feed(self, captured: Samples, played: Samples, t: float) -> CutIn | None:
        """`t` is the end of the block. After a `CutIn` the narrator stays paused until `drop`."""
        if not (self.enabled or self._attempt):
            return None
        self._onsets.feed(self._canceller.feed(captured, played))
        if self._attempt:
            return self._follow(self._attempt, t)
        if self._watch and self._next_look <= t < self._until + 0.3 and self._recogniser.done():
            self._notice(self._watch, t)
        return None

    def _notice(self, watch: Watch, t: float) -> None:
        if (voice := self._onsets.onset()) is None:
            return
        start = t - seconds(self._onsets.now - voice.first)
        corrects = watch.corrections is not None and start < self._answered + _CHANGE_OF_MIND
        if not max(0.0 if corrects else self._since, self._settled) <= start < self._until:
            return
        heeded = (watch.question or corrects) and self.backoff.allows(t) and not self._onsets.talk_lately
        if heeded:
            captured, played = self._canceller.latest()
            if _Echo.between(captured, played, without_echo(captured, played), _ONSET_FRAMES, 0).is_all:
                self._next_look = t + seconds(_ONSET_FRAMES)
                return
        self._attempt = _Attempt(voice, watch, start, heeded, corrects)
        if heeded and self._playout.seconds_left > _NEARLY_OVER:
            self._playout.pause()

    def _follow(self, attempt: _Attempt, t: float) -> CutIn | None:
        voice, now = attempt.voice, self._onsets.now
        self._onsets.follow(voice, _PAUSE)
        word = None
        if now - voice.end >= _PAUSE and attempt.decoded_to != voice.end:
            attempt.decoded_to = voice.end
            if t >= self._settled and attempt.corrects:
                self._hear_a_change(attempt)
            elif t >= self._settled:
                word = self._sure_word(attempt)
        if word := attempt.change.phrase() if attempt.change else word:
            self._attempt = None
            self.backoff.answered(t)
            return CutIn(t, word, attempt.start, self._playout.unsaid, attempt.corrects)
        changing = attempt.change is not None and attempt.change.may_go_on
        talk = voice.end - voice.began > (_LONGEST_CHANGE if changing else _LONGEST_VOICE)
        if not talk and now - voice.end < (_PAUSE_IN_A_CHANGE if changing else _GIVE_UP):
            return None
        doubtful, denial = attempt.heard.word, attempt.heard.denial
        missed = (attempt.heeded or denial) and not (talk or attempt.corrects) and attempt.decoded_to > 0
        answer_like = not talk and (attempt.corrects or doubtful is not None)
        if answer_like:
            self._onsets.forget(now - voice.began)
        if missed or self._playout.paused:
            self.stops += 1
            self.backoff.stopped_in_vain(t, answer_like=answer_like)
        if not missed:
            self.drop()
            return None
        self._attempt, self.denied = None, denial
        return CutIn(t, doubtful.word if doubtful else None, attempt.start, self._playout.unsaid, sure=False)

    def _hear_a_change(self, attempt: _Attempt) -> None:
        if attempt.watch.corrections and attempt.heeded:
            left = without_echo(*self._canceller.latest())
            self.last_sound = left[-(self._onsets.now - attempt.voice.began + frames(LEAD)) * FRAME :]
            attempt.change = ChangedAnswer(
                self._recogniser.result(), self._second_opinion, attempt.watch.corrections
            )
            attempt.change.hear(self.last_sound)

    def _sure_word(self, attempt: _Attempt) -> str | None:
        voice, watch, now = attempt.voice, attempt.watch, self._onsets.now
        captured, played = self._canceller.latest()
        kept, run = np.s_[-(now - voice.began + frames(LEAD)) * FRAME :], voice.end - voice.first
        if run < _SHORTEST_RUN or (run > _LONGEST_RUN and not attempt.heeded):
            self.last_sound = captured[kept] if voice.first == voice.began else self.last_sound
            return None
        left, first, end = without_echo(captured, played), now - voice.first, now - voice.end
        self.last_sound, echo = left[kept], _Echo.between(captured, played, left, first, end)
        if echo.is_all:
            return None
        recogniser = self._recogniser.result()
        second_pass = SentenceDecoder(recogniser, watch.phrasebook) if watch.phrasebook else None
        # While the narrator speaks on, most voices are not meant for the game.
        attempt.heard = hear_early(
            self.last_sound, recogniser, watch.phrases, second_pass, strict=not attempt.heeded
        )
        word = attempt.heard.word
        return word.word if word and word.sure else None
