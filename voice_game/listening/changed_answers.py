"""Hears a child take back the answer that they have just given, while the narrator holds still for them."""

from concurrent.futures import Future
from typing import TypeGuard

from voice_game.devices.samples import Samples
from voice_game.language.corrections import Corrections
from voice_game.listening.recognisers import Recogniser
from voice_game.listening.second_opinion import SecondOpinion, Transcript
from voice_game.listening.sentence_decoding import SentenceDecoder
from voice_game.listening.sentence_tracking import Match, NoAnswer


class ChangedAnswer:
    def __init__(
        self, recogniser: Recogniser, second_opinion: SecondOpinion | None, corrections: Corrections
    ) -> None:
        self.may_go_on = False  # the child has begun to change their mind, or a transcript is still to come
        self._decoder, self._corrections = SentenceDecoder(recogniser, corrections), corrections
        self._second_opinion = second_opinion
        self._reading: Match | NoAnswer | None = None
        self._asked: Future[Transcript | None] | None = None

    def hear(self, sound: Samples) -> None:
        """At each pause, with all that has been said since the answer."""
        self._reading = self._decoder(sound)
        self._asked = self._decoder.ask(self._second_opinion) if self._second_opinion else None
        self.may_go_on = self._asked is not None or self._corrections.has_begun(self._decoder.text)

    def phrase(self) -> str | None:
        """The new answer, if there is a sure one by now."""
        if not _is_sure(self._reading) and self._asked and self._asked.done():
            transcript, self._asked = self._asked.result(), None
            texts = (self._decoder.text, transcript.text if transcript else "")
            self.may_go_on = any(map(self._corrections.has_begun, texts))
            self._reading = self._decoder.revise(transcript) if transcript else None
        return self._reading.phrase if _is_sure(self._reading) else None


def _is_sure(reading: Match | NoAnswer | None) -> TypeGuard[Match]:
    return isinstance(reading, Match) and reading.sure
